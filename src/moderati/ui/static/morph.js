/**
 * Brings elements up to date with newly rendered ones, changing as little as it can, so that scroll, focus,
 * half-filled forms and open <details> survive. Children are paired by `id`, or else by place.
 *
 * `data-keep` leaves an element wholly to a script; `data-keep="viewBox class"` leaves it only those attributes.
 * A new element with `data-same` is a stub for one that has not changed.
 */

/** @param {Element} old @param {Element} fresh */
export function morph(old, fresh) {
  const keep = old.getAttribute("data-keep");
  if (keep === "" || fresh.hasAttribute("data-same") || old.isEqualNode(fresh)) return;
  const kept = keep?.split(" ") ?? [];
  if (old.matches("details, dialog")) kept.push("open");
  for (const { name } of [...old.attributes]) {
    if (!fresh.hasAttribute(name) && !kept.includes(name)) setAttribute(old, name, null);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value && !kept.includes(name)) setAttribute(old, name, value);
  }
  morphChildren(old, fresh);
}

/** @param {Element} element @param {string} name @param {string | null} value */
function setAttribute(element, name, value) {
  if (value === null) element.removeAttribute(name);
  else element.setAttribute(name, value);
  // Once a person has touched a field it ignores its attributes, yet here the server has changed its mind.
  if (name === "checked" || name === "selected") element[name] = value !== null;
  if (name === "value" && element instanceof HTMLInputElement && element.type !== "file") {
    if (element !== document.activeElement) element.value = value ?? "";
  }
}

/** @param {Node} node */
const idOf = (node) => (node instanceof Element && node.getAttribute("id")) || "";

/** @param {Node} node */
const keyOf = (node) => `${node.nodeName}#${idOf(node)}`;

/** A node and the siblings after it. @param {ChildNode | null} node */
function fromOn(node) {
  const nodes = [];
  for (; node; node = node.nextSibling) nodes.push(node);
  return nodes;
}

/** @param {Node} old @param {Node} fresh */
function update(old, fresh) {
  if (old instanceof Element) morph(old, /** @type {Element} */ (fresh));
  else if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
}

/** @param {Element} old @param {Element} fresh */
function morphChildren(old, fresh) {
  let [next, from] = [old.firstChild, fresh.firstChild];
  // Most children are where they were, and need no search.
  while (next && from && keyOf(next) === keyOf(from)) {
    update(next, from);
    [next, from] = [next.nextSibling, from.nextSibling];
  }
  if (next || from) rearrange(old, fromOn(next), fromOn(from));
}

/** @param {Element} parent @param {ChildNode[]} olds its last children @param {ChildNode[]} freshes what they become */
function rearrange(parent, olds, freshes) {
  const wanted = new Set(freshes.map(keyOf));
  /** @type {Map<string, ChildNode[]>} */
  const spare = new Map();
  for (const child of olds) {
    const key = keyOf(child);
    if (!wanted.has(key)) child.remove();
    else if (spare.has(key)) spare.get(key).push(child);
    else spare.set(key, [child]);
  }
  const children = freshes.map((child) => {
    const match = spare.get(keyOf(child))?.shift();
    if (match) update(match, child);
    return match ?? child;
  });
  for (const left of [...spare.values()].flat()) left.remove();
  let next = olds.find((each) => each.parentNode) ?? null;
  for (const child of children) {
    // A moved element loses its focus and its scroll, so text makes way for it.
    while (next && next !== child && child instanceof Element && !(next instanceof Element)) {
      const text = next;
      next = next.nextSibling;
      text.remove();
    }
    if (child === next) next = next.nextSibling;
    else parent.insertBefore(child, next);
  }
}
