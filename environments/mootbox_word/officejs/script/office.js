// Office and OfficeRuntime: starting up, and what the host says of itself.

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
