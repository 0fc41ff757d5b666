/** One question follows another in the same place, so the focus is carried over. */

let answering = false; // this player's last tap was in a question, or may bring one up

document.addEventListener("click", ({ target }) => {
  answering = target instanceof Element && Boolean(target.closest(".asking, [data-action]"));
});

document.addEventListener("live:updated", () => {
  const question = document.querySelector(".sheet > details[open] h2");
  if (answering && document.activeElement === document.body && question instanceof HTMLElement) {
    question.focus({ preventScroll: true });
  }
});
