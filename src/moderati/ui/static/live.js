/**
 * Keeps a page up to date and delivers its taps. Other scripts import from here; the parts are in live/.
 *
 * `#live[data-events]` names a stream that says when to fetch the page again; `[data-actions]` is where taps go.
 */
import "./live/controls.js";
import "./live/double_tap.js";
import "./live/updates.js";

export { toast } from "./live/messages.js";
export { go } from "./live/page.js";
export { send } from "./live/taps.js";
