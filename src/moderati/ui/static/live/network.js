/** Every call that a page's scripts make to the server. In the static site, `fetch` and `EventSource` reach a worker. */
import { holdSlot, releaseSlot } from "./stream_slots.js";

export const RETRY = 1000;
const PATIENCE = 60_000; // a bot may be thinking
const SILENCE = 25_000; // a stream gives a sign of life every 10 s
const POLL = 1000;

/** @typedef {{status: number, url: string, redirected: boolean, text: string}} Fetched */
/** @typedef {{ok: boolean, status: number, error?: string, version?: number}} Reply with the rest of its JSON */

/** @type {Set<AbortController>} */
const underWay = new Set();

/** @param {string} address @param {RequestInit} options @returns {Promise<Fetched>} */
async function request(address, options, patience = PATIENCE) {
  const control = new AbortController();
  const timer = setTimeout(() => control.abort(), patience);
  underWay.add(control);
  try {
    const response = await fetch(address, { ...options, signal: control.signal });
    return { status: response.status, url: response.url, redirected: response.redirected, text: await response.text() };
  } finally {
    clearTimeout(timer);
    underWay.delete(control);
  }
}

/** @param {string} address @returns {Promise<Fetched | null>} null if the server cannot be reached */
export const getPage = (address, headers = {}) => request(address, { cache: "no-store", headers }).catch(() => null);

/** @param {string} address @param {object} body @returns {Promise<Reply | null>} null if it may not have arrived */
export async function post(address, body, { patience = PATIENCE, headers: more = {} } = {}) {
  const headers = { ...more, "Content-Type": "application/json", Accept: "application/json" };
  try {
    const { status, text } = await request(address, { method: "POST", headers, body: JSON.stringify(body) }, patience);
    return { ...JSON.parse(text), ok: status < 300, status };
  } catch {
    return null;
  }
}

/** Load this page afresh. In the static site only the shell round the page can. */
export const reload = () => (window.shell ?? location).reload();

/** Give up on every request under way, so that its caller tries again. */
export function abortRequests() {
  for (const control of underWay) control.abort();
}

/**
 * @typedef {object} Listener
 * @property {() => void} connected
 * @property {() => void} lost
 * @property {() => void} refused
 * @property {(version: number, first: boolean) => void} changed `first`: since the page began to listen, or lost touch
 */

/**
 * Listen to a stream of versions, reconnecting as needed. A page with no slot polls it: it reads the first message,
 * which is the version now, and hangs up.
 * @param {string} address @param {Listener} listener @returns {() => void} stops listening
 */
export function listen(address, listener) {
  /** @type {EventSource} */
  let source;
  /** @type {number | undefined} */
  let told;
  let timer = 0;
  let keeper = 0;

  /** @param {number} milliseconds @param {() => void} next */
  function after(milliseconds, next) {
    clearTimeout(timer);
    timer = setTimeout(next, milliseconds);
  }

  function hangUp() {
    source.close();
    clearTimeout(timer);
    clearInterval(keeper);
  }

  function reconnect() {
    hangUp();
    told = undefined;
    listener.lost();
    connect();
  }

  function streamOrPoll() {
    if (holdSlot()) return;
    hangUp();
    after(POLL, connect);
  }

  function connect() {
    source = new EventSource(address);
    after(SILENCE, reconnect);
    source.addEventListener("open", listener.connected);
    source.addEventListener("pulse", () => after(SILENCE, reconnect));
    source.addEventListener("message", (event) => {
      const [{ version }, before] = [JSON.parse(event.data), told];
      told = version;
      if (version !== before) listener.changed(version, before === undefined);
      after(SILENCE, reconnect);
      clearInterval(keeper);
      keeper = setInterval(streamOrPoll, POLL);
      streamOrPoll();
    });
    source.addEventListener("error", () => {
      if (source.readyState === EventSource.CLOSED) listener.refused();
      hangUp();
      after(RETRY, reconnect);
    });
  }

  connect();
  return () => {
    hangUp();
    releaseSlot();
  };
}

/** @param {number} milliseconds */
export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
