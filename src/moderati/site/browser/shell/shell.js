/** Installs the site if need be, starts the app, and shows its pages. */
import { startApp } from "./app.js";
import { askToPersist, describeDevice } from "./device.js";
import { showStatus } from "./notices.js";
import { Pages, addressNow } from "./pages.js";
import { Updates } from "./updates.js";
import { download, install, installed, published, scope } from "./versions.js";

const RELOAD = ["Try again", () => location.reload()];
const CLOSE = ["OK", () => showStatus("")];

/** @param {number} bytes */
const megabytes = (bytes) => `${(bytes / 1e6).toFixed(1)} MB`;

/** Why this browser cannot run the site, if it cannot. */
function lack() {
  if (!isSecureContext) return "Moderati needs an address that begins with https.";
  if (!navigator.serviceWorker || !window.caches) return "Moderati cannot keep games in this window. Open it in Safari, Chrome or Firefox, and not in private.";
  if (!window.WebAssembly || !window.DecompressionStream) return "This browser is too old to run Moderati alone. Update it, or join a game on a club’s server.";
}

/** A hard reload leaves the page without its service worker too. */
async function serveFromCache() {
  const { serviceWorker } = navigator;
  if (serviceWorker.controller) return;
  const taken = new Promise((resolve) => serviceWorker.addEventListener("controllerchange", resolve));
  if (!(await serviceWorker.getRegistration())?.active || (await serviceWorker.ready).scope !== scope) {
    await serviceWorker.register(`${scope}service-worker.js`);
  }
  (await serviceWorker.ready).active.postMessage("claim");
  await taken;
}

async function installedVersion() {
  const before = await installed();
  const manifest = before ?? (await published());
  await download(
    Object.values(manifest.files).filter((file) => !file.later),
    (done, total) => showStatus(`Downloading Moderati, ${megabytes(total)}. This happens once.`, { share: done / total }),
  );
  if (!before) await install(manifest);
  await serveFromCache();
  return manifest;
}

/** The large libraries come while the player looks round. @param {import("./versions.js").Manifest} manifest */
function laterDownloads(manifest) {
  let running;
  async function run() {
    let any = false;
    try {
      await download(Object.values(manifest.files), (done, total) => {
        any = true;
        showStatus(`Fetching the last ${megabytes(total)}, for play with no signal.`, { share: done / total });
      });
      showStatus(any ? "Moderati now works with no signal." : "", { kind: "good", action: CLOSE });
    } catch {
      showStatus("Part of Moderati is still to download, so odds, games and sheets may need a signal.", { kind: "warning", action: CLOSE });
    }
  }
  return () => (running ??= run().finally(() => (running = undefined)));
}

/** @param {import("./versions.js").Manifest} manifest @param {Updates} updates */
async function run(manifest, updates) {
  const starting = (text) => () => showStatus(text, { share: null });
  const finishDownloading = laterDownloads(manifest);
  starting("Starting Python.")();
  const app = await startApp(manifest, { pythonStarted: starting("Opening the rules and your games."), finishDownloading });

  let asked = false;
  /** @param {import("./worker.js").Request} request */
  async function fetch(request) {
    if (request.method === "POST" && !asked) asked = askToPersist(); // now there is something to lose
    try {
      return await app.fetch(request);
    } catch (error) {
      showStatus("Moderati has stopped. Every tap that it showed is saved.", { kind: "harm", action: ["Restart", RELOAD[1]] });
      throw error;
    }
  }

  const pages = new Pages({ fetch, listen: app.listen }, describeDevice(manifest, () => updates.check()));
  pages.addEventListener("moved", () => updates.showOffer());
  await pages.open({ address: addressNow() }, { replace: true });
  showStatus("");
  performance.mark("working");
  window.moderati = app; // for the benchmark and the console
  app.call("warmUp").then(() => performance.mark("imported"));
  const finish = () => finishDownloading().then(() => app.call("findLaterPacks"));
  addEventListener("online", finish);
  await finish();
}

async function start() {
  // A link to another page is not shown Home meanwhile.
  if (addressNow() !== "/") document.getElementById("preview").hidden = true;
  addEventListener("hashchange", () => document.getElementById("preview")?.setAttribute("hidden", ""));
  addEventListener("storage", ({ key, newValue }) => key === "theme" && (document.documentElement.dataset.theme = newValue));
  if (lack()) return showStatus(lack(), { kind: "harm" });
  let updates;
  try {
    const manifest = await installedVersion();
    updates = new Updates(manifest);
    await run(manifest, updates);
  } catch (error) {
    const cause = error.name === "QuotaExceededError" ? "the storage is full" : error.message.trim().split("\n").pop();
    const text = updates ? `Moderati could not start: ${cause}` : `Moderati could not be downloaded: ${cause}`;
    showStatus(text, { kind: "harm", action: RELOAD });
  }
  updates?.watch(); // after a failure too, since a new version may mend it
}

start();
