/**
 * Which part of the table the field shows. Points are the table's, unless named `drawn` or `pixel`.
 *
 * The stage holds the whole table, and is moved and scaled as a picture. Only when the camera rests is it laid out at
 * its new size, since painting the scenery takes longer than a frame. `camera:moved` fires on the field.
 */

/** @typedef {[number, number]} Point */
/** @typedef {{x: number, y: number, scale: number}} View the drawn point at the centre, and pixels an inch */

const MOST_PIXELS_AN_INCH = 60;
const COMFORTABLE = 12; // pixels an inch at which a Knight can be seen and held
const CLOSEST_UNASKED = 20;
const LEAN = 1.3; // how far a large screen closes in on an action
const MARGIN = 0.7;
const GLIDE = 280; // milliseconds
const REST = 120;

export const field = document.getElementById("field");
export const calm = matchMedia("(prefers-reduced-motion: reduce)");

const stage = document.getElementById("stage");
const map = () => field.querySelector("#map svg");
const width = Number(map().dataset.width);
const depth = Number(map().dataset.depth);
const border = -map().viewBox.baseVal.x; // inches of the stage beyond the table

/** @type {View} */
let view = { x: width / 2, y: depth / 2, scale: 1 };
let box = field.getBoundingClientRect();
let painted = 0; // the scale at which the stage is laid out
let gliding = 0;
let resting = 0;
let steered = false; // the player has moved the camera since it was last aimed
let following = false;

/** From the table's inches to the drawing's, and back again. @param {Point} point @returns {Point} */
export const flip = ([x, y]) => (map().dataset.turned === "true" ? [width - x, y] : [x, depth - y]);

export const pixelsAnInch = () => view.scale;
export const fieldBox = () => box;

const wholeScale = () => Math.min(box.width / (width + 2 * MARGIN), box.height / (depth + 2 * MARGIN));

/** @param {Point} pixel @returns {Point} */
function drawnAt([x, y]) {
  return [view.x + (x - box.left - box.width / 2) / view.scale, view.y + (y - box.top - box.height / 2) / view.scale];
}

/** Pixels from the field's top left corner. @param {Point} drawn @returns {Point} */
export const inField = ([x, y]) => [
  box.width / 2 + (x - view.x) * view.scale,
  box.height / 2 + (y - view.y) * view.scale,
];

/** @param {Point} pixel @returns {Point} */
export const pointAt = (pixel) => flip(drawnAt(pixel));

/** Keeps the table in sight. @param {View} wanted */
function bounded({ x, y, scale }) {
  scale = Math.max(wholeScale(), Math.min(MOST_PIXELS_AN_INCH, scale));
  const within = (value, length, pixels) => {
    const half = pixels / scale / 2 - MARGIN - (scale > wholeScale() ? 1.5 : 0);
    return 2 * half >= length ? length / 2 : Math.max(half, Math.min(length - half, value));
  };
  return { x: within(x, width, box.width), y: within(y, depth, box.height), scale };
}

function place() {
  const [left, top] = inField([-border, -border]).map(Math.round); // between pixels, it would blur
  stage.style.transform = `translate(${left}px, ${top}px) scale(${view.scale / painted})`;
}

/** @param {number} scale */
function paintAt(scale) {
  painted = scale;
  stage.style.width = `${(width + 2 * border) * scale}px`;
  stage.style.height = `${(depth + 2 * border) * scale}px`;
  place();
}

/** @param {View} wanted */
function show(wanted) {
  view = wanted;
  field.classList.toggle("zoomed", view.scale > wholeScale() * 1.01);
  if (painted) place();
  else paintAt(view.scale);
  clearTimeout(resting);
  if (!following && view.scale !== painted) resting = setTimeout(() => paintAt(view.scale), REST);
  field.dispatchEvent(new CustomEvent("camera:moved"));
}

/** Stop any glide, as a finger has come down. */
export function hold() {
  cancelAnimationFrame(gliding);
  box = field.getBoundingClientRect();
}

