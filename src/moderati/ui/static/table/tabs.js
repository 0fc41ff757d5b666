/** Scrolling: each tab keeps its place, and the page moves only for what its own player has done. */

const shownTab = () => document.querySelector("[data-tab]")?.getAttribute("data-tab") ?? "";
const isOver = () => Boolean(document.getElementById("result"));
const phase = () => document.querySelector("#game-heading h1")?.textContent;

/** @type {Map<string, number>} */
const scrolls = new Map();
let tab = shownTab();
let over = isOver();
/** The phase that this player has asked to leave. @type {string | null | undefined} */
let leaving;

/** The dock repeats what is due, but only while its panel is out of sight. */
const lookout = new IntersectionObserver(
  (sightings) => document.body.toggleAttribute("data-due-in-view", sightings.at(-1).isIntersecting),
  { rootMargin: "-110px 0px 0px" },
);

function watchDue() {
  const due = document.getElementById("due");
  lookout.disconnect();
  if (due) lookout.observe(due);
  else document.body.removeAttribute("data-due-in-view");
}

document.addEventListener("click", ({ target }) => {
  if (!(target instanceof Element)) return;
  if (target.closest("a[data-live]")) scrolls.set(tab, scrollY);
  leaving = target.closest("#onward, #go-on, #begin") ? phase() : undefined;
  const jump = target.closest("[data-jump]")?.getAttribute("data-jump");
  if (jump) document.getElementById(jump)?.scrollIntoView({ behavior: "smooth" });
});

document.addEventListener("live:updated", () => {
  if (shownTab() !== tab) scrollTo(0, scrolls.get((tab = shownTab())) ?? 0);
  if ((leaving && leaving !== phase()) || (isOver() && !over)) {
    leaving = undefined;
    scrollTo(0, 0);
  }
  over = isOver();
  watchDue();
});

watchDue();
