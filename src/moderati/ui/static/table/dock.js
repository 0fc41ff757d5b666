/** One question follows another in the same place, so focus is carried over, and a double tap is not. */

/** The question that this player last tapped in; empty for a tap that may bring one up. @type {string | undefined} */
let tapped;

document.addEventListener(
  "click",
  (event) => {
    if (!(event.target instanceof Element)) return;
    const asking = event.target.closest(".asking")?.id;
    if (asking && event.detail > 1 && asking !== tapped) event.preventDefault();
    else tapped = asking ?? (event.target.closest("[data-action]") ? "" : undefined);
  },
  { capture: true },
);

document.addEventListener("live:updated", () => {
  const question = document.querySelector(".sheet > details[open] h2");
  if (tapped !== undefined && document.activeElement === document.body && question instanceof HTMLElement) {
    question.focus({ preventScroll: true });
  }
});
