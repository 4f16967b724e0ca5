// The overview: how the run went, agent by agent and criterion by criterion.

const WIDEST_MAP = 14;
const MOST_PROBLEMS = 5;
const manyAgents = report.agents.length > 1;

const interval = (rate) => `${percent(rate.interval[0]).slice(0, -1)}–${percent(rate.interval[1])}`;
const passRate = (rate) =>
  rate.share === null
    ? "No pass rate, only errors"
    : `Pass rate ${percent(rate.share)}${rate.error ? " with errors left out" : ""}, 95% interval ${interval(rate)}`;
const spell = (rate) =>
  VERDICTS.filter((v) => rate[v])
    .map((v) => `${number(rate[v])} ${v}`)
    .join(", ");
const worstOf = (rate) => ["fail", "error", "undecided", "pass"].find((verdict) => rate[verdict]);
const filterOf = (row) => ({ scenario: row.scenario, agent: manyAgents && row.agent });
const exampleOf = (row, id) =>
  report.sessions.find(
    (session) =>
      session.scenario === row.scenario &&
      session.agent === row.agent &&
      (!id || report.rubrics[session.rubric].some((item) => item.id === id)),
  );
const itemOf = (row, id) =>
  report.rubrics[exampleOf(row, id).rubric].find((item) => item.id === id);

/** A row of one session leads straight to it. */
function addressOf(row, criterion) {
  if (row.outcomes.total === 1)
    return address({ session: exampleOf(row).number, verdict: criterion });
  return address({ ...filterOf(row), criterion });
}

