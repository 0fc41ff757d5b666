/** What each kind of event looks like on the table. Each is played on the stand-in pieces, and takes its own time. */
import { isLively, over, wait } from "./clock.js";
import { between, callOut, explosion, flare, flash, near, ring, smoke, sparks, towards, tracer } from "./effects.js";
import { arrangeSoon } from "./labels.js";
import { centreOf, pieceOf, piecesOf, stand, turnOf, update } from "./pieces.js";
import { FAMILIES, impact } from "./shots.js";
import { sound } from "./sound.js";

/** @typedef {import("./camera.js").Point} Point */
/**
 * @typedef {object} Beat one event, from `ui/screen/show.py`
 * @property {string} kind
 * @property {string} outcome
 * @property {number} amount
 * @property {string} text
 * @property {string} call a word or two for over the unit
 * @property {Array<{name: string, sides: number, faces: number[]}>} dice
 * @property {string} unit whom it happened to
 * @property {string} by who did it
 * @property {?Point} at
 * @property {?{name: string, summary: string}} card the army rule or Stratagem that is used
 * @property {Record<string, number[][]>} [routes] poses, by model
 * @property {boolean} [forced]
 * @property {string} [family]
 * @property {number} [shots]
 * @property {number[][]} [blasts] x, y and radius
 * @property {string} [lost] a model
 * @property {string} [result] of Catastrophic Damage
 */
/** @typedef {Record<string, string | null>} Changed the pieces as the action leaves them */

const TONES = { shields: "#8fe9ff", attack: "#ffffff", reactor: "#ffab4d", order: "#f0c568", repair: "#9be8a8", ability: "#f0c568", stratagem: "#f0c568" };
const HARM = "#ff8b81";
const STRIDE = 2.6; // inches for a step with each foot

/** @param {Beat} beat @returns {?Point} */
const placeOf = ({ unit, at }) => piecesOf(unit).map(centreOf)[0] ?? at;

/** @param {string} unit */
const radiusOf = (unit) => Number(piecesOf(unit)[0]?.dataset.radius ?? 1.5);

/** All that a beat needs in view. @param {Beat} beat @returns {Point[]} */
export const placesIn = (beat) =>
  [placeOf(beat), ...piecesOf(beat.by).map(centreOf), ...Object.values(beat.routes ?? {}).flat(), ...(beat.blasts ?? [])].filter(Boolean);

/** @param {Beat} beat */
function call(beat) {
  const at = placeOf(beat);
  if (at && beat.call) callOut([at[0], at[1] - radiusOf(beat.unit)], beat.call, TONES[beat.kind] ?? HARM);
}

/** @param {SVGGElement} model @param {number[][]} route @param {boolean} forced */
async function walk(model, route, forced) {
  const feet = [...model.querySelectorAll(".foot")];
  let [from, gone] = [[...centreOf(model), turnOf(model)], 0];
  for (const to of route) {
    const swing = ((((to[2] - from[2]) % 360) + 540) % 360) - 180;
    const [start, length, before] = [from, Math.hypot(to[0] - from[0], to[1] - from[1]), gone];
    if (Math.abs(swing) > 1) {
      await over(Math.min(feet.length ? 420 : 160, Math.abs(swing) * 5), (share) =>
        stand(model, [start[0], start[1], start[2] + swing * share]),
      );
    }
    const duration = length * (forced ? 50 : feet.length ? 125 : 95);
    for (let inch = 0; feet.length && inch < length; inch += STRIDE / 2) {
      sound("step", (inch / length) * duration);
      smoke(near(towards(start, to, inch / length), 0.8), 0.9, (inch / length) * duration, "#b5a88f", 800);
    }
    await over(duration, (share) => {
      const sway = Math.sin(((before + length * share) / STRIDE) * 2 * Math.PI) * (share < 1 && !forced);
      stand(model, [...towards(start, to, share), to[2] + sway * 3]);
      feet.forEach((foot, side) => foot.setAttribute("transform", `translate(0 ${sway * (side ? 20 : -20)})`));
      arrangeSoon();
    });
    [from, gone] = [to, gone + length];
  }
}

/** @param {Beat} beat */
async function move({ routes = {}, forced = false }) {
  const walkers = Object.entries(routes).map(([model, route]) => [pieceOf(`model ${model}`), route]);
  await Promise.all(walkers.filter(([model]) => model).map(([model, route]) => walk(model, route, forced)));
  await wait(walkers.length ? 200 : 450);
}

/** Where a unit's guns of this family end. @param {string} unit @param {string} family @returns {Point[]} */
function muzzles(unit, family) {
  return piecesOf(unit).flatMap((piece) => {
    const guns = [...piece.querySelectorAll(`.gun[data-family="${family}"]`)];
    const toTable = (gun) => piece.ownerSVGElement.getScreenCTM().inverse().multiply(gun.getScreenCTM());
    const tips = guns.map((gun) => new DOMPoint(0, -65).matrixTransform(toTable(gun))).map(({ x, y }) => [x, y]);
    return tips.length ? tips : [centreOf(piece)];
  });
}

