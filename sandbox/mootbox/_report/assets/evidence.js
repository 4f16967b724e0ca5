// Finds a verdict's evidence on the page, and marks it.

const BLOCKS = "p, li, td, th, pre, h1, h2, h3, h4, h5, h6";
const FEWEST_LETTERS = 20;

function clearEvidence(root) {
  for (const piece of new Set(all("mark.cited", root).map((mark) => mark.parentElement))) {
    piece.textContent = piece.textContent;
  }
  for (const element of all(".cited", root)) element.classList.remove("cited");
}

function overlaps(piece, { start, end }) {
  const at = Number(piece.dataset.at);
  return at < end && at + piece.textContent.length > start;
}

/** Offsets count code points, as Python's do. Gives the first mark of each span. */
function markSpans(body, spans) {
  const first = new Map();
  for (const piece of all("[data-at]", body)) {
    const near = spans.filter((span) => overlaps(piece, span));
    if (!near.length) continue;
    const at = Number(piece.dataset.at);
    const characters = [...piece.textContent];
    const parts = [];
    let done = 0;
    for (const span of near.sort((a, b) => a.start - b.start)) {
      const from = Math.max(span.start - at, done);
      const to = Math.min(span.end - at, characters.length);
      if (from < to) {
        parts.push(
          characters.slice(done, from).join(""),
          el("mark.cited", characters.slice(from, to).join("")),
        );
        done = to;
      }
      if (parts.length && span.start - at < to && !first.has(span)) first.set(span, parts.at(-1));
    }
    fill(piece, parts, characters.slice(done).join(""));
  }
  return first;
}

/** The innermost elements whose text has these letters. */
function holders(element, letters) {
  if (!wordsOf(element.textContent).join("").includes(letters)) return [];
  const within = [...element.children].flatMap((child) => holders(child, letters));
  return within.length ? within : [element];
}

/** For evidence that a view has no anchor for: the one place, if any, that shows its words. */
function quotedInView(root, quote) {
  const view = root.querySelector(".view");
  // A quotation may end in “the words themselves”, and a view may set its own tags among them.
  const [whole, end] = [quote, quote.match(/“([^“]*)”$/)?.[1] ?? ""].map((words) =>
    wordsOf(words).join(""),
  );
  for (const letters of [whole, end, whole.slice(0, 2 * FEWEST_LETTERS)]) {
    const found = view && letters.length >= FEWEST_LETTERS ? holders(view, letters) : [];
    if (found.length === 1) return found;
  }
  return [];
}

/** Marks all of the evidence. Gives, for each piece of it, the elements that show it. */
function markEvidence(root, evidence) {
  clearEvidence(root);
  const marks = new Map();
  for (const body of all(".prose.card", root)) {
    const spans = evidence.filter((item) => body.sources.includes(item.source));
    if (spans.length) markSpans(body, spans).forEach((mark, span) => marks.set(span, mark));
  }
  const anchored = all(".view [data-anchor]", root);
  return evidence.map((item) => {
    const whole = [
      ...anchored.filter((element) => element.dataset.anchor.split(" ").includes(item.anchor)),
      item.step !== undefined && root.querySelector(`[data-step="${item.step}"]`),
      item.change !== undefined && root.querySelector(`[data-change="${item.change}"]`),
    ].filter(Boolean);
    if (!whole.length && !item.source) whole.push(...quotedInView(root, item.quote));
    for (const element of whole) element.classList.add("cited");
    return marks.has(item) ? [marks.get(item), ...whole] : whole;
  });
}

function unfold(element) {
  if (element.matches(".call") && !element.querySelector(".inner")) element = element.firstChild;
  for (
    let details = element.closest("details");
    details;
    details = details.parentElement.closest("details")
  ) {
    details.build?.();
    details.open = true;
  }
}

function reveal(elements) {
  elements.forEach(unfold);
  const [element] = elements;
  if (!element) return;
  const { top, bottom, height } = element.getBoundingClientRect();
  const inSight = top > 60 && bottom < innerHeight - 20;
  element.scrollIntoView({
    block: inSight ? "nearest" : height > innerHeight * 0.7 ? "start" : "center",
    inline: "nearest",
  });
}

function piecesOf(text, span) {
  text.pieces ??= all("[data-at]", fromHtml(text.html));
  return text.pieces.filter((piece) => overlaps(piece, span));
}

/** A table's cell says little without the first cell of its row, such as a survey's state. */
function rowHolding(text, evidence) {
  const cell = piecesOf(text, evidence)[0]?.closest("td");
  return cell?.cellIndex > 0 && cell.parentElement.cells[0].textContent;
}

/** Words of an answer or a deliverable as they are shown there, without their Markdown. */
function renderedQuote(text, { start, end }) {
  let quote = "";
  let last = null;
  for (const piece of piecesOf(text, { start, end })) {
    const at = Number(piece.dataset.at);
    const words = [...piece.textContent].slice(Math.max(0, start - at), end - at).join("");
    quote += last ? between(last, piece) + words : words;
    last = piece;
  }
  return quote;
}

function between(one, next) {
  const [from, to] = [one, next].map((piece) => piece.closest(BLOCKS));
  if (from === to) return one.nextSibling?.nodeName === "BR" ? " " : "";
  return from?.matches("td, th") && from.parentElement === to?.parentElement ? " · " : "\n";
}

function placeOf(item) {
  if (item.step !== undefined) return `Call ${item.step + 1}`;
  if (item.change !== undefined) return "Change";
  if (!item.source) return "Final state";
  const [kind, name] = item.source.split(/:(.*)/s);
  return { answer: "Answer", turn: `Answer ${Number(name) + 1}` }[kind] ?? capital(name || kind);
}
