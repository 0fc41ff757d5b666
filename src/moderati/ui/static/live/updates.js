/** Brings the page up to date when the server says that something has changed. A hidden page does not listen. */
import { isOffline, showConnection } from "./messages.js";
import { abortRequests, listen } from "./network.js";
import { catchUp, refresh, root } from "./page.js";
import { unshown } from "./taps.js";

/** The stream tells of this device's own tap before its reply arrives, and the reply may hold the page. */
const bringsItsPage = () => unshown.size > 0 && Boolean(root.querySelector("[data-comes-with-reply]"));

/** @type {import("./network.js").Listener} */
const listener = {
  connected() {
    if (isOffline()) abortRequests(); // they were sent into a dead network
    showConnection({ offline: false });
  },
  lost: () => showConnection({ offline: true }),
  refused: refresh, // the page will say why
  changed(version, first) {
    const restored = first && version < Number(root.dataset.version); // the server has gone back to a backup
    if (bringsItsPage() && !first) document.addEventListener("live:taps", () => listener.changed(version), { once: true });
    else catchUp(restored ? undefined : version);
  },
};

/** @type {(() => void) | undefined} */
let stop;

function start() {
  stop?.();
  stop = document.hidden ? undefined : listen(root.dataset.events, listener);
}

if (root?.dataset.events) {
  start();
  document.addEventListener("visibilitychange", start);
  addEventListener("online", start);
  addEventListener("offline", listener.lost);
  addEventListener("pagehide", () => stop?.());
  addEventListener("pageshow", (event) => event.persisted && start());
}
