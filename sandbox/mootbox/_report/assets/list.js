// The list of sessions, and its filters.

const PAGE = 100;
const FILTERS = {
  "": "All",
  fail: "Failed",
  undecided: "Undecided",
  error: "Errors",
  pass: "Passed",
  disputed: "Disputed",
  reviewed: "Reviewed",
};
/** What a link from the overview can narrow the list by, and how to say so. */
const CHIPS = {
  family: "Family",
  scenario: "Scenario",
  agent: "Agent",
  criterion: "Criterion",
  outcome: "Outcome",
  reviewed: "With the review",
};
const MOST_REASONS = 3;

/** These go by any verdict, since a session that failed may still have one that needs a person. */
const BY_VERDICT = {
  __proto__: null,
  undecided: (item, session) => needsAPerson(item) && !labelOf(session, item.id),
  disputed: (item) => item.disputed,
  reviewed: (item, session) => labelOf(session, item.id) || noteOf(session, item.id).trim(),
};

/** The verdicts that a criterion or a search asks about, or `null` for the session as a whole. */
function soughtIn(session, criterion, words) {
  if (!criterion && !words.length) return null;
  const { id, scenario, row, agent } = session;
  const own = [id, scenario, row.family, agent, noteOf(session, "")].join(" ").toLowerCase();
  const named = itemsOf(session).filter((item) =>
    criterion ? item.id === criterion : words.includes(item.id.toLowerCase()),
  );
  const isNamed = (word) => named.some((item) => item.id.toLowerCase() === word);
  const left = words.filter((word) => !own.includes(word) && !isNamed(word));
  if (!criterion && !named.length && !left.length) return null;
  const review = reviewOf(session);
  return (criterion || named.length ? named : itemsOf(session)).filter((item) => {
    item.searched ??= `${item.id} ${gist(item)} ${item.reason}`.toLowerCase();
    const note = review.get(item.id)?.note?.toLowerCase();
    return left.every((word) => item.searched.includes(word) || note?.includes(word));
  });
}

/** The sessions that the chips and the search let through. */
function narrowed({ family, scenario, agent, outcome, reviewed, criterion, search = "" }) {
  const words = search.toLowerCase().split(/\s+/).filter(Boolean);
  const isLetThrough = (session) =>
    (!family || familyOf(session.row) === family) &&
    (!scenario || session.scenario === scenario) &&
    (!agent || session.agent === agent) &&
    (!outcome || session.outcome === outcome) &&
    (!reviewed || reviewedOutcome(session) === reviewed);
  return report.sessions
    .filter(isLetThrough)
    .map((session) => ({ session, sought: soughtIn(session, criterion, words) }))
    .filter(({ sought }) => sought?.length !== 0);
}

/** Those of them that a filter shows, each with the verdicts that it is listed for. */
function shownBy(show, sessions) {
  return sessions.flatMap(({ session, sought }) => {
    const isAsked = BY_VERDICT[show] ?? (sought && ((item) => !show || item.verdict === show));
    if (isAsked) {
      const items = (sought ?? itemsOf(session)).filter((item) => isAsked(item, session));
      if (items.length) return { session, items, isWhole: !sought, isSought: true };
      if (show !== "reviewed" || sought || !noteOf(session, "").trim()) return [];
    } else if (show && reviewedOutcome(session) !== show) return [];
    const items = itemsOf(session).filter((item) => decides(item, session));
    return { session, items, isWhole: true, isSought: false };
  });
}

/** A row opens at the verdict that it is listed for. */
const addressOfListed = ({ session, items, isSought }) =>
  address({ ...place(), session: session.number, verdict: isSought && items[0].id });

class SessionList {
  constructor(size = PAGE) {
    this.filters = el("div.filters", { role: "group", "aria-label": "Show" });
    this.caption = el("p.muted.caption");
    this.rows = el("div");
    this.more = el("button.more", { onclick: () => this.extend(PAGE).focus() });
    const search = el("input", {
      id: "search",
      type: "search",
      placeholder: "Search ids, reasons and notes",
      "aria-label": "Search the sessions",
      value: place().search,
      oninput: () => this.refine({ search: search.value }),
    });
    this.element = section(
      "Sessions",
      null,
      el("div.toolbar", this.filters, search),
      this.caption,
      el("div.card", this.rows, this.more),
    );
    this.draw(size);
  }

  get size() {
    return this.rows.querySelectorAll(".session-row").length;
  }

  refine(change) {
    history.replaceState(null, "", address({ ...place(), session: null, ...change }));
    this.draw(PAGE);
  }

