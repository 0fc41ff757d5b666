/** Brings a new maniple or Lance into view: the long list that it was chosen from folds away beneath it. */
document.addEventListener("live:taps", ({ detail }) => {
  if (!detail.reply?.ok || !["add-maniple", "add-lance"].includes(detail.tap.name)) return;
  [...document.querySelectorAll("[data-formation]")].at(-1)?.scrollIntoView();
});
