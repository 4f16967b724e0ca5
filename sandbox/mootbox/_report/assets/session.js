// A session's page: its verdicts beside what happened.

/** The sessions before and after, among those that the filters let through. */
function neighbours(session) {
  const listed = shownBy(place().show, narrowed(place()));
  const position = listed.findIndex((each) => each.session === session);
  return {
    previous: listed.findLast((each) => each.session.number < session.number),
    next: listed.find((each) => each.session.number > session.number),
    position: position >= 0 && `${number(position + 1)} of ${number(listed.length)}`,
  };
}

function copyLink() {
  const button = el("button", { onclick }, "Copy link");
  async function onclick() {
    try {
      await navigator.clipboard.writeText(location.href);
      button.textContent = "Copied";
      setTimeout(() => (button.textContent = "Copy link"), 1500);
    } catch {
      prompt("Copy this link:", location.href);
    }
  }
  return button;
}

/** The machine's outcome, and the reviewed one beside it once there is a label. */
function outcomeBadges(session) {
  const isLabelled = marksOf(session).some(([, { label }]) => label);
  return [
    badge(session.outcome),
    isLabelled && [el("span.muted", "with the review"), badge(reviewedOutcome(session))],
  ];
}

function sessionHead(session, details) {
  const { previous, next, position } = neighbours(session);
  const link = (id, other, title) =>
    el("a.button", { id, href: other && addressOfListed(other) }, title);
  const run = report.runs[session.run];
  const facts = [
    ["Run", run.name],
    ["Scenario", session.scenario],
    ["Agent", session.agent],
    ["Judge", session.judge],
    run.gradings.length > 1 && [
      "Grading",
      session.grading ? `${session.grading} of ${run.gradings.length}` : "none",
    ],
    ["Time", duration(session.seconds)],
    session.tokens !== null && ["Tokens", number(session.tokens)],
    ...Object.entries(details.set).map(([name, value]) => [
      name,
      typeof value === "string" ? value : JSON.stringify(value),
    ]),
  ];
  return el(
    "header.session-head",
    el(
      "div.title",
      el("h1", { tabindex: -1 }, session.id),
      el("span", { id: "outcome" }, outcomeBadges(session)),
    ),
    el(
      "nav",
      { "aria-label": "Sessions" },
      el("span.muted", position),
      link("previous", previous, "‹ Previous"),
      link("next", next, "Next ›"),
      copyLink(),
      el("a.button", { id: "up", href: filtersNamed() }, "Overview"),
    ),
    el(
      "dl.facts",
      facts
        .filter(Boolean)
        .map(([name, value]) => el("div", el("dt", name), el("dd.clipped", value))),
    ),
    noteOf(session, "") && el("p.notice.note", noteOf(session, "")),
    details.ending &&
      el(`p.notice.is-${session.outcome}`, el("b", "The session ended early. "), details.ending),
  );
}

/** Links to the record's sections, which stay in reach as it scrolls. */
function contents(record) {
  const links = all(":scope > section", record).map((part) => {
    const title = part.querySelector("h2").textContent.split(":")[0];
    return el("button.quiet", { onclick: () => part.scrollIntoView() }, title);
  });
  const back = () =>
    (document.querySelector(".verdict-head[aria-expanded=true]") ?? byId("main")).scrollIntoView();
  return el(
    "nav.contents",
    { "aria-label": "Parts of the session" },
    el("button.quiet.to-verdicts", { onclick: back }, "↑ Verdicts"),
    links,
  );
}

async function sessionPage(session) {
  const details = await loadSession(session);
  const record = el(
    "div.record",
    conversation(details),
    stateView(details),
    deliverables(details),
    changes(details),
    section(
      "Replay",
      null,
      el("p.muted", "In the run’s folder: ", el("code", `mootbox replay ${session.file} --step`)),
    ),
  );
  record.prepend(contents(record));
  const panel = new VerdictPanel(session, details, record);
  return {
    panel,
    page: el(
      "article.session",
      sessionHead(session, details),
      el("div.columns", panel.element, record),
    ),
  };
}
