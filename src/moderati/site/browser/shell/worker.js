/** Runs the app. Requests take turns, and each is answered only once what it changed is stored. */
import { connect } from "./calls.js";
import { readPack, startPython, toJs, unpack } from "./python.js";
import { ConflictError, FOLDER, StoredFile, readStored } from "./storage.js";
import { scope } from "./versions.js";

/** @typedef {{address: string, method?: string, headers?: Record<string, string>, body?: Uint8Array}} Request */
/** @typedef {{address: string, status: number, headers: string[][], redirected: boolean, body: Uint8Array}} Reply */

const WARM_UP_SLICE = 15; // milliseconds of warming up, between which a request can have its turn
const AFTER_THE_PAGE = 100; // milliseconds, by which a reply has been shown
const TAP = /^\/games\/\w+\/actions\//;

const otherTabs = new BroadcastChannel(`moderati games ${scope}`);
/** The packs that Python unpacks on their first import, as far as they have been downloaded. @type {Map<string, Blob>} */
const laterPacks = new Map();
/** @type {Map<number, () => void>} */
const streams = new Map();
let manifest, python, bridge, phone, file;
let lackedAPack = false;
let mayBeBehind = false; // another tab has saved, or a save of this one's has failed
/** The request under way, if it is a tap. @type {{saving?: Promise<void>} | undefined} */
let tap;
let turn = Promise.resolve();

/** @template T @param {() => Promise<T> | T} work */
function inTurn(work) {
  const done = turn.then(work);
  turn = done.catch(() => {});
  return done;
}

async function findLaterPacks() {
  for (const [name, blob] of laterPacks) if (!blob) laterPacks.set(name, await readPack(manifest, name));
}

/** What bridge.py is given. */
const host = {
  folder: FOLDER,
  linkBase: `${scope}#`,
  laterPacks: [],
  /** An import cannot wait, so this reads at once. @param {string} name */
  unpack(name) {
    const blob = laterPacks.get(name);
    if (blob) unpack(python, new FileReaderSync().readAsArrayBuffer(blob));
    else lackedAPack = true;
    return Boolean(blob);
  },
  /** A tap has now made its one change, which can be stored while Python draws the page. */
  gameChanged() {
    if (!tap || tap.saving) return;
    file.noticeReplacement();
    tap.saving = file.save();
  },
  playBattle: (job, game) => shell("playBattle", job.toJs(), game),
  endBattles: () => void shell("endBattles"),
};

function opened() {
  file.noticeReplacement();
  file.changed = false;
}

/** Take up what another tab has stored, or go back to what was stored before a failed save. */
async function catchUp() {
  mayBeBehind = false;
  if (await file.isCurrent()) return;
  const stored = await readStored();
  phone.close();
  file.load(stored);
  phone.reopen();
  opened();
}

/** @returns {Reply} */
function replyFrom(result) {
  const [head, body] = toJs(result);
  return { ...JSON.parse(head), body };
}

/** Store what a request has changed. It throws a ConflictError if the request was answered from an old file. */
async function store() {
  const saving = tap?.saving;
  tap = undefined;
  await saving;
  file.noticeReplacement();
  const changed = file.changed;
  if (changed) await file.save();
  if (changed || saving) otherTabs.postMessage("saved");
  else if (!(await file.isCurrent())) throw new ConflictError();
}

/** @param {Request} request @returns {Promise<Reply>} */
async function answer({ body, ...request }) {
  const head = JSON.stringify(request);
  for (;;) {
    if (mayBeBehind) await catchUp();
    lackedAPack = false;
    tap = TAP.test(request.address) ? {} : undefined;
    const reply = replyFrom(await bridge.fetch(head, body));
    try {
      await store();
      return reply;
    } catch (error) {
      mayBeBehind = true;
      if (error instanceof ConflictError) continue; // it is done again, on top of the other tab's change
      const cause = error.name === "QuotaExceededError" ? "the storage is full" : `the storage failed (${error.message})`;
      return replyFrom(await bridge.refuse_as_not_saved(head, cause));
    }
  }
}

/** Use the time in which the player reads a page to get ready for the next. */
async function warmUp() {
  const slice = () => {
    const until = performance.now() + WARM_UP_SLICE;
    while (performance.now() < until) if (!bridge.warm_up()) return false;
    return true;
  };
  while (await inTurn(slice)) await new Promise((resolve) => setTimeout(resolve));
}

const shell = connect(self, {
  /** @param {import("./versions.js").Manifest} installed */
  async start(installed) {
    manifest = installed;
    for (const [path, { later }] of Object.entries(manifest.files)) {
      if (later) laterPacks.set(path.match(/(\w+)\.pack$/)[1], undefined);
    }
    host.laterPacks = [...laterPacks.keys()];
    let stored;
    [python, stored] = await Promise.all([startPython(manifest), readStored(), findLaterPacks()]);
    shell("pythonStarted");
    file = new StoredFile(python.FS);
    file.load(stored);
    bridge = python.pyimport("moderati.site.phone.bridge").Bridge(host);
    phone = bridge.phone;
    opened();
    otherTabs.onmessage = () => {
      mayBeBehind = true;
      if (streams.size) inTurn(catchUp);
    };
  },

  /** @param {Request} request */
  async fetch(request) {
    let lacked;
    const attempt = () =>
      answer(request).finally(() => {
        lacked = lackedAPack;
        setTimeout(() => inTurn(() => bridge.finish_up()), AFTER_THE_PAGE);
      });
    const reply = await inTurn(attempt);
    if (!lacked || reply.status < 400) return reply;
    await shell("finishDownloading");
    await findLaterPacks();
    return inTurn(attempt);
  },

  /** @param {number} id @param {string} address */
  listen: (id, address) =>
    inTurn(async () => {
      await catchUp();
      const tell = (what) => (value) => void shell(what, id, value);
      streams.set(id, bridge.listen(address, tell("streamText"), tell("streamEnd")));
    }),

  /** @param {number} id */
  hangUp: (id) =>
    inTurn(() => {
      streams.get(id)?.();
      streams.get(id)?.destroy();
      streams.delete(id);
    }),

  warmUp,
  findLaterPacks,
  heapBytes: () => python._module.HEAPU8.length,
});
