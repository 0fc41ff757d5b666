/**
 * Plays out what has happened since the player last looked, one action at a time, and holds back the next question
 * until it is over. The page underneath is already up to date, so a skip has nothing to wait for.
 *
 * `body[data-showing]` is set meanwhile, and `show:ended` fires on the document afterwards.
 */
import { getPage } from "../live/network.js";
import { placesIn, play } from "./beats.js";
import { field, follow } from "./camera.js";
import { begin, isSkipping, setSpeed, showSpeed, skip as skipClock, wait } from "./clock.js";
import { clear } from "./effects.js";
import { arrange } from "./labels.js";
import { update, useActual, useStandIns } from "./pieces.js";
import { setSound, soundIsOn } from "./sound.js";

/** @typedef {import("./beats.js").Beat} Beat */
/**
 * @typedef {object} Action
 * @property {string} moment
 * @property {string} title
 * @property {string} side
 * @property {boolean} [own]
 * @property {Beat[]} beats
 * @property {import("./beats.js").Changed} pieces
 */
/**
 * @typedef {object} Progress a game's page has the first three, and a replay's the others
 * @property {string} [address]
 * @property {number} [told]
 * @property {number} [worthWatching]
 * @property {number} [step]
 * @property {Action[]} [actions]
 * @property {?string} [opening] the pieces before the step, if it is to be played as the page opens
 */

const PAN = 450; // milliseconds
const REMARK = 2500;
const MOST_LINES = 6;

const panel = document.getElementById("show");
const lines = document.getElementById("show-lines");

/** @returns {Progress} */
const progress = () => JSON.parse(field.dataset.show);
const seenKey = `seen ${progress().address}`;
const terrainIds = () => new Set([...field.querySelectorAll("#map [data-piece]")].map((each) => each.dataset.piece));

let seen = progress().step ?? Number(localStorage.getItem(seenKey) ?? progress().told);
let standing = terrainIds();
/** The show under way. A skipped one may still be winding up when the next begins. @type {object | null} */
let current = null;
let remarking = 0;

export const isShowing = () => current !== null;

/** Call it whenever the page has changed. @param {{opening?: boolean}} options `opening`: it has just been loaded */
export function catchUp({ opening = false } = {}) {
  const { step, told, worthWatching, actions, opening: pieces } = progress();
  if (current && (step ? step !== seen : told < seen)) skip(); // another step of a replay, or an undo
  if (current) return;
  const due = step ? step === seen + 1 || (opening && pieces) : worthWatching > seen;
  if (!due || !showSpeed()) {
    if (told > seen) remark();
    return finish();
  }
  const run = (current = {});
  begin();
  useStandIns(pieces ?? undefined);
  lines.replaceChildren();
  headline({ moment: "", title: "", side: "" });
  markShowing(true);
  for (const each of field.querySelectorAll("#map [data-piece]")) each.classList.toggle("to-come", !standing.has(each.dataset.piece));
  if (step) seen = step;
  (step ? perform(actions, run) : fetchAndPerform(run, opening)).finally(() => run === current && finish());
}

/** @param {boolean} on */
function markShowing(on) {
  document.body.toggleAttribute("data-showing", on);
  panel.parentElement.classList.toggle("showing", on);
}

/** The page has the latest event in a line over the map. Let it be seen for a moment. */
function remark() {
  clearTimeout(remarking);
  document.body.toggleAttribute("data-remark", true);
  remarking = setTimeout(() => document.body.toggleAttribute("data-remark", false), REMARK);
}

/** @param {object} run @param {boolean} opening */
async function fetchAndPerform(run, opening) {
  // A friend may act again while this plays.
  while (run === current && progress().worthWatching > seen) {
    const reply = await getPage(`${progress().address}?since=${seen}&opening=${opening}`);
    if (run !== current || reply?.status !== 200) return;
    const script = JSON.parse(reply.text);
    if (script.told <= seen) return;
    if (script.opening !== null) useStandIns(script.opening);
    [seen, opening] = [script.told, false];
    arrange();
    await perform(script.actions, run);
  }
}

/** @param {Action[]} actions @param {object} run */
async function perform(actions, run) {
  for (const action of actions) {
    if (action.beats.length) {
      headline(action);
      lines.replaceChildren();
      const lean = !action.own && action.beats.some((beat) => beat.kind === "attack" || beat.routes);
      if (follow(action.beats.flatMap(placesIn), { lean, duration: PAN / showSpeed() })) await wait(PAN);
    }
    for (const beat of action.beats) {
      if (run !== current) return;
      tell(beat);
      await play(beat, action.pieces);
    }
    if (run !== current) return;
    update(action.pieces);
    arrange();
  }
}

function finish() {
  const { step, told } = progress();
  const ended = current !== null;
  [current, seen, standing] = [null, step ?? told, terrainIds()];
  if (!step) localStorage.setItem(seenKey, String(seen));
  useActual();
  if (!ended) return;
  if (isSkipping()) clear();
  for (const each of field.querySelectorAll(".to-come")) each.classList.remove("to-come");
  markShowing(false);
  document.dispatchEvent(new CustomEvent("show:ended"));
}

export function skip() {
  if (!current) return;
  skipClock();
  finish();
}

/** @param {string} tag @param {string} className @param {...(string | Node)} children */
function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

/** @param {{moment: string, title: string, side: string}} action */
function headline({ moment, title, side }) {
  panel.className = `panel ${side}`;
  panel.querySelector(".eyebrow").textContent = moment;
  panel.querySelector("h2").textContent = title || "…";
}

/** @param {Beat} beat */
function tell({ kind, text, dice, card }) {
  const rolls = dice.map(({ name, sides, faces }) => {
    const thrown = faces.map((face, place) => {
      const die = element("span", `thrown d${sides}`, String(face));
      Object.assign(die.dataset, { face });
      die.style.animationDelay = `${(30 * place) / showSpeed()}ms`;
      return die;
    });
    return element("span", "roll", element("small", "", name), ...thrown);
  });
  const line = element("li", "told", ...rolls, element("p", "", text));
  if (card) line.append(element("div", "card", element("b", "", card.name), card.summary));
  line.dataset.kind = kind;
  lines.prepend(line);
  lines.children[MOST_LINES]?.remove();
  if (kind === "terrain") for (const each of field.querySelectorAll(".to-come")) each.classList.remove("to-come");
}

function showSettings() {
  const press = (selector, pressed) =>
    document.querySelectorAll(selector).forEach((each) => each.setAttribute("aria-pressed", String(pressed(each))));
  press("[data-speed]", (button) => Number(button.dataset.speed) === showSpeed());
  press("[data-sound]", soundIsOn);
}

document.addEventListener("click", ({ target }) => {
  const control = target instanceof Element && target.closest("[data-speed], [data-sound], #skip");
  if (!control) return;
  if ("speed" in control.dataset) setSpeed(Number(control.dataset.speed));
  if ("sound" in control.dataset) setSound(!soundIsOn());
  if (control.id === "skip" || !showSpeed()) skip();
  showSettings();
});

document.addEventListener("keydown", ({ key }) => key === "Escape" && skip());
document.addEventListener("live:updated", showSettings);
showSettings();
