// A turn's calls, with what the agent's own model saw and said between them.

const MOST_ROWS = 40;
const MOST_INNER = 12;
const MOST_ENTRIES = 200;
const FAULTS = {
  error: "The scenario made this call fail.",
  timeout: "The scenario made this call time out.",
  rate_limit: "The scenario made this call meet a rate limit.",
  empty: "The scenario emptied the result.",
  partial: "The scenario cut the result short.",
  lost_reply: "The call took effect, and the scenario lost its reply.",
};
const ROLES = {
  system: "System prompt",
  user: "The model is told",
  assistant: "The model says",
  tool: "The model gets back",
};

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
  step.raw_args ??
  Object.entries(step.args)
    .map(([name, value]) => `${name}: ${JSON.stringify(value)}`)
    .join(", ");
const isRefused = (step) => step.error !== undefined && !step.injected;
const part = (title, value) => [el("h4", title), valueTree(value)];

function stepBody(step) {
  const failed = step.error !== undefined;
  return el(
    "div.step-body",
    step.injected && el("p.is-error", FAULTS[step.injected]),
    (Object.keys(step.args).length > 0 || step.raw_args !== undefined) &&
      part("Arguments", step.raw_args ?? step.args),
    step.called_as && part(`As the agent sent it (${step.called_as.tool})`, step.called_as.args),
    failed &&
      part(`${step.injected ? "The agent was told" : "Refusal"} (${step.code})`, step.error),
    (!failed || step.result != null) && part(failed ? "Details" : "Result", step.result),
    step.lost_result != null && part("The reply that was lost", step.lost_result),
  );
}

/** A batch or an add-in's sync stands over the calls within it, which say what it did. */
function stepRow(step) {
  const told = step.inner?.some((inner) => inner.error === step.error) ? undefined : step.error;
  const summary = [
    el("span.step-number", step.part ? `${step.index + 1}.${step.part}` : step.index + 1),
    el("span.tool", step.called_as ? `${step.called_as.tool} → ${step.tool}` : step.tool),
    step.inner
      ? el("span.muted", `${count(step.inner.length, "call")} within it`)
      : el("span.arguments.clipped", shorten(argumentsOf(step), 200)),
    step.injected && el("span.tag.is-error", `injected: ${step.injected.replace("_", " ")}`),
    isRefused(step) && el("span.tag.is-fail", step.code === "HarnessError" ? "broke" : "refused"),
    told && el(`span.refusal.is-${step.injected ? "error" : "fail"}`, shorten(told, 300)),
  ];
  const own = lazyDetails("details.step", summary, () => stepBody(step));
  own.classList.toggle("stays-folded", Boolean(step.inner) && !told);
  const inner =
    step.inner && el("div.inner", folded(step.inner.map(stepRow), MOST_INNER, "more call"));
  return el("div.call", { "data-step": !step.part && step.index }, own, inner);
}

function messageRow(message) {
  const { role, text, reasoning, calls = [], stopped, model } = message;
  const asked = calls.map((call) => `${call.name}(${call.args})`);
  const tokens = ["input", "output"]
    .filter((kind) => `${kind}_tokens` in message)
    .map((kind) => `${number(message[`${kind}_tokens`])} ${kind} tokens`);
  const summary = [
    el("span"),
    el("span.role", ROLES[role]),
    el("span.arguments.clipped", shorten(text || asked.join(", ") || reasoning || "", 200)),
    stopped && el("span.tag.is-undecided", "not whole"),
  ];
  const row = lazyDetails("details.step", summary, () =>
    el(
      "div.step-body",
      stopped && el("p.is-undecided", stopped),
      reasoning && part("Reasoning", reasoning),
      text && valueTree(text),
      asked.length > 0 && part("Calls that it asks for", asked),
      (model || tokens.length > 0) && el("p.muted", [model, ...tokens].filter(Boolean).join(" · ")),
    ),
  );
  return el("div.message", row);
}

function calls(steps, messages, known) {
  const rows = [
    ...messages.map((message) => [message.before_step, messageRow(message)]),
    ...steps.map((step) => [step.index + 0.5, stepRow(step)]),
  ]
    .sort(([a], [b]) => a - b)
    .map(([, row]) => row);
  const every = steps.flatMap((step) => step.inner ?? [step]);
  const refused = every.filter(isRefused).length;
  const injected = steps
    .flatMap((step) => [step, ...(step.inner ?? [])])
    .filter((step) => step.injected);
  const none = known
    ? "The agent called no tool."
    : "The calls are unknown: this is the work of a closed product.";
  return section(
    "Calls",
    steps.length > 0 && [
      count(every.length, "call"),
      refused > 0 && `, ${number(refused)} refused`,
      injected.length > 0 && `, ${count(injected.length, "injected fault")}`,
    ],
    !steps.length && el("p.muted", none),
    rows.length > 0 &&
      el("div.card", folded(rows, MOST_ROWS, messages.length ? "more line" : "more call")),
  );
}
