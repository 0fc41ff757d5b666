/** Light, fire and smoke, on a canvas over the table. Points and sizes are drawn inches; times are the show's. */
import { fieldBox, inField, pixelsAnInch } from "./camera.js";
import { isLively, isSkipping, showSpeed } from "./clock.js";

/** @typedef {import("./camera.js").Point} Point */

const canvas = /** @type {HTMLCanvasElement} */ (document.getElementById("effects"));
const pen = canvas.getContext("2d");
const SHARPNESS = Math.min(1.5, devicePixelRatio); // glows need no more, and a phone has to fill every pixel

/** @type {Array<{age: number, life: number, draw: (share: number) => void}>} */
let effects = [];
/** @type {Map<string, HTMLCanvasElement>} */
const glows = new Map();
let [frame, last] = [0, 0];

export const between = (least, most) => least + Math.random() * (most - least);

/** @param {Point} from @param {Point} to @returns {Point} */
export const towards = ([x0, y0], [x1, y1], share) => [x0 + (x1 - x0) * share, y0 + (y1 - y0) * share];

/** A random point up to `radius` away. @param {Point} point @returns {Point} */
export function near([x, y], radius) {
  const [angle, out] = [between(0, 2 * Math.PI), radius * Math.sqrt(Math.random())];
  return [x + Math.cos(angle) * out, y + Math.sin(angle) * out];
}

function tick() {
  const now = performance.now();
  const [scale, [x, y]] = [pixelsAnInch() * SHARPNESS, inField([0, 0])];
  pen.resetTransform();
  pen.clearRect(0, 0, canvas.width, canvas.height);
  pen.setTransform(scale, 0, 0, scale, x * SHARPNESS, y * SHARPNESS);
  pen.lineCap = pen.lineJoin = "round";
  effects = effects.filter((effect) => (effect.age += (now - last) * showSpeed()) < effect.life);
  for (const { age, life, draw } of effects) if (age >= 0) draw(age / life);
  last = now;
  if (effects.length) frame = requestAnimationFrame(tick);
  else clear();
}

export function clear() {
  cancelAnimationFrame(frame);
  [effects, frame, canvas.hidden] = [[], 0, true];
}

/** @param {number} life @param {number} delay @param {(share: number) => void} draw */
function add(life, delay, draw, always = false) {
  if (always ? isSkipping() : !isLively()) return;
  effects.push({ age: -delay, life, draw });
  if (frame) return;
  const [width, height] = [fieldBox().width, fieldBox().height].map((each) => Math.round(each * SHARPNESS));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  [canvas.hidden, last, frame] = [false, performance.now(), requestAnimationFrame(tick)];
}

/** @param {Point} point @param {string} colour as #rrggbb @param {boolean} hot whether its heart is white */
function blob([x, y], radius, colour, alpha, hot = true) {
  const key = colour + hot;
  if (!glows.has(key)) {
    const image = Object.assign(document.createElement("canvas"), { width: 64, height: 64 });
    const paint = image.getContext("2d");
    paint.fillStyle = paint.createRadialGradient(32, 32, 0, 32, 32, 32);
    paint.fillStyle.addColorStop(0, hot ? "#ffffff" : colour);
    paint.fillStyle.addColorStop(0.35, `${colour}dd`);
    paint.fillStyle.addColorStop(1, `${colour}00`);
    paint.fillRect(0, 0, 64, 64);
    glows.set(key, image);
  }
  pen.globalAlpha = Math.max(0, Math.min(1, alpha));
  pen.drawImage(glows.get(key), x - radius, y - radius, 2 * radius, 2 * radius);
}

/** @param {Point[]} points */
function stroke(points, width, colour, alpha) {
  Object.assign(pen, { lineWidth: width, strokeStyle: colour, globalAlpha: Math.max(0, alpha) });
  pen.beginPath();
  for (const point of points) pen.lineTo(...point);
  pen.stroke();
}

/** @param {Point[]} points */
function glowingLine(points, width, colour, alpha) {
  stroke(points, width * 2.8, colour, alpha * 0.25);
  stroke(points, width * 1.3, colour, alpha);
  stroke(points, width * 0.45, "#ffffff", alpha);
}

export const flash = (at, radius, colour, delay = 0, life = 320) =>
  add(life, delay, (share) => blob(at, radius * (0.6 + 0.4 * Math.sqrt(share)), colour, 1.6 * (1 - share)));

export function smoke(at, radius, delay = 0, colour = "#1c1a19", life = 1300) {
  const end = [at[0] + between(0.3, 0.9) * radius, at[1] - between(0.1, 0.7) * radius];
  add(life, delay, (share) => {
    const alpha = 0.6 * Math.min(share * 6, 1 - share);
    blob(towards(at, end, share), radius * (0.5 + share), colour, alpha, false);
  });
}

