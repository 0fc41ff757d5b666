/**
 * Keeps SQLite's file in IndexedDB. The file itself is in memory, and `save` stores the blocks that have been written
 * to, in one transaction. Each revision's number can be stored only once, so no tab can save over another's work.
 */
import { scope } from "./versions.js";

export const FOLDER = "/data";

// Stored games depend on these three, and on the names below: never change them.
const PATH = `${FOLDER}/moderati.sqlite3`;
const BLOCK = 16384;
const HEAD = "head"; // the key of {revision, size}. A block's key is its number, and a revision's is [its number]

/** Another tab has saved since this one loaded the file. */
export class ConflictError extends Error {}

/** @param {IDBRequest} request */
const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** @type {IDBDatabase | undefined} */
let connection;

/**
 * Use the store in a new transaction, at once unless a connection must be opened first.
 * @template T @param {IDBTransactionMode} mode @param {(store: IDBObjectStore, reopened?: true) => Promise<T>} use
 */
async function inStore(mode, use) {
  const begin = () => connection.transaction("file", mode, { durability: "strict" }).objectStore("file");
  let store;
  try {
    store = begin();
  } catch {
    // There is no connection yet, or the browser closed it while the tab was in the background.
    const request = indexedDB.open(`moderati ${scope}`, 1);
    request.onupgradeneeded = () => request.result.createObjectStore("file");
    connection = await resultOf(request);
    connection.onversionchange = () => connection.close();
    return use(begin(), true);
  }
  return use(store);
}

/** @param {IDBObjectStore} store @returns {Promise<{revision: number, size: number}>} */
const headIn = async (store) => (await resultOf(store.get(HEAD))) ?? { revision: 0, size: 0 };

/** @returns {Promise<{revision: number, content: Uint8Array}>} */
export async function readStored() {
  const numbered = IDBKeyRange.bound(0, Infinity);
  const [{ revision, size }, numbers, blocks] = await inStore("readonly", (store) =>
    Promise.all([headIn(store), resultOf(store.getAllKeys(numbered)), resultOf(store.getAll(numbered))]),
  );
  const content = new Uint8Array(size);
  blocks.forEach((block, place) => content.set(block.subarray(0, size - numbers[place] * BLOCK), numbers[place] * BLOCK));
  return { revision, content };
}

export class StoredFile {
  /** Whether there is anything to save. Opening the file writes to it too, but that can wait for a real change. */
  changed = false;
  #FS;
  #revision = 0;
  #node;
  /** @type {Set<number>} */
  #unsaved = new Set();

  /** @param FS Emscripten's file system */
  constructor(FS) {
    this.#FS = FS;
    FS.mkdirTree(FOLDER);
    const write = FS.write;
    FS.write = (stream, buffer, offset, length, position, ...rest) => {
      if (stream.node === this.#node) this.#note(position ?? stream.position, length);
      return write.call(FS, stream, buffer, offset, length, position, ...rest);
    };
  }

  /** @param {number} start @param {number} length */
  #note(start, length) {
    this.changed = true;
    for (let block = Math.floor(start / BLOCK); block * BLOCK < start + length; block++) this.#unsaved.add(block);
  }

  /** A new, repaired or restored file is not the one that was loaded, so all of it is unsaved. */
  noticeReplacement() {
    const { node } = this.#FS.lookupPath(PATH);
    if (node !== this.#node) this.#note(0, this.#FS.stat(PATH).size);
    this.#node = node;
  }

  /** Put what `readStored` gave in the place of the file, which must be closed. */
  load({ revision, content }) {
    [this.#revision, this.#node] = [revision, undefined];
    this.#unsaved.clear();
    if (this.#FS.analyzePath(PATH).exists) this.#FS.unlink(PATH);
    if (!content.length) return;
    this.#FS.writeFile(PATH, content, { canOwn: true });
    this.#node = this.#FS.lookupPath(PATH).node;
  }

  /** Whether the file in memory is still the stored one. */
  async isCurrent() {
    return (await inStore("readonly", headIn)).revision === this.#revision;
  }

  /** It resolves once the change is on the disk. If it fails nothing is stored, and the file must be loaded again. */
  async save() {
    const revision = this.#revision + 1;
    this.#revision = NaN;
    const failure = await inStore("readwrite", async (store, reopened) => {
      // The browser may have emptied the store, and its record of revisions with it.
      if (reopened && (await headIn(store)).revision !== revision - 1) throw new ConflictError();
      return this.#write(store, revision);
    });
    if (failure) throw failure.name === "ConstraintError" ? new ConflictError() : failure;
    this.#revision = revision;
  }

  /**
   * It reads nothing from the store, so the browser can finish the transaction while this worker is busy.
   * @param {IDBObjectStore} store @param {number} revision @returns {Promise<Error | null>}
   */
  #write(store, revision) {
    const { transaction } = store;
    try {
      store.add(0, [revision]); // this fails if another tab has stored that revision
      const { size } = this.#FS.stat(PATH);
      const blocks = Math.ceil(size / BLOCK);
      const stream = this.#FS.open(PATH, "r");
      for (const number of [...this.#unsaved].filter((each) => each < blocks)) {
        const block = new Uint8Array(BLOCK);
        this.#FS.read(stream, block, 0, BLOCK, number * BLOCK);
        store.put(block, number);
      }
      this.#FS.close(stream);
      store.delete(IDBKeyRange.bound(blocks, Infinity));
      store.put({ revision, size }, HEAD);
    } catch (error) {
      transaction.abort();
      throw error;
    }
    transaction.commit();
    this.#unsaved.clear();
    this.changed = false;
    return new Promise((resolve) => {
      transaction.oncomplete = () => resolve(null);
      transaction.onabort = () => resolve(transaction.error ?? new Error("the browser gave up"));
    });
  }
}
