/** Fetches the page again and changes it in place. `live:updated` fires on the document after each change. */
import { morph } from "../morph.js";
import { heldFor, heldHeader, replaceStubs } from "./fragments.js";
import { showConnection } from "./messages.js";
import { RETRY, getPage, pause, reload } from "./network.js";

export const root = document.getElementById("live");

/** What morphing cannot change. @param {Document} page */
function signatureOf(page) {
  const loaded = [...page.querySelectorAll("script[src], link[rel=stylesheet]")];
  const addresses = loaded.map((each) => each.getAttribute("src") ?? each.getAttribute("href"));
  return String([page.getElementById("live")?.dataset.events, ...addresses]);
}

const signature = signatureOf(document);
let fetching = Promise.resolve();

/** Fetch this page again and show what has changed. */
export function refresh() {
  return catchUp(undefined);
}

/** @param {number | undefined} version what the page must show at least; undefined to fetch it regardless */
export function catchUp(version) {
  fetching = fetching.then(async () => {
    while (!(version <= Number(root.dataset.version)) && !(await fetchPage())) await pause(RETRY);
  });
  return fetching;
}

/**
 * Show a page that came with the reply to a tap, which saves fetching it.
 * @param {string} address what it is a page of @param {{version: number, page: string}} reply
 */
export function showReply(address, { version, page }) {
  fetching = fetching.then(() => {
    if (location.href === address && version >= Number(root.dataset.version)) return show(page, address, address);
  });
  return catchUp(version);
}

async function fetchPage() {
  const address = location.href;
  const response = await getPage(address, heldHeader());
  if (!response) showConnection({ offline: true });
  if (!response || response.status === 429 || response.status > 500) return false;
  showConnection({ offline: false });
  return show(response.text, address, response.url, response.redirected);
}

/** @param {string} html @param {string} address the one that was asked for @param {string} url the one that answered */
function show(html, address, url, redirected = false) {
  const page = new DOMParser().parseFromString(html, "text/html");
  const fresh = page.getElementById("live");
  if (!fresh || signatureOf(page) !== signature) {
    // It is another page now: a seat was given or lost, or the phone must change hands.
    history.replaceState(null, "", url);
    reload();
    return new Promise(() => {});
  }
  if (location.href !== address) return true; // the reader has moved on, and another fetch is due
  const held = heldFor(fresh);
  if (!held) return false;
  if (redirected) history.replaceState(null, "", url);
  document.title = page.title;
  morph(root, fresh);
  replaceStubs(held);
  document.dispatchEvent(new CustomEvent("live:updated"));
  return true;
}

/** Show another address of the same page, such as "?unit=b1", without reloading. @param {string} address */
export function go(address, { replace = false } = {}) {
  history[replace ? "replaceState" : "pushState"](null, "", address);
  return refresh();
}

if (root) addEventListener("popstate", refresh);
