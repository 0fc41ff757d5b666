/** The controls that take more than one tap: picks within a budget, dice by band, and things in order. */

/** @param {HTMLFormElement} form @param {string} selector @returns {HTMLInputElement[]} */
const inputs = (form, selector = "input") => [...form.querySelectorAll(selector)];

/** @param {HTMLFormElement} form @param {string} text */
function say(form, text) {
  form.querySelector("output").textContent = text;
}

/** @param {HTMLFormElement} form @param {string} value @param {boolean} json */
function append(form, value, json) {
  const field = Object.assign(document.createElement("input"), { type: "hidden", name: form.dataset.name, value });
  field.toggleAttribute("data-json", json);
  form.append(field);
}

/** Only what can still be afforded stays open. @param {HTMLFormElement} form */
function pick(form) {
  const picked = inputs(form, ":checked");
  const budget = Number(form.dataset.budget);
  const left = budget - picked.reduce((sum, box) => sum + Number(box.dataset.cost), 0);
  for (const box of inputs(form, "input:not(:checked)")) {
    box.disabled = picked.length >= Number(form.dataset.most) || Number(box.dataset.cost) > left;
  }
  form.querySelector("button").disabled = picked.length < Number(form.dataset.least);
  say(form, budget && picked.length ? `· ${left} left` : "");
}

/** One count for each band; it goes as soon as they add up. @param {HTMLFormElement} form @param {HTMLInputElement} box */
function count(form, box) {
  for (const other of inputs(form)) if (other.name === box.name && other !== box) other.checked = false;
  const counted = inputs(form, ":checked");
  const left = Number(form.dataset.counts) - counted.reduce((sum, each) => sum + Number(each.value), 0);
  for (const other of inputs(form)) {
    const inBand = Number(counted.find((each) => each.name === other.name)?.value ?? 0);
    other.disabled = Number(other.value) > left + inBand;
  }
  say(form, left === 1 ? "1 die to go." : `${left} dice to go.`);
  if (!left) form.requestSubmit();
}

/** The answer lists things in the order in which they were ticked. @param {HTMLFormElement} form @param {HTMLInputElement} box */
function order(form, box) {
  const fields = () => inputs(form, "[type=hidden]");
  if (box.checked) append(form, box.value, false);
  else fields().find((field) => field.value === box.value)?.remove();
  const values = fields().map((field) => field.value);
  for (const each of inputs(form, "[type=checkbox]")) {
    each.nextElementSibling.setAttribute("data-place", each.checked ? String(values.indexOf(each.value) + 1) : "");
  }
}

/** A box with `data-needs` can be ticked only with the box of that id. @param {HTMLFormElement} form @param {HTMLInputElement} box */
function keepTogether(form, box) {
  for (const other of inputs(form)) {
    if (box.checked && other.id && other.id === box.dataset.needs) other.checked = true;
    if (!box.checked && box.id && other.dataset.needs === box.id) other.checked = false;
  }
}

document.addEventListener("change", ({ target: box }) => {
  if (!(box instanceof HTMLInputElement) || !box.form) return;
  const { form } = box;
  if ("pick" in form.dataset) pick(form);
  else if ("counts" in form.dataset) count(form, box);
  else if ("ordered" in form.dataset) order(form, box);
  else keepTogether(form, box);
});

document.addEventListener("click", ({ target }) => {
  const key = target instanceof Element && target.closest("[data-keypad] button");
  if (!(key instanceof HTMLButtonElement)) return;
  const { form } = key;
  const tapped = inputs(form);
  if (key.type === "reset") {
    for (const field of tapped) field.remove();
  } else if (tapped.length < Number(form.dataset.keypad)) {
    append(form, key.dataset.face, true);
    say(form, `${tapped.length ? `${form.querySelector("output").textContent}, ` : ""}${key.firstChild.textContent}`);
    if (tapped.length + 1 === Number(form.dataset.keypad)) form.requestSubmit();
  }
});
