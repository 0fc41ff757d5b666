/**
 * Keeps a page up to date and delivers its taps.
 *
 * `#live[data-events]` names a stream that says when to fetch the page again; `[data-actions]` is where taps go.
 * A tap is stored with an id before it is sent, and the server does each id once, so after a dropped network or a
 * reload it is simply sent again.
 */
import { morph } from "./morph.js";

const SILENCE = 25_000; // the server speaks every 10 s
const PATIENCE = 60_000; // a bot may be thinking
const RETRY = 1000;

const root = document.getElementById("live");
const queueName = `taps ${root?.dataset.actions}`;

/** @typedef {{id: string, name: string, args: object}} Tap */
/** @typedef {{ok: boolean, status: number, error?: string, version?: number}} Reply */

/** @type {Map<string, (reply: Reply) => void>} */
const awaited = new Map();
/** @type {Tap[]} */
let taps = stored();
let offline = false;
let sending = false;

// Taps

/** A random id. `crypto.randomUUID` is missing over plain HTTP. */
function newId() {
  return [...crypto.getRandomValues(new Uint32Array(4))].map((number) => number.toString(36)).join("");
}

/**
 * Do a named action. It resolves once the server has saved or refused it, and the page shows the outcome.
 * @param {string} name @param {object} args @returns {Promise<Reply>}
 */
export function send(name, args = {}) {
  const tap = { id: newId(), name, args };
  taps.push(tap);
  store((queue) => [...queue, tap]);
  const reply = new Promise((resolve) => awaited.set(tap.id, resolve));
  deliver();
  return reply;
}

/** @returns {Tap[]} */
function stored() {
  try {
    return JSON.parse(localStorage.getItem(queueName) ?? "[]");
  } catch {
    return [];
  }
}

/** Another tab may be using the same queue. @param {(queue: Tap[]) => Tap[]} change */
function store(change) {
  try {
    const queue = change(stored());
    if (queue.length) localStorage.setItem(queueName, JSON.stringify(queue));
    else localStorage.removeItem(queueName);
  } catch {
    // Without storage, taps still wait for as long as the page is open.
  }
}

async function deliver() {
  showConnection();
  if (sending) return;
  sending = true;
  while (taps.length) {
    const [tap] = taps;
    const reply = await post(tap);
    setOffline(!reply);
    if (!reply || reply.status === 429) {
      await pause(RETRY);
      continue;
    }
    taps.shift();
    store((queue) => queue.filter((each) => each.id !== tap.id));
    if (!reply.ok) toast(reply.error ?? "The server refused that.");
    const shown = catchUp(reply.version);
    shown.then(() => {
      awaited.get(tap.id)?.(reply);
      awaited.delete(tap.id);
      showConnection();
    });
  }
  sending = false;
}

/** @param {Tap} tap @returns {Promise<Reply | null>} null if no one knows whether it arrived */
async function post({ id, name, args }) {
  try {
    const response = await request(`${root.dataset.actions}/${encodeURIComponent(name)}`, {
      method: "POST",
      headers: { "Content-Type": "application/json", Accept: "application/json" },
      body: JSON.stringify({ ...args, action_id: id }),
    });
    return { ...(await response.json()), ok: response.ok, status: response.status };
  } catch {
    return null;
  }
}

/** @type {Set<AbortController>} */
const underWay = new Set();

/** @param {string} address @param {RequestInit} options */
async function request(address, options) {
  const control = new AbortController();
  const timer = setTimeout(() => control.abort(), PATIENCE);
  underWay.add(control);
  try {
    return await fetch(address, { ...options, signal: control.signal });
  } finally {
    clearTimeout(timer);
    underWay.delete(control);
  }
}

/** @param {number} milliseconds */
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

// The page

/** What morphing cannot change. @param {Document} page */
function makeOf(page) {
  const loaded = [...page.querySelectorAll("script[src], link[rel=stylesheet]")];
  const addresses = loaded.map((each) => each.getAttribute("src") ?? each.getAttribute("href"));
  return String([page.getElementById("live")?.dataset.events, ...addresses]);
}

