// Word's classes and enums, built from `api`, the description that Mootbox sends.

function method(name, { type, hasResult }) {
  return function (...args) {
    if (type) return derive(this, type, { call: name }, args);
    const result = hasResult ? new ClientResult() : undefined;
    const receive = (value) => result && (result[STATE] = decoded(value));
    enqueue(this, { call: name, args: encoded(args, this.context) }, { receive });
    return result;
  };
}

function scalar(name, { isWritable } = {}) {
  const access = {
    get() {
      const { values, isNull } = this[STATE];
      return name in values || isNull ? values[name] : notLoaded(this, name);
    },
  };
  if (isWritable) {
    access.set = function (value) {
      if (!this[STATE].isLocal) enqueue(this, { set: name, value: encoded(value, this.context) });
      this[STATE].values[name] = value;
    };
  }
  return access;
}

function accessTo(name, member) {
  if (member.isMethod) return { value: method(name, member), writable: true };
  if (member.isEvent) {
    return { get() { return ((this[STATE].events ??= {})[name] ??= new EventHandlers(this, name)); } };
  }
  if (!member.type) return scalar(name, member);
  return { get() { return (this[STATE].links[name] ??= derive(this, member.type, { get: name })); } };
}

for (const [type, { members, item }] of Object.entries(api.classes)) {
  Word[type] = { [type]: class extends ClientObject {} }[type];
  const { prototype } = Word[type];
  if (item) Object.defineProperty(prototype, "items", scalar("items"));
  for (const [name, member] of Object.entries(members)) {
    if (member.isMissing) lacks(prototype, `Word.${type}`, member.isMethod ? `${name}()` : name);
    else Object.defineProperty(prototype, name, { ...accessTo(name, member), configurable: true });
  }
}
for (const type of api.otherClasses) Word[type] = class extends ClientObject {};
Word.SearchOptions.newObject = (context) => proxy("SearchOptions", context, { isLocal: true, id: null });

const upperFirst = (value) => value[0].toUpperCase() + value.slice(1);
const keyOf = (value) => (value === value.toUpperCase() ? value.toLowerCase() : value[0].toLowerCase() + value.slice(1));
const enumOf = (values, key = keyOf) => Object.fromEntries(values.map((value) => [key(value), value]));
for (const [name, values] of Object.entries(api.enums)) Word[name] = enumOf(values);
// Only members that are missing take these, and it is the member that should be named.
const anyValue = { get: (_, key) => (typeof key === "string" ? upperFirst(key) : undefined) };
for (const name of api.otherEnums) Word[name] = new Proxy({}, anyValue);
