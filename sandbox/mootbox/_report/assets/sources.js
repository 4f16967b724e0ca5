// Opens the source of a citation, a cell or a clause in place, at the passage.

const OPENS_BELOW = "[data-opens-below], tr, li, p, h4, h5, div";
const PRINTED_AROUND = 1200;
// A row of a table counts as a sentence, and a numbered clause begins one.
const SENTENCE_END = /(?<=[.;:?!])(?:\s+(?=[A-Z(“"])|\n(?=\d))|\n\s*\n|\n(?=.* \| )|$/g;

const wordsOf = (text) => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
const stemsOf = (text) =>
  new Set(wordsOf(text).flatMap((word) => (/\d|.{4}/.test(word) ? [word.slice(0, 5)] : [])));

/** Where these very words stand, whatever is between them. One word alone is no passage. */
function samePassage(text, words) {
  const pattern = wordsOf(words).slice(0, 500).join("[^\\p{L}\\p{N}]+");
  const found = pattern.includes("[") && new RegExp(pattern, "iu").exec(text);
  return found && { start: found.index, end: found.index + found[0].length };
}

function closestSentence(text, words) {
  const wanted = stemsOf(words);
  let best = null;
  let start = 0;
  for (const gap of text.matchAll(SENTENCE_END)) {
    const stems = [...stemsOf(text.slice(start, gap.index))];
    const shared = stems.filter((stem) => wanted.has(stem)).length;
    if (shared > (best?.shared ?? 1)) best = { start, end: gap.index, shared };
    start = gap.index + gap[0].length;
  }
  return best;
}

function passageIn(text, { passage, words }) {
  if (words) return samePassage(text, words) || closestSentence(text, words);
  if (!passage) return null;
  const characters = [...text]; // offsets count code points, as Python's do
  const [start, end] = passage.split(" ").map((at) => characters.slice(0, at).join("").length);
  return { start, end };
}

function remarkOn(passage) {
  if (!passage) return "No sentence is close enough in its words to be marked.";
  return passage.shared && "The sentence that is closest in its words is marked.";
}

const withHeadings = (text) =>
  text.split(/^#{1,6} (.*)/m).map((part, position) => (position % 2 ? el("b", part) : part));

function sourceText(text, passage) {
  if (!passage) return el("div.source-text", { tabindex: 0 }, withHeadings(text));
  const { start, end } = passage;
  const near = start > PRINTED_AROUND ? text.lastIndexOf(" ", start - PRINTED_AROUND) + 1 : 0;
  const far = text.indexOf(" ", end + PRINTED_AROUND) + 1 || text.length;
  return el(
    "div.source-text",
    { tabindex: 0 },
    near > 0 && [el("span.on-screen", withHeadings(text.slice(0, near))), el("i.in-print", "[…]")],
    withHeadings(text.slice(near, start)),
    el("mark", withHeadings(text.slice(start, end))),
    withHeadings(text.slice(end, far)),
    far < text.length && [
      el("span.on-screen", withHeadings(text.slice(far))),
      el("i.in-print", "[…]"),
    ],
  );
}

class Sources {
  constructor(references) {
    this.references = new Map(references);
    this.shown = new Map();
  }

  watch(view) {
    for (const button of all("[data-heading]", view)) {
      button.setAttribute("aria-expanded", false);
      button.addEventListener("click", () =>
        button.getAttribute("aria-expanded") === "true" ? this.close(button) : this.open(button),
      );
    }
  }

  async open(button) {
    const { heading, source, note, words } = button.dataset;
    const text = source === undefined ? "" : await pooled(this.references.get(source));
    const passage = passageIn(text, button.dataset);
    const remark = text && words && remarkOn(passage);
    const above = button.parentElement.closest(OPENS_BELOW);
    for (const [other, panel] of this.shown) if (panel.above === above) this.close(other);
    const onclick = () => {
      this.close(button);
      button.focus();
    };
    const card = el(
      "div.source",
      el("header", el("b", heading), el("button.quiet", { onclick }, "Close")),
      (note || remark) && el("p", note, " ", remark),
      text && sourceText(text, passage),
    );
    const panel = above.matches("tr")
      ? el("tr", el("td", { colspan: above.cells.length }, card))
      : card;
    this.shown.set(button, Object.assign(panel, { above }));
    button.setAttribute("aria-expanded", true);
    above.after(panel);
    const mark = card.querySelector("mark");
    if (mark) mark.parentElement.scrollTop = mark.offsetTop - 60;
    card.scrollIntoView({ block: "nearest" });
  }

  close(button) {
    this.shown.get(button).remove();
    this.shown.delete(button);
    button.setAttribute("aria-expanded", false);
  }
}