const make = makeOf(document);
let fetching = Promise.resolve();

/** Fetch this page again and show what has changed. */
function refresh() {
  return catchUp(undefined);
}

/** @param {number | undefined} version what the page must show at least; undefined to fetch it regardless */
function catchUp(version) {
  fetching = fetching.then(async () => {
    while (!(version <= Number(root.dataset.version)) && !(await fetchPage())) await pause(RETRY);
  });
  return fetching;
}

async function fetchPage() {
  const address = location.href;
  let response, text;
  try {
    response = await request(address, { cache: "no-store" });
    text = await response.text();
  } catch {
    setOffline(true);
    return false;
  }
  if (response.status === 429 || response.status > 500) return false;
  setOffline(false);
  const page = new DOMParser().parseFromString(text, "text/html");
  const fresh = page.getElementById("live");
  if (!fresh || makeOf(page) !== make) {
    // It is another page now: a seat was given or lost, or the phone must change hands.
    history.replaceState(null, "", response.url);
    location.reload();
    return new Promise(() => {});
  }
  if (location.href !== address) return true; // the reader has moved on, and another fetch is due
  if (response.redirected) history.replaceState(null, "", response.url);
  document.title = page.title;
  morph(root, fresh);
  document.dispatchEvent(new CustomEvent("live:updated"));
  return true;
}

/** Show another address of the same page, such as "?unit=b1", without reloading. @param {string} address */
export function go(address, { replace = false } = {}) {
  history[replace ? "replaceState" : "pushState"](null, "", address);
  return refresh();
}

/** @param {string} message */
export function toast(message, kind = "harm") {
  const note = Object.assign(document.createElement("p"), { className: `notice ${kind}`, textContent: message });
  note.addEventListener("click", () => note.remove());
  document.getElementById("toasts").replaceChildren(note);
  setTimeout(() => note.remove(), 4000 + 50 * message.length);
}

// The connection

/** @param {boolean} now */
function setOffline(now) {
  offline = now;
  showConnection();
}

function showConnection() {
  const line = document.getElementById("connection");
  const waiting = taps.length === 1 ? "1 tap is" : `${taps.length} taps are`;
  line.textContent = taps.length ? `Offline. ${waiting} kept, and will be sent.` : "Offline. Reconnecting…";
  line.hidden = !offline;
  document.body.toggleAttribute("data-busy", taps.length + awaited.size > 0);
}

/** @type {EventSource | undefined} */
let stream;
let watchdog = 0;

function listen() {
  const reconnectIn = (milliseconds) => {
    clearTimeout(watchdog);
    watchdog = setTimeout(() => (setOffline(true), listen()), milliseconds);
  };
  stream?.close();
  clearTimeout(watchdog);
  // A browser allows six connections to a server, so a hidden tab gives its own up.
  if (document.hidden) return;
  const source = (stream = new EventSource(root.dataset.events));
  reconnectIn(SILENCE);
  source.addEventListener("open", () => {
    if (offline) for (const control of underWay) control.abort(); // sent into a dead network: send it again
    setOffline(false);
  });
  source.addEventListener("pulse", () => reconnectIn(SILENCE));
  let first = true;
  source.addEventListener("message", (event) => {
    reconnectIn(SILENCE);
    const { version } = JSON.parse(event.data);
    const restored = first && version < Number(root.dataset.version); // the server has gone back to a backup
    first = false;
    catchUp(restored ? undefined : version);
  });
  source.addEventListener("error", () => {
    if (source.readyState === EventSource.CLOSED) refresh(); // refused: the page will say why
    source.close();
    reconnectIn(RETRY);
  });
}

// Controls

/**
 * A form's fields as arguments. A name is a path ("answer.counts.0"), and one ending in "[]" gathers a list.
 * Number and range fields give numbers; a field with `data-json` is parsed, and an unticked box gives nothing.
 * @param {HTMLFormElement} form @param {object} args
 */
