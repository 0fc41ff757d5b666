/** Fetches a new version in the background. It is offered once it is whole, and starts only at the player's word. */
import { showOffer } from "./notices.js";
import { addressNow } from "./pages.js";
import { download, install, installed, published, scope } from "./versions.js";

const BETWEEN_CHECKS = 3_600_000;

export class Updates {
  #running;
  #otherTabs = new BroadcastChannel(`moderati version ${scope}`);
  /** @type {import("./versions.js").Manifest | undefined} */
  #offered;
  #checked = 0;

  /** @param {import("./versions.js").Manifest} running */
  constructor(running) {
    this.#running = running;
    this.#otherTabs.onmessage = () => this.#followOtherTabs();
  }

  watch() {
    document.addEventListener("visibilitychange", () => {
      this.#followOtherTabs();
      if (!document.hidden && Date.now() - this.#checked > BETWEEN_CHECKS) this.check();
    });
    this.check();
  }

  /** @returns {Promise<string>} the outcome, for a player who asked */
  async check() {
    this.#checked = Date.now();
    try {
      const latest = await published();
      if (latest.version === this.#running.version) return "This is the latest version.";
      await download(Object.values(latest.files));
      this.#offered = latest;
      this.showOffer();
      return "A new version is ready.";
    } catch {
      return "No new version could be fetched. This one still works.";
    }
  }

  /** A game is left in peace. */
  showOffer() {
    const decline = () => {
      this.#offered = undefined;
      this.showOffer();
    };
    showOffer(this.#offered && !addressNow().startsWith("/games/") ? () => this.#accept() : undefined, decline);
  }

  async #accept() {
    await install(this.#offered);
    this.#otherTabs.postMessage("updated");
    location.reload();
  }

  /** Once the player has updated in another tab, this version's files are gone. */
  async #followOtherTabs() {
    const now = await installed();
    if (now && now.version !== this.#running.version) location.reload();
  }
}
