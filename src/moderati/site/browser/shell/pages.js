/**
 * Does a browser's job for the app: it follows links and forms, keeps the history, and saves downloads. Each page gets a
 * new frame (frame.js), so its scripts start afresh while Python goes on. The app's address follows the site's #.
 */
import { scope } from "./versions.js";

/** @typedef {import("./worker.js").Request} Request */
/** @typedef {import("./worker.js").Reply} Reply */
/**
 * @typedef {object} Visit One page, and what its frame may ask of the shell.
 * @property {string} address
 * @property {string} html
 * @property {string} linkBase
 * @property {object} device see device.js
 * @property {(request: Request) => Promise<Reply>} fetch
 * @property {(address: string, listener: import("./app.js").StreamListener) => () => void} listen
 * @property {(request: Request | Promise<Request>, how?: {replace: boolean}) => void} navigate
 * @property {(address: string, how: {replace: boolean}) => void} moved the page has changed its own address
 * @property {() => void} ready
 * @property {(address: string) => void} [goTo] set by the frame: Back or Forward within the page
 */

const holder = document.getElementById("pages");

export const addressNow = () => (location.hash.startsWith("#/") ? location.hash.slice(1) : "/");

/** @param {Reply} reply */
function save({ address, headers, body }) {
  const given = new Headers(headers);
  const name = given.get("content-disposition")?.match(/filename="(.+?)"/)?.[1] ?? address.split("?")[0].split("/").pop();
  const href = URL.createObjectURL(new Blob([body], { type: given.get("content-type") }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 600_000); // an iPhone asks first
}

/** @param {Reply} reply */
function isPage({ headers }) {
  const given = new Headers(headers);
  return given.get("content-type")?.startsWith("text/html") && !given.get("content-disposition")?.includes("attachment");
}

export class Pages extends EventTarget {
  #app;
  #device;
  /** The latest page, which may still be loading. Its name is in its entries of the history. @type {HTMLIFrameElement} */
  #frame;
  #latest = 0; // of two navigations under way, the later wins
  /** How far down each page was left, by its frame's name. @type {Map<string, number>} */
  #scrolled = new Map();

  /** Fires "moved" when the address changes. @param {Pick<Visit, "fetch" | "listen">} app @param {object} device */
  constructor(app, device) {
    super();
    [this.#app, this.#device] = [app, device];
    addEventListener("popstate", ({ state }) => {
      if (state && state === this.#frame?.name) this.#frame.visit.goTo?.(addressNow());
      else this.open({ address: addressNow() }, { replace: true, scroll: this.#scrolled.get(state) });
      this.dispatchEvent(new Event("moved"));
    });
  }

  /** It resolves once the page is shown, or the file saved. @param {Request | Promise<Request>} asked */
  async open(asked, { replace = false, scroll = undefined } = {}) {
    const number = ++this.#latest;
    document.body.toggleAttribute("data-loading", true);
    try {
      const request = await asked;
      const reply = await this.#app.fetch({ ...request, headers: { ...request.headers, accept: "text/html" } });
      if (number !== this.#latest) return;
      if (!isPage(reply)) {
        save(reply);
        if (!this.#frame) await this.open({ address: "/" }, { replace: true });
        return;
      }
      // Only its form can ask for the reply to a post, so a reload goes back to that.
      const posted = request.method === "POST" && !reply.redirected;
      const address = posted ? addressNow() : reply.address;
      const shown = this.#show(reply, scroll);
      this.#record(address, { replace: replace || (!posted && address === addressNow()) });
      await shown;
    } finally {
      if (number === this.#latest) document.body.removeAttribute("data-loading");
    }
  }

  /** @param {string} address @param {{replace: boolean}} how */
  #record(address, { replace }) {
    history[replace ? "replaceState" : "pushState"](this.#frame.name, "", address === "/" ? scope : `#${address}`);
    this.dispatchEvent(new Event("moved"));
  }

  /** As a browser would, ask before leaving a page that objects. */
  #mayLeave() {
    const event = new Event("beforeunload", { cancelable: true });
    return this.#frame.contentWindow.dispatchEvent(event) || confirm("Leave this page? Your changes are not saved.");
  }

  /** The old page stays in sight until the new one is ready. @param {Reply} reply @param {number | undefined} scroll */
  #show(reply, scroll) {
    this.#frame?.leave();
    const frame = (this.#frame = document.createElement("iframe"));
    let resolve;
    const shown = new Promise((done) => (resolve = done));
    const hangUps = [];
    const isLatest = () => frame === this.#frame;
    let loads = 0;

    frame.leave = () => {
      frame.inert = true;
      hangUps.forEach((hangUp) => hangUp());
      resolve();
      if (!frame.contentDocument) return; // it has strayed to a page of the browser's own
      this.#scrolled.set(frame.name, frame.contentWindow.scrollY);
      frame.contentWindow.dispatchEvent(new PageTransitionEvent("pagehide"));
    };
    /** @type {Visit} */
    frame.visit = {
      address: reply.address,
      html: new TextDecoder().decode(reply.body),
      linkBase: `${scope}#`,
      device: this.#device,
      fetch: this.#app.fetch,
      listen: (address, listener) => (hangUps[hangUps.length] = this.#app.listen(address, listener)),
      navigate: (request, how) => isLatest() && this.#mayLeave() && this.open(request, how),
      moved: (address, how) => isLatest() && this.#record(address, how),
      ready: () => {
        if (!isLatest()) return;
        const { contentDocument: page, contentWindow: view } = frame;
        for (const other of [...holder.children]) if (other !== frame) other.remove();
        frame.className = "shown";
        if (scroll !== undefined) view.scrollTo(0, scroll);
        view.focus();
        page.querySelector("[autofocus]")?.focus();
        const showTitle = () => (document.title = frame.title = page.title);
        page.addEventListener("live:updated", showTitle);
        showTitle();
        resolve();
      },
    };
    // A second load means that a script has sent the frame to the host, which has no such page.
    frame.addEventListener("load", () => {
      if (!loads++ || !isLatest()) return;
      const strayed = frame.contentDocument?.location;
      this.open({ address: strayed ? strayed.pathname + strayed.search : addressNow() }, { replace: true });
    });
    holder.append(Object.assign(frame, { name: crypto.randomUUID(), title: "Moderati", src: `${scope}frame.html` }));
    return shown;
  }
}
