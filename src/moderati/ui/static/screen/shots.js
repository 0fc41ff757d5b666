/**
 * How each family of weapon fires: those of `art/weapons.py`. `shot` draws one from the muzzle to where it ends, and
 * `flight` is how long that takes. Up to `most` are drawn, `gap` apart.
 */
import { beam, between, bolt, explosion, flash, near, ring, sparks, tongue, towards, tracer } from "./effects.js";

/** @typedef {import("./camera.js").Point} Point */
/**
 * @typedef {object} Family
 * @property {(from: Point, to: Point, delay: number) => void} shot
 * @property {string} colour
 * @property {number} flight
 * @property {number} gap
 * @property {number} most
 * @property {number} [rounds] drawn for each die
 * @property {number} [burst] the radius of the explosion where it ends
 * @property {boolean} [melee]
 */

/** @returns {Family} */
const melee = (colour) => ({
  colour,
  flight: 200,
  gap: 170,
  most: 3,
  melee: true,
  shot(_, to, delay) {
    const start = near(to, 1.6);
    tracer(start, towards(start, to, 2), colour, 0.22, delay + 120, 160);
    sparks(to, 3, colour, 9, delay + 200);
  },
});

/** @returns {Family} */
const rapid = (colour, width, gap, rounds) => ({
  colour,
  flight: 240,
  gap,
  rounds,
  most: 16,
  shot: (from, to, delay) => tracer(from, to, colour, width, delay, 240),
});

/** @returns {Family} */
const ray = (colour, width, life, gap, waver = 0) => ({
  colour,
  flight: life / 5,
  gap,
  most: 4,
  shot: (from, to, delay) => beam(from, to, colour, width, delay, life, waver),
});

/** @returns {Family} */
const ball = (colour, radius, flight, burst) => ({
  colour,
  flight,
  burst,
  gap: 170,
  most: 4,
  shot: (from, to, delay) => bolt(from, to, { colour, radius, delay, life: flight }),
});

/** @type {Record<string, Family>} */
export const FAMILIES = {
  gatling: rapid("#ffb52e", 0.15, 55, 2),
  bolter: rapid("#ffe27a", 0.09, 34, 3),
  laser: ray("#ff4a3a", 0.15, 280, 150),
  melta: { ...ray("#ffb040", 0.5, 480, 200, 0.12), burst: 1.2 },
  beam: ray("#ffd84a", 0.22, 620, 90, 0.22),
  lightning: ray("#a9b8ff", 0.1, 420, 110, 0.9),
  harpoon: { ...rapid("#c9d2dc", 0.12, 100, 1), shot: (from, to, delay) => beam(from, to, "#8b929c", 0.1, delay, 1100) },
  cannon: ball("#ffc46b", 0.5, 300, 1.2),
  plasma: ball("#3fd0ff", 1, 430, 1.3),
  warp: { ...ball("#b06bff", 1.2, 750, 1.6), most: 1 },
  volcano: {
    colour: "#ff6a1a",
    flight: 520,
    gap: 300,
    most: 2,
    burst: 1.8,
    shot(from, to, delay) {
      ring(from, 2.2, 0.2, "#ffd37a", delay, 420, 0.14);
      flash(from, 1.6, "#ff6a1a", delay + 250, 600);
      beam(from, to, "#ff6a1a", 0.6, delay + 420, 650);
    },
  },
  missile: {
    colour: "#ff8a1e",
    flight: 680,
    gap: 70,
    most: 10,
    burst: 0.8,
    shot: (from, to, delay) =>
      bolt(from, to, { colour: "#ffb52e", trail: "#e4e0d8", radius: 0.45, delay, life: 680, curve: between(-0.2, 0.2) }),
  },
  flame: {
    colour: "#ff7a1a",
    flight: 380,
    gap: 20,
    most: 32,
    rounds: 32,
    shot: (from, to, delay) => tongue(from, near(to, 1), 1.9, Math.random() < 0.5 ? "#ff8a1e" : "#e8400c", delay, 620),
  },
  graviton: {
    colour: "#7dffc0",
    flight: 420,
    gap: 200,
    most: 2,
    shot(from, to, delay) {
      for (let n = 1; n < 8; n++) ring(towards(from, to, n / 8), 0.1, 0.9, "#7dffc0", delay + n * 50, 380, 0.1);
      ring(to, 3, 0.2, "#7dffc0", delay + 420, 380);
    },
  },
  blade: melee("#ffd98a"),
  fist: melee("#8fe9ff"),
  lance: melee("#c9f8ff"),
};

/** @param {Family} family @param {Point} at @param {number} delay @param {boolean} hit */
export function impact({ burst, colour }, at, delay, hit) {
  if (burst) return explosion(at, burst, delay, colour);
  flash(at, hit ? 0.9 : 0.5, hit ? colour : "#c9b89a", delay, 240);
  if (hit) sparks(at, 1.5, colour, 2, delay);
}
