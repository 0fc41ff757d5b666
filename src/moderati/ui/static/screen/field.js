/** The battlefield under mouse, fingers and keys: it pans, zooms, selects, and hands drags to the sketch. */
import { go, send } from "../live.js";
import { aim, field, hold, pan, pixelsAnInch, pointAt, zoom } from "./camera.js";
import { arrange } from "./labels.js";
import { catchUp, isShowing, skip } from "./show.js";
import * as sketch from "./sketch.js";

/** @typedef {import("./camera.js").Point} Point */

const SLOP = 6; // pixels that a tap may wander
const FINGER = 18; // how near a press must be to a thing, in pixels
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const CAMERA_KEYS = { "+": () => zoom(1.5), "=": () => zoom(1.5), "-": () => zoom(1 / 1.5), 0: () => zoom(0) };

/** @type {Map<number, Point>} */
const pointers = new Map();
/** @type {{start: Point, grip: ?import("./sketch.js").Grip, offset: Point, moved: boolean} | null} */
let press = null;
let keyed = 0; // which grip the keys move

/** @param {PointerEvent | WheelEvent} event @returns {Point} */
const pixelOf = (event) => [event.clientX, event.clientY];

const spots = () =>
  JSON.parse(field.dataset.spots).map(([thing, x, y, radius, answer]) => ({ thing, x, y, radius, answer }));

/**
 * @template {{x: number, y: number, radius: number}} T
 * @param {T[]} things @param {Point} pixel @returns {T | undefined}
 */
function nearest(things, pixel) {
  const [x, y] = pointAt(pixel);
  const gap = (thing) => Math.hypot(thing.x - x, thing.y - y) - thing.radius;
  return things.filter((thing) => gap(thing) * pixelsAnInch() < FINGER).sort((a, b) => gap(a) - gap(b))[0];
}

/** @param {PointerEvent} event */
function gripUnder(event) {
  const id = /** @type {Element} */ (event.target).closest("[data-grip]")?.getAttribute("data-grip");
  return sketch.grips().find((grip) => grip.id === id) ?? nearest(sketch.grips(), pixelOf(event));
}

/** @param {Point} pixel @param {boolean} done */
function dragTo(pixel, done) {
  const [x, y] = pointAt(pixel);
  sketch.drag(press.grip.id, [x + press.offset[0], y + press.offset[1]], done);
}

/** @param {string} address */
async function select(address) {
  document.body.toggleAttribute("data-selecting", true);
  await go(address, { replace: true });
  document.body.toggleAttribute("data-selecting", false);
}

/**
 * A first tap selects a thing, and a second chooses it. While a sketch is open, a tap on the ground sends it there.
 * @param {Point} pixel
 */
function tap(pixel) {
  if (isShowing()) return skip();
  if (press.grip) return sketch.gesture({ kind: "choose", grip: press.grip.id });
  const ask = /** @type {HTMLElement | null} */ (document.querySelector("[data-ask]"));
  const under = document.elementFromPoint(...pixel);
  if (sketch.takesTaps() && (ask.dataset.kind === "aim" || !under?.closest("#pieces .model"))) {
    return sketch.gesture({ kind: "drag", grip: sketch.grips()[0].id, to: pointAt(pixel) });
  }
  const piece = under?.closest("[data-piece]")?.getAttribute("data-piece");
  const spot = nearest(spots(), pixel) ?? (piece && (spots().find((each) => each.thing === piece) ?? { thing: piece }));
  const { here, selected } = field.dataset;
  if (spot?.answer && ask.dataset.kind === "pick") {
    const id = CSS.escape(spot.answer);
    ask.querySelector(`[value="${id}"], [data-option="${id}"]`).click();
  } else if (spot?.answer && spot.thing === selected) {
    send("answer", { ask: ask.dataset.ask, answer: spot.answer });
  } else if (spot || selected) {
    select(spot && spot.thing !== selected ? `${here}&unit=${encodeURIComponent(spot.thing)}` : here);
  }
}

field.addEventListener("pointerdown", (event) => {
  if (event.button > 1) return;
  hold();
  pointers.set(event.pointerId, pixelOf(event));
  if (pointers.size > 1) {
    if (press?.grip && press.moved) sketch.stepBack();
    press = null;
  } else {
    const [grip, [x, y]] = [event.button || isShowing() ? null : gripUnder(event), pointAt(pixelOf(event))];
    press = { start: pixelOf(event), grip, offset: grip ? [grip.x - x, grip.y - y] : [0, 0], moved: false };
  }
  field.setPointerCapture(event.pointerId);
});