function readForm(form, args = {}, submitter = null) {
  for (const field of form.elements) {
    if (!field.name || field.matches(":disabled") || (field.matches("button") && field !== submitter)) continue;
    const many = field.name.endsWith("[]");
    const path = field.name.replace("[]", "").split(".");
    const last = path.pop();
    const holder = path.reduce(
      (outer, key, place) => (outer[key] ??= /^\d+$/.test(path[place + 1] ?? last) ? [] : {}),
      args,
    );
    if (many) holder[last] ??= [];
    if (["checkbox", "radio"].includes(field.type) && !field.checked) continue;
    let value = ["number", "range"].includes(field.type) ? Number(field.value) : field.value;
    if ("json" in field.dataset) value = JSON.parse(field.value);
    if (many) holder[last].push(value);
    else holder[last] = value;
  }
  return args;
}

/** @param {HTMLElement} control @param {object} args */
async function operate(control, args) {
  // An impatient second tap on an answer is not a second answer; on a counter it is a second step.
  const repeats = control.dataset.action === "edit" || "repeats" in control.dataset;
  const same = JSON.stringify([control.dataset.action, args]);
  if (!repeats && operating.has(same)) return;
  operating.add(same);
  control.setAttribute("data-sent", "");
  await send(control.dataset.action, args);
  operating.delete(same);
  control.removeAttribute("data-sent");
}

const operating = new Set();

/** @param {HTMLElement} control */
const argsOf = (control) => JSON.parse(control.dataset.args ?? "{}");

document.addEventListener("click", (event) => {
  const within = (selector) => event.target instanceof Element && event.target.closest(selector);
  let control;
  if (event.defaultPrevented) return;
  if ((control = within("[data-confirm]")) && !confirm(control.dataset.confirm)) {
    event.preventDefault();
  } else if ((control = within("[data-action]:not(form)"))) {
    event.preventDefault();
    operate(control, argsOf(control));
  } else if ((control = within("a[data-live]")) && !(event.ctrlKey || event.metaKey || event.shiftKey)) {
    event.preventDefault();
    go(control.getAttribute("href"), { replace: control.dataset.live === "replace" });
  } else if (within("[data-theme-switch]")) {
    const page = document.documentElement.dataset;
    page.theme = page.theme === "light" ? "dark" : "light";
    localStorage.setItem("theme", page.theme);
  } else if ((control = within("[data-copy]"))) {
    document.getElementById(control.dataset.copy).select();
    if (document.execCommand("copy")) toast("Copied.", "good"); // the clipboard API needs HTTPS
  } else if (within("[data-back]")) history.back();
  else if (within("[data-print]")) print();
});

document.addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (event.defaultPrevented || !form.matches("[data-action], [data-live]")) return;
  event.preventDefault();
  if (form.dataset.action) {
    operate(form, readForm(form, argsOf(form), event.submitter));
  } else {
    const query = new URLSearchParams(new FormData(form, event.submitter));
    go(`${form.getAttribute("action")}?${query}`, { replace: form.dataset.live === "replace" });
  }
});

// `data-submit-on="change"` or `"input"` sends a form as it is filled in.
for (const name of ["change", "input"]) {
  document.addEventListener(name, ({ target }) => target.form?.dataset.submitOn === name && target.form.requestSubmit());
}

addEventListener("beforeprint", () => {
  const folded = [...document.querySelectorAll("details:not([open], .no-print)")];
  const unfold = (open) => folded.forEach((each) => (each.open = open));
  unfold(true);
  addEventListener("afterprint", () => unfold(false), { once: true });
});

if (root) addEventListener("popstate", refresh);
if (root?.dataset.actions) deliver();
if (root?.dataset.events) {
  listen();
  document.addEventListener("visibilitychange", listen);
  addEventListener("online", listen);
  addEventListener("offline", () => setOffline(true));
  addEventListener("pagehide", () => (stream?.close(), clearTimeout(watchdog)));
  addEventListener("pageshow", (event) => event.persisted && listen());
}
