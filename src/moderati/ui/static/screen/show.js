/** Plays out what has just happened: models glide, dice fall, shots and damage flash. Nothing waits for it. */
import { calm, field, flip } from "./camera.js";

/** @typedef {{name: string, faces: number[]}} Roll */
/** @typedef {{text: string, kind: string, amount: number, dice: Roll[], places: Array<?number[]>}} Told */

const WITH_DICE = 1300; // milliseconds before the next event
const WITHOUT = 600;
const LINGER = 4000;
const MOST_SHOWN = 2;
const MOST_DICE = 24;
const PATIENCE = 5; // a longer queue than this is hurried
const ROUTINE = ["set-up", "deploy", "move", "order", "repair"]; // left to the log when there is much to show

const ticker = document.getElementById("ticker");
const effects = document.getElementById("effects");

const feed = () => JSON.parse(field.dataset.feed);
const models = () => [...field.querySelectorAll("#map .model")];
const places = () => new Map(models().map(({ dataset }) => [dataset.model, flip([+dataset.x, +dataset.y])]));

let seen = feed().total;
let stood = places();
/** @type {Told[]} */
let queue = [];
let timer = 0;

for (const event of feed().events.slice(-1)) tell(event, 0);

/** Call it whenever the page has changed. */
export function play() {
  const now = places();
  for (const model of calm.matches ? [] : models()) {
    const [from, to] = [stood.get(model.dataset.model), now.get(model.dataset.model)];
    if (from && Math.hypot(from[0] - to[0], from[1] - to[1]) > 0.05) {
      const start = `${from[0] - to[0]}px ${from[1] - to[1]}px`;
      model.animate({ translate: [start, "0px 0px"] }, { duration: 600, easing: "ease-in-out" });
    }
  }
  stood = now;
  const { total, events } = feed();
  const fresh = total > seen ? events.slice(seen - total) : [];
  if (total !== seen) {
    queue = fresh; // what is new matters more than what is unplayed
    if (queue.length > PATIENCE) queue = queue.filter((event) => !ROUTINE.includes(event.kind));
    clearTimeout(timer);
    next();
  }
  seen = total;
}

function next() {
  const event = queue.shift();
  if (!event) return;
  tell(event);
  if (!calm.matches) flash(event);
  timer = setTimeout(next, (event.dice.length ? WITH_DICE : WITHOUT) * Math.min(1, PATIENCE / (queue.length + 1)));
}

/** @param {string} tag @param {string} className @param {...(string | Node)} children */
function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

/** @param {Told} event */
function tell({ text, kind, dice }, linger = LINGER) {
  const dieOf = (face) => element("span", "die", String(face));
  const rolls = dice.map(({ name, faces }) => element("span", "roll", name, ...faces.slice(0, MOST_DICE).map(dieOf)));
  const card = element("div", "told", ...rolls, text);
  card.dataset.kind = kind;
  card.querySelectorAll(".die").forEach((die, index) => (die.style.animationDelay = `${45 * index}ms`));
  ticker.append(card);
  if (ticker.children.length > MOST_SHOWN) ticker.firstChild.remove();
  setTimeout(() => card.classList.add("old"), linger);
}

/** @param {string} tag @param {Record<string, string | number>} attributes @param {PropertyIndexedKeyframes} frames */
function spark(tag, attributes, frames, text = "") {
  const part = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) part.setAttribute(name, String(value));
  part.textContent = text;
  effects.append(part);
  part.animate(frames, { duration: text ? 1800 : 800, easing: "ease-out" }).onfinish = () => part.remove();
}

/** @param {Told} event */
function flash({ kind, amount, places: [target, source] }) {
  if (!target) return;
  const [x, y] = flip(target);
  const burst = (tone, radius) =>
    spark("circle", { cx: x, cy: y, class: tone }, { r: ["1px", `${radius}px`], opacity: [1, 0] });
  const rise = (tone, text) =>
    spark("text", { x, y, class: tone }, { translate: ["0 -1px", "0 -4px"], opacity: [1, 1, 0] }, text);
  if (kind === "attack" && source) {
    const [x1, y1] = flip(source);
    const tracer = { x1, y1, x2: x, y2: y, pathLength: 1, "stroke-dasharray": "0.3 2" };
    spark("line", tracer, { strokeDashoffset: [0.3, -1] });
  } else if (kind === "shields") {
    burst("plasma", 3.5);
  } else if (kind === "damage" && amount) {
    burst("harm", 2.5);
    rise("harm", `−${amount}`);
  } else if (kind === "destroyed" || kind === "catastrophe") {
    burst("heat", 8);
  }
}