field.addEventListener("pointermove", (event) => {
  const [before, now] = [pointers.get(event.pointerId), pixelOf(event)];
  if (!before) return void field.classList.toggle("pointing", Boolean(nearest(spots(), now)));
  const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
  if (press && !press.moved && Math.hypot(now[0] - press.start[0], now[1] - press.start[1]) < SLOP) return;
  pointers.set(event.pointerId, now);
  field.classList.add("holding");
  if (press) press.moved = true;
  if (other) {
    const apart = ([x, y]) => Math.max(1, Math.hypot(x - other[0], y - other[1]));
    zoom(apart(now) / apart(before), [(before[0] + other[0]) / 2, (before[1] + other[1]) / 2]);
    pan((now[0] - before[0]) / 2, (now[1] - before[1]) / 2);
  } else if (press?.grip) dragTo(now, false);
  else pan(now[0] - before[0], now[1] - before[1]);
});

/** @param {PointerEvent} event */
function lift(event) {
  const last = pointers.get(event.pointerId);
  if (!pointers.delete(event.pointerId)) return;
  if (press?.moved && press.grip) dragTo(last, true);
  else if (press && !press.moved && event.type === "pointerup" && !event.button) tap(last);
  press = null;
  field.classList.remove("holding");
}

field.addEventListener("pointerup", lift);
field.addEventListener("pointercancel", lift);

/** Chromium takes a quick drag for a fling, and would swallow the next tap to stop it. @param {TouchEvent} event */
const noFling = (event) => event.cancelable && event.preventDefault();
field.addEventListener("touchmove", noFling, { passive: false });
// A touch's events go to what it began on, even once that has been redrawn and has left the page.
field.addEventListener("touchstart", ({ target }) => target.addEventListener("touchmove", noFling, { passive: false }));

field.addEventListener(
  "wheel",
  (event) => {
    event.preventDefault();
    hold();
    zoom(Math.exp(-event.deltaY * (event.deltaMode ? 0.05 : event.ctrlKey ? 0.01 : 0.0015)), pixelOf(event));
  },
  { passive: false },
);

field.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey) return;
  if (isShowing() && !(event.key in CAMERA_KEYS)) {
    if (["Enter", " "].includes(event.key) || event.key in ARROWS) skip();
    return;
  }
  const [arrow, holding] = [ARROWS[event.key], sketch.grips().length > 0];
  const stride = event.shiftKey ? 0.1 : 1;
  const keys = {
    ...CAMERA_KEYS,
    q: () => sketch.gesture({ kind: "turn", by: 15 }),
    e: () => sketch.gesture({ kind: "turn", by: -15 }),
    n: () => (sketch.takesTaps() ? (keyed += 1) : sketch.gesture({ kind: "next" })),
    Backspace: sketch.stepBack,
    Enter: () => document.getElementById("confirm")?.click(),
  };
  if (arrow && holding && !event.altKey) sketch.nudge([arrow[0] * stride, arrow[1] * stride], keyed);
  else if (arrow) pan(-60 * arrow[0], -60 * arrow[1]);
  else if (event.key in keys) keys[event.key]();
  else return;
  event.preventDefault();
});

document.addEventListener("click", ({ target }) => {
  const button = target instanceof Element && target.closest("[data-zoom]");
  if (button) zoom(Number(button.getAttribute("data-zoom")));
});

let { moment, selected } = field.dataset;

/** Take up the page as it now is: its sketch, its labels and, if the question is new, the camera and the focus. */
function present({ afterShow = false } = {}) {
  const sheet = document.getElementById("sheet");
  sketch.open();
  if (afterShow || moment !== field.dataset.moment) {
    keyed = 0;
    aim();
    sheet.scrollTo(0, 0);
    // The control that had the focus has gone with its question.
    if (document.activeElement.matches("body, #show *")) document.getElementById("prompt")?.focus({ preventScroll: true });
  } else if (selected !== field.dataset.selected) {
    const inQuestion = sheet.querySelector("#confirm, #sizing, [data-topic=order]") && !sketch.grips().length;
    sheet.scrollTo(0, 0); // from below, the nearest part of a tall terminal is its end
    if (!inQuestion && field.dataset.selected) sheet.querySelector(":scope > .terminal, #selected")?.scrollIntoView({ block: "nearest" });
  }
  ({ moment, selected } = field.dataset);
  arrange();
}

document.addEventListener("show:ended", () => present({ afterShow: true }));
document.addEventListener("live:updated", () => {
  catchUp();
  if (!isShowing()) present();
});

catchUp({ opening: true });
if (!isShowing()) present();
