// The overview's scenarios, by family, each with its criteria by name; and what fails most.

const MOST_OPEN = 6;
const MOST_LINES = 20;
const MOST_FAILURES = 8;
const RATE_HEAD = "Pass rate, 95% interval";
const manyAgents = report.agents.length > 1;

const interval = (rate) => `${percent(rate.interval[0]).slice(0, -1)}–${percent(rate.interval[1])}`;
const spell = (counts) =>
  VERDICTS.filter((v) => counts[v])
    .map((v) => `${number(counts[v])} ${v}`)
    .join(", ");

// A row is one agent in one scenario.
const rowsByScenario = groupBy(report.rows, (row) => row.scenario);
for (const row of report.rows) row.sessions = [];
for (const session of report.sessions) {
  session.row = rowsByScenario.get(session.scenario).find((row) => row.agent === session.agent);
  session.row.sessions.push(session);
}
const hasRepeats = report.rows.some((row) => row.sessions.length > 1);

/** The criteria and guards of these rows, each id once. */
function questionsOf(rows) {
  const rubrics = new Set(rows.flatMap((row) => row.sessions.map((session) => session.rubric)));
  const items = [...rubrics].flatMap((rubric) => report.rubrics[rubric]);
  const graded = items.filter((item) => item.kind !== "advisory");
  return [...groupBy(graded, (item) => item.id).values()].map(([first]) => first);
}

/** A row of one session leads straight to it. */
function addressOf(row, criterion, show) {
  if (row.sessions.length === 1)
    return address({ session: row.sessions[0].number, verdict: criterion });
  return address({ scenario: row.scenario, agent: manyAgents && row.agent, criterion, show });
}

/** The rate as a dot on its interval, and both in figures. */
function rateFigure(rate) {
  if (rate.share === null) return el("div.rate.muted", "Only errors");
  const [low, high] = rate.interval;
  return el(
    "div.rate",
    el("b", percent(rate.share)),
    el(
      "span.whisker",
      { "aria-hidden": "true" },
      el("span.range", { style: `left: ${low * 100}%; right: ${100 - high * 100}%` }),
      el("span.dot", { style: `left: ${rate.share * 100}%` }),
    ),
    el("span.muted", interval(rate)),
  );
}

function passedOf(sessions) {
  const [machine, reviewed] = [tally(sessions).pass, tally(sessions, reviewedOutcome).pass];
  return el(
    "span.passed",
    `${number(machine)} of ${number(sessions.length)} passed`,
    reviewed !== machine && reviewTag(`${number(reviewed)} with the review`),
  );
}

function heatCell(row, item, ...name) {
  const counts = row.verdicts[item.id];
  if (!counts) return null;
  const verdict = worst((each) => counts[each]);
  const share = counts[verdict] / row.sessions.length;
  const figure = row.sessions.length > 1 && verdict !== "pass" && ` ${percent(share)}`;
  return el(
    "a.heat",
    { href: addressOf(row, item.id), title: `${item.id}: ${spell(counts)}` },
    el(
      `span.cell.is-${verdict}`,
      { style: `--heat: ${verdict === "pass" ? 0 : share}` },
      SIGNS[verdict],
      figure,
    ),
    name,
  );
}

const nameOf = (item) => el("span.name", el("span.id", item.id), " ", gist(item));

/** With one agent each criterion is a tile. With several it is a line, and each agent a column. */
function heatMap(rows) {
  const items = questionsOf(rows);
  if (!manyAgents)
    return el(
      "div.tiles",
      items.map((item) => heatCell(rows[0], item, nameOf(item))),
    );
  const line = (head, cell) =>
    el(
      "tr",
      el("th", { scope: "row" }, head),
      rows.map((row) => el("td", cell(row))),
    );
  const rate = ({ outcomes }) =>
    outcomes.share === null
      ? "Only errors"
      : [el("b", percent(outcomes.share)), " ", el("span.muted", interval(outcomes))];
  const heads = rows.map((row) =>
    el("th", { scope: "col" }, el("a", { href: addressOf(row) }, row.agent)),
  );
  return el(
    "div.scrolls",
    el(
      "table.heat-map",
      el("thead", el("tr", el("td"), heads)),
      el(
        "tbody",
        items.map((item) => line(nameOf(item), (row) => heatCell(row, item))),
        line("Sessions", (row) => passedOf(row.sessions)),
        hasRepeats && line(RATE_HEAD, rate),
      ),
    ),
  );
}

/** A fold that stays as the reader left it when the overview is drawn again. */
const folds = new Map();
function fold(selector, key, isOpen, summary, ...body) {
  const onclick = () => folds.set(key, !details.open);
  const details = el(selector, el("summary", { onclick }, summary), body);
  details.open = folds.get(key) ?? isOpen;
  return details;
}

