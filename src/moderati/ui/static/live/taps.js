/**
 * The queue of taps. A tap is stored with an id before it is sent, and the server does each id once, so after a dropped
 * network or a reload it is simply sent again. `live:taps` fires on the document whenever `unshown` changes.
 */
import { heldHeader } from "./fragments.js";
import { showConnection, toast } from "./messages.js";
import { RETRY, pause, post } from "./network.js";
import { catchUp, root, showReply } from "./page.js";

/** @typedef {{id: string, name: string, args: object}} Tap */
/** @typedef {import("./network.js").Reply} Reply */

const queueName = `taps ${root?.dataset.actions}`;

/** @type {Tap[]} */
const unsent = stored();
/** The taps whose outcome the page does not show yet, oldest first. @type {Set<Tap>} */
export const unshown = new Set(unsent);
/** @type {Map<Tap, (reply: Reply) => void>} */
const awaited = new Map();
let sending = false;

/** A random id. `crypto.randomUUID` is missing over plain HTTP. */
function newId() {
  return [...crypto.getRandomValues(new Uint32Array(4))].map((number) => number.toString(36)).join("");
}

/**
 * Do a named action. It resolves once the server has saved or refused it, and the page shows the outcome.
 * @param {string} name @param {object} args @returns {Promise<Reply>}
 */
export function send(name, args = {}) {
  const tap = { id: newId(), name, args };
  unsent.push(tap);
  unshown.add(tap);
  store((queue) => [...queue, tap]);
  const reply = new Promise((resolve) => awaited.set(tap, resolve));
  deliver();
  return reply;
}

/** @returns {Tap[]} */
function stored() {
  try {
    return JSON.parse(localStorage.getItem(queueName) ?? "[]");
  } catch {
    return [];
  }
}

/** Another tab may be using the same queue. @param {(queue: Tap[]) => Tap[]} change */
function store(change) {
  try {
    const queue = change(stored());
    if (queue.length) localStorage.setItem(queueName, JSON.stringify(queue));
    else localStorage.removeItem(queueName);
  } catch {
    // Without storage, taps still wait for as long as the page is open.
  }
}

/** @param {{tap?: Tap, reply?: Reply}} detail a tap that has just been shown, with its reply */
function report(detail = {}) {
  showConnection({ waiting: unsent.length });
  document.body.toggleAttribute("data-busy", unshown.size > 0);
  document.dispatchEvent(new CustomEvent("live:taps", { detail }));
}

async function deliver() {
  report();
  if (sending) return;
  sending = true;
  while (unsent.length) {
    const [tap] = unsent;
    const address = `${root.dataset.actions}/${encodeURIComponent(tap.name)}`;
    // A page that is marked for it comes back with the reply to the last tap, so a tap is one round trip.
    const shown = location.href;
    const page = unsent.length === 1 && root.querySelector("[data-comes-with-reply]") ? location.search : undefined;
    const reply = await post(address, { ...tap.args, action_id: tap.id, page }, { headers: heldHeader() });
    showConnection({ offline: !reply });
    if (!reply || reply.status === 429) {
      await pause(RETRY);
      continue;
    }
    unsent.shift();
    store((queue) => queue.filter((each) => each.id !== tap.id));
    if (!reply.ok) toast(reply.error ?? "The server refused that.");
    (reply.page ? showReply(shown, reply) : catchUp(reply.version)).then(() => {
      unshown.delete(tap);
      awaited.get(tap)?.(reply);
      awaited.delete(tap);
      report({ tap, reply });
    });
  }
  sending = false;
}

if (root?.dataset.actions) deliver();
