/**
 * Turns an empty frame into one of the app's pages. The page gets the address that it would have on a server, and what it
 * would ask of the server, or of the browser's history, goes to the shell (pages.js) instead.
 *
 * It is a classic script, because it must run before the page is parsed.
 */
(() => {
  /** @type {import("./pages.js").Visit | undefined} */
  const visit = frameElement?.visit;
  if (!visit) return location.replace("./");

  const setAddress = history.replaceState.bind(history);
  /** @param {URL | Location} url */
  const addressOf = (url) => url.pathname + url.search + url.hash;
  /** The app's address for a URL, if it has one. @param {string} href */
  function inApp(href) {
    const url = new URL(href, location.href);
    if (url.href.startsWith(visit.linkBase)) return url.hash.slice(1);
    return url.origin === location.origin && url.protocol === location.protocol ? addressOf(url) : "";
  }

  /** @param {Request} request @param {BodyInit} [given] its body. Text is not read back, as that waits for a redraw */
  async function plain(request, given) {
    const read = async () => (request.method === "GET" ? undefined : new Uint8Array(await request.arrayBuffer()));
    const body = typeof given === "string" ? new TextEncoder().encode(given) : await read();
    return { address: inApp(request.url), method: request.method, headers: Object.fromEntries(request.headers), body };
  }

  const fetchFile = fetch.bind(window);
  window.fetch = async (input, options) => {
    const request = new Request(input, options);
    if (!inApp(request.url) || inApp(request.url).startsWith("/static/")) return fetchFile(request);
    const { address, redirected, status, headers, body } = await visit.fetch(await plain(request, options?.body));
    const response = new Response(body.length ? body : null, { status, headers });
    const url = location.origin + address.split("#")[0];
    return Object.defineProperties(response, { url: { value: url }, redirected: { value: redirected } });
  };

  window.EventSource = class extends EventTarget {
    static CLOSED = 2;
    readyState = 0;
    #hangUp;

    constructor(address) {
      super();
      this.#hangUp = visit.listen(inApp(address), {
        text: (text) => this.#read(text),
        end: (status) => {
          this.readyState = status === 200 ? 0 : EventSource.CLOSED;
          this.dispatchEvent(new Event("error"));
        },
      });
    }

    /** The app sends whole events. @param {string} text */
    #read(text) {
      if (!this.readyState) this.dispatchEvent(new Event("open"));
      this.readyState ||= 1;
      const field = (name) => [...text.matchAll(new RegExp(`^${name}: (.*)`, "gm"))].map((found) => found[1]).join("\n");
      if (field("data")) this.dispatchEvent(new MessageEvent(field("event") || "message", { data: field("data") }));
    }

    close() {
      this.readyState = EventSource.CLOSED;
      this.#hangUp();
    }
  };

  // A frame's own entries in the history would not outlive it, so the shell keeps them all.
  for (const name of ["pushState", "replaceState"]) {
    history[name] = (state, title, url) => {
      setAddress(state, title, url);
      visit.moved(addressOf(location), { replace: name === "replaceState" });
    };
  }
  visit.goTo = (address) => {
    setAddress(null, "", address);
    dispatchEvent(new PopStateEvent("popstate"));
  };

  /** @param {Event} event @returns {HTMLAnchorElement | null} */
  const linkOf = (event) => event.target.closest?.("a[href]");

  /** A new tab must open the site, and not this address on its host. @param {Event} event */
  function pointOutwards(event) {
    const link = linkOf(event);
    const href = link?.getAttribute("href");
    if (!link || !inApp(href)) return;
    link.setAttribute("href", visit.linkBase + inApp(href));
    setTimeout(() => link.setAttribute("href", href));
  }
  for (const name of ["auxclick", "contextmenu", "dragstart"]) addEventListener(name, pointOutwards);
  document.documentElement.style.setProperty("-webkit-touch-callout", "none"); // iOS gives no event for its menu

  // These listen on the window, so the page's own scripts have had their say.
  addEventListener("click", (event) => {
    const link = linkOf(event);
    if (!link || event.defaultPrevented) return;
    const href = link.getAttribute("href");
    const address = inApp(href);
    if (!address) return link.hasAttribute("download") || link.setAttribute("target", "_blank");
    if (event.ctrlKey || event.metaKey || event.shiftKey || link.target === "_blank") return pointOutwards(event);
    event.preventDefault();
    if (href.includes("#") && address.split("#")[0] === location.pathname + location.search) {
      const replace = address === addressOf(location);
      location.replace(address);
      visit.moved(address, { replace });
    } else {
      visit.navigate({ address });
    }
  });

  addEventListener("submit", (event) => {
    const { target: form, submitter } = event;
    const setting = (name) => submitter?.getAttribute(`form${name}`) ?? form.getAttribute(name) ?? "";
    const [method, url] = [setting("method").toUpperCase(), new URL(setting("action"), location.href)];
    if (event.defaultPrevented || method === "DIALOG") return;
    event.preventDefault();
    const fields = new FormData(form, submitter);
    if (method === "POST") {
      const body = setting("enctype") === "multipart/form-data" ? fields : new URLSearchParams(fields);
      visit.navigate(plain(new Request(url, { method, body })));
    } else {
      url.search = new URLSearchParams(fields);
      visit.navigate({ address: addressOf(url) });
    }
  });

  // A script that sets `location` can be stopped only where there is this API. pages.js recovers elsewhere.
  window.navigation?.addEventListener("navigate", (event) => {
    const address = inApp(event.destination.url);
    if (event.destination.sameDocument || !event.cancelable || !address) return;
    event.preventDefault();
    visit.navigate({ address }, { replace: event.navigationType !== "push" });
  });

  navigator.serviceWorker.onmessage = async ({ data: address, ports }) => ports[0].postMessage(await visit.fetch({ address }));

  addEventListener("offline", (event) => event.stopImmediatePropagation()); // the app is as near as ever
  addEventListener("keydown", (event) => {
    if (event.key !== "p" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    print(); // the browser would print the shell, with only what fits in the frame
  });
  addEventListener("DOMContentLoaded", () => visit.ready());

  window.shell = {
    reload: () => visit.navigate({ address: addressOf(location) }, { replace: true }),
    device: visit.device,
  };
  document.currentScript.remove(); // the page must hold only what the app wrote
  setAddress(null, "", visit.address);
  document.write(visit.html);
})();