/** @param {Beat} beat */
async function attack(beat) {
  const family = FAMILIES[beat.family];
  const [target, guns] = [placeOf(beat), muzzles(beat.by, beat.family)];
  if (!target || !guns.length) return wait(900);
  const [radius, victims] = [radiusOf(beat.unit), piecesOf(beat.unit)];
  const count = beat.blasts.length || Math.min(family.most, Math.max(1, beat.shots) * (family.rounds ?? 1));
  const hits = beat.amount && Math.max(1, Math.round((count * beat.amount) / Math.max(beat.shots, beat.amount)));
  for (let n = 0; n < count; n++) {
    const [from, delay, blast] = [guns[n % guns.length], n * family.gap, beat.blasts[n]];
    const victim = victims.length ? centreOf(victims[n % victims.length]) : target;
    const hit = (n * hits) % count < hits; // spread through the volley
    const to = blast?.slice(0, 2) ?? (hit || family.melee ? near(victim, radius * 0.5) : wide(from, victim, radius));
    if (!family.melee) flash(from, 0.9, family.colour, delay, 160);
    family.shot(from, to, delay);
    sound(beat.family, delay);
    if (blast) {
      explosion(to, blast[2], delay + family.flight, family.colour);
      ring(to, 0.3, blast[2], "#ffe9b0", delay + family.flight, 700, 0.14);
      sound("blast", delay + family.flight);
    } else if (hit || !family.melee) impact(family, to, delay + family.flight, hit);
  }
  await Promise.all([wait(count * family.gap + family.flight), family.melee && lunge(beat.by, target)]);
  call(beat.blasts.length ? { ...beat, call: beat.amount ? "On target" : "Scatters" } : beat);
  return wait(700);
}

/** Past the target, and to one side of it. @param {Point} from @param {Point} to @returns {Point} */
function wide(from, [x, y], radius) {
  const angle = Math.atan2(y - from[1], x - from[0]) + (Math.random() < 0.5 ? -1 : 1) * between(0.7, 1.3);
  const out = radius + between(0.9, 2.2);
  return [x + Math.cos(angle) * out, y + Math.sin(angle) * out];
}

/** @param {string} unit @param {Point} target */
function lunge(unit, target) {
  const models = piecesOf(unit).filter((each) => each.matches(".model")).map((each) => [each, centreOf(each), turnOf(each)]);
  return over(420, (share) => {
    for (const [model, home, turn] of models) stand(model, [...towards(home, target, 0.2 * Math.sin(share * Math.PI)), turn]);
  });
}

/** @param {Beat} beat */
async function shields(beat) {
  const [source] = piecesOf(beat.by).map(centreOf);
  const collapsed = beat.outcome === "collapsed";
  for (const model of piecesOf(beat.unit)) {
    const [at, radius] = [centreOf(model), radiusOf(beat.unit) + 0.3];
    flare(at, radius, source ?? near(at, 1));
    if (collapsed) {
      ring(at, radius, radius + 2.5, "#8fe9ff", 200, 600);
      sparks(at, radius + 3, "#8fe9ff", 26, 200);
      model.querySelector(".shields")?.remove();
    } else if (beat.by && beat.amount) [...model.querySelectorAll(".shield")].slice(-beat.amount).forEach((arc) => arc.remove());
  }
  sound(collapsed ? "collapse" : "shield");
  call(beat);
  await wait(collapsed ? 1100 : 800);
}

/** @param {Beat} beat */
async function damage(beat) {
  const [at, radius] = [placeOf(beat), radiusOf(beat.unit)];
  const grave = beat.kind === "critical" || beat.outcome === "disabled";
  if (at && (grave || beat.amount)) explosion(near(at, radius * 0.4), grave ? 1.7 : 1);
  else if (at) sparks(at, 2, "#e4e0d8", 6);
  sound(grave ? "blast" : "clang");
  call(beat);
  await wait(beat.call ? 900 : 550);
}

/** @param {SVGGElement} model @param {number} duration @param {{turns?: number, lurch?: number}} manner */
function stagger(model, duration, { turns = 0, lurch = 0 }) {
  const [home, turn] = [centreOf(model), turnOf(model)];
  const end = near(home, lurch);
  return over(duration, (share) => stand(model, [...near(towards(home, end, share * share), 0.08), turn + 360 * turns * share]));
}

