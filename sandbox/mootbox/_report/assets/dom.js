// Building the page. A string only ever becomes a text node.

const VERDICTS = ["pass", "fail", "undecided", "error"];
const SIGNS = { pass: "✓", fail: "✕", undecided: "?", error: "!" };
const UNSAFE = /[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g;

/** Shows what would hide or reorder text. One character for one, so that offsets hold. */
function visible(text) {
  return text.replace(UNSAFE, (unsafe) =>
    unsafe < " " ? String.fromCharCode(0x2400 + unsafe.charCodeAt(0)) : "\ufffd",
  );
}

/** `el("a.big", { href, onclick }, ...children)`. Null and false are skipped, arrays flattened. */
function el(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  if (classes.length) element.className = classes.join(" ");
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value != null && value !== false) element.setAttribute(name, visible(String(value)));
  }
  return fill(element, children);
}

function fill(element, ...children) {
  element.replaceChildren();
  for (const child of children.flat(Infinity)) {
    if (child == null || child === false || child === "") continue;
    element.append(child instanceof Node ? child : visible(String(child)));
  }
  return element;
}

/** For HTML that was built, and escaped, when the report was written. */
function fromHtml(html) {
  const template = document.createElement("template");
  template.innerHTML = visible(html);
  return template.content;
}

/** A `details` whose body is built when it is first opened, or by its `build()`. */
function lazyDetails(selector, summary, body) {
  const details = el(selector, { ontoggle: () => details.build() }, el("summary", summary));
  details.build = () => details.children.length === 1 && details.append(body());
  return details;
}

/** Of more rows than `most`, the first few and a fold with the rest. */
function folded(rows, most, noun) {
  if (rows.length <= most) return rows;
  const rest = rows.slice(Math.ceil(most / 2));
  return [
    rows.slice(0, -rest.length),
    el("details.rest", el("summary", count(rest.length, noun)), rest),
  ];
}

function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(item);
  }
  return groups;
}

const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const byId = (id) => document.getElementById(id);
const capital = (text) => text[0].toUpperCase() + text.slice(1);
const number = (value) => Math.round(value).toLocaleString("en");
const count = (value, noun) => `${number(value)} ${noun}${value === 1 ? "" : "s"}`;
const duration = (seconds) =>
  seconds < 1 ? `${number(seconds * 1000)} ms` : `${seconds.toFixed(1)} s`;
const shorten = (text, length) => (text.length > length ? `${text.slice(0, length - 1)}…` : text);

/** Rounding never turns "nearly all" into 100%, nor "a few" into 0%. */
function percent(share) {
  const rounded = Math.round(share * 100);
  return `${share > 0 && share < 1 ? Math.min(99, Math.max(1, rounded)) : rounded}%`;
}

const sign = (verdict) =>
  el(`span.sign.is-${verdict}`, { role: "img", "aria-label": verdict }, SIGNS[verdict]);
const badge = (verdict) =>
  el(
    `span.badge.is-${verdict}`,
    el("span", { "aria-hidden": "true" }, SIGNS[verdict]),
    " ",
    capital(verdict),
  );

const reviewTag = (words) => el("span.tag.yours", words);
const keyHint = (key) => el("kbd", { "aria-hidden": "true" }, key);

/** A reason may quote the agent, and so its Markdown. */
function withEmphasis(text) {
  const parts = text.split(/(?<![\w*])(\*{1,3}|`|__)(?=[^\s*_])([^*`\n]+)(?<=\S)\1(?![\w*])/);
  return parts.map((words, position) => {
    if (position % 3 === 0) return words;
    return position % 3 === 2 && el({ "*": "i", "`": "code" }[parts[position - 1]] ?? "b", words);
  });
}

const stack = (counts) =>
  el(
    "div.stack",
    { "aria-hidden": "true" },
    VERDICTS.map((v) => counts[v] > 0 && el(`span.is-${v}`, { style: `flex-grow: ${counts[v]}` })),
  );

function section(title, aside, ...body) {
  return el(
    "section",
    el("header.section-head", el("h2", title), aside && el("span.aside", aside)),
    body,
  );
}
