/**
 * The site's files on this device. Each is kept under its hash, and one record says which version is installed. So a new
 * version can download beside the old one, and takes over in one write.
 */

/** @typedef {{hash: string, bytes: number, type: string, later: boolean}} File `later`: Home does not need it */
/** @typedef {{version: string, release: string, files: Record<string, File>}} Manifest */

export const scope = new URL("..", import.meta.url).href;

const AT_ONCE = 4;
const SILENCE = 30_000; // a hall's Wi-Fi may neither answer nor fail
const record = `${scope}installed`;
const open = () => caches.open(`moderati ${scope}`);

/** @param {File} file */
const addressOf = (file) => `${scope}files/${file.hash}.bin`;

/** @returns {Promise<Manifest | undefined>} */
export const installed = async () => (await (await open()).match(record))?.json();

/** What the host has now. @returns {Promise<Manifest>} */
export const published = async () => new Response(await fromHost(`${scope}version.json`)).json();

/** @param {File} file @returns {Promise<Blob | undefined>} */
export const read = async (file) => (await (await open()).match(addressOf(file)))?.blob();

/** @param {File[]} files */
export async function missing(files) {
  const kept = new Set((await (await open()).keys()).map((request) => request.url));
  return files.filter((file) => !kept.has(addressOf(file)));
}

/** @param {string} address @param {(bytes: number) => void} onBytes */
async function fromHost(address, onBytes = () => {}) {
  const control = new AbortController();
  const watch = () => setTimeout(() => control.abort(), SILENCE);
  let timer = watch();
  try {
    const response = await fetch(address, { cache: "no-store", signal: control.signal });
    if (!response.ok) throw new Error(`the site answered ${response.status}`);
    const [reader, chunks] = [response.body.getReader(), []];
    for (let next = await reader.read(); !next.done; next = await reader.read()) {
      clearTimeout(timer);
      timer = watch();
      chunks.push(next.value);
      onBytes(next.value.length);
    }
    return new Blob(chunks);
  } finally {
    clearTimeout(timer);
  }
}

/** @param {File} file @param {(bytes: number) => void} onBytes */
async function keep(file, onBytes) {
  const packed = await fromHost(addressOf(file), onBytes);
  const content = await new Response(packed.stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", content));
  const hash = [...digest].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  if (hash !== file.hash) throw new Error("a file came damaged");
  const headers = { "Content-Type": file.type, "Cache-Control": "no-cache" };
  await (await open()).put(addressOf(file), new Response(content, { headers }));
}

/**
 * Fetch those of these files that are not here yet. After a failure, the ones that came are kept for the next try.
 * @param {File[]} files @param {(done: number, total: number) => void} onProgress in bytes
 */
export async function download(files, onProgress = () => {}) {
  const queue = (await missing(files)).sort((one, other) => other.bytes - one.bytes);
  const total = queue.reduce((sum, file) => sum + file.bytes, 0);
  let done = 0;
  async function work() {
    while (queue.length) await keep(queue.shift(), (bytes) => onProgress((done += bytes), total));
  }
  const failure = (await Promise.allSettled(Array.from({ length: AT_ONCE }, work))).find((each) => each.reason);
  if (failure) throw failure.reason;
}

/** Make this the version that starts from now on, and drop the files of any other. @param {Manifest} manifest */
export async function install(manifest) {
  const files = Object.values(manifest.files);
  await download(files.filter((file) => !file.later));
  const cache = await open();
  await cache.put(record, new Response(JSON.stringify(manifest)));
  const wanted = new Set([record, ...files.map(addressOf)]);
  await Promise.all((await cache.keys()).map((request) => wanted.has(request.url) || cache.delete(request)));
}
