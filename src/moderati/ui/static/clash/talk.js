/**
 * Counts down each `[data-talk]`, and chimes as talk opens and ends. It counts by the server's clock, so neither a slow
 * page nor a phone's own clock can put it out.
 */
const LENGTH = 120_000;
const WARNING = 15_000;
const CLOCK_CHECK = 15_000;
const TUNES = { opens: [660, 880], warns: [740], ends: [880, 660, 440, 440] };

/** @type {Map<string, {left: number, turn: string}>} by side */
const timers = new Map();
/** @type {AudioContext | undefined} */
let audio;
let wanted = localStorage.getItem("talk sound") !== "off";

// How far the server's clock is ahead of this one, in milliseconds. A time that the server sent is past by the moment
// it is read, so each gives a lower bound, and the highest is the best.
let ahead = -Infinity;

/** A small request is quick where a page was slow. Its sending gives an upper bound, in case this clock was moved. */
async function askTheTime() {
  if (document.hidden || !document.querySelector("[data-talk]")) return;
  const sent = Date.now();
  try {
    const { now } = await (await fetch("/clash/clock", { cache: "no-store" })).json();
    if (now) ahead = Math.min(Math.max(ahead, now - Date.now()), now - sent);
  } catch {
    // Offline: the count goes on from the last time known.
  }
}

/** @param {keyof TUNES} name */
function chime(name) {
  document.dispatchEvent(new CustomEvent("talk:chime", { detail: name }));
  if (!wanted || audio?.state !== "running") return;
  navigator.vibrate?.(TUNES[name].flatMap(() => [180, 70]));
  TUNES[name].forEach((frequency, place) => {
    const start = audio.currentTime + place * 0.25;
    const note = new OscillatorNode(audio, { frequency, type: "triangle" });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.5, start).exponentialRampToValueAtTime(0.01, start + 0.24);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(start + 0.25);
  });
}

function tick() {
  for (const element of document.querySelectorAll("[data-talk]")) {
    const side = element.dataset.talk;
    const { turn } = element.dataset;
    const drawnAt = Number(element.dataset.now);
    ahead = Math.max(ahead, drawnAt - Date.now());
    const before = timers.get(side);
    const left = Math.max(0, drawnAt + Number(element.dataset.left) - (Date.now() + ahead));
    const opened = before && left > 0 && before.turn !== turn;
    timers.set(side, { left, turn });
    const seconds = Math.ceil(left / 1000);
    element.querySelector("[data-clock]").textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    element.classList.toggle("open", left > 0);
    element.classList.toggle("ending", left <= WARNING);
    element.style.setProperty("--share", `${(100 * left) / LENGTH}%`);
    const button = element.querySelector("[data-sound]");
    const sound = wanted && audio?.state === "running" ? "on" : "off";
    if (button.dataset.sound !== sound) [button.dataset.sound, button.textContent] = [sound, `Sound ${sound}`];
    if (opened) chime("opens");
    else if (before?.left > 0 && left === 0) chime("ends");
    else if (before?.left > WARNING && left <= WARNING) chime("warns");
  }
}

// A browser plays no sound until the page has been touched.
document.addEventListener("click", async (event) => {
  const button = event.target instanceof Element && event.target.closest("[data-sound]");
  if (button) {
    wanted = button.dataset.sound === "off";
    localStorage.setItem("talk sound", wanted ? "on" : "off");
  }
  if (!wanted || !timers.size) return;
  audio ??= new AudioContext();
  await audio.resume();
  if (button) chime("warns");
});
document.addEventListener("live:updated", tick);
document.addEventListener("visibilitychange", askTheTime);
setInterval(askTheTime, CLOCK_CHECK);
setInterval(tick, 200);
tick();
askTheTime();
