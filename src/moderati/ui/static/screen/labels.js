/**
 * Names on the battlefield. They keep their size as the camera zooms, so they are placed here, in pixels: each beside
 * its unit, and clear of every model, marker, other label and line to one. One that has no room drops its note, and
 * then goes.
 */
import { field, fieldBox, inField, pixelsAnInch } from "./camera.js";
import { centreOf, shownPieces } from "./pieces.js";

/** @typedef {{x: number, y: number, radius: number}} Disc */
/** @typedef {{left: number, top: number, right: number, bottom: number}} Box */
/** @typedef {{element: HTMLElement, says: string, sizes: number[][], last?: any[]}} Label */

const GAPS = [4, 13, 26, 44]; // pixels from the model, along the line that leads to it
const BEARINGS = [90, 270, 0, 180, 60, 120, 240, 300, 30, 150, 210, 330].map((degrees) => (degrees * Math.PI) / 180);
// From the best to the worst: the size (whole or brief), the gap, and the pixels kept from every other unit.
const MANNERS = [[0, 0, 10], [0, 0, 0], [0, 1, 6], [1, 0, 0], [0, 1, 0], [1, 1, 0], [0, 2, 0], [1, 2, 0], [1, 3, 0]];
const LEADER_STEP = 7; // pixels, which is less than any label is tall
const RING = 0.35; // inches round a base that its shields take
const IN_THE_WAY = "#ghosts :is(.body, .marker, text), #marks text, .zoom";

const holder = document.getElementById("labels");
/** @type {Map<string, Label>} */
const labels = new Map();
let due = 0;

/** @param {Box} a @param {Box} b */
const boxesMeet = (a, b) => a.left < b.right + 1 && b.left < a.right + 1 && a.top < b.bottom + 1 && b.top < a.bottom + 1;

/** @param {Box} box @param {Disc} disc @returns {[number, number]} */
const nearestTo = (box, { x, y }) => [
  Math.max(box.left, Math.min(box.right, x)),
  Math.max(box.top, Math.min(box.bottom, y)),
];

/** @param {Box} box @param {Disc} disc */
function covers(box, disc, margin) {
  const [x, y] = nearestTo(box, disc);
  return (x - disc.x) ** 2 + (y - disc.y) ** 2 < (disc.radius + margin) ** 2;
}

/** @param {Disc} disc @param {number[]} size @param {number} gap @param {number} bearing @returns {Box} */
function beside({ x, y, radius }, [width, height], gap, bearing) {
  const [dx, dy] = [Math.cos(bearing), Math.sin(bearing)];
  const lean = (share) => Math.max(-1, Math.min(1, share * 2.01)); // a corner faces the model, or the middle of a side
  const left = Math.round(x + dx * (radius + gap) + ((lean(dx) - 1) * width) / 2);
  const top = Math.round(y + dy * (radius + gap) + ((lean(dy) - 1) * height) / 2);
  return { left, top, right: left + width, bottom: top + height };
}

/** Small boxes along the line from a label to its model. @param {Box} box @param {Disc} disc @returns {Box[]} */
function leader(box, disc) {
  const [x, y] = nearestTo(box, disc);
  const length = Math.hypot(disc.x - x, disc.y - y);
  return Array.from({ length: Math.max(0, (length - disc.radius) / LEADER_STEP) }, (_, step) => {
    const share = ((step + 0.5) * LEADER_STEP) / length;
    const [left, top] = [x + (disc.x - x) * share, y + (disc.y - y) * share];
    return { left, top, right: left, bottom: top };
  });
}

/** The places to try, best first, as [manner, model, bearing]. @param {Label} label @param {number} models */
function* places(label, models) {
  for (const manner of MANNERS) {
    // Of places that are as good, the one that it has keeps it from jumping about.
    if (label.last?.[0] === manner && label.last[1] < models) yield label.last;
    for (let bearing = 0; bearing < BEARINGS.length; bearing++) {
      for (let model = 0; model < models; model++) yield [manner, model, bearing];
    }
  }
}

