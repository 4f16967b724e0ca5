// A reviewer's labels and notes: kept in the browser as they are given, and exported as scripts.

const reviews = new Map();
const unsaved = new Set();
// A report that was written with labels starts from those, whatever was kept for the plain one.
const storageKey = (session) => `mootbox-review:${session.review}${report.labelsKey}`;

function storedReview(session) {
  try {
    return new Map(JSON.parse(localStorage.getItem(storageKey(session))) ?? session.given);
  } catch {
    return new Map(session.given);
  }
}

/** `{ label, note }` by criterion. The id "" holds a note on the whole session. */
function reviewOf(session) {
  const key = storageKey(session);
  if (!reviews.has(key)) reviews.set(key, storedReview(session));
  return reviews.get(key);
}

function updateReview(session, id, change) {
  const key = storageKey(session);
  if (!unsaved.has(key)) reviews.delete(key); // another tab may have just written
  const review = reviewOf(session);
  review.set(id, { ...review.get(id), ...change });
  try {
    localStorage.setItem(key, JSON.stringify([...review].filter(isMarked)));
    unsaved.delete(key);
  } catch {
    unsaved.add(key);
  }
  dispatchEvent(new Event("review"));
}

const isMarked = ([, { label, note }]) => label || note?.trim();
const labelOf = (session, id) => reviewOf(session).get(id)?.label;
const noteOf = (session, id) => reviewOf(session).get(id)?.note ?? "";

/** An earlier grading may have had other criteria. */
function marksOf(session) {
  const isKnown = ([id]) => !id || itemsOf(session).some((item) => item.id === id);
  return [...reviewOf(session)].filter(isMarked).filter(isKnown);
}

const reviewedSessions = () => report.sessions.filter((session) => marksOf(session).length);

/** All-pass, with each label in place of the machine's verdict. */
function reviewedOutcome(session) {
  // The guards of a session that broke were never run, so no label settles it.
  if (session.broke || !reviewOf(session).size) return session.outcome;
  const verdicts = itemsOf(session)
    .filter((item) => item.kind !== "advisory")
    .map((item) => labelOf(session, item.id) ?? item.verdict);
  return worst((verdict) => verdicts.includes(verdict));
}

/** Such as "3 labels and 1 note". */
function countMarks(sessions) {
  const marks = sessions.flatMap(marksOf);
  return ["label", "note"]
    .map((part) => [marks.filter(([, mark]) => mark[part]?.trim()).length, part])
    .filter(([total]) => total)
    .map(([total, part]) => count(total, part))
    .join(" and ");
}

function showReviewStatus() {
  const reviewed = reviewedSessions();
  fill(
    byId("review-status"),
    reviewed.length > 0 && `${countMarks(reviewed)} in ${count(reviewed.length, "session")}`,
  );
  byId("unsaved").hidden = !unsaved.size;
  // A line names its session relative to its run's folder, so each run gets a file of its own.
  const buttons = report.runs.map((run, position) => {
    const sessions = reviewed.filter((session) => session.run === position);
    const title = report.runs.length > 1 ? `Export labels: ${run.name}` : "Export labels";
    return sessions.length > 0 && el("button", { onclick: () => exportLabels(sessions) }, title);
  });
  fill(byId("exports"), buttons);
}

async function asScript(session) {
  const moves = await loadMoves(session);
  const [first, ...later] = moves.turns.map((turn, position) => ({
    steps: moves.steps
      .filter((step) => step.turn === position)
      .map((step) => ({ tool: step.tool, args: step.raw_args ?? step.args })),
    answer: turn.answer.source,
  }));
  const marks = marksOf(session);
  // Further lines are indented, so that none can be taken for the start of another note.
  const notes = marks
    .filter(([, { note }]) => note?.trim())
    .sort(([a], [b]) => Boolean(a) - Boolean(b))
    .map(([id, { note }]) => `${id && `${id}: `}${note.trim().replaceAll("\n", "\n  ")}`);
  return {
    id: session.id,
    scenario: session.scenario,
    session: session.file,
    set: Object.keys(moves.set).length ? moves.set : undefined,
    ...first,
    turns: later.length ? later : undefined,
    labels: Object.fromEntries(marks.map(([id, { label }]) => [id, label ?? undefined])),
    note: notes.join("\n") || undefined,
  };
}

async function exportLabels(sessions) {
  const lines = (await loadAll(sessions, asScript)).map((script) => `${JSON.stringify(script)}\n`);
  const href = URL.createObjectURL(new Blob(lines, { type: "application/jsonl" }));
  el("a", { href, download: "labels.jsonl" }).click();
}

addEventListener("storage", () => {
  for (const key of reviews.keys()) if (!unsaved.has(key)) reviews.delete(key);
  dispatchEvent(new Event("review"));
});
addEventListener("beforeunload", (event) => unsaved.size && event.preventDefault());
