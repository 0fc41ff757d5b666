/**
 * Serves the installed version's files from the cache, which shell/versions.js fills.
 *
 * A browser swaps this script for a newer one when it likes. So it holds nothing of a version, and must go on reading
 * the caches of every earlier one.
 */
const { scope } = self.registration;
const cacheName = `moderati ${scope}`;

/** @type {Promise<{files: Record<string, {hash: string}>} | undefined> | undefined} */
let installed;

/** @param {URL} url */
async function installedFile(url) {
  installed ??= caches.match(`${scope}installed`, { cacheName }).then((found) => found?.json());
  const files = (await installed)?.files ?? {};
  const inScope = url.href.startsWith(scope) && (url.pathname.slice(new URL(scope).pathname.length) || "index.html");
  // The app's pages ask for "/static/...", as they would of a server, wherever the site is.
  const file = files[inScope] ?? files[url.pathname.slice(1)];
  return file && caches.match(`${scope}files/${file.hash}.bin`, { cacheName });
}

/** A picture or a style sheet that the app makes. @param {Client} frame @param {URL} url */
async function fromApp(frame, url) {
  const { port1, port2 } = new MessageChannel();
  frame.postMessage(url.pathname + url.search, [port2]);
  const { data } = await new Promise((resolve) => (port1.onmessage = resolve));
  return new Response(data.body, data);
}

/** @param {FetchEvent} event */
async function respond({ request, clientId }) {
  const url = new URL(request.url);
  const navigating = request.mode === "navigate";
  if (navigating) installed = undefined; // the player may have updated
  const file = await installedFile(url);
  if (file) return file;
  const client = !navigating && (await self.clients.get(clientId));
  return client?.frameType === "nested" ? fromApp(client, url) : fetch(request);
}

self.addEventListener("install", () => self.skipWaiting());
self.addEventListener("message", (event) => {
  installed = undefined;
  event.waitUntil(self.clients.claim());
});
self.addEventListener("fetch", (event) => {
  const { method, url, cache } = event.request;
  const isDownload = cache === "no-store" && url.startsWith(scope);
  if (method === "GET" && new URL(url).origin === location.origin && !isDownload) event.respondWith(respond(event));
});