/** A criterion's title says what should be so, and without a lead it would read as praise. */
function faultsOf(rows, outcome) {
  const faults = questionsOf(rows).filter((item) =>
    rows.some((row) => row.verdicts[item.id]?.[outcome]),
  );
  const agents = rows.filter((row) => row.outcomes[outcome]).map((row) => row.agent);
  const lead = { fail: "Not met", undecided: "Undecided", error: "In error" }[outcome];
  return el(
    "span.faults",
    lead && [
      el(`b.is-${outcome}`, lead, manyAgents && ` (${agents.join(", ")})`, ": "),
      faults.map((item) => gist(item).replace(/\.$/, "")).join(" · "),
    ],
  );
}

function scenarioLine(rows) {
  const [row] = rows;
  const sessions = rows.flatMap((each) => each.sessions);
  const outcome = worst((verdict) => rows.some((each) => each.outcomes[verdict]));
  const href = rows.length > 1 ? address({ scenario: row.scenario }) : addressOf(row);
  const summary = [
    sign(outcome),
    el("span.about", el("b", row.scenario), el("small", row.title)),
    faultsOf(rows, outcome),
    el("a", { href }, passedOf(sessions)),
    hasRepeats && !manyAgents && rateFigure(row.outcomes),
  ];
  const isOpen = rowsByScenario.size <= MOST_OPEN;
  return fold("details.scenario", `scenario ${row.scenario}`, isOpen, summary, heatMap(rows));
}

const isClean = (rows) => rows.every(({ outcomes }) => outcomes.pass === outcomes.total);

/** A large run opens at what did not pass, or at its families alone if that is too much to read. */
function family([name, scenarios]) {
  const sessions = scenarios.flat().flatMap((row) => row.sessions);
  const byAgent = [...groupBy(sessions, (session) => session.agent)].map(([agent, own]) =>
    el("a", { href: address({ family: name, agent }) }, `${agent} `, passedOf(own)),
  );
  const summary = [
    el("h3", capital(name.replaceAll("-", " "))),
    el("span.muted", count(scenarios.length, "scenario")),
    el("a", { href: address({ family: name }) }, passedOf(sessions)),
    stack(tally(sessions)),
    manyAgents && el("span.by-agent", byAgent),
  ];
  const familyFold = (isOpen, ...lines) =>
    fold("details.family.card", `family ${name}`, isOpen, summary, lines);
  const faulty = scenarios.filter((rows) => !isClean(rows));
  const isSmall = rowsByScenario.size <= 2 * MOST_OPEN;
  if (isSmall || !faulty.length) return familyFold(isSmall, scenarios.map(scenarioLine));
  const clean = scenarios.filter(isClean).map(scenarioLine);
  return familyFold(
    [...rowsByScenario.values()].filter((rows) => !isClean(rows)).length <= MOST_LINES,
    faulty.map(scenarioLine),
    clean.length > 0 &&
      fold("details.rest", `passed ${name}`, false, `${clean.length} more that passed`, clean),
  );
}

function scenarioMaps() {
  const scenarios = [...rowsByScenario.values()];
  const families = [...groupBy(scenarios, ([row]) => familyOf(row))];
  families.sort(([a], [b]) => (a === NO_FAMILY) - (b === NO_FAMILY) || a.localeCompare(b));
  const legend = VERDICTS.map((verdict) => el("span.legend", sign(verdict), ` ${verdict}`));
  if (hasRepeats)
    legend.push(el("span.legend", "A cell’s figure is the share of sessions with that verdict."));
  if (reviewedSessions().length)
    legend.push(el("span.legend", "Signs and rates are the machine’s."));
  const isGrouped = families.length > 1 && scenarios.length > MOST_OPEN;
  return section(
    "Scenarios",
    legend,
    isGrouped ? families.map(family) : el("div.card", scenarios.map(scenarioLine)),
  );
}

/** By share, so that a scenario with more sessions does not crowd the others out. */
function commonestFailures() {
  const failures = report.rows
    .flatMap((row) =>
      questionsOf([row]).map((item) => {
        const { fail = 0, error = 0 } = row.verdicts[item.id];
        return { row, item, fail, trials: row.sessions.length - error };
      }),
    )
    .filter(({ fail, row }) => fail && row.sessions.length > 1)
    .sort((a, b) => b.fail / b.trials - a.fail / a.trials || b.fail - a.fail);
  const lines = failures.map(({ row, item, fail, trials }) =>
    el(
      "a.failure",
      { href: addressOf(row, item.id, "fail") },
      el("b.is-fail", percent(fail / trials)),
      el("span.muted", `${number(fail)} of ${number(trials)}`),
      nameOf(item),
      el("span.muted", row.scenario, manyAgents && ` · ${row.agent}`),
    ),
  );
  const rest = lines.splice(MOST_FAILURES);
  const more =
    rest.length > 0 && fold("details.rest", "failures", false, `${rest.length} more`, rest);
  return lines.length > 0 && section("What fails most", null, el("div.card", lines, more));
}
