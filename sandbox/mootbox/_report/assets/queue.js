// The verdicts that need a person, across all sessions, and how far the reviewer has got.

const needsAPerson = (item) => item.verdict === "undecided" && item.kind !== "advisory";

/** Those that a session's outcome waits on come first. */
const queue = report.sessions
  .filter((session) => session.verdicts.includes("u"))
  .sort((a, b) => (b.outcome === "undecided") - (a.outcome === "undecided"))
  .flatMap((session) =>
    itemsOf(session)
      .filter(needsAPerson)
      .map(({ id }) => ({ session, id })),
  );

const isSettled = ({ session, id }) => Boolean(labelOf(session, id));
const placeInQueue = (session, id) =>
  queue.findIndex((entry) => entry.session === session && entry.id === id);
const openEntry = ({ session, id }) => go(address({ session: session.number, verdict: id }));

/** The next that has no label, going round. Once there is none, the result. */
function nextInQueue() {
  if (!queue.length) return;
  const session = openSession();
  const here = placeInQueue(session, place().verdict);
  const start = here >= 0 ? here + 1 : queue.findIndex((entry) => entry.session === session);
  const ahead = start > 0 ? [...queue.slice(start), ...queue.slice(0, start)] : queue;
  const next = ahead.find((entry) => !isSettled(entry));
  if (next) openEntry(next);
  else showResult();
}

/** Labelled or not, so that a label can be looked at again. */
function backInQueue() {
  const here = placeInQueue(openSession(), place().verdict);
  const previous = here >= 0 ? queue[here - 1] : queue.findLast(isSettled);
  if (previous) openEntry(previous);
}

function queueProgress() {
  const settled = queue.filter(isSettled).length;
  return [
    el("progress", { value: settled, max: queue.length, "aria-label": "Settled" }),
    el("span", `${number(settled)} of ${number(queue.length)} settled`),
  ];
}

function showQueueStatus() {
  const isLeft = !queue.every(isSettled);
  fill(
    byId("queue-status"),
    queue.length > 0 && queueProgress(),
    isLeft && el("button.primary", { onclick: nextInQueue }, "Next undecided", keyHint("n")),
  );
}

/** For the overview: what is left for a person, and what to do once nothing is. */
function queueCard() {
  if (!queue.length) return null;
  const left = queue.filter((entry) => !isSettled(entry));
  const sessions = new Set(left.map((entry) => entry.session));
  const waiting = [...sessions].filter((session) => reviewedOutcome(session) === "undecided");
  const words = left.length
    ? [
        el("b", `${count(left.length, "verdict")} need${left.length === 1 ? "s" : ""} a person`),
        `, in ${count(sessions.size, "session")}. `,
        waiting.length > 0 && `The outcome of ${count(waiting.length, "session")} waits on them.`,
      ]
    : [
        el("b", "Every undecided verdict is settled. "),
        !report.labelsKey &&
          el(
            "span.on-screen",
            "To send the result on, export the labels and run ",
            el("code", "mootbox report RUN --labels labels.jsonl"),
            ".",
          ),
      ];
  return el(
    `div.notice.queue.is-${left.length ? "undecided" : "pass"}`,
    el("p", words),
    queueProgress(),
    left.length > 0 &&
      el(
        "button.primary",
        { onclick: nextInQueue },
        left.length < queue.length ? "Go on" : "Start the review",
        keyHint("n"),
      ),
  );
}

/** For a verdict in the queue: where it stands there, and the way on. */
function queueSteps(session, id) {
  const here = placeInQueue(session, id);
  return (
    here >= 0 &&
    el(
      "nav.queue-steps",
      { "aria-label": "Undecided verdicts" },
      el("span.muted", `Undecided ${number(here + 1)} of ${number(queue.length)}`),
      here > 0 && el("button.quiet", { onclick: backInQueue }, "‹ Back", keyHint("b")),
      el("button.quiet", { onclick: nextInQueue }, "Next ›", keyHint("n")),
    )
  );
}
