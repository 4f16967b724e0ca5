// Shows the page that the address names, and listens to the keyboard.

const main = byId("main");
const reportTitle = document.title;
/** Where the reader was in the overview, by its filters, for when they come back. */
const placesLeft = new Map();
let list = null;
let panel = null;
let drawing = null;
const keysHeld = [];

function go(href) {
  if (href !== (location.hash || "#")) history.pushState(null, "", href);
  show();
}

async function show() {
  const session = openSession();
  document.title = session ? `${visible(session.id)} · ${reportTitle}` : reportTitle;
  if (list) {
    const { top } = list.element.getBoundingClientRect();
    placesLeft.set(list.named, { size: list.size, top, scrolled: scrollY });
  }
  const turn = (drawing = {});
  if (session && session !== panel?.session) {
    const drawn = await sessionPage(session);
    if (turn !== drawing) return; // the reader has already moved on
    [list, panel] = [null, drawn.panel];
    fill(main, drawn.page);
    scrollTo(0, 0);
  }
  if (session) showVerdict(session);
  else showOverview();
  showName(session);
  drawing = null;
  while (keysHeld.length && !drawing) press(keysHeld.shift());
}

/** In the bar and at the foot of each printed page, since the heading is soon out of sight. */
function showName(session) {
  const needsAgent = session && manyAgents && !session.id.includes(session.agent);
  const name = needsAgent ? `${session.id} · ${session.agent}` : session?.id;
  fill(byId("session-name"), name);
  const footer = CSS.escape(visible(name ? `${name} · ${reportTitle}` : reportTitle));
  document.documentElement.style.setProperty("--footer", `"${footer}"`);
}

/** The top of the overview, wherever the reader left it. */
function showResult() {
  placesLeft.delete("#");
  go("#");
}

function showVerdict(session) {
  const { verdict } = place();
  const named = panel.items.find((item) => item.id === verdict);
  const deciding = panel.items.find((item) => decides(item, session));
  main.querySelector("[role=alert]")?.remove();
  if (verdict && !named) main.prepend(missingNotice(`This session has no verdict “${verdict}”.`));
  if (named ?? deciding) panel.select(named ?? deciding, { scroll: Boolean(named) });
  main.querySelector("h1").focus({ preventScroll: true });
}

function drawOverview(size) {
  list = new SessionList(size);
  fill(main, overviewPage(list));
}

function showOverview() {
  const from = panel?.session;
  const isFiltered = filtersNamed() !== "#" && !place().session;
  // Without a filter, only the way back from a session returns to the old place.
  const left = (from || isFiltered) && !place().session && placesLeft.get(filtersNamed());
  panel = null;
  drawOverview(left?.size);
  const row = from && (left || isFiltered) && list.rowOf(from);
  scrollTo(0, 0);
  // A label makes the headline taller, so a place in the list is measured from the list.
  const wasInList = left?.scrolled > 0 && left.top < innerHeight;
  if (wasInList) scrollBy(0, list.element.getBoundingClientRect().top - left.top);
  else if (left) scrollTo(0, left.scrolled);
  else if (isFiltered) list.element.scrollIntoView();
  const first = isFiltered ? ".filters [aria-pressed=true]" : "h1";
  if (row) row.focus({ preventScroll: !wasInList && !isFiltered });
  else main.querySelector(first)?.focus({ preventScroll: true });
}

/** Only Back returns to an old place. A link to the list leads there every time. */
function leadToList({ target }) {
  const href = list && target.closest("a")?.getAttribute("href");
  if (!href || href === "#") return;
  placesLeft.delete(href);
  if (href === location.hash) list.element.scrollIntoView();
}

function showReview() {
  showQueueStatus();
  showReviewStatus();
  if (list) drawOverview(list.size);
  if (!panel) return;
  panel.showReview();
  fill(byId("outcome"), outcomeBadges(panel.session));
}

function moveInList(step) {
  const rows = all(".session-row");
  rows[Math.max(0, rows.indexOf(document.activeElement) + step)]?.focus();
}

const follow = (id) => byId(id)?.hasAttribute("href") && go(byId(id).getAttribute("href"));

function focusSearch() {
  follow("up");
  byId("search")?.focus();
}

const KEYS = {
  n: nextInQueue,
  b: backInQueue,
  j: () => (panel ? panel.move(1) : moveInList(1)),
  k: () => (panel ? panel.move(-1) : moveInList(-1)),
  e: () => panel?.nextEvidence(),
  a: () => panel?.agree(),
  p: () => panel?.label("pass"),
  f: () => panel?.label("fail"),
  x: () => panel?.label(null),
  c: () => panel?.writeNote(),
  "]": () => follow("next"),
  "[": () => follow("previous"),
  u: () => follow("up"),
  "/": focusSearch,
  "?": () => byId("keys").showModal(),
};

/** A character that is no shortcut begins a note, so that the words after it fire none. */
function press(key) {
  // A key that comes while a session is being drawn is meant for that session.
  if (drawing) keysHeld.push(key);
  else if (KEYS[key] && !document.activeElement.matches("textarea")) KEYS[key]();
  else panel?.writeNote(key);
}

addEventListener("keydown", (event) => {
  const { key, target } = event;
  const command =
    (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");
  if (target.matches("input, textarea")) {
    if (key === "Escape" || (key === "Enter" && (command || target.matches("input"))))
      target.blur();
    if (key === "Enter" && command && target.matches("textarea")) nextInQueue();
    return;
  }
  const isOurs = /^\S$/u.test(key) || (drawing && key === " ");
  if (command || byId("keys").open || !isOurs) return;
  event.preventDefault();
  press(key);
});

function setTheme(dark) {
  document.documentElement.dataset.theme = dark ? "dark" : "light";
  byId("theme").textContent = dark ? "Light" : "Dark";
}

function chosenTheme(choice) {
  try {
    if (choice) localStorage.setItem("mootbox-theme", choice);
    return localStorage.getItem("mootbox-theme");
  } catch {
    return null;
  }
}

const systemDark = matchMedia("(prefers-color-scheme: dark)");
const followTheme = () => setTheme(chosenTheme() ? chosenTheme() === "dark" : systemDark.matches);
systemDark.addEventListener("change", followTheme);
byId("theme").addEventListener("click", () => {
  setTheme(document.documentElement.dataset.theme !== "dark");
  chosenTheme(document.documentElement.dataset.theme);
});
byId("show-keys").addEventListener("click", KEYS["?"]);
byId("hide-keys").addEventListener("click", () => byId("keys").close());
addEventListener("click", leadToList);
addEventListener("hashchange", show);
addEventListener("review", showReview);
addEventListener("beforeprint", () => list?.extend(Infinity));
history.scrollRestoration = "manual";

followTheme();
showReview();
show();