function headline() {
  const { outcomes } = report;
  const scenarios = new Set(report.rows.map((row) => row.scenario)).size;
  const present = VERDICTS.filter((verdict) => outcomes[verdict]);
  const missing = report.runs.reduce((sum, run) => sum + run.missing, 0);
  const passed = `${number(outcomes.pass)} of ${count(outcomes.total + missing, "session")} passed`;
  return el(
    "header.headline",
    el(
      "div",
      el("h1", { tabindex: -1 }, missing ? `Unfinished: ${passed}` : passed),
      el(
        "p.muted",
        `${passRate(outcomes)} · ${count(scenarios, "scenario")} · `,
        manyAgents ? count(report.agents.length, "agent") : `agent ${report.agents[0].name}`,
      ),
      el("p.muted.grading-note", report.runs.map(gradingNote)),
    ),
    el(
      "div.outcomes",
      el(
        "div.totals",
        VERDICTS.map((verdict) =>
          el(
            `a.total.is-${outcomes[verdict] ? verdict : "none"}`,
            { href: address({ show: verdict }) },
            el("b", number(outcomes[verdict])),
            el("span", `${SIGNS[verdict]} ${capital(verdict)}`),
          ),
        ),
      ),
      el(
        "div.stack",
        { "aria-hidden": "true" },
        present.map((verdict) =>
          el(`span.is-${verdict}`, { style: `flex-grow: ${outcomes[verdict]}` }),
        ),
      ),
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

/** The rate as a dot on its interval, and both in figures. */
function rateCell(rate) {
  if (rate.share === null) return el("td.rate.muted", "Only errors");
  const [low, high] = rate.interval;
  return el(
    "td.rate",
    el(
      "div",
      el("b", percent(rate.share)),
      el(
        "span.whisker",
        { "aria-hidden": "true" },
        el("span.range", { style: `left: ${low * 100}%; right: ${100 - high * 100}%` }),
        el("span.dot", { style: `left: ${rate.share * 100}%` }),
      ),
      el("span.muted", interval(rate)),
    ),
  );
}

const columnHead = (title, kind = "plain") => el(`th.${kind}`, { scope: "col" }, title);
const RATE_HEAD = "Pass rate, 95% interval";

function agentTable() {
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
      el("th", { scope: "row" }, el("a", { href: address({ agent: agent.name }) }, agent.name)),
      el("td.figure", number(agent.outcomes.total)),
      VERDICTS.map((v) =>
        el(`td.figure.is-${agent.outcomes[v] ? v : "none"}`, number(agent.outcomes[v])),
      ),
      el("td.figure", duration(agent.seconds)),
      tokens && el("td.figure", agent.tokens === null ? "–" : number(agent.tokens)),
      rateCell(agent.outcomes),
    ),
  );
  const head = el(
    "tr",
    columnHead("Agent"),
    figures.map((title) => columnHead(title, "figure")),
    columnHead(RATE_HEAD, "rate"),
  );
  return section(
    "Agents",
    null,
    el("div.card.scrolls", el("table.grid.agents", el("thead", head), el("tbody", rows))),
  );
}

/** Scenarios share a table while their criteria's ids overlap and fit. */
function heatMaps() {
  const maps = [];
  for (const row of report.rows) {
    const ids = row.cells.filter((cell) => cell.kind === "criterion").map((cell) => cell.id);
    const joined = (map) => [...new Set([...map.ids, ...ids])];
    const fits = (map) =>
      ids.some((id) => map.ids.includes(id)) &&
      joined(map).length <= Math.max(WIDEST_MAP, ids.length, map.ids.length);
    if (!maps.some(fits)) maps.push({ ids, rows: [] });
    const map = maps.find(fits);
    if (joined(map).length > map.ids.length)
      map.ids = joined(map).sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
    map.rows.push(row);
  }
  const legend = VERDICTS.map((verdict) => el("span.legend", sign(verdict), ` ${verdict}`));
  if (report.rows.some((row) => row.outcomes.total > 1))
    legend.push(el("span.legend", "A figure is the share of sessions with that verdict."));
  return section("Scenarios by criteria", legend, maps.map(heatMap));
}

function heatMap({ ids, rows }) {
  const head = el(
    "tr",
    columnHead("Scenario"),
    [...ids, "Guards"].map((id) => columnHead(id, "heat")),
    columnHead("Sessions", "figure"),
    columnHead(RATE_HEAD, "rate"),
  );
  const body = rows.flatMap((row, position) => {
    const name = [el("span.scenario-id", row.scenario), row.title && el("small", row.title)];
    const opensGroup = manyAgents && rows[position - 1]?.scenario !== row.scenario;
    const line = el(
      "tr",
      el(
        manyAgents ? "th.nested" : "th",
        { scope: "row" },
        el("a", { href: addressOf(row) }, manyAgents ? row.agent : name),
      ),
      ids.map((id) =>
        heatCell(
          row,
          row.cells.find((cell) => cell.id === id),
        ),
      ),
      heatCell(row, row.guards),
      el("td.figure", number(row.outcomes.total)),
      rateCell(row.outcomes),
    );
    return opensGroup
      ? [el("tr.group", el("th", { colspan: ids.length + 4 }, name)), line]
      : [line];
  });
  const table = el(
    "table.grid.heat-map",
    { onkeydown: moveInMap },
    el("thead", head),
    el("tbody", body),
  );
  table.querySelector("td.heat a")?.setAttribute("tabindex", 0);
  return el("div.card.scrolls", table);
}

function heatCell(row, rate) {
  if (!rate?.total) return el("td.heat");
  const verdict = worstOf(rate);
  const id = rate.id ?? row.cells.find((cell) => cell.kind === "guard" && cell[verdict])?.id;
  const title = `${rate.id ?? "Guards"}: ${spell(rate)}. ${passRate(rate)}.${rate.id ? `\n${gist(itemOf(row, id))}` : ""}`;
  const figure =
    rate.total > 1 && verdict !== "pass" && el("span", percent(rate[verdict] / rate.total));
  const attributes = {
    href: addressOf(row, id),
    title,
    "aria-label": title,
    tabindex: -1,
    style: `--heat: ${verdict === "pass" ? 0 : rate[verdict] / rate.total}`,
  };
  return el("td.heat", el(`a.is-${verdict}`, attributes, SIGNS[verdict], figure));
}

/** A map is one stop for Tab; the arrows move within it. */
function moveInMap(event) {
  const cell = event.target.closest("td.heat");
  const step = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
  if (!cell || !step) return;
  const line = /Left|Right/.test(event.key)
    ? all("td.heat a", cell.parentElement)
    : all("td.heat a", event.currentTarget).filter(
        (link) => link.parentElement.cellIndex === cell.cellIndex,
      );
  const next = line[line.indexOf(event.target) + step];
  event.preventDefault();
  if (!next) return;
  event.target.tabIndex = -1;
  next.tabIndex = 0;
  next.focus();
}

function commonestFailures() {
  const failures = report.rows
    .flatMap((row) =>
      row.cells
        .filter((cell) => cell.fail && cell.kind !== "advisory")
        .map((cell) => ({ row, cell })),
    )
    .sort((a, b) => b.cell.fail - a.cell.fail)
    .slice(0, MOST_PROBLEMS);
  if (!(failures[0]?.cell.fail > 1)) return null;
  const lines = failures.map(({ row, cell }) =>
    el(
      "a.failure",
      { href: address({ ...filterOf(row), criterion: cell.id, show: "fail" }) },
      el(
        "span",
        el("b.is-fail", number(cell.fail)),
        el("span.muted", ` of ${number(row.outcomes.total)}`),
      ),
      el("span.clipped", el("span.id", cell.id), " ", gist(itemOf(row, cell.id))),
      el("span.muted.clipped", row.scenario, manyAgents && ` · ${row.agent}`),
    ),
  );
  return section("What fails most", null, el("div.card", lines));
}

function overviewPage() {
  const notices = report.runs.map((run) => run.unfinished && el("p.notice.is-error", run.unfinished));
  if (!report.sessions.length)
    return el("div.overview", notices, el("p.notice", "This run has no sessions."));
  return el(
    "div.overview",
    notices,
    headline(),
    manyAgents && agentTable(),
    heatMaps(),
    commonestFailures(),
    el("div", { id: "sessions" }),
  );
}
