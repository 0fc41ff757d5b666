/** Each tab keeps its own scroll, and the result is brought into view. */

const shownTab = () => document.querySelector("[data-tab]")?.getAttribute("data-tab") ?? "";
const isOver = () => Boolean(document.getElementById("result"));

/** @type {Map<string, number>} */
const scrolls = new Map();
let tab = shownTab();
let over = isOver();

document.addEventListener("click", ({ target }) => {
  if (!(target instanceof Element)) return;
  if (target.closest("a[data-live]")) scrolls.set(tab, scrollY);
  const jump = target.closest("[data-jump]")?.getAttribute("data-jump");
  if (jump) document.getElementById(jump)?.scrollIntoView({ behavior: "smooth" });
});

document.addEventListener("live:updated", () => {
  if (shownTab() !== tab) scrollTo(0, scrolls.get((tab = shownTab())) ?? 0);
  if (isOver() && !over) scrollTo(0, 0);
  over = isOver();
});
