// The document of the common API: its file, its selection and its settings.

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

function removeHandler(type, { handler }) {
  if (type !== "documentSelectionChanged") return;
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
