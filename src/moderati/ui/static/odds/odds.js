/** Works the odds out again as the form changes. Without it, the form's own button does that. */
import { go } from "../live.js";

/** The fields changed since the page was drawn, each at its latest place. @type {string[]} */
let changed = [];

/** @param {HTMLFormElement} form */
function queryOf(form) {
  const fields = [...new FormData(form)].filter(([, value]) => value !== "");
  return new URLSearchParams([...fields, ...changed.map((name) => ["changed", name])]);
}

/** @param {HTMLFormElement} form */
function ask(form) {
  if (!form.reportValidity()) return;
  const query = queryOf(form);
  // The other tab takes this Titan and its heat, even if it is opened before the answer comes.
  document.getElementById("other-tab").search = `${query}&from_tab=${location.pathname}`;
  go(`${location.pathname}?${query}`, { replace: true });
}

document.addEventListener("live:updated", () => {
  changed = [];
  // A list that loads a unit or adds a rule has done so, and must not do it again with the next change.
  for (const list of document.querySelectorAll("select[data-resets]")) list.value = "";
});
document.addEventListener("change", ({ target }) => {
  if (target.form?.id !== "odds-form") return;
  changed = [...changed.filter((name) => name !== target.name), target.name];
  ask(target.form);
});
document.addEventListener("submit", (event) => {
  if (event.target.id !== "odds-form") return;
  event.preventDefault();
  ask(event.target);
  document.getElementById("results").scrollIntoView();
});
