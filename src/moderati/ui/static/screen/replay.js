/** Steps through a replay by its slider, by the comma and full-stop keys, or by itself. */
import { go } from "../live.js";
import { showSpeed } from "./clock.js";
import { isShowing } from "./show.js";

const BETWEEN = 150; // milliseconds from one step's show to the next
const PER_LINE = 600; // with the show off

const scrub = /** @type {HTMLInputElement} */ (document.getElementById("scrub"));
const button = document.getElementById("play");
let playing = false;
let timer = 0;
let fetching = false;

const shown = () => Number(scrub.getAttribute("value"));

/** @param {number} step */
const show = (step) => go(`?step=${step}`, { replace: true });

/** @param {boolean} now */
function setPlaying(now) {
  playing = now;
  clearTimeout(timer);
  button.setAttribute("aria-pressed", String(now));
  button.lastChild.textContent = now ? "Pause" : "Play";
}

async function advance() {
  await show(shown() < Number(scrub.max) ? shown() + 1 : 1);
  clearTimeout(timer);
  if (shown() === Number(scrub.max)) setPlaying(false);
  const reading = showSpeed() ? 0 : PER_LINE * document.querySelectorAll("#told [data-kind]").length;
  if (playing && !isShowing()) timer = setTimeout(advance, BETWEEN + reading);
}

document.addEventListener("show:ended", () => {
  clearTimeout(timer);
  if (playing) timer = setTimeout(advance, BETWEEN);
});

button.addEventListener("click", () => {
  setPlaying(!playing);
  if (playing) advance();
});

scrub.addEventListener("input", async () => {
  if (fetching) return;
  fetching = true;
  for (let asked; asked !== scrub.value; ) await show(Number((asked = scrub.value)));
  fetching = false;
});

document.addEventListener("keydown", ({ key }) => {
  document.getElementById({ ",": "earlier", ".": "later" }[key])?.click();
});