/** @param {View} wanted @returns {boolean} whether it has anywhere to go */
function glide(wanted, duration = GLIDE) {
  const [from, to, began] = [view, bounded(wanted), performance.now()];
  const frame = () => {
    const share = calm.matches ? 1 : Math.min(1, (performance.now() - began) / duration);
    const mix = (key) => from[key] + (to[key] - from[key]) * share * share * (3 - 2 * share);
    show({ x: mix("x"), y: mix("y"), scale: mix("scale") });
    if (share < 1) gliding = requestAnimationFrame(frame);
  };
  hold();
  const far = Math.abs(from.x - to.x) + Math.abs(from.y - to.y) + Math.abs(from.scale - to.scale) > 0.01;
  if (far) frame();
  else show(view);
  return far;
}

/** @param {number} dx @param {number} dy pixels */
export function pan(dx, dy) {
  steered = true;
  show(bounded({ ...view, x: view.x - dx / view.scale, y: view.y - dy / view.scale }));
}

/** @param {number} factor 0 for the whole table @param {Point} [pixel] the one that stays where it is */
export function zoom(factor, pixel) {
  steered = true;
  if (!pixel) return void glide({ ...view, scale: view.scale * factor });
  const [x, y] = drawnAt(pixel);
  const { scale } = bounded({ ...view, scale: view.scale * factor });
  const kept = view.scale / scale;
  show(bounded({ x: x + (view.x - x) * kept, y: y + (view.y - y) * kept, scale }));
}

/** @param {number[]} drawn a box @returns {View} */
const fitted = ([x0, y0, x1, y1]) => ({
  x: (x0 + x1) / 2,
  y: (y0 + y1) / 2,
  scale: Math.min(box.width / (Math.abs(x1 - x0) + 2 * MARGIN), box.height / (Math.abs(y1 - y0) + 2 * MARGIN)),
});

/**
 * Bring an action into view. With `lean` it closes in; without, it moves only if it must.
 * @param {Point[]} drawn @param {{lean: boolean, duration: number}} manner @returns {boolean} whether it moves
 */
export function follow(drawn, { lean, duration }) {
  const inSight = drawn.map(inField).every(([x, y]) => x > 30 && y > 30 && x < box.width - 30 && y < box.height - 30);
  if (!drawn.length || (inSight && (!lean || steered || calm.matches))) return false;
  const [xs, ys] = [drawn.map(([x]) => x), drawn.map(([, y]) => y)];
  const wanted = fitted([Math.min(...xs) - 5, Math.min(...ys) - 5, Math.max(...xs) + 5, Math.max(...ys) + 5]);
  const closest = wholeScale() >= COMFORTABLE ? wholeScale() * LEAN : 0.75 * CLOSEST_UNASKED;
  following = true;
  if (painted < closest * 0.9) paintAt(closest); // once, for the whole show
  return glide({ ...wanted, scale: Math.min(wanted.scale, closest) }, duration);
}

/** Look at what the page says matters. A large screen shows the whole table, or what its player chose. */
export function aim({ atOnce = false } = {}) {
  hold();
  following = false;
  const [x0, y0, x1, y1] = field.dataset.focus.split(" ").map(Number);
  const { x, y, scale } = fitted([...flip([x0, y0]), ...flip([x1, y1])]);
  const roomy = wholeScale() >= COMFORTABLE;
  const inSight = (from, centre, pixels) => Math.abs(from - centre) < (0.4 * pixels) / view.scale;
  if (roomy && steered && inSight(x, view.x, box.width) && inSight(y, view.y, box.height)) return show(bounded(view));
  const wanted = { x, y, scale: roomy ? wholeScale() : Math.min(scale, CLOSEST_UNASKED) };
  steered = false;
  if (atOnce) show(bounded(wanted));
  else glide(wanted);
}

aim({ atOnce: true });
new ResizeObserver(() => {
  const { width: across, height: down } = box;
  box = field.getBoundingClientRect();
  if (across === box.width && down === box.height) return;
  if (steered || "showing" in document.body.dataset) show(bounded(view));
  else aim({ atOnce: true });
}).observe(field);
