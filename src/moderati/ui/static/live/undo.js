/**
 * Says which tap the Undo button means. The server draws the button for the last tap that it knew of, but an offline or
 * slow page is behind its player.
 */
import { unshown } from "./taps.js";

const REFUSED_FOR = 4000; // milliseconds in which a player may not have noticed that their tap was refused

/** @type {{tap: import("./taps.js").Tap, at: number} | undefined} */
let refused;

/** The id of this device's last tap that the button does not know of, and that no Undo has named yet. */
export function undrawnTap() {
  const taps = [...(refused && Date.now() - refused.at < REFUSED_FOR ? [refused.tap] : []), ...unshown];
  const undone = taps.map((tap) => tap.name === "undo" && tap.args.tap);
  return taps.filter((tap) => tap.name !== "undo" && !undone.includes(tap.id)).pop()?.id;
}

function enableButton() {
  const button = document.getElementById("undo");
  if (button && !button.dataset.args) button.disabled = !undrawnTap();
}

document.addEventListener("live:taps", ({ detail: { tap, reply } }) => {
  if (tap) refused = reply.ok || tap.name === "undo" ? undefined : { tap, at: Date.now() };
  enableButton();
});
document.addEventListener("live:updated", enableButton);
enableButton();
