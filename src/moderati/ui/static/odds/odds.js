/** Works the odds out again as the form changes. Without it, the form's own button does that. */
import { go } from "../live.js";

/** @param {HTMLFormElement} form */
function ask(form) {
  if (!form.reportValidity()) return;
  const fields = [...new FormData(form)].filter(([, value]) => value !== "");
  go(`${location.pathname}?${new URLSearchParams(fields)}`, { replace: true });
}

document.addEventListener("change", ({ target }) => target.form?.id === "odds-form" && ask(target.form));
document.addEventListener("submit", (event) => {
  if (event.target.id !== "odds-form") return;
  event.preventDefault();
  ask(event.target);
  document.getElementById("results").scrollIntoView();
});