  draw(size) {
    this.named = filtersNamed();
    this.narrowed = narrowed(place());
    this.listed = shownBy(place().show, this.narrowed);
    const chips = Object.keys(CHIPS).filter((name) => place()[name]);
    fill(
      this.filters,
      Object.entries(FILTERS).map(([show, title]) => this.filterButton(show, title)),
      chips.map((name) => this.chip(name)),
    );
    fill(this.caption, captionOf(this.listed));
    fill(this.rows, !this.listed.length && el("p.empty", "No session matches."));
    this.extend(size);
  }

  extend(by) {
    const added = this.listed.slice(this.size, this.size + by).map(sessionRow);
    this.rows.append(...added);
    const left = this.listed.length - this.size;
    fill(this.more, `Show ${Math.min(left, PAGE)} more of ${number(left)}`).hidden = !left;
    return added[0];
  }

  /** The session's row, however far down the list it is. */
  rowOf(session) {
    const position = this.listed.findIndex((listed) => listed.session === session);
    if (position >= this.size) this.extend(position - this.size + PAGE / 2);
    return this.rows.children[position];
  }

  filterButton(show, title) {
    const total = shownBy(show, this.narrowed).length;
    const pressed = (place().show ?? "") === show;
    const onclick = () => {
      this.refine({ show });
      this.filters.querySelector("[aria-pressed=true]").focus();
    };
    if (!total && !pressed && !["", "fail", "undecided"].includes(show)) return null;
    const attributes = { "aria-pressed": String(pressed), onclick };
    return el("button", attributes, title, " ", el("span.muted", number(total)));
  }

  chip(name) {
    const words = `${CHIPS[name]}: ${place()[name]}`;
    const onclick = () => this.refine({ [name]: null });
    return el("button.chip", { "aria-label": `Clear the filter ${words}`, onclick }, words, " ×");
  }
}

function captionOf(listed) {
  const { show, criterion, scenario } = place();
  const [first] = listed;
  const verdicts = listed.flatMap(({ items }) => items).length;
  const isChanged = report.sessions.some((session) => reviewedOutcome(session) !== session.outcome);
  return (
    first && [
      criterion && scenario && [nameOf(first.items[0]), ". "],
      !first.isWhole && "Each line gives that verdict, and not the session’s outcome. ",
      show && !first.isSought && isChanged && "Sessions are listed by their reviewed outcome. ",
      show === "undecided" &&
        `${count(verdicts, "undecided verdict")} in ${count(listed.length, "session")}.`,
    ]
  );
}

function reasonLine(session, item) {
  const [label, note] = [labelOf(session, item.id), noteOf(session, item.id)];
  return el(
    "span.why",
    el(`span.id.is-${item.verdict}`, `${SIGNS[item.verdict]} ${item.id} `),
    label && reviewTag(`reviewer: ${label}`),
    note && el("span.note", note, " "),
    withEmphasis(item.reason),
  );
}

function sessionRow(listed) {
  const { session, items, isWhole, isSought } = listed;
  const strip = itemsOf(session).filter(
    (item) => item.kind === "criterion" || (item.kind === "guard" && item.verdict !== "pass"),
  );
  const about = [
    !session.id.startsWith(session.scenario) && session.scenario,
    manyAgents && session.agent,
  ];
  const own = worst((verdict) => items.some((item) => item.verdict === verdict));
  const reviewed = reviewedOutcome(session);
  const marked = isWhole
    ? itemsOf(session).filter((item) => BY_VERDICT.reviewed(item, session))
    : [];
  const shown = [...new Set([...items.slice(0, isSought ? MOST_REASONS : 1), ...marked])];
  const others = items.filter((item) => !shown.includes(item)).map((item) => item.id);
  const cell = (item) =>
    el(
      `span.is-${item.verdict}.${item.kind}${isWhole || items.includes(item) ? "" : ".faint"}`,
      { title: `${item.id} ${gist(item)}: ${item.verdict}` },
      SIGNS[item.verdict],
    );
  return el(
    "a.session-row",
    { href: addressOfListed(listed), "data-session": session.number },
    el(
      "span.outcome",
      badge(isWhole ? session.outcome : own),
      isWhole && reviewed !== session.outcome && reviewTag(`now ${reviewed}`),
    ),
    el("span", el("b", session.id), el("small", about.filter(Boolean).join(" · "))),
    el("span.strip", { "aria-hidden": "true" }, strip.map(cell)),
    el(
      "span.reasons",
      shown.map((item) => reasonLine(session, item)),
      el(
        "span.why",
        session.disputed.length > 0 && el("span.tag", "disputed"),
        others.length > 0 && `Also ${others.join(", ")}`,
      ),
    ),
  );
}
