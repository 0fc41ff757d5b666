/** The script of the page "This phone". `data-if="fact"` and `data-unless="fact"` show an element by a fact. */
import { toast } from "/static/live.js";

const { device } = window.shell;

async function show() {
  const facts = await device.facts();
  for (const each of document.querySelectorAll("[data-if]")) each.hidden = !facts[each.dataset.if];
  for (const each of document.querySelectorAll("[data-unless]")) each.hidden = facts[each.dataset.unless];
  document.getElementById("version").textContent = facts.version;
}

/** @param {string} id @param {() => Promise<unknown>} act */
const onTap = (id, act) => document.getElementById(id).addEventListener("click", () => act().then(show));

onTap("install", device.install);
onTap("persist", async () => (await device.askToPersist()) || toast("The browser said no. Install Moderati, then ask again."));
onTap("check", async () => toast(await device.checkForUpdate(), "good"));

document.getElementById("backup-file").addEventListener("change", ({ target }) => {
  if (target.value && confirm("Replace every game, force, house rule and tournament here with those of the backup?")) target.form.requestSubmit();
  target.value = "";
});

show();
setInterval(show, 2000); // the download may finish while the page is open
