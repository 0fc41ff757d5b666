/** No one scrolls a TV, so each `.paged` list that is too long for it shows a screenful at a time. */
const PAGE_TIME = 8000;

/** @param {Element} list */
function turnPage(list) {
  const { top, bottom } = list.getBoundingClientRect();
  const heading = list.querySelector("thead")?.offsetHeight ?? 0;
  const cut = [...list.querySelectorAll("li, tbody tr")].find((row) => row.getBoundingClientRect().bottom > bottom + 1);
  list.scrollTo({ top: cut ? list.scrollTop + cut.getBoundingClientRect().top - top - heading : 0, behavior: "smooth" });
}

setInterval(() => document.querySelectorAll(".paged").forEach(turnPage), PAGE_TIME);
