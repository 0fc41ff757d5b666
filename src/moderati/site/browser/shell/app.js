/** The page's end of the workers: requests, streams of events and simulations. */
import { connect } from "./calls.js";

/** @typedef {{text: (text: string) => void, end: (status: number) => void}} StreamListener */

/** @param {string} name */
const newWorker = (name) => new Worker(new URL(name, import.meta.url), { type: "module" });

/** @param {import("./versions.js").Manifest} manifest */
function simulations(manifest) {
  let worker, call, abandon;
  return {
    playBattle(job, game) {
      if (!worker) call = connect((worker = newWorker("battles.js")), {});
      return new Promise((resolve, reject) => {
        abandon = () => resolve(new Uint8Array());
        call("play", manifest, job, game).then(resolve, reject);
      });
    },
    endBattles() {
      worker?.terminate();
      worker = undefined;
      abandon?.();
    },
  };
}

/**
 * @param {import("./versions.js").Manifest} manifest
 * @param {{pythonStarted: () => void, finishDownloading: () => Promise<void>}} shell
 */
export async function startApp(manifest, shell) {
  /** @type {Map<number, StreamListener>} */
  const streams = new Map();
  let count = 0;
  const call = connect(newWorker("worker.js"), {
    ...shell,
    ...simulations(manifest),
    streamText: (id, text) => void streams.get(id)?.text(text),
    streamEnd: (id, status) => void streams.get(id)?.end(status),
  });
  await call("start", manifest);
  return {
    call,

    /** @param {import("./worker.js").Request} request @returns {Promise<import("./worker.js").Reply>} */
    fetch: (request) => call("fetch", request),

    /** @param {string} address @param {StreamListener} listener @returns {() => void} hangs up */
    listen(address, listener) {
      const id = ++count;
      streams.set(id, listener);
      call("listen", id, address);
      return () => void (streams.delete(id) && call("hangUp", id));
    },
  };
}
