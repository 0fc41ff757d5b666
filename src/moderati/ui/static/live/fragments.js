/** The parts of a page that the server leaves out if they are on show already. It writes a stub for each instead. */

/** The header of a request for the page, which names them by their digests. */
export function heldHeader() {
  const held = [...document.querySelectorAll("[id][data-digest]")].map((each) => each.dataset.digest);
  return held.length ? { "Moderati-Held": held.join(" ") } : {};
}

/**
 * What each stub stands for; null if one of those has changed since the page was asked for.
 * @param {Element} fresh @returns {[HTMLElement, HTMLElement][] | null}
 */
export function heldFor(fresh) {
  const pairs = [...fresh.querySelectorAll("[data-same]")].map((stub) => [stub, document.getElementById(stub.id)]);
  return pairs.every(([stub, held]) => held?.dataset.digest === stub.dataset.digest) ? pairs : null;
}

/** A stub comes into the page where its fragment has a new parent. @param {[HTMLElement, HTMLElement][]} pairs */
export function replaceStubs(pairs) {
  for (const [stub, held] of pairs) if (document.contains(stub)) stub.replaceWith(held);
}
