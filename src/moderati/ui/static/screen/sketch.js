/**
 * Shapes an answer on the map. Each gesture goes to the server with the draft so far, and the server sends back
 * the next draft, its drawing and its panel. No rule is known here.
 */
import { toast } from "../live.js";
import { post } from "../live/network.js";
import { morph } from "../morph.js";
import { flip } from "./camera.js";
import { arrangeSoon } from "./labels.js";

/** @typedef {import("./camera.js").Point} Point */
/** @typedef {{id: string, x: number, y: number, radius: number}} Grip */
/** @typedef {{kind: string, grip?: string, to?: Point, by?: number, value?: string}} Gesture */
/**
 * @typedef {object} Sketch
 * @property {string} ask
 * @property {unknown} draft
 * @property {Grip[]} grips
 * @property {boolean} follows whether what is held may go with the pointer
 * @property {boolean} taps whether a tap on the ground sends the first grip there
 * @property {?string} guides markup, as are the next two; null leaves what is shown
 * @property {?string} ghosts
 * @property {?string} panel
 */

const QUICK_GAP = 50; // milliseconds between requests during a drag
const PATIENCE = 15_000;
const CONTROLS = "[data-gesture], [data-step-back], #confirm";

const layers = { guides: document.getElementById("guides"), ghosts: document.getElementById("ghosts") };

/** @type {HTMLElement | null} */
let panel = null;
/** @type {Sketch | null} */
let sketch = null;
/** @type {Grip[]} where the drawing has them */
let drawn = [];
/** @type {unknown[]} */
let earlier = [];
/** @type {{grip: string, to: Point, draft: unknown} | null} */
let held = null;
/** @type {Array<{quick: boolean, make: () => {draft: unknown, gesture: Gesture}}>} */
let waiting = [];
let working = false;

export const grips = () => sketch?.grips ?? [];
export const takesTaps = () => Boolean(sketch?.taps);

/** Take up the page's sketch, if it has a new one. */
export function open() {
  const found = /** @type {HTMLElement | null} */ (document.querySelector("[data-sketch]"));
  if (found === panel) return fadeWhatIsHeld();
  // A move that was planned before the reactor was pushed is kept.
  const carried = found?.dataset.carry && found.dataset.carry === panel?.dataset.carry ? sketch.draft : null;
  const stored = found && JSON.parse(sessionStorage.getItem(found.dataset.address));
  [panel, sketch, earlier, held, waiting] = [found, null, [], null, []];
  for (const layer of Object.values(layers)) layer.replaceChildren();
  if (panel) show(JSON.parse(panel.dataset.sketch));
  else fadeWhatIsHeld();
  const resumed = carried ?? (panel && stored?.ask === sketch.ask ? stored.draft : null);
  if (!resumed || JSON.stringify(resumed) === JSON.stringify(sketch.draft)) return;
  earlier.push(sketch.draft); // if the push failed, the plan may no longer fit
  request(() => ({ draft: resumed, gesture: { kind: "look" } }));
}

// A draft outlives a visit to the menu, or a reload.
addEventListener("pagehide", () => {
  if (sketch) sessionStorage.setItem(panel.dataset.address, JSON.stringify({ ask: sketch.ask, draft: sketch.draft }));
});

/**
 * Change what the page's own updates leave alone. It is done in place, as a new model costs more than a moved one.
 * @param {Element} kept @param {string} markup
 */
function redraw(kept, markup) {
  const keep = kept.removeAttributeNode(kept.getAttributeNode("data-keep"));
  morph(kept, Object.assign(kept.cloneNode(), { innerHTML: markup }));
  kept.setAttributeNode(keep);
}

/** @param {Sketch} next */
function show(next) {
  sketch = next;
  for (const [name, layer] of Object.entries(layers)) {
    if (next[name] !== null) redraw(layer, next[name]);
  }
  if (next.ghosts !== null) drawn = next.grips;
  if (next.panel !== null) redraw(panel, next.panel);
  panel.querySelector("[data-step-back]").disabled = !earlier.length;
  follow();
  fadeWhatIsHeld();
  arrangeSoon();
}

