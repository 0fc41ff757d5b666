/**
 * Calls between a page and its worker, in both directions.
 * @param {Worker | DedicatedWorkerGlobalScope} port
 * @param {Record<string, (...args: any[]) => any>} offered what the other end may call
 * @returns {(name: string, ...args: any[]) => Promise<any>} calls what the other end offers
 */
export function connect(port, offered) {
  /** @type {Map<number, {resolve: Function, reject: Function}>} */
  const waiting = new Map();
  let count = 0;
  /** Set once the worker has stopped, after which every call fails. @type {Error | undefined} */
  let stopped;

  port.addEventListener("message", async ({ data: { id, name, args, result, error } }) => {
    if (name) {
      try {
        port.postMessage({ id, result: await offered[name](...args) });
      } catch (failure) {
        console.error(failure);
        port.postMessage({ id, error: failure?.message || String(failure) });
      }
    } else {
      if (error) waiting.get(id).reject(new Error(error));
      else waiting.get(id).resolve(result);
      waiting.delete(id);
    }
  });
  if (port !== self) {
    port.addEventListener("error", ({ message }) => {
      stopped = new Error(message || "a worker did not load");
      for (const { reject } of waiting.values()) reject(stopped);
    });
  }

  return (name, ...args) =>
    new Promise((resolve, reject) => {
      if (stopped) return reject(stopped);
      waiting.set(++count, { resolve, reject });
      port.postMessage({ id: count, name, args });
    });
}
