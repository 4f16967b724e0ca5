// Office's errors, and the members that Mootbox does not have.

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
