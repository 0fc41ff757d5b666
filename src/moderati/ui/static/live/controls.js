/** What the `data-` attributes of buttons, links and forms do. */
import { DOUBLE_TAP } from "./double_tap.js";
import { toast } from "./messages.js";
import { go } from "./page.js";
import { send } from "./taps.js";
import { undrawnTap } from "./undo.js";

/**
 * A form's fields as arguments. A name is a path ("answer.counts.0"), and one ending in "[]" gathers a list.
 * Number and range fields give numbers; a field with `data-json` is parsed, and an unticked box gives nothing.
 * @param {HTMLFormElement} form @param {object} args
 */
function readForm(form, args = {}, submitter = null) {
  for (const field of form.elements) {
    if (!field.name || field.matches(":disabled") || (field.matches("button") && field !== submitter)) continue;
    const many = field.name.endsWith("[]");
    const path = field.name.replace("[]", "").split(".");
    const last = path.pop();
    const holder = path.reduce(
      (outer, key, place) => (outer[key] ??= /^\d+$/.test(path[place + 1] ?? last) ? [] : {}),
      args,
    );
    if (many) holder[last] ??= [];
    if (["checkbox", "radio"].includes(field.type) && !field.checked) continue;
    let value = ["number", "range"].includes(field.type) ? Number(field.value) : field.value;
    if ("json" in field.dataset) value = JSON.parse(field.value);
    if (many) holder[last].push(value);
    else holder[last] = value;
  }
  return args;
}

/** The last tap on a control. @type {{control: HTMLElement, sent: string, at: number, pending: boolean} | undefined} */
let last;

/** The address to show after a tap. Setting one makes the browser redraw its own bar, even if it is the same. */
function showNext(/** @type {URL} */ url) {
  if (url.search !== location.search) history.replaceState(null, "", url);
}

/** @param {HTMLElement} control @param {object} args */
async function operate(control, args) {
  // An impatient second tap on an answer is not a second answer; on a counter it is a second step.
  const isCounter = "add" in args || "repeats" in control.dataset;
  const sent = JSON.stringify([control.dataset.action, args]);
  const soon = last?.control === control && Date.now() - last.at < DOUBLE_TAP;
  const again = last?.sent === sent ? last.pending || soon : soon && control.id === "undo";
  if (again && !isCounter) {
    if (!soon) toast("That tap is still on its way, so this one was not counted.", "warning");
    return;
  }
  const tap = (last = { control, sent, at: Date.now(), pending: true });
  control.setAttribute("data-sent", "");
  if (control.dataset.then) showNext(new URL(control.dataset.then, location.href));
  await send(control.dataset.action, args);
  tap.pending = false;
  control.removeAttribute("data-sent");
}

/** @param {HTMLElement} control */
const argsOf = (control) => JSON.parse(control.dataset.args ?? "{}");

document.addEventListener("click", (event) => {
  const within = (selector) => event.target instanceof Element && event.target.closest(selector);
  let control;
  if (event.defaultPrevented) return;
  if ((control = within("#undo")) && undrawnTap()) {
    operate(control, { tap: undrawnTap() });
  } else if ((control = within("[data-confirm]")) && !confirm(control.dataset.confirm)) {
    event.preventDefault();
  } else if ((control = within("[data-action]:not(form)"))) {
    event.preventDefault();
    operate(control, argsOf(control));
  } else if ((control = within("a[data-live]")) && !(event.ctrlKey || event.metaKey || event.shiftKey)) {
    event.preventDefault();
    control.setAttribute("data-sent", "");
    const shown = go(control.getAttribute("href"), { replace: control.dataset.live === "replace" });
    shown.then(() => control.removeAttribute("data-sent"));
  } else if (within("[data-theme-switch]")) {
    const page = document.documentElement.dataset;
    page.theme = page.theme === "light" ? "dark" : "light";
    localStorage.setItem("theme", page.theme);
  } else if ((control = within("[data-copy]"))) {
    document.getElementById(control.dataset.copy).select();
    if (document.execCommand("copy")) toast("Copied.", "good"); // the clipboard API needs HTTPS
  } else if (within("[data-back]")) history.back();
  else if (within("[data-print]")) print();
});

document.addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (event.defaultPrevented || !form.matches("[data-action], [data-live]")) return;
  event.preventDefault();
  if (form.dataset.action) {
    operate(form, readForm(form, argsOf(form), event.submitter));
  } else {
    const query = new URLSearchParams(new FormData(form, event.submitter));
    go(`${form.getAttribute("action")}?${query}`, { replace: form.dataset.live === "replace" });
  }
});

// `data-submit-on="change"` or `"input"` sends a form as it is filled in.
for (const name of ["change", "input"]) {
  document.addEventListener(name, ({ target }) => target.form?.dataset.submitOn === name && target.form.requestSubmit());
}

addEventListener("beforeprint", () => {
  const folded = [...document.querySelectorAll("details:not([open], .no-print)")];
  const unfold = (open) => folded.forEach((each) => (each.open = open));
  unfold(true);
  addEventListener("afterprint", () => unfold(false), { once: true });
});
