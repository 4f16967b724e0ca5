// What was said and made in a session: messages, answers, deliverables, changes and the state.

/** Rendered Markdown, which can be switched to the text as it was typed. */
function prose(title, text, note) {
  if (!text.source.trim()) return section(title, null, el("p.muted", "Nothing was written."));
  const body = el("div.prose.card");
  const toggle = el("button.quiet", { onclick: () => body.show(!body.typed) }, "As typed");
  body.sources = text.names;
  body.show = (typed) => {
    body.typed = typed;
    toggle.setAttribute("aria-pressed", typed);
    fill(
      body,
      typed ? el("pre.as-typed", el("span", { "data-at": 0 }, text.source)) : fromHtml(text.html),
    );
    body.dispatchEvent(new Event("redrawn", { bubbles: true }));
  };
  body.show(false);
  return section(title, [note, toggle], body);
}

/** A scenario's file wraps its lines wherever they happen to end, so they are joined again. */
function userMessage(text) {
  const message = el("div.prose.task", fromHtml(text.html));
  for (const lineBreak of all("br", message)) lineBreak.replaceWith(" ");
  return message;
}

function conversation(details) {
  return details.turns.map((turn, position) => [
    section(position ? "The user goes on" : "Task", null, userMessage(turn.message)),
    calls(
      details.steps.filter((step) => step.turn === position),
      details.messages.filter((message) => message.turn === position),
      details.callsKnown,
    ),
    prose(details.turns.length > 1 ? `Answer ${position + 1}` : "Answer", turn.answer),
  ]);
}

function deliverables(details) {
  const shown = details.deliverables.map(({ name, text, file }) =>
    prose(
      `Deliverable: ${name}`,
      text,
      file && el("span", { title: file }, "Its file is in the run’s blobs folder. "),
    ),
  );
  if (shown.length <= 2) return shown;
  return section(
    "Deliverables",
    null,
    el(
      "details.rest.card.deliverables",
      el("summary", count(shown.length, "piece"), " of work"),
      shown,
    ),
  );
}

function changes(details) {
  const rows = details.changes.map(({ summary, before, after }, position) => {
    const sides = () =>
      el("div.step-body", valueTree({ Before: before ?? "", After: after ?? "" }));
    const row =
      before || after ? lazyDetails("details.change", summary, sides) : el("div.change", summary);
    row.dataset.change = position;
    return row;
  });
  if (!rows.length) return section("Changes", null, el("p.muted", "Nothing changed."));
  return section(
    "Changes",
    count(details.changes.length, "change"),
    el("div.card", folded(rows, 8, "more change")),
  );
}

function stateView(details) {
  if (details.viewError) {
    return section(
      "Final state",
      null,
      el(
        "p.notice.is-error",
        `The environment could not draw its view. The verdicts are not affected. ${details.viewError}`,
      ),
    );
  }
  if (!details.view) return null;
  const view = el("div.view.card", fromHtml(details.view));
  new Sources(details.sources).watch(view);
  return section("Final state", null, view);
}
