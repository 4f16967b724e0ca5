// A session's verdicts: who gave each and why, its evidence, and the reviewer's own view of it.

const GROUPS = [
  ["criterion", "Criteria", null],
  ["guard", "Guards", "Outside the rubric; a failure fails the session"],
  ["advisory", "Advisory", "Does not count towards the outcome"],
];
const MOST_UNFOLDED = 3;
const OPPOSITE = { pass: "fail", fail: "pass" };
const TURNS = { last: "the last turn", every: "every turn" };

class VerdictPanel {
  constructor(session, details, record) {
    this.session = session;
    this.record = record;
    this.steps = details.steps;
    this.texts = [
      ...details.turns.map((turn) => turn.answer),
      ...details.deliverables.map(({ text }) => text),
    ];
    this.items = itemsOf(session).map((item, position) => ({
      ...item,
      evidence: [],
      votes: [],
      ...details.grades[position],
    }));
    this.selected = null;
    this.element = el(
      "div.verdicts",
      GROUPS.map((group) => this.group(...group)),
    );
    record.addEventListener("redrawn", () => this.mark());
    this.showReview();
  }

  group(kind, title, note) {
    const items = this.items.filter((item) => item.kind === kind);
    const passed = items.filter((item) => item.verdict === "pass").length;
    return (
      items.length > 0 &&
      section(
        title,
        note ?? `${passed} of ${items.length} passed`,
        el(
          "div.card",
          items.map((item) => this.row(item)),
        ),
      )
    );
  }

  /** The body is there even while it is folded, so that it prints. */
  row(item) {
    const other = item.second_opinion;
    item.yours = el("span");
    item.note = el("span.note");
    item.body = el(
      "div.verdict-body",
      item.expected && [el("h3", "Expected"), el("p.expected", item.expected)],
      this.evidenceList(item),
      opinions(item),
      rubricText(item),
    );
    item.button = el(
      "button.verdict-head",
      { "aria-expanded": "false", onclick: () => this.select(item) },
      sign(item.verdict),
      el(
        "span.verdict-line",
        el("span.id", item.id),
        el(`b.is-${item.verdict}`, capital(item.verdict)),
        el("span.muted", `by ${item.by}`),
        item.turn && el("span.tag", TURNS[item.turn] ?? `turn ${item.turn}`),
        item.score && el("span.tag", `${item.score} of 5`),
        new Set(item.votes).size > 1 && el("span.tag.is-undecided", "votes disagree"),
        other &&
          other.verdict !== item.verdict &&
          el("span.tag.is-undecided", `${other.by} differs`),
        item.yours,
      ),
      el("span.gist", gist(item)),
      el("span.reason", withEmphasis(item.reason)),
      item.note,
    );
    item.element = el(
      `div.verdict.was-${item.verdict}`,
      { "data-verdict": item.id },
      item.button,
      item.body,
    );
    return item.element;
  }

  /** Choosing the open verdict again leads to its evidence again, and never folds it. */
  select(item, { scroll = true } = {}) {
    if (item !== this.selected) {
      this.selected?.button.setAttribute("aria-expanded", false);
      this.form?.remove();
      this.selected = item;
      this.form = this.reviewForm(item);
      item.button.setAttribute("aria-expanded", true);
      item.body.append(this.form);
      this.mark();
      this.showReview();
    }
    this.position = -1;
    history.replaceState(null, "", address({ ...place(), verdict: item.id }));
    item.element.scrollIntoView({ block: "nearest" });
    this.targets.flat().slice(0, MOST_UNFOLDED).forEach(unfold);
    // In one column the evidence is far below, and the verdict that was just opened would be lost.
    const first = this.targets.findIndex((places) => places.length);
    if (scroll && first >= 0 && getComputedStyle(this.element).position === "sticky")
      this.goTo(first);
  }

  evidenceOf(item) {
    return [...(item?.evidence ?? []), ...(item?.second_opinion?.evidence ?? [])];
  }

  mark() {
    this.targets = markEvidence(this.record, this.evidenceOf(this.selected));
  }

  textOf(evidence) {
    return this.texts.find(({ names }) => names.includes(evidence.source));
  }

  whereIs(evidence) {
    const text = this.textOf(evidence);
    return [placeOf(evidence), text && rowHolding(text, evidence)].filter(Boolean).join(", ");
  }

  quoteOf(evidence) {
    const text = this.textOf(evidence);
    if (text) return renderedQuote(text, evidence) || evidence.quote;
    // A tool's name alone does not tell one call from another.
    const step = this.steps[evidence.step];
    const named =
      step && [step, ...(step.inner ?? [])].filter(({ tool }) => tool === evidence.quote);
    if (named?.length !== 1 || named[0].inner) return withEmphasis(evidence.quote);
    return [evidence.quote, " ", el("span.on-screen", shorten(argumentsOf(named[0]), 80))];
  }

