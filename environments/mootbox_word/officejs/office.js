// Office, Word and OfficeExtension for an add-in under test. This side only queues operations and
// keeps what was loaded: the document, and every rule about it, is in Mootbox.
(function (connection, api) {
  "use strict";

  const STATE = Symbol("state");
  // Taken now, since an add-in's tests often replace fetch and the clock.
  const fetchNow = globalThis.fetch?.bind(globalThis);
  const later = setTimeout.bind(globalThis);

  // Errors

  class OfficeError extends Error {
    constructor({ code, message, traceMessages = [], ...where }) {
      super(message);
      this.name = "RichApi.Error";
      this.code = code;
      this.traceMessages = traceMessages;
      this.innerError = null;
      this.debugInfo = { code, message, ...where };
    }

    toString() {
      return `${this.code}: ${this.message}`;
    }
  }

  function fail(code, message, errorLocation) {
    throw new OfficeError({ code, message, errorLocation });
  }

  // Mootbox hears of it before the add-in can catch the exception and go on.
  function missing(name) {
    const operations = [{ missing: name }];
    if (globalThis.XMLHttpRequest) postAndWait("office_js", { operations });
    else send(operations).catch(() => {});
    fail("NotImplemented", `Mootbox's Office.js does not have ${name}.`, name);
  }

  function lacks(owner, prefix, names) {
    for (const name of names.split(" ")) {
      const key = name.replace("()", "");
      const stop = () => missing(`${prefix}.${key}`);
      const access = key === name ? { get: stop, set: stop } : { value: stop, writable: true };
      Object.defineProperty(owner, key, { ...access, configurable: true });
    }
    return owner;
  }

  // The connection

  let page = null;
  let line = Promise.resolve();

  // Those of objects that can no longer be used. Word is told with the next request.
  const expiredIds = [];

  function postAndWait(tool, body) {
    const request = new XMLHttpRequest();
    request.open("POST", connection.tools + tool, false);
    for (const header of Object.entries(connection.headers)) request.setRequestHeader(...header);
    request.send(JSON.stringify(body));
    return request.responseText;
  }

  // Node's own client takes half the time that its fetch does.
  const http = globalThis.process?.getBuiltinModule?.("node:http");
  const agent = http && new http.Agent({ keepAlive: true });

  async function exchange(tool, body) {
    const [url, options] = [connection.tools + tool, { method: "POST", headers: connection.headers }];
    if (!http && !fetchNow) return postAndWait(tool, body);
    if (!http) return (await fetchNow(url, { ...options, body: JSON.stringify(body) })).text();
    return new Promise((resolve, reject) => {
      const request = http.request(url, { ...options, agent }, (response) => {
        let text = "";
        response.setEncoding("utf8").on("data", (piece) => (text += piece));
        response.on("end", () => resolve(text)).on("error", reject);
      });
      // The server closes an idle connection, unnoticed if the add-in was busy at the time.
      request.on("error", (error) => (request.reusedSocket ? resolve(exchange(tool, body)) : reject(error)));
      request.end(JSON.stringify(body));
    });
  }

  // It gives the tool's result, or `{ error, code, details }`.
  async function post(tool, body) {
    try {
      return JSON.parse(await exchange(tool, body));
    } catch (cause) {
      const advice = "It answers only while its session lasts, and only pages served from this machine.";
      return { code: "ConnectionFailure", error: `Mootbox could not be reached (${cause}). ${advice}` };
    }
  }

  // One request at a time, since the order of operations is graded.
  function inTurn(work) {
    const done = line.then(work);
    line = done.catch(() => {});
    return done;
  }

  function send(operations) {
    const forget = expiredIds.splice(0);
    return inTurn(async () => {
      const reply = await post("office_js", { page, operations, ...(forget.length && { forget }) });
      const result = reply.error ? (reply.details ?? {}) : reply;
      if (result.page) opened(result);
      for (const event of result.events ?? []) later(() => handlers.get(event.to)?.(event.args));
      const code = Word.ErrorCodes[keyOf(reply.code ?? "none")] ?? OfficeExtension.ErrorCodes[keyOf(reply.code ?? "none")];
      const failure = reply.error && { code: code ?? "GeneralException", message: reply.error };
      return { results: result.results ?? [], failure };
    });
  }

  // Proxy objects

  const Word = {};
  const handlers = new Map();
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
    return value === undefined ? null : JSON.parse(JSON.stringify(value) ?? "null");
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
        const origin = { parent: object, isLink: true, id: value?.$id ?? null };
        absorb((state.links[name] ??= proxy(members[name].type, state.context, origin)), value);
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

  // Every form of load's argument, as paths such as "font/bold".
  function loading(options) {
    const listed = (names) => [names ?? []].flat().flatMap((each) => String(each).split(","));
    const chosen = (object, prefix) =>
      Object.entries(object).flatMap(([name, value]) => {
        if (name === "$top" || name === "$skip" || !value) return [];
        return typeof value === "object" ? chosen(value, `${prefix}${name}/`) : [prefix + name];
      });
    let paths, top, skip;
    if (options === null || typeof options !== "object" || Array.isArray(options)) {
      paths = listed(options);
    } else if (["select", "expand", "top", "skip"].some((key) => key in options && options[key] !== true)) {
      const selected = listed(options.select);
      const isNamed = (link) => selected.some((path) => path.trim().startsWith(`${link.trim()}/`));
      paths = [...(selected.length ? selected : ["*"]), ...listed(options.expand).filter((link) => !isNamed(link))];
      ({ top, skip } = options);
    } else {
      paths = chosen(options, "");
      ({ $top: top, $skip: skip } = options);
    }
    return { load: paths.map((path) => path.trim().replace("$all", "*")).filter(Boolean), top, skip };
  }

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

  class EventHandlerResult {
    constructor(source, handler) {
      this.context = source.object.context;
      this[STATE] = { source, handler };
    }

    remove() {
      this[STATE].source.remove(this[STATE].handler);
    }
  }

  class EventHandlers {
    constructor(object, name) {
      Object.assign(this, { object, name, ids: new Map() });
    }

    add(handler) {
      const id = ++lastId;
      this.ids.set(handler, id);
      enqueue(this.object, { listen: this.name, id }, { receive: () => handlers.set(id, handler) });
      return new EventHandlerResult(this, handler);
    }

    remove(handler) {
      const id = this.ids.get(handler);
      enqueue(this.object.context.document, { ignore: id ?? 0 }, { receive: () => handlers.delete(id) });
    }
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

  const keyOf = (value) => (value === value.toUpperCase() ? value.toLowerCase() : value[0].toLowerCase() + value.slice(1));
  const enumOf = (values, key = keyOf) => Object.fromEntries(values.map((value) => [key(value), value]));
  for (const [name, values] of Object.entries(api.enums)) Word[name] = enumOf(values);
  // Only members that are missing take these, and it is the member that should be named.
  const anyValue = { get: (_, key) => (typeof key === "string" ? key[0].toUpperCase() + key.slice(1) : undefined) };
  for (const name of api.otherEnums) Word[name] = new Proxy({}, anyValue);

  // Request contexts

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

  const memberOf = ({ get, set, call, listen }) => get ?? set ?? call ?? listen ?? "load";

  function statement({ operation: { on, id, get, set, call, load, listen } }) {
    const name = (which) => (typeof which === "number" ? `v${Math.abs(which)}` : which);
    const action = get ?? (set ? `${set} = ...` : `${call ?? (load ? "load" : `${listen}.add`)}(...)`);
    return `${id ? `var ${name(id)} = ` : ""}${name(on)}.${action};`;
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
      const promise = await Promise.resolve().then(() => [batch(context)]);
      if (typeof promise[0]?.then !== "function") {
        fail("RunMustReturnPromise", "The batch function passed to Word.run did not return a promise.");
      }
      return await context.sync(await promise[0]);
    } finally {
      for (const unsent of state.queue.splice(0)) unsent.skipped?.();
      if (isOutermost && state.run) {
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

  // The common API

  let settings = {};

  function opened(facts) {
    ({ page, settings } = facts);
    Office.context.document.url = facts.name;
  }

  async function common(operation) {
    const { results, failure } = await send([{ on: "common", ...operation }]);
    if (failure) throw new OfficeError(failure);
    return results[0];
  }

  // A function whose last arguments are options and a callback, either of which may be left out.
  function withCallback(required, work) {
    return (...args) => {
      const rest = args.slice(required);
      const callback = rest.find((each) => typeof each === "function");
      const options = rest.find((each) => each && typeof each === "object") ?? {};
      const { asyncContext } = options;
      new Promise((resolve) => resolve(work(...args.slice(0, required), options)))
        .then(
          (value) => ({ status: "succeeded", value, asyncContext }),
          ({ code, message }) => ({ status: "failed", error: { name: code, code: 5001, message }, asyncContext }),
        )
        .then(callback);
    };
  }

  async function getFile(fileType, { sliceSize = 4 * 2 ** 20 }) {
    const content = await common({ call: "getFileAsync", args: [fileType] });
    const data = fileType === "text" ? content : Array.from(atob(content), (byte) => byte.charCodeAt(0));
    const sliceCount = Math.max(Math.ceil(data.length / sliceSize), 1);
    const slice = (index) => {
      if (!(index >= 0 && index < sliceCount)) fail("InvalidArgument", "The file has no such slice.");
      const part = data.slice(index * sliceSize, (index + 1) * sliceSize);
      return { data: part, index, size: part.length };
    };
    return { size: data.length, sliceCount, getSliceAsync: withCallback(1, slice), closeAsync: withCallback(0, () => {}) };
  }

  const selectionHandlers = new Map();

  async function addHandler(type, handler) {
    if (type !== "documentSelectionChanged") fail("InvalidArgument", `Word has no event '${type}'.`);
    const id = ++lastId;
    selectionHandlers.set(id, handler);
    handlers.set(id, () => handler({ type, document: Office.context.document }));
    await common({ listen: type, id });
  }

  function removeHandler(_, { handler }) {
    for (const [id, each] of selectionHandlers) if (!handler || each === handler) handlers.delete(id);
  }

  const commonDocument = {
    url: "",
    mode: "readWrite",
    getFileAsync: withCallback(1, getFile),
    getFilePropertiesAsync: withCallback(0, () => connect().then(() => ({ url: commonDocument.url }))),
    getSelectedDataAsync: withCallback(1, (type) => common({ call: "getSelectedDataAsync", args: [type] })),
    setSelectedDataAsync: withCallback(1, (data, { coercionType = Array.isArray(data) ? "matrix" : "text" }) =>
      common({ call: "setSelectedDataAsync", args: [data, coercionType] }).then(() => {}),
    ),
    addHandlerAsync: withCallback(2, addHandler),
    removeHandlerAsync: withCallback(1, removeHandler),
    settings: lacks(
      {
        get: (name) => (Object.hasOwn(settings, name) ? settings[name] : null),
        set: (name, value) => void (settings[name] = value),
        remove: (name) => void delete settings[name],
        saveAsync: withCallback(0, () => common({ call: "saveSettingsAsync", args: [settings] }).then(() => {})),
        refreshAsync: withCallback(0, async () => {
          settings = await common({ call: "refreshSettingsAsync", args: [] });
          return commonDocument.settings;
        }),
      },
      "Office.Settings",
      "addHandlerAsync() removeHandlerAsync()",
    ),
  };
  lacks(commonDocument, "Office.Document", "goToByIdAsync() getActiveViewAsync()");
  commonDocument.customXmlParts = lacks({}, "Office.CustomXmlParts", "addAsync() getByIdAsync() getByNamespaceAsync()");
  commonDocument.bindings = lacks(
    {},
    "Office.Bindings",
    "addFromNamedItemAsync() addFromPromptAsync() addFromSelectionAsync() getAllAsync() getByIdAsync() releaseByIdAsync()",
  );

  function isSetSupported(name, version = "1.1") {
    const [major, minor = 0] = String(version).split(".").map(Number);
    const newest = api.sets[String(name).toLowerCase()];
    return newest !== undefined && (major < 1 || (major === 1 && minor <= newest));
  }

  let ready;
  const host = { host: "Word", platform: "PC" };

  function connect() {
    ready ??= send([]).then(({ failure }) => {
      if (failure) throw new OfficeError(failure);
    });
    return ready;
  }

  const parsed = new Promise((resolve) => {
    if (globalThis.document?.readyState !== "loading") resolve();
    else document.addEventListener("DOMContentLoaded", resolve);
  });

  const upperFirst = (value) => value[0].toUpperCase() + value.slice(1);
  const lowerEnum = (values) => enumOf(values.split(" "), upperFirst);
  const sameEnum = (values) => enumOf(values.split(" "), String);
  const actions = new Map();
  let initialize;

  const Office = {
    async onReady(callback) {
      await Promise.all([connect(), parsed]);
      callback?.({ ...host });
      return { ...host };
    },
    get initialize() {
      return initialize;
    },
    set initialize(callback) {
      initialize = callback;
      Office.onReady(() => initialize === callback && callback("inserted"));
    },
    context: {
      ...host,
      contentLanguage: "en-US",
      displayLanguage: "en-US",
      touchEnabled: false,
      commerceAllowed: true,
      diagnostics: { ...host, version: "16.0.0.0" },
      officeTheme: {
        bodyBackgroundColor: "#FFFFFF",
        bodyForegroundColor: "#000000",
        controlBackgroundColor: "#FFFFFF",
        controlForegroundColor: "#000000",
        isDarkTheme: false,
      },
      requirements: { isSetSupported },
      document: commonDocument,
      ui: lacks({}, "Office.UI", "addHandlerAsync() closeContainer() displayDialogAsync() messageParent() openBrowserWindow()"),
    },
    actions: lacks(
      { associate: (name, action) => void actions.set(name, action) },
      "Office.Actions",
      "areShortcutsInUse() getShortcuts() replaceShortcuts()",
    ),
    useShortNamespace() {},
    Promise,
    AsyncResultStatus: lowerEnum("succeeded failed"),
    BindingType: lowerEnum("text matrix table"),
    CoercionType: lowerEnum("text matrix table html ooxml slideRange image xmlSvg"),
    DocumentMode: lowerEnum("readOnly readWrite"),
    EventType: lowerEnum(
      "activeViewChanged bindingDataChanged bindingSelectionChanged dialogEventReceived dialogMessageReceived " +
        "dialogParentMessageReceived documentSelectionChanged nodeDeleted nodeInserted nodeReplaced settingsChanged",
    ),
    FileType: lowerEnum("text compressed pdf"),
    FilterType: lowerEnum("all onlyVisible"),
    GoToType: lowerEnum("binding namedItem slide index"),
    HostType: sameEnum("Word Excel PowerPoint Outlook OneNote Project Access"),
    InitializationReason: lowerEnum("inserted documentOpened"),
    PlatformType: sameEnum("PC OfficeOnline Mac iOS Android Universal"),
    SelectionMode: lowerEnum("default selected none"),
    StartupBehavior: { none: "None", load: "Load" },
    ValueFormat: lowerEnum("unformatted formatted"),
    VisibilityMode: { hidden: "Hidden", taskpane: "Taskpane" },
  };
  lacks(Office, "Office", "contextMenu devicePermission extensionLifeCycle select() TableData");
  lacks(Office.context, "Office.Context", "license sensitivityLabelsCatalog");
  // Add-ins look whether these exist, which is no use of them yet.
  Office.auth = Office.context.auth = lacks({}, "Office.Auth", "getAccessToken() getAccessTokenAsync() getAuthContext()");
  Office.ribbon = lacks({}, "Office.Ribbon", "requestCreateControls() requestUpdate()");
  Office.addin = lacks(
    {},
    "Office.Addin",
    "getStartupBehavior() hide() onVisibilityModeChanged() setStartupBehavior() showAsTaskpane()",
  );

  const stored = new Map();
  const storage = {
    getItem: async (key) => stored.get(key) ?? null,
    setItem: async (key, value) => void stored.set(key, String(value)),
    removeItem: async (key) => void stored.delete(key),
    getKeys: async () => [...stored.keys()],
  };
  lacks(storage, "OfficeRuntime.Storage", "getItems() setItems() removeItems()");
  const OfficeRuntime = { storage, auth: Office.auth, apiInformation: { isSetSupported } };
  lacks(OfficeRuntime, "OfficeRuntime", "displayWebDialog()");

  // What a test needs besides: the user's message, and a way to answer it.
  async function harness(tool, body = {}) {
    const reply = await inTurn(() => post(tool, body));
    if (reply.error) throw new Error(reply.error);
    return reply;
  }

  // It waits for work that the add-in began and did not await, until that falls quiet.
  async function idle() {
    for (let seen; seen !== line; await new Promise((resolve) => later(resolve))) await (seen = line);
  }

  const Mootbox = {
    actions,
    idle,
    task: async () => (await harness("get_task")).task,
    askUser: async (question) => (await harness("ask_user", { question })).reply,
    finish: async (answer = "") => (await idle().then(() => harness("finish", { answer }))).user_message ?? null,
  };

  Object.assign(globalThis, { Office, Word, OfficeExtension, OfficeRuntime, Mootbox });
})
