/**
 * Keeps the second half of a double tap off whatever has taken the place of the first one's control.
 *
 * When what is under the finger changes just after a tap, an invisible shield covers that spot for a moment. The rest
 * of the page stays live, and so does a control that has not changed, such as a counter's key. An area that takes taps
 * without being a button says what they mean now in `data-control`.
 */
export const DOUBLE_TAP = 700; // milliseconds from the first tap
const REACTION = 250; // no one means to tap what appeared less than this long ago
const WATCHED_FOR = 3000; // on a slow network the page may change this long after a tap
const CONTROLS = "a, button, label, summary, input, select, [data-control]";
const MOVES_NOTHING = ["data-busy", "data-sent"]; // a look under the finger is slow, and these change at every tap

const shield = Object.assign(document.createElement("div"), { className: "tap-shield" });
const observer = new MutationObserver(check);

/** @type {{x: number, y: number, at: number, meaning?: string} | null} */
let tap = JSON.parse(sessionStorage.getItem("last tap"));
/** Where the focus was, if a key made the tap. @type {Element | null} */
let keyed = null;
let timer = 0;

/** What a tap on that spot would do, as text to compare. @param {{x: number, y: number}} spot */
function meaningAt({ x, y }) {
  const control = document.elementsFromPoint(x, y).find((each) => each !== shield)?.closest(CONTROLS);
  if (!control) return "";
  const { control: area, action, args } = control.dataset;
  const form = control.closest("form")?.dataset.args;
  return area ?? JSON.stringify([control.id, control.textContent, control.getAttribute("href"), action, args, form]);
}

function raiseShield() {
  Object.assign(shield.style, { left: `${tap.x}px`, top: `${tap.y}px` });
  if (!shield.isConnected) document.body.append(shield);
  clearTimeout(timer);
  timer = setTimeout(() => shield.remove(), Math.max(REACTION, tap.at + DOUBLE_TAP - Date.now()));
}

/** @param {MutationRecord[]} changes */
function check(changes) {
  if (Date.now() - tap.at > WATCHED_FOR) return observer.disconnect();
  if (changes.every(({ attributeName }) => MOVES_NOTHING.includes(attributeName))) return;
  const meaning = meaningAt(tap);
  if (meaning !== tap.meaning) raiseShield();
  observer.takeRecords(); // the shield's own
  tap.meaning = meaning;
}

/** @param {MouseEvent} event */
function remember({ target, detail, clientX, clientY }) {
  if (target === shield || !(target instanceof Element)) return;
  if (!detail && target.labels?.[0]?.matches(":hover")) return; // a label has passed its click on to its box
  const box = target.getBoundingClientRect();
  const [x, y] = detail ? [clientX, clientY] : [box.x + box.width / 2, box.y + box.height / 2];
  shield.remove();
  keyed = detail ? null : document.activeElement;
  tap = { x, y, at: Date.now(), meaning: meaningAt({ x, y }) };
  observer.observe(document.body, { subtree: true, childList: true, attributes: true, characterData: true });
}

addEventListener("click", remember, { capture: true });
shield.addEventListener("pointerdown", raiseShield); // or it could go while the finger is down
shield.addEventListener("click", (event) => event.stopPropagation());
shield.addEventListener("mousedown", (event) => event.preventDefault()); // the focus stays where it is

addEventListener(
  "keydown",
  (event) => {
    if (event.target !== keyed || !["Enter", " "].includes(event.key) || !(shield.isConnected || event.repeat)) return;
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true },
);

// A tap may lead to another page, which is all new.
addEventListener("pagehide", () => sessionStorage.setItem("last tap", JSON.stringify(tap)));
if (tap && Date.now() - tap.at < DOUBLE_TAP) raiseShield();
