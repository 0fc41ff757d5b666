/** What the page "This phone" shows and does, through `shell.device` in its frame. */
import { missing } from "./versions.js";

/** Chromium's offer to install the site. Safari makes none. */
let invitation;
addEventListener("beforeinstallprompt", (event) => (invitation = event));

/** Ask the browser never to clear the games by itself. Firefox asks the player, and the rest decide alone. */
export const askToPersist = async () => Boolean(await navigator.storage?.persist?.());

/** @param {import("./versions.js").Manifest} manifest @param {() => Promise<string>} checkForUpdate */
export const describeDevice = (manifest, checkForUpdate) => ({
  checkForUpdate,
  askToPersist,
  async install() {
    await invitation.prompt();
    invitation = undefined;
  },
  facts: async () => ({
    version: `${manifest.release} (${manifest.version})`,
    offline: !(await missing(Object.values(manifest.files))).length,
    installed: matchMedia("(display-mode: standalone)").matches,
    installable: Boolean(invitation),
    persistent: Boolean(await navigator.storage?.persisted?.()),
  }),
});
