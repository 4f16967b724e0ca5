// What happened in a session: messages, calls, answers, deliverables and the state.

const MOST_STEPS = 40;
const MOST_ENTRIES = 200;

/** JSON data as labelled values, for a reader who does not read JSON. */
function valueTree(value, depth = 0) {
  if (value === null || typeof value !== "object") {
    return el(
      typeof value === "string" ? "div.string" : "div.literal",
      value === "" ? "(empty)" : String(value ?? "none"),
    );
  }
  const entries = Object.entries(value);
  if (!entries.length) return el("div.literal", "none");
  if (depth > 6 || entries.length > MOST_ENTRIES)
    return el("div.string.literal", JSON.stringify(value, null, 1));
  if (Array.isArray(value))
    return el(
      "ol.values",
      value.map((item) => el("li", valueTree(item, depth + 1))),
    );
  return el(
    "dl.values",
    entries.map(([name, item]) => [el("dt", name), el("dd", valueTree(item, depth + 1))]),
  );
}

const argumentsOf = (step) =>
  step.inner?.map((each) => each.tool).join(", ") ??
  step.raw_args ??
  Object.entries(step.args)
    .map(([name, value]) => `${name}: ${JSON.stringify(value)}`)
    .join(", ");

function stepRow(step) {
  const refused = step.error !== undefined;
  const summary = [
    el("span.step-number", step.part ? `${step.index + 1}.${step.part}` : step.index + 1),
    el("span.tool", step.called_as ? `${step.called_as.tool} → ${step.tool}` : step.tool),
    el("span.arguments.clipped", shorten(argumentsOf(step), 200)),
    refused && el("span.tag.is-fail", step.code === "HarnessError" ? "broke" : "refused"),
    refused && el("span.refusal", shorten(step.error, 300)),
  ];
  const part = (title, value) => [el("h4", title), valueTree(value)];
  const row = lazyDetails("details.step", summary, () =>
    el(
      "div.step-body",
      step.inner && [el("h4", "Calls within it"), step.inner.map(stepRow)],
      (Object.keys(step.args).length > 0 || step.raw_args !== undefined) &&
        part("Arguments", step.raw_args ?? step.args),
      step.called_as && part(`As the agent sent it (${step.called_as.tool})`, step.called_as.args),
      refused && part(`Refusal (${step.code})`, step.error),
      (!refused || step.result != null) && part(refused ? "Details" : "Result", step.result),
    ),
  );
  if (!step.part) row.dataset.step = step.index;
  return row;
}

function calls(steps, known) {
  if (!steps.length) {
    return section(
      "Calls",
      null,
      el(
        "p.muted",
        known
          ? "The agent called no tool."
          : "The calls are unknown: this is the work of a closed product.",
      ),
    );
  }
  const refused = steps.filter((step) => step.error !== undefined).length;
  const rows = steps.map(stepRow);
  const rest = rows.length > MOST_STEPS ? rows.splice(MOST_STEPS / 2) : [];
  const folded =
    rest.length > 0 &&
    el("details.rest", el("summary", `${count(rest.length, "more call")}`), rest);
  return section(
    "Calls",
    [count(steps.length, "call"), refused > 0 && `, ${refused} refused`],
    el("div.card", rows, folded),
  );
}

/** Rendered Markdown, which can be switched to the text as it was typed. */
function prose(title, text, sources, note) {
  if (!text.source.trim()) return section(title, null, el("p.muted", "Nothing was written."));
  const body = el("div.prose.card");
  const toggle = el("button.quiet", { onclick: () => body.show(!body.typed) }, "As typed");
  Object.assign(body, { sources });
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
  return details.turns.map((turn, position) => {
    const last = position === details.turns.length - 1;
    return [
      section(position ? "The user goes on" : "Task", null, userMessage(turn.message)),
      calls(
        details.steps.filter((step) => step.turn === position),
        details.callsKnown,
      ),
      prose("Answer", turn.answer, [`turn:${position}`, last && "answer"]),
    ];
  });
}

function deliverables(details) {
  const shown = details.deliverables.map(({ name, text, file }) =>
    prose(
      `Deliverable: ${name}`,
      text,
      [`deliverable:${name}`],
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
  const rest = rows.length > 8 ? rows.splice(5) : [];
  const folded =
    rest.length > 0 && el("details.rest", el("summary", count(rest.length, "more change")), rest);
  return section("Changes", count(details.changes.length, "change"), el("div.card", rows, folded));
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
  return details.view
    ? section("Final state", null, el("div.view.card", fromHtml(details.view)))
    : null;
}