/** A ring that goes from one radius to another. */
export function ring(at, from, to, colour, delay = 0, life = 500, width = 0.22) {
  add(life, delay, (share) => {
    Object.assign(pen, { lineWidth: width, strokeStyle: colour, globalAlpha: 1 - share * share });
    pen.beginPath();
    pen.arc(...at, from + (to - from) * share * (2 - share), 0, 2 * Math.PI);
    pen.stroke();
  });
}

export function sparks(at, reach, colour, count, delay = 0) {
  for (let n = 0; n < count; n++) {
    const end = near(at, reach);
    add(between(300, 650), delay, (share) => {
      const out = share * (2 - share);
      stroke([towards(at, end, Math.max(0, out - 0.18)), towards(at, end, out)], 0.11, colour, 1.5 * (1 - share));
    });
  }
}

/** Billows of fire roll outwards, and leave smoke. */
export function explosion(at, radius, delay = 0, colour = "#ff8a1e") {
  const billows = Math.min(14, Math.round(2 + radius * 2.5));
  for (let n = 0; n < billows; n++) {
    const [end, size] = [near(at, radius), radius * between(0.35, 0.6)];
    if (n % 2) smoke(end, size * 1.3, delay + 160);
    tongue(at, end, size, n % 3 ? colour : "#d8380c", delay + n * 18, between(420, 700));
  }
  flash(at, radius * 1.1, colour, delay, 220);
  sparks(at, radius * 2.2, "#ffd98a", billows, delay);
}

/** A line of light, there all at once. `waver` bends it, anew in each frame. */
export function beam(from, to, colour, width, delay, life, waver = 0) {
  add(life, delay, (share) => {
    const tip = towards(from, to, Math.min(1, share * 7));
    const bends = Array.from({ length: waver ? 9 : 0 }, (_, n) => near(towards(from, tip, (n + 1) / 10), waver));
    glowingLine([from, ...bends, tip], width * Math.min(1, 2.2 * (1 - share)), colour, 1);
  });
}

export function tracer(from, to, colour, width, delay, life) {
  const tail = Math.min(0.5, 2.2 / Math.hypot(to[0] - from[0], to[1] - from[1]));
  add(life, delay, (share) =>
    glowingLine([towards(from, to, Math.max(0, share - tail)), towards(from, to, share)], width, colour, 1),
  );
}

/** A ball of light with a trail. `curve` is how far aside it swings, as a share of the way. */
export function bolt(from, to, { colour, radius, delay, life, curve = 0, trail = colour }) {
  const at = (share) => {
    const [[x, y], aside] = [towards(from, to, share), 4 * share * (1 - share) * curve];
    return [x - (to[1] - from[1]) * aside, y + (to[0] - from[0]) * aside];
  };
  add(life * 1.5, delay, (whole) => {
    const share = whole * 1.5;
    const path = Array.from({ length: 8 }, (_, n) => at(Math.max(0, Math.min(1, share - n * 0.06))));
    stroke(path, radius * 0.5, trail, 0.25);
    stroke(path.slice(0, 4), radius * 0.4, trail, 0.5);
    if (share < 1) blob(at(share), radius, colour, 1);
  });
}

/** A tongue of flame that swells as it goes. */
export const tongue = (from, to, radius, colour, delay, life) =>
  add(life, delay, (share) =>
    blob(towards(from, to, share * (2 - share)), radius * (0.4 + 0.8 * share), colour, 2 * (1 - share), share < 0.45),
  );

/** A shield lighting up on the side that `from` is on. */
export function flare(at, radius, from, delay = 0) {
  const angle = Math.atan2(from[1] - at[1], from[0] - at[0]);
  add(520, delay, (share) => {
    const spread = 0.5 + 1.6 * share;
    const arc = Array.from({ length: 13 }, (_, n) => angle + spread * (n / 6 - 1));
    blob(at, radius * 1.5, "#56d8ff", 0.55 * (1 - share), false);
    glowingLine(arc.map((each) => [at[0] + Math.cos(each) * radius, at[1] + Math.sin(each) * radius]), 0.2, "#56d8ff", 1 - share);
  });
}

/** Words that rise from a point. With reduced motion they stand still. */
export function callOut(at, text, colour) {
  const rise = isLively() ? 22 : 0;
  const draw = (share) => {
    const [x, y] = inField(at);
    pen.save();
    pen.setTransform(SHARPNESS, 0, 0, SHARPNESS, 0, 0);
    Object.assign(pen, { font: "800 17px system-ui, sans-serif", textAlign: "center", lineWidth: 5 });
    Object.assign(pen, { strokeStyle: "#0b0d11", fillStyle: colour, globalAlpha: Math.min(1, 5 * (1 - share)) });
    const half = pen.measureText(text).width / 2 + 4;
    const place = [Math.max(half, Math.min(fieldBox().width - half, x)), Math.max(42, y) - rise * Math.sqrt(share)];
    pen.strokeText(text, ...place);
    pen.fillText(text, ...place);
    pen.restore();
  };
  effects = effects.filter((effect) => !effect.draw.isCall); // one at a time, or they would lie on each other
  add(1100, 0, Object.assign(draw, { isCall: true }), true);
}
