/** Which part of the table the field shows. Points are the table's, unless named `drawn` or `pixel`. */

/** @typedef {[number, number]} Point */

const MOST_PIXELS_AN_INCH = 80;
const COMFORTABLE = 12; // pixels an inch at which a Knight can be seen and held
const CLOSEST_UNASKED = 20;
const MARGIN = 0.7;
const GLIDE = 280;

export const field = document.getElementById("field");
export const calm = matchMedia("(prefers-reduced-motion: reduce)");

const map = () => field.querySelector("#map svg");
const width = Number(map().dataset.width);
const depth = Number(map().dataset.depth);

let view = { x: width / 2, y: depth / 2, scale: 1 }; // the drawn point at the centre, and pixels an inch
let box = field.getBoundingClientRect();
let gliding = 0;
let steered = false; // the player has moved the camera since it was last aimed

/** From the table's inches to the drawing's, and back again. @param {Point} point @returns {Point} */
export const flip = ([x, y]) => (map().dataset.turned === "true" ? [width - x, y] : [x, depth - y]);

export const pixelsAnInch = () => view.scale;

const wholeScale = () => Math.min(box.width / (width + 2 * MARGIN), box.height / (depth + 2 * MARGIN));

/** @param {Point} pixel @returns {Point} */
function drawnAt([x, y]) {
  return [view.x + (x - box.left - box.width / 2) / view.scale, view.y + (y - box.top - box.height / 2) / view.scale];
}

/** @param {Point} pixel @returns {Point} */
export const pointAt = (pixel) => flip(drawnAt(pixel));

/** Keeps the table in sight. @param {typeof view} wanted */
function bounded({ x, y, scale }) {
  scale = Math.max(wholeScale(), Math.min(MOST_PIXELS_AN_INCH, scale));
  const within = (value, length, pixels) => {
    const half = pixels / scale / 2 - MARGIN - (scale > wholeScale() ? 3 : 0);
    return 2 * half >= length ? length / 2 : Math.max(half, Math.min(length - half, value));
  };
  return { x: within(x, width, box.width), y: within(y, depth, box.height), scale };
}

/** @param {typeof view} wanted */
function show(wanted) {
  view = wanted;
  field.classList.toggle("zoomed", view.scale > wholeScale() * 1.01);
  const [across, down] = [box.width / view.scale, box.height / view.scale];
  const viewBox = `${view.x - across / 2} ${view.y - down / 2} ${across} ${down}`;
  for (const layer of field.querySelectorAll("svg")) layer.setAttribute("viewBox", viewBox);
}

/** Stop any glide, as a finger has come down. */
export function hold() {
  cancelAnimationFrame(gliding);
  box = field.getBoundingClientRect();
}

/** @param {typeof view} wanted */
function glide(wanted) {
  const [from, to, began] = [view, bounded(wanted), performance.now()];
  const frame = () => {
    const share = calm.matches ? 1 : Math.min(1, (performance.now() - began) / GLIDE);
    const mix = (key) => from[key] + (to[key] - from[key]) * share * (2 - share);
    show({ x: mix("x"), y: mix("y"), scale: mix("scale") });
    if (share < 1) gliding = requestAnimationFrame(frame);
  };
  hold();
  if (Math.abs(from.x - to.x) + Math.abs(from.y - to.y) + Math.abs(from.scale - to.scale) > 0.01) frame();
}

/** @param {number} dx @param {number} dy pixels */
export function pan(dx, dy) {
  steered = true;
  show(bounded({ ...view, x: view.x - dx / view.scale, y: view.y - dy / view.scale }));
}

/** @param {number} factor 0 for the whole table @param {Point} [pixel] the one that stays where it is */
export function zoom(factor, pixel) {
  steered = true;
  if (!pixel) return glide({ ...view, scale: view.scale * factor });
  const [x, y] = drawnAt(pixel);
  const { scale } = bounded({ ...view, scale: view.scale * factor });
  const kept = view.scale / scale;
  show(bounded({ x: x + (view.x - x) * kept, y: y + (view.y - y) * kept, scale }));
}

/** Look at what the page says matters. A large screen shows the whole table, or what its player chose. */
export function aim({ atOnce = false } = {}) {
  hold();
  const [x0, y0, x1, y1] = field.dataset.focus.split(" ").map(Number);
  const [x, y] = flip([(x0 + x1) / 2, (y0 + y1) / 2]);
  const fits = Math.min(box.width / (x1 - x0 + 2 * MARGIN), box.height / (y1 - y0 + 2 * MARGIN));
  const roomy = wholeScale() >= COMFORTABLE;
  const inSight = (from, centre, pixels) => Math.abs(from - centre) < (0.4 * pixels) / view.scale;
  if (roomy && steered && inSight(x, view.x, box.width) && inSight(y, view.y, box.height)) return show(bounded(view));
  const wanted = { x, y, scale: roomy ? wholeScale() : Math.min(fits, CLOSEST_UNASKED) };
  steered = false;
  if (atOnce) show(bounded(wanted));
  else glide(wanted);
}

aim({ atOnce: true });
new ResizeObserver(() => {
  const { width: across, height: down } = box;
  box = field.getBoundingClientRect();
  if (across === box.width && down === box.height) return;
  if (steered) show(bounded(view));
  else aim({ atOnce: true });
}).observe(field);
