/** The table's page: where it scrolls to, where the focus goes, and a screen that stays awake. */

const screenShown = () => document.querySelector("[data-screen]")?.getAttribute("data-screen") ?? "";

/** Each screen keeps its place. @type {Map<string, number>} */
const scrolls = new Map();
let screen = screenShown();
let answering = false; // this player's last tap was in a question, or may bring one up

addEventListener("scroll", () => scrolls.set(screen, scrollY), { passive: true });

/** The weapon that this player has just tapped, and where it stood. @type {{id: string, top: number} | undefined} */
let tapped;

/** A weapon stays under the finger as those above it fold away, since the next tap may be on it too. */
function holdInPlace() {
  const gun = tapped && document.getElementById(tapped.id);
  const spent = document.querySelector(".spent-weapons");
  if (!gun || !(spent instanceof HTMLElement)) return;
  const moved = gun.getBoundingClientRect().top - tapped.top;
  const gap = parseFloat(spent.style.paddingBottom || "0") - moved;
  spent.style.paddingBottom = `${Math.max(gap, 0)}px`;
  scrollBy(0, gun.getBoundingClientRect().top - tapped.top);
}

document.addEventListener("click", ({ target }) => {
  const gun = target instanceof Element && target.closest(".places [data-action]")?.closest(".gun");
  tapped = gun ? { id: gun.id, top: gun.getBoundingClientRect().top } : undefined;
  answering = target instanceof Element && Boolean(target.closest(".asking, [data-action]"));
});

document.addEventListener("live:updated", () => {
  if (screenShown() !== screen) scrollTo(0, scrolls.get((screen = screenShown())) ?? 0);
  holdInPlace();
  tapped = undefined;
  // One question follows another in the same place, so the focus is carried over.
  const question = document.querySelector(".question > details[open] h2");
  if (answering && document.activeElement === document.body && question instanceof HTMLElement) {
    question.focus({ preventScroll: true });
  }
});

// The page ends where the dock begins, however tall a question makes it.
new ResizeObserver(([{ target }]) => {
  document.documentElement.style.setProperty("--dock", `${target.clientHeight}px`);
}).observe(document.getElementById("dock"));

/** Browsers offer this only over HTTPS and on localhost, and let go whenever the page is hidden. */
function stayAwake() {
  if (!document.hidden) navigator.wakeLock?.request("screen").catch(() => {});
}

document.addEventListener("visibilitychange", stayAwake);
stayAwake();
