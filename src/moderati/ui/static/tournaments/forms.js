/** Shows why an action's form was refused on the form itself, and empties a `[data-reset]` one that was accepted. */

/** The last form to send each action. @type {Map<string, HTMLFormElement>} */
const senders = new Map();

document.addEventListener("submit", ({ target }) => senders.set(target.dataset.action, target));

document.addEventListener("live:taps", ({ detail: { tap, reply } }) => {
  const form = senders.get(tap?.name);
  const refusal = form?.isConnected && form.querySelector("[data-refusal]");
  senders.delete(tap?.name);
  if (!refusal) return;
  refusal.hidden = reply.ok;
  refusal.textContent = reply.error ?? "";
  if (!reply.ok) document.getElementById("toasts").replaceChildren();
  else if ("reset" in form.dataset) form.reset();
});
