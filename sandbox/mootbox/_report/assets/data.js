// The report's data, and the place in it that the address names.

const report = JSON.parse(byId("index").textContent);
const packs = new Map();

async function unpack(position) {
  const text = byId(`pack-${position}`).textContent;
  if (text.startsWith("[")) return JSON.parse(text);
  const bytes = Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Response(stream).json();
}

async function pooled(reference) {
  const position = report.packs.findLastIndex((start) => start <= reference);
  if (!packs.has(position)) packs.set(position, unpack(position));
  return (await packs.get(position))[reference - report.packs[position]];
}

const loadAll = (items, load) => Promise.all(items.map(load));
const pooledHtml = async (parts) => (await loadAll(parts, pooled)).join("");
/** `names` are what evidence calls the text. */
const pooledText = async (text, ...names) => ({
  names,
  source: await pooled(text.source),
  html: await pooledHtml(text.html),
});

/** What the agent did: enough for a script. */
async function loadMoves(session) {
  const details = await pooled(session.details);
  const turns = await loadAll(details.turns, async (turn, position) => ({
    message: await pooledText(turn.message),
    answer: await pooledText(
      turn.answer,
      `turn:${position}`,
      position === details.turns.length - 1 && "answer",
    ),
  }));
  return { ...details, turns, steps: await loadAll(details.steps, pooled) };
}

async function loadSession(session) {
  const moves = await loadMoves(session);
  return {
    ...moves,
    steps: await loadAll(moves.steps, async (step, index) => ({
      ...step,
      index,
      result: await pooled(step.result),
    })),
    deliverables: await loadAll(moves.deliverables, async (item) => ({
      ...item,
      text: await pooledText(item.text, `deliverable:${item.name}`),
    })),
    messages: await loadAll(moves.messages, pooled),
    changes: await pooled(moves.changes),
    grades: await loadAll(moves.grades, pooled),
    view: moves.view && (await pooledHtml(moves.view)),
    sources: moves.view && (await pooled(moves.sources)),
  };
}

/** A session's criteria, guards and advisory grades, each with its verdict and reason. */
function itemsOf(session) {
  session.items ??= report.rubrics[session.rubric].map((item, position) => ({
    ...item,
    verdict: VERDICTS.find((verdict) => verdict[0] === session.verdicts[position]),
    reason: report.reasons[session.reasons[position]],
    disputed: session.disputed.includes(item.id),
  }));
  return session.items;
}

const worst = (isPresent) => ["fail", "error", "undecided", "pass"].find(isPresent);

/** Whether the verdict is why the session did not pass. */
const decides = (item, session) =>
  item.kind !== "advisory" && item.verdict === session.outcome && item.verdict !== "pass";

const tally = (sessions, outcomeOf = (session) => session.outcome) =>
  Object.fromEntries(
    VERDICTS.map((v) => [v, sessions.filter((session) => outcomeOf(session) === v).length]),
  );

/** A criterion's title, or else its condition for passing. */
function gist(item) {
  const condition = item.wording
    .replace(/^PASS (only )?if /, "")
    .split(/[.;]\s+FAIL /)[0]
    .trim();
  return item.title || (condition ? capital(condition) : item.id);
}

// The filters and the open session are in the address, so that Back, reload and links all work.
const place = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

function address(values) {
  return `#${new URLSearchParams(Object.entries(values).filter(([, value]) => value))}`;
}

const NO_FAMILY = "other-scenarios";
const familyOf = (row) => row.family || NO_FAMILY;

const filtersNamed = () => address({ ...place(), session: null, verdict: null });

/** An address names a session by its number, and a person may write its id. */
function openSession() {
  const name = place().session;
  const isNamed = (session) => session.id === name;
  return report.sessions[name - 1] ?? report.sessions.find(isNamed);
}

report.sessions.forEach((session, position) => (session.number = position + 1));
