// The add-in's stand-ins for Word's objects. They queue operations, and keep what was loaded.

const STATE = Symbol("state");
const Word = {};
let lastId = 0;

class ClientObject {
  get context() {
    return this[STATE].context;
  }

  get isNullObject() {
    return this[STATE].isNull ?? notLoaded(this, "isNullObject");
  }

  get isNull() {
    return this.isNullObject;
  }

  load(options) {
    enqueue(this, loading(options), { receive: (loaded) => absorb(this, loaded) });
    return this;
  }

  set(properties, options) {
    const isCopy = properties instanceof ClientObject;
    assign(this, isCopy ? properties.toJSON() : properties, !isCopy && options?.throwOnReadOnly !== false);
  }

  track() {
    this.context.trackedObjects.add(this);
    return this;
  }

  untrack() {
    this.context.trackedObjects.remove(this);
    return this;
  }

  toJSON() {
    const { values, links } = this[STATE];
    const data = { ...values };
    if (values.items) data.items = values.items.map((item) => item.toJSON());
    for (const [name, link] of Object.entries(links)) {
      if (link[STATE].isLoaded) data[name] = link.toJSON();
    }
    return data;
  }

  [Symbol.for("nodejs.util.inspect.custom")]() {
    return this.toJSON();
  }
}

class ClientResult {
  get value() {
    if (STATE in this) return this[STATE];
    const advice = 'Call "context.sync()" on its request context before reading it.';
    return fail("ValueNotLoaded", `The result's value has not been loaded yet. ${advice}`, "clientResult.value");
  }
}

function notLoaded(object, name) {
  const advice = 'Call load on its object, and then "context.sync()", before reading it.';
  const location = `${object[STATE].type}.${name}`;
  fail("PropertyNotLoaded", `The property '${name}' is not available. ${advice}`, location);
}

function proxy(type, context, origin) {
  const state = { type, context, values: {}, links: {}, ...origin };
  const object = Object.defineProperty(Object.create(Word[type].prototype), STATE, { value: state });
  context[STATE].run?.made.push(object);
  return object;
}

// The object that a property or a method gives. It exists in Word once its batch has run.
function derive(parent, type, operation, args) {
  const isLink = "get" in operation;
  const object = proxy(type, parent.context, { id: ++lastId, parent, isLink, operation, args });
  if (!isLink) object[STATE].run = parent.context[STATE].run;
  request(object);
  return object;
}

function request(object) {
  const state = object[STATE];
  const args = state.args && { args: encoded(state.args, state.context) };
  enqueue(state.parent, { ...state.operation, ...args, id: state.id }, {
    receive: (exists) => (state.isNull = !exists),
    skipped: () => (state.isLost = true),
  });
  state.isLost = false;
}

function enqueue(object, operation, outcomes = {}) {
  const on = idOf(object);
  const { context, type } = object[STATE];
  context[STATE].queue.push({ operation: { on, ...operation }, type, ...outcomes });
}

function isExpired(object) {
  const { isTracked, isLink, isItem, parent, run } = object[STATE];
  if (isTracked || (isItem && parent[STATE].isTracked)) return false;
  return isLink ? isExpired(parent) : Boolean(run?.isOver);
}

function idOf(object) {
  const state = object[STATE];
  // What a failed batch never reached is asked for again, unless that would write.
  const onlyReads = state.isLink || /^(get|search|split|expandTo|intersect)/.test(state.operation?.call);
  if (isExpired(object) || (state.isLost && !onlyReads)) {
    const advice = "To use an object after its Word.run has ended, add it to context.trackedObjects.";
    fail("InvalidObjectPath", `The object path of this ${state.type} is no longer valid. ${advice}`, state.type);
  }
  if (state.isLost) request(object);
  return state.id;
}

function encoded(value, context) {
  if (value instanceof ClientObject) {
    if (value[STATE].isLocal) return value.toJSON();
    if (value.context !== context) {
      fail("InvalidRequestContext", "Cannot use the object across different request contexts.");
    }
    return { $object: idOf(value) };
  }
  if (value instanceof Date) return { $date: value.toJSON() };
  // A copy, since the add-in may change an array or an object before it syncs.
  if (Array.isArray(value)) return value.map((each) => encoded(each, context));
  return JSON.parse(JSON.stringify(value) ?? "null");
}

const decoded = (value) => (value?.$date ? new Date(value.$date) : value);

function absorb(object, loaded) {
  const state = object[STATE];
  state.isNull = loaded === null;
  state.isLoaded = true;
  const { members, item } = api.classes[state.type];
  for (const [name, value] of Object.entries(loaded ?? {})) {
    if (name === "items") {
      const origin = { parent: object, isItem: true, run: state.context[STATE].run };
      state.values.items = value.map((each) => absorb(proxy(item, state.context, { ...origin, id: each.$id }), each));
    } else if (members[name]?.type) {
      const link = (state.links[name] ??= proxy(members[name].type, state.context, { parent: object, isLink: true }));
      link[STATE].id ??= value?.$id ?? null; // What was null may have an object by now.
      absorb(link, value);
    } else if (name !== "$id") {
      state.values[name] = decoded(value);
    }
  }
  return object;
}

function assign(object, properties, isStrict) {
  const { type } = object[STATE];
  for (const [name, value] of Object.entries(properties)) {
    const member = api.classes[type].members[name];
    if (value === undefined) continue;
    if (member?.type && !member.isMethod) assign(object[name], value.toJSON?.() ?? value, isStrict);
    else if (member?.isWritable || member?.isMissing) object[name] = value;
    else if (!member) fail("InvalidArgument", `The property '${name}' does not exist on ${type}.`, name);
    else if (isStrict) fail("InvalidArgument", `The property '${name}' is read-only.`, name);
  }
}
