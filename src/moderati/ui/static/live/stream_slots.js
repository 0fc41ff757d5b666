/**
 * A browser allows six connections to a server, for all its pages together, and an open stream takes one. So the pages
 * share three slots for streams. They are leases in localStorage, because Web Locks need HTTPS.
 */
const SLOTS = ["stream 1", "stream 2", "stream 3"];
const LEASE = 5000;

const page = Math.random();

/** @param {string} slot @returns {{page?: number, renewed?: number}} */
const leaseOn = (slot) => JSON.parse(localStorage.getItem(slot) ?? "{}");

/** @param {string} slot */
const isOwn = (slot) => leaseOn(slot).page === page;

/** @param {string} slot */
const isFree = (slot) => Math.abs(Date.now() - (leaseOn(slot).renewed ?? 0)) > LEASE;

/** Take a slot, or renew this page's. If two pages take the same one, the loser finds out at its next call. */
export function holdSlot() {
  try {
    const slot = SLOTS.find(isOwn) ?? SLOTS.find(isFree);
    if (slot) localStorage.setItem(slot, JSON.stringify({ page, renewed: Date.now() }));
    return Boolean(slot);
  } catch {
    return false; // without storage the pages cannot count each other, so each polls
  }
}

export function releaseSlot() {
  try {
    for (const slot of SLOTS.filter(isOwn)) localStorage.removeItem(slot);
  } catch {
    // Without storage it held none.
  }
}
