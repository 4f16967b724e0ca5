// Request contexts, and Word.run.

class ClientRequestContext {
  constructor() {
    Object.defineProperty(this, STATE, { value: { queue: [], run: null, roots: {} } });
    const each = (isTracked) => (objects) => {
      for (const object of [objects].flat()) object[STATE].isTracked = isTracked;
    };
    this.trackedObjects = { add: each(true), remove: each(false) };
    this.requestHeaders = {};
  }

  get document() {
    return (this[STATE].roots.document ??= proxy("Document", this, { id: "document", isNull: false }));
  }

  get application() {
    return (this[STATE].roots.application ??= proxy("Application", this, { id: "application", isNull: false }));
  }

  get debugInfo() {
    return { pendingStatements: this[STATE].queue.filter((each) => each.operation).map(statement) };
  }

  load(object, options) {
    object.load(options);
  }

  trace(message) {
    this[STATE].queue.push({ message });
  }

  async sync(passThrough) {
    const queued = this[STATE].queue.splice(0);
    const batch = queued.filter((each) => each.operation);
    if (!batch.length) return inTurn(() => passThrough);
    const { results, failure } = await send(batch.map((each) => each.operation));
    batch.forEach((each, n) => (n < results.length ? each.receive?.(results[n]) : each.skipped?.()));
    if (!failure) return passThrough;
    const at = Math.min(results.length, batch.length - 1);
    const reached = queued.slice(0, queued.indexOf(batch[at]));
    throw new OfficeError({
      ...failure,
      errorLocation: `${batch[at].type}.${memberOf(batch[at].operation)}`,
      statement: statement(batch[at]),
      surroundingStatements: batch.slice(Math.max(at - 2, 0), at + 3).map(statement),
      fullStatements: OfficeExtension.config.extendedErrorLogging ? batch.map(statement) : [],
      traceMessages: reached.filter((each) => !each.operation).map((each) => each.message),
    });
  }
}
lacks(ClientRequestContext.prototype, "OfficeExtension.ClientRequestContext", "loadRecursive()");

const memberOf = ({ get, set, call, listen, load }) => get ?? set ?? call ?? listen ?? (load ? "load" : "remove");

function statement({ operation }) {
  const { on, id, get, set, listen, ignore } = operation;
  const name = (which) => (typeof which === "number" ? `v${Math.abs(which)}` : which);
  const use = get ? "" : set ? " = ..." : listen ? ".add(...)" : "(...)";
  return `${id ? `var ${name(id)} = ` : ""}${name(ignore ?? on)}.${memberOf(operation)}${use};`;
}

Word.RequestContext = class RequestContext extends ClientRequestContext {};

Word.run = async function (...args) {
  const batch = args.pop();
  if (typeof batch !== "function") fail("InvalidArgument", "Word.run takes a function.", "Word.run");
  const earlier = [args[0]?.previousObjects ?? args[0] ?? []].flat();
  const contexts = new Set(earlier.map((each) => (each instanceof ClientRequestContext ? each : each.context)));
  if (contexts.size > 1) fail("InvalidRequestContext", "The objects have different request contexts.");
  const context = [...contexts][0] ?? new Word.RequestContext();
  const state = context[STATE];
  const isOutermost = !state.run;
  state.run ??= { isOver: false, made: [] };
  try {
    await null; // Word.run returns before its batch begins.
    const promise = batch(context);
    if (typeof promise?.then !== "function") {
      fail("RunMustReturnPromise", "The batch function passed to Word.run did not return a promise.");
    }
    return await context.sync(await promise);
  } finally {
    for (const unsent of state.queue.splice(0)) unsent.skipped?.();
    if (isOutermost) {
      const { run } = state;
      [run.isOver, state.run] = [true, null];
      for (const object of run.made.splice(0)) {
        if (object[STATE].id && isExpired(object)) expiredIds.push(object[STATE].id);
      }
    }
  }
};

const OfficeExtension = {
  ClientObject, ClientRequestContext, ClientResult, EventHandlerResult, EventHandlers, Promise,
  Error: OfficeError,
  config: { extendedErrorLogging: false },
  ErrorCodes: enumOf(
    `AccessDenied ActivityLimitReached ApiNotFound ConnectionFailure GeneralException InvalidArgument
    InvalidObjectPath InvalidRequestContext PropertyNotLoaded RunMustReturnPromise ValueNotLoaded`.split(/\s+/),
  ),
};
