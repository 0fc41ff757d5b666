/**
 * The models, markers and wrecks. The page always has them as they now stand. While a show runs, a copy of them as they
 * stood before takes their place, and is brought up to date action by action.
 */

/** @typedef {import("./camera.js").Point} Point */

const actual = document.getElementById("pieces");
const copy = document.getElementById("stand-ins");

let remembered = actual.innerHTML;

/** @returns {SVGElement} */
export const shownPieces = () => (copy.firstChild ? copy : actual);

/** @param {SVGGElement} piece @returns {Point} as drawn */
export function centreOf(piece) {
  const { e, f } = piece.transform.baseVal.getItem(0).matrix;
  return [e, f];
}

/** @param {SVGGElement} model */
export const turnOf = (model) => model.querySelector(".body").transform.baseVal.getItem(0).angle;

/** @param {SVGGElement} model @param {number[]} pose as drawn */
export function stand(model, [x, y, turn]) {
  model.setAttribute("transform", `translate(${x} ${y})`);
  model.querySelector(".body").setAttribute("transform", `rotate(${turn})`);
}

/** @param {string} key @returns {SVGGElement | null} */
export const pieceOf = (key) => copy.querySelector(`[data-key="${CSS.escape(key)}"]`);

/** Its standing models, or else whatever is left of it. @param {string} unit @returns {SVGGElement[]} */
export function piecesOf(unit) {
  const all = [...copy.querySelectorAll(`[data-unit="${CSS.escape(unit)}"]`)];
  const standing = all.filter((each) => each.matches(".model"));
  return standing.length ? standing : all;
}

/** @param {string} [markup] by default, the pieces as the player last saw them */
export function useStandIns(markup = remembered) {
  copy.innerHTML = `${markup}<g></g>`; // never empty, even before deployment
}

/** @param {Record<string, string | null>} changed markup by key; null removes a piece */
export function update(changed) {
  for (const [key, markup] of Object.entries(changed)) {
    const old = pieceOf(key);
    if (markup && old) old.insertAdjacentHTML("afterend", markup);
    else if (markup) copy.insertAdjacentHTML(key.startsWith("fallen") ? "afterbegin" : "beforeend", markup);
    old?.remove();
  }
}

export function useActual() {
  copy.replaceChildren();
  remembered = actual.innerHTML;
}