/** How a Titan dies, by its result on the Catastrophic Damage table. */
const DEATHS = {
  async silenced(model, at, radius) {
    sound("collapse");
    for (let n = 0; n < 5; n++) smoke(near(at, radius * 0.6), radius * 0.7, n * 160);
    sparks(at, radius * 1.5, "#8fe9ff", 12);
    await over(1000, (share) => model.setAttribute("opacity", String(1 - 0.6 * share)));
  },
  async "laid-low"(model, at, radius) {
    await stagger(model, 900, { turns: 0.15, lurch: 2.5 });
    sound("blast");
    for (let n = 0; n < 9; n++) smoke(near(at, radius * 1.4), radius, 0, "#a3967e");
    ring(at, radius, radius * 3, "#c9b89a");
  },
  async "wild-fire"(model, at, radius) {
    for (let delay = 0; delay < 1000; delay += 110) {
      FAMILIES.gatling.shot(at, near(at, 12), delay);
      sound("gatling", delay);
    }
    await stagger(model, 1100, { turns: 0.7 });
    explosion(at, radius);
  },
  async "magazine-detonation"(model, at, radius) {
    for (let delay = 0; delay < 800; delay += 140) {
      explosion(near(at, radius), 1.1, delay);
      sound("cannon", delay);
    }
    await stagger(model, 900, {});
    sound("ruin");
    explosion(at, radius * 2.2);
    ring(at, radius, radius * 4, "#ffd37a", 0, 700, 0.35);
  },
  async "catastrophic-meltdown"(model, at, radius) {
    for (let n = 0; n < 3; n++) ring(at, radius * 3, 0.2, "#8fe9ff", n * 250, 450);
    sound("plasma");
    await stagger(model, 950, {});
    sound("ruin");
    explosion(at, radius * 2.6, 200);
    flash(at, radius * 6, "#7fdcff", 0, 1100);
    for (let n = 0; n < 2; n++) ring(at, radius, radius * 6, "#e6fbff", n * 180, 900, 0.45);
  },
};

/** @param {Beat} beat @param {Changed} changed */
async function loss(beat, changed) {
  const model = pieceOf(`model ${beat.lost}`);
  call(beat);
  if (!model) return wait(800);
  const [at, radius] = [centreOf(model), Number(model.dataset.radius)];
  if (beat.result in DEATHS) await DEATHS[beat.result](model, at, radius);
  else {
    explosion(at, radius * 1.8);
    sound("blast");
  }
  await wait(180);
  update({ [`model ${beat.lost}`]: null, [`fallen ${beat.lost}`]: changed[`fallen ${beat.lost}`] });
  arrangeSoon();
  return wait(beat.result ? 1100 : 550);
}

/** @param {Beat} beat @param {Changed} changed */
async function deploy(beat, changed) {
  const own = ([key]) => key.split(/[ .]/)[1] === beat.unit;
  update(Object.fromEntries(Object.entries(changed).filter(own)));
  for (const model of piecesOf(beat.unit)) ring(centreOf(model), radiusOf(beat.unit) * 2.2, radiusOf(beat.unit), TONES.order);
  arrangeSoon();
  sound("step");
  await wait(500);
}

/** Shells from off the table. @param {number[][]} blasts */
async function bombard(blasts) {
  const [fall, gap] = [380, 220];
  blasts.forEach(([x, y, radius], n) => {
    tracer([x - 5, y - 12], [x, y], "#ffd37a", 0.3, n * gap, fall);
    explosion([x, y], radius, n * gap + fall);
    ring([x, y], 0.3, radius, "#ffe9b0", n * gap + fall, 700, 0.14);
    sound("blast", n * gap + fall);
  });
  await wait(blasts.length * gap + fall + 400);
}

/** Anything else: a ring on the unit, and time to read. @param {Beat} beat */
async function remark(beat) {
  const [at, radius] = [placeOf(beat), radiusOf(beat.unit)];
  if (at && beat.call) ring(at, radius, radius + 1.4, TONES[beat.kind] ?? HARM);
  if (beat.kind === "spirit") sound("horn");
  call(beat);
  if (beat.blasts) await bombard(beat.blasts);
  if (beat.card) return wait(Math.min(3200, 900 + 18 * beat.card.summary.length));
  const brief = ["command", "reactor", "hits", "order", "repair"].includes(beat.kind);
  await wait(brief ? (beat.call ? 650 : 380) : Math.min(1800, 500 + 14 * beat.text.length));
}

const PLAYS = { move, attack, shields, deploy, damage, critical: damage, collision: damage, destroyed: loss, casualty: loss, catastrophe: loss };

/** @param {Beat} beat @param {Changed} changed */
export async function play(beat, changed) {
  for (let n = 0; n < Math.min(5, beat.dice[0]?.faces.length ?? 0); n++) sound("dice", n * 55);
  if (beat.kind === "attack" && isLively()) await wait(250); // the dice land first
  await (PLAYS[beat.kind] ?? remark)(beat, changed);
}