/** @param {string} unit @param {DOMStringMap} data @returns {Label} */
function labelFor(unit, { name, note = "", structure = "", done = "", side = "", marker }) {
  const says = [name, note, structure, done].join("|");
  const old = labels.get(unit);
  if (old?.says === says) return old;
  old?.element.remove();
  const element = Object.assign(document.createElement("span"), { className: `label ${side} ${marker ? "minor" : ""}` });
  const part = (tag, textContent = "") => element.appendChild(Object.assign(document.createElement(tag), { textContent }));
  part("b", name);
  if (done) part("em", done);
  if (note) part("small", note);
  if (structure) part("u").style.width = `${structure * 100}%`;
  part("i");
  holder.append(element);
  labels.set(unit, { element, says, sizes: [], last: old?.last });
  return labels.get(unit);
}

/** All at once, as a measurement after a change waits for a layout. @param {Label[]} fresh */
function measure(fresh) {
  for (const brief of [false, true]) {
    for (const { element } of fresh) element.classList.toggle("brief", brief);
    for (const { element, sizes } of fresh) sizes.push([element.offsetWidth + 1, element.offsetHeight]);
  }
}

/** @param {Label} label @param {Box} box @param {Disc} disc */
function put({ element, last: [[size]] }, box, disc) {
  const [x, y] = nearestTo(box, disc);
  const length = Math.hypot(disc.x - x, disc.y - y) - disc.radius + RING * pixelsAnInch();
  const turn = Math.atan2(disc.y - y, disc.x - x);
  element.classList.toggle("brief", size > 0);
  element.style.transform = `translate(${box.left}px, ${box.top}px)`;
  element.lastChild.style.transform = `translate(${x - box.left}px, ${y - box.top}px) rotate(${turn}rad) scaleX(${length})`;
}

export function arrange() {
  cancelAnimationFrame(due);
  due = 0;
  const { left, top, width, height } = fieldBox();
  const obstacles = [...field.parentElement.querySelectorAll(IN_THE_WAY)];
  /** @type {Box[]} */
  const taken = obstacles.map((each) => {
    const box = each.getBoundingClientRect();
    return { left: box.left - left, top: box.top - top, right: box.right - left, bottom: box.bottom - top };
  });
  /** @type {Box[]} */
  const placed = [];
  const things = [...shownPieces().querySelectorAll("[data-radius]")].map((piece) => {
    const [x, y] = inField(centreOf(piece));
    return { x, y, radius: (Number(piece.dataset.radius) + RING) * pixelsAnInch(), data: piece.dataset };
  });
  obstacles.forEach((each, n) => {
    // A range written on its arc gives way to a model there.
    if (each.matches(".arcs text")) each.style.visibility = things.some((disc) => covers(taken[n], disc, 0)) ? "hidden" : "";
  });
  const inSight = things.filter(({ x, y }) => x > 0 && y > 0 && x < width && y < height);
  const named = inSight.filter(({ data }) => data.name).sort((a, b) => !!a.data.marker - !!b.data.marker);
  const units = new Set(named.map(({ data }) => data.unit));
  const modelsOf = (unit) => named.filter(({ data }) => data.unit === unit);
  measure([...units].map((unit) => labelFor(unit, modelsOf(unit)[0].data)).filter(({ sizes }) => !sizes.length));
  const isFree = (box, unit, margin) =>
    box.left >= 0 && box.top >= 0 && box.right <= width && box.bottom <= height &&
    !taken.some((other) => boxesMeet(box, other)) && !things.some((disc) => covers(box, disc, disc.data.unit === unit ? 0 : margin));

  for (const [unit, { element }] of labels) if (!units.has(unit)) element.style.visibility = "hidden";
  for (const unit of units) {
    const [models, label] = [modelsOf(unit), labels.get(unit)];
    label.element.style.visibility = "hidden";
    for (const place of places(label, models.length)) {
      const [[size, gap, margin], model, bearing] = place;
      const box = beside(models[model], label.sizes[size], GAPS[gap], BEARINGS[bearing]);
      if (!isFree(box, unit, margin)) continue;
      const line = leader(box, models[model]);
      if (line.some((dot) => placed.some((other) => boxesMeet(dot, other)))) continue;
      placed.push(box);
      taken.push(box, ...line);
      label.last = place;
      label.element.style.visibility = "";
      put(label, box, models[model]);
      break;
    }
  }
}

/** Arrange them once, before the next frame. */
export function arrangeSoon() {
  due ||= requestAnimationFrame(arrange);
}

field.addEventListener("camera:moved", arrange);
