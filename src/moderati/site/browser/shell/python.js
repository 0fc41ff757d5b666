/** Starts Pyodide with the app's packs, which site/compiler/packs.py writes. */
import { loadPyodide } from "../python/pyodide.mjs";
import { read, scope } from "./versions.js";

const APP = "/app";
const NEWLINE = 10;

// If Python dies on its event loop, whatever awaits it waits for ever. As the worker's own error, it reaches the page.
addEventListener("unhandledrejection", ({ reason }) => reason?.pyodide_fatal_error && reportError(reason));

/** @param {import("./versions.js").Manifest} manifest @param {string} name */
export const readPack = (manifest, name) => read(manifest.files[`python/${name}.pack`]);

/** The files share the pack's memory, which is outside Python's heap. @param {ArrayBuffer} buffer */
export function unpack({ FS }, buffer) {
  const pack = new Uint8Array(buffer);
  const made = new Set();
  let start = pack.indexOf(NEWLINE) + 1;
  for (const [name, size] of JSON.parse(new TextDecoder().decode(pack.subarray(0, start)))) {
    const path = `${APP}/${name}`;
    const folder = path.slice(0, path.lastIndexOf("/"));
    if (!made.has(folder)) FS.mkdirTree(folder);
    made.add(folder);
    FS.writeFile(path, pack.subarray(start, (start += size)), { canOwn: true });
  }
}

/** It rejects if the browser cannot start the WebAssembly. Pyodide would only log that, and wait for ever. */
function failureToStart() {
  const instantiate = WebAssembly.instantiateStreaming;
  return new Promise((_, reject) => {
    WebAssembly.instantiateStreaming = (...args) => {
      const started = instantiate(...args);
      started.catch((error) => reject(new Error(`this browser is too old, or short of memory (${error.name}).`)));
      return started;
    };
  });
}

/** @param {import("./versions.js").Manifest} manifest */
export async function startPython(manifest) {
  const packs = ["libraries", "app"].map(async (name) => (await readPack(manifest, name)).arrayBuffer());
  const settings = { indexURL: `${scope}python/`, env: { PYTHONDONTWRITEBYTECODE: "1" } };
  const python = await Promise.race([failureToStart(), loadPyodide(settings)]);
  for (const pack of await Promise.all(packs)) unpack(python, pack);
  // Looking for garbage among modules that are being imported finds none, and slows the start.
  python.runPython(`import gc, sys; gc.set_threshold(50_000); sys.path.insert(0, "${APP}")`);
  return python;
}

/** The result of a call to Python as plain data. Its proxy is freed. */
export function toJs(proxy) {
  try {
    return proxy.toJs();
  } finally {
    proxy.destroy();
  }
}