  evidenceList(item) {
    const quotes = this.evidenceOf(item).map((evidence, position) =>
      el(
        "button.quote",
        { onclick: () => this.goTo(position) },
        el("span.muted", this.whereIs(evidence)),
        el("span.words", this.quoteOf(evidence)),
      ),
    );
    return quotes.length > 0 && [el("h3", "Evidence"), el("div.quotes", quotes)];
  }

  /** Evidence can show in several places, such as a memo and a grid: each click goes to the next. */
  goTo(position) {
    const places = this.targets[position];
    if (position === this.position && places.length) places.push(places.shift());
    this.position = position;
    all(".quote", this.selected.body).forEach((quote, n) =>
      quote.setAttribute("aria-current", n === position),
    );
    reveal(places);
  }

  nextEvidence() {
    if (this.targets?.length) this.goTo((this.position + 1) % this.targets.length);
  }

  move(step) {
    const next = this.items[this.selected ? this.items.indexOf(this.selected) + step : 0];
    next?.button.focus({ preventScroll: true });
    if (next) this.select(next);
  }

  reviewForm(item) {
    const other = OPPOSITE[item.verdict];
    const choices = other
      ? [
          [item.verdict, "Agree", "a"],
          [other, `Overrule: ${other}`, other[0]],
        ]
      : [
          ["pass", "It passes", "p"],
          ["fail", "It fails", "f"],
        ];
    // The first half of a double click may have been on something else, and moved this here.
    const giving = (label) => (event) => {
      if (event.detail < 2) this.label(label);
      this.writeNote(); // what is typed after a click must not be taken for shortcuts
    };
    const choice = (label, title, key) =>
      el("button", { "data-label": label, onclick: giving(label) }, title, keyHint(key));
    this.noteBox = el("textarea", {
      rows: 3,
      placeholder: "Note (c to write)",
      "aria-label": "Note",
      oninput: (event) => updateReview(this.session, item.id, { note: event.target.value }),
    });
    this.clear = el("button.quiet", { onclick: giving(null) }, "Take back");
    return el(
      "div.review",
      { role: "group", "aria-label": `Your review of ${item.id}` },
      choices.map((each) => choice(...each)),
      this.clear,
      this.noteBox,
      el(
        "p.note-keys",
        "Esc leaves the note",
        queue.length > 0 && "; Ctrl+Enter goes to the next undecided",
      ),
      queueSteps(this.session, item.id),
    );
  }

  /** An overruling wants its reason, so the note is next however it was given. */
  label(label) {
    const item = this.selected;
    if (!item) return;
    updateReview(this.session, item.id, { label });
    if (label && label === OPPOSITE[item.verdict]) this.writeNote();
  }

  agree() {
    if (OPPOSITE[this.selected?.verdict]) this.label(this.selected.verdict);
  }

  writeNote(start = "") {
    if (!this.selected) return;
    this.noteBox.focus();
    if (start) updateReview(this.session, this.selected.id, { note: this.noteBox.value + start });
  }

  showReview() {
    for (const item of this.items) {
      const label = labelOf(this.session, item.id);
      const words =
        label === item.verdict
          ? "reviewer agrees"
          : `reviewer ${OPPOSITE[item.verdict] ? "overrules" : "says"}: ${label}`;
      fill(item.yours, label && reviewTag(words));
      fill(item.note, noteOf(this.session, item.id).trim());
    }
    if (!this.selected) return;
    const { id } = this.selected;
    const [label, note] = [labelOf(this.session, id), noteOf(this.session, id)];
    for (const button of all("[data-label]", this.form))
      button.setAttribute("aria-pressed", button.dataset.label === label);
    this.clear.hidden = !label;
    if (this.noteBox.value !== note) this.noteBox.value = note;
  }
}

function opinions({ votes, second_opinion: other }) {
  const ballots = (cast) => el("p.votes", cast.map(badge));
  return [
    votes.length > 1 && [el("h3", "The judge’s votes"), ballots(votes)],
    other && [
      el("h3", `Second opinion, by the ${other.by}`),
      el(
        "p",
        badge(other.verdict),
        " ",
        other.score && `${other.score} of 5. `,
        withEmphasis(other.reason),
      ),
      other.votes?.length > 1 && [el("h3", "Its votes"), ballots(other.votes)],
    ],
  ];
}

function rubricText(item) {
  const anchors = Object.entries(item.scale ?? {}).map(([score, words]) =>
    el("li", { value: score, "aria-current": String(Number(score) === item.score) }, words),
  );
  return [
    item.wording &&
      item.wording !== gist(item) && [el("h3", "The rubric"), el("p.wording", item.wording)],
    anchors.length > 0 && [
      el("h3", `The scale: ${item.pass_mark} or more passes`),
      el("ol.scale", anchors),
    ],
  ];
}
