/** Counts down each `[data-round-clock]`. It counts by the server's time, so every screen shows the same. */
import { getPage } from "../live/network.js";

const ASK_EVERY = 10_000;
const ENDING = 15 * 60_000;
const STATES = { waiting: "not started", paused: "paused", finished: "round over" };

/** @typedef {{now: number, left: number, state: "waiting" | "running" | "paused" | "finished"}} Reading */

/** The latest. @type {Reading | undefined} */
let reading;
// How far the server's clock is ahead of this one. A time that the server sent is past by the moment it is read, so
// each gives a lower bound, and the highest is the best.
let ahead = -Infinity;

const clocks = () => document.querySelectorAll("[data-round-clock]");

/** @param {Reading} fresh */
function take(fresh) {
  reading = fresh;
  ahead = Math.max(ahead, fresh.now - Date.now());
  draw();
}

/** A game's page has no reading of its own. The sending also gives an upper bound, in case this clock was moved. */
async function ask() {
  const [clock] = clocks();
  if (!clock || document.hidden) return;
  const [sent, before] = [Date.now(), reading];
  const reply = await getPage(clock.dataset.roundClock);
  if (reply?.status !== 200) return; // the count goes on from the last reading
  const fresh = JSON.parse(reply.text);
  ahead = Math.min(ahead, fresh.now - sent);
  if (reading === before) take(fresh); // unless a newer page came meanwhile
}

function readPage() {
  const given = clocks()[0]?.dataset.reading;
  if (given) take(JSON.parse(given));
}

/** @param {number} seconds */
function spell(seconds) {
  const two = (number) => String(Math.floor(number) % 60).padStart(2, "0");
  return `${Math.floor(seconds / 3600)}:${two(seconds / 60)}:${two(seconds)}`;
}

/** @param {Element} element @param {string} text */
function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

function draw() {
  if (!reading) return;
  const left = reading.left - (reading.state === "running" ? Date.now() + ahead - reading.now : 0);
  const seconds = Math.ceil(left / 1000);
  for (const clock of clocks()) {
    const time = seconds < 0 ? `+${spell(-seconds)}` : spell(seconds);
    write(clock.querySelector("[data-time]"), reading.state === "finished" ? "" : time);
    write(clock.querySelector("[data-state]"), STATES[reading.state] ?? (left > 0 ? "left" : "over time"));
    clock.classList.toggle("heat", left > 0 && left <= ENDING);
    clock.classList.toggle("harm", left <= 0);
  }
}

document.addEventListener("live:updated", readPage);
document.addEventListener("visibilitychange", ask);
setInterval(ask, ASK_EVERY);
setInterval(draw, 200);
readPage();
ask();
