/** Has the server check the house rules form as it is filled in, and shows its answer without a reload. */
import { toast } from "../live.js";
import { morph } from "../morph.js";

const TYPING_PAUSE = 250;

const form = /** @type {HTMLFormElement} */ (document.getElementById("rules-form"));
let edits = 0; // an answer to an older form would undo what has been typed since
let timer = 0;
let pressed = ""; // a button's request, kept until its answer is shown
let unsaved = false;

async function check() {
  const asked = edits;
  const body = new URLSearchParams(new FormData(form));
  body.set("do", pressed);
  let fresh;
  try {
    const response = await fetch(form.getAttribute("action"), { method: "POST", body });
    fresh = new DOMParser().parseFromString(await response.text(), "text/html").getElementById(form.id);
  } catch {
    // Told below, like any other answer that is not the form.
  }
  if (asked !== edits) return;
  pressed = "";
  form.removeAttribute("aria-busy");
  if (fresh) morph(form, fresh);
  else toast("The server did not check that change. What you typed is still here.");
}

/** @param {number} delay */
function edited(delay) {
  edits += 1;
  unsaved = true;
  form.setAttribute("aria-busy", "true");
  clearTimeout(timer);
  timer = setTimeout(check, delay);
}

form.addEventListener("input", ({ target }) => edited(target.matches("select, [type=checkbox]") ? 0 : TYPING_PAUSE));

form.addEventListener("click", (event) => {
  const button = event.target.closest("button[name=do]");
  if (!button) return;
  if (button.value === "save") {
    unsaved = false;
    return;
  }
  event.preventDefault();
  document.activeElement.blur(); // a field with the focus would keep its value while the rows move
  pressed = button.value;
  edited(0);
});

addEventListener("beforeunload", (event) => unsaved && event.preventDefault());