/** A model that is being moved is faint where it still stands. */
function fadeWhatIsHeld() {
  const lifted = [...layers.ghosts.querySelectorAll(".model")].map((ghost) => ghost.dataset.model);
  for (const model of document.querySelectorAll("#pieces .model")) model.classList.toggle("lifted", lifted.includes(model.dataset.model));
}

/** The drawing goes with the pointer at once, without waiting for the server. */
function follow() {
  const grip = held && sketch.follows && drawn.find((each) => each.id === held.grip);
  if (!grip) return;
  const [[x0, y0], [x1, y1]] = [flip([grip.x, grip.y]), flip(held.to)];
  for (const part of layers.ghosts.querySelectorAll(`[data-follows~="${CSS.escape(grip.id)}"]`)) {
    part.setAttribute("transform", `translate(${x1 - x0} ${y1 - y0})`);
  }
}

/**
 * Requests go one at a time, and a newer one replaces a quick one that is still waiting.
 * @param {() => {draft: unknown, gesture: Gesture}} make
 */
async function request(make, quick = false) {
  waiting = [...waiting.filter((each) => !each.quick), { make, quick }];
  if (working) return;
  working = true;
  document.body.toggleAttribute("data-sketching", true);
  for (let next; (next = waiting.shift()); ) {
    const [asked, began] = [panel, performance.now()];
    const reply = await nextSketch({ ask: sketch.ask, quick: next.quick, ...next.make() });
    if (asked === panel) show(reply ?? { ...sketch, panel: null });
    if (next.quick) await new Promise((resolve) => setTimeout(resolve, began + QUICK_GAP - performance.now()));
  }
  working = false;
  document.body.toggleAttribute("data-sketching", false);
}

/** @param {object} body @returns {Promise<Sketch | null>} */
async function nextSketch(body) {
  const reply = await post(panel.dataset.address, body, { patience: PATIENCE });
  if (reply?.ok) return reply;
  if (!reply) toast("The server cannot be reached, so the plan is as it was.");
  else if (reply.status !== 409) toast(reply.error);
  return null;
}

/** @param {Gesture | (() => Gesture)} gesture a function, if it depends on the sketch as it will then be */
export function gesture(gesture) {
  if (!sketch) return;
  request(() => {
    earlier.push(sketch.draft);
    return { draft: sketch.draft, gesture: typeof gesture === "function" ? gesture() : gesture };
  });
}

/** @param {Point} by inches, as drawn @param {number} index of the grip */
export function nudge([dx, dy], index) {
  gesture(() => {
    const grip = sketch.grips[index % sketch.grips.length];
    const [x, y] = flip([grip.x, grip.y]);
    return { kind: "drag", grip: grip.id, to: flip([x + dx, y + dy]) };
  });
}

/** @param {string} grip @param {Point} to @param {boolean} done whether it is let go */
export function drag(grip, to, done) {
  if (!sketch) return;
  if (!held) earlier.push(sketch.draft);
  held = { grip, to, draft: held ? held.draft : sketch.draft };
  const { draft } = held;
  follow();
  if (done) held = null;
  request(() => ({ draft, gesture: { kind: "drag", grip, to } }), !done);
}

export function stepBack() {
  held = null;
  if (earlier.length) request(() => ({ draft: earlier.pop() ?? sketch.draft, gesture: { kind: "look" } }));
}

document.addEventListener(
  "click",
  (event) => {
    const control = event.target instanceof Element && event.target.closest(CONTROLS);
    if (!(control instanceof HTMLElement) || !sketch) return;
    if (control.dataset.gesture) gesture(JSON.parse(control.dataset.gesture));
    else if (control.id !== "confirm") stepBack();
    else if (working) {
      // The button still holds the draft before the last gesture, so the tap waits for the new one.
      event.preventDefault();
      const asked = panel;
      setTimeout(() => asked === panel && panel.querySelector("#confirm").click(), QUICK_GAP);
    }
  },
  { capture: true },
);
