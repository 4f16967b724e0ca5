// The overview: how the run went, by the machine and with the review, and agent by agent.

const passRate = (rate) =>
  rate.share === null
    ? "No pass rate, only errors"
    : `Pass rate ${percent(rate.share)}${rate.error ? " with errors left out" : ""}, 95% interval ${interval(rate)}`;

/** `filter` is the part of the address that lists the sessions behind a figure. */
function totals(title, counts, filter) {
  const figure = (verdict) =>
    el(
      `a.total.is-${counts[verdict] ? verdict : "none"}`,
      { href: address({ [filter]: verdict }) },
      el("b", number(counts[verdict])),
      el("span", `${SIGNS[verdict]} ${capital(verdict)}`),
    );
  return el(
    `div.outcomes.${filter}`,
    title && el("h2", title),
    el("div.totals", VERDICTS.map(figure)),
    stack(counts),
  );
}

function headline() {
  const { outcomes } = report;
  const missing = report.runs.reduce((sum, run) => sum + run.missing, 0);
  const marks = countMarks(reviewedSessions());
  const reviewed = marks.includes("label") && tally(report.sessions, reviewedOutcome);
  const passed = `${number((reviewed || outcomes).pass)} of ${count(outcomes.total + missing, "session")} passed`;
  const files = report.runs.flatMap((run) => run.labels).join(", ");
  return el(
    "header.headline",
    el(
      "div",
      el("p.muted.in-print", "Run: ", report.runs.map((run) => run.name).join(", ")),
      el(
        "h1",
        { tabindex: -1 },
        missing > 0 && "Unfinished: ",
        passed,
        reviewed && ", with the review",
      ),
      marks &&
        el(
          "p",
          `The review has ${marks}${files && `, starting from ${files}`}. `,
          reviewed && `The machine alone passed ${number(outcomes.pass)}.`,
        ),
      el(
        "p.muted",
        reviewed ? passRate(outcomes).replace("Pass rate", "Its pass rate is") : passRate(outcomes),
        ` · ${count(rowsByScenario.size, "scenario")} · `,
        manyAgents ? count(report.agents.length, "agent") : `agent ${report.agents[0].name}`,
      ),
      el(
        "p.muted.grading-note",
        report.runs.map(gradingNote),
        report.onTheSmallJudge > 0 &&
          `Passes that rest on the small embedded judge: ${number(report.onTheSmallJudge)}.`,
      ),
    ),
    el(
      "div.results",
      totals(reviewed && "The machine", outcomes, "outcome"),
      reviewed && totals("With the review", reviewed, "reviewed"),
    ),
  );
}

function gradingNote(run) {
  const parts = run.shown.map(({ name, judge, sessions }) => {
    if (name === null) return `${count(sessions, "session")} not graded`;
    return `grading ${name} (judge: ${judge})${run.shown.length > 1 ? ` for ${count(sessions, "session")}` : ""}`;
  });
  const others = run.gradings.filter((name) => !run.shown.some((shown) => shown.name === name));
  const command = el("code", `mootbox report RUN --grading ${others.at(-1)}`);
  return [
    report.runs.length > 1 ? `${run.name}: ` : "Showing ",
    `${parts.join("; ") || "no sessions"}. `,
    others.length > 0 && [`The run also has ${others.join(", ")}: see `, command, ". "],
  ];
}

const columnHead = (title, selector = "th") => el(selector, { scope: "col" }, title);

function agentTable() {
  const reviewedTag = (agent) => {
    const own = report.sessions.filter((session) => session.agent === agent.name);
    const passed = tally(own, reviewedOutcome).pass;
    return passed !== agent.outcomes.pass && reviewTag(`${number(passed)} pass with the review`);
  };
  const tokens = report.agents.some((agent) => agent.tokens !== null);
  const figures = [
    "Sessions",
    ...VERDICTS.map(capital),
    "Mean time",
    ...(tokens ? ["Mean tokens"] : []),
  ];
  const rows = report.agents.map((agent) =>
    el(
      "tr",
      el(
        "th",
        { scope: "row" },
        el("a", { href: address({ agent: agent.name }) }, agent.name),
        reviewedTag(agent),
      ),
      el("td.figure", number(agent.outcomes.total)),
      VERDICTS.map((v) =>
        el(`td.figure.is-${agent.outcomes[v] ? v : "none"}`, number(agent.outcomes[v])),
      ),
      el("td.figure", duration(agent.seconds)),
      tokens && el("td.figure", agent.tokens === null ? "–" : number(agent.tokens)),
      el("td", rateFigure(agent.outcomes)),
    ),
  );
  const head = el(
    "tr",
    columnHead("Agent"),
    figures.map((title) => columnHead(title, "th.figure")),
    columnHead(RATE_HEAD),
  );
  return section(
    "Agents",
    null,
    el("div.card.scrolls", el("table.grid.agents", el("thead", head), el("tbody", rows))),
  );
}

function overviewPage(list) {
  const notices = [
    place().session && missingNotice(`This report has no session “${place().session}”.`),
    report.runs.map((run) => run.unfinished && el("p.notice.is-error", run.unfinished)),
  ];
  if (!report.sessions.length)
    return el("div.overview", notices, el("p.notice", "This run has no sessions."));
  return el(
    "div.overview",
    notices,
    headline(),
    queueCard(),
    manyAgents && agentTable(),
    scenarioMaps(),
    commonestFailures(),
    list.element,
  );
}

const missingNotice = (what) =>
  el(
    "p.notice.is-undecided",
    { role: "alert" },
    what,
    " The link may be for another run or grading.",
  );
