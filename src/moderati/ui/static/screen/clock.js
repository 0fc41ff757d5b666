/** The show's time. Durations are milliseconds at normal speed, and a skip ends every one of them at once. */
import { calm } from "./camera.js";

const SETTING = "show speed";

let speed = Number(localStorage.getItem(SETTING) ?? 1);
let skipping = false;
/** @type {Set<() => void>} */
const waiting = new Set();

/** 0 when the show is off. */
export const showSpeed = () => speed;
export const isSkipping = () => skipping;
/** Whether things may be seen to move. */
export const isLively = () => !skipping && !calm.matches;

/** @param {number} wanted */
export function setSpeed(wanted) {
  speed = wanted;
  localStorage.setItem(SETTING, String(wanted));
}

export function begin() {
  skipping = false;
}

export function skip() {
  skipping = true;
  for (const finish of [...waiting]) finish();
}

/** Calls `draw` each frame with the share of the time that has gone. @param {(share: number) => void} draw */
export function over(duration, draw) {
  return new Promise((resolve) => {
    let [gone, last, frame] = [0, performance.now(), 0];
    const finish = () => {
      cancelAnimationFrame(frame);
      waiting.delete(finish);
      draw(1);
      resolve();
    };
    const tick = () => {
      const now = performance.now();
      [gone, last] = [gone + (now - last) * speed, now];
      if (gone >= duration) return finish();
      if (isLively()) draw(gone / duration);
      frame = requestAnimationFrame(tick);
    };
    waiting.add(finish);
    if (skipping) finish();
    else frame = requestAnimationFrame(tick);
  });
}

export const wait = (duration) => over(duration, () => {});
