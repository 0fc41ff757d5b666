/** The two bars above the app: what the site is doing, and the offer of a new version. */

const bar = document.getElementById("status");
const [words, progress, button] = bar.children;
const offer = document.getElementById("update");

/**
 * @param {string} text empty to hide the bar
 * @param {{share?: number | null, kind?: string, action?: [string, () => void]}} more `share`: null if it is not known
 */
export function showStatus(text, { share, kind = "", action } = {}) {
  Object.assign(bar, { hidden: !text, className: `notice ${kind}` });
  if (words.textContent !== text) words.textContent = text;
  progress.hidden = share === undefined;
  if (typeof share === "number") progress.value = share;
  else progress.removeAttribute("value");
  Object.assign(button, { hidden: !action, textContent: action?.[0], onclick: action?.[1] });
}

/** @param {(() => void) | undefined} accept undefined to hide the offer @param {() => void} [decline] */
export function showOffer(accept, decline) {
  const [update, later] = offer.querySelectorAll("button");
  [offer.hidden, update.onclick, later.onclick] = [!accept, accept, decline];
}
