/** What floats over the page: a passing message, and the state of the connection. */

const connection = { offline: false, waiting: 0 };

/** @param {string} message */
export function toast(message, kind = "harm") {
  const note = Object.assign(document.createElement("p"), { className: `notice ${kind}`, textContent: message });
  note.addEventListener("click", () => note.remove());
  document.getElementById("toasts").replaceChildren(note);
  setTimeout(() => note.remove(), 4000 + 50 * message.length);
}

export const isOffline = () => connection.offline;

/** @param {{offline?: boolean, waiting?: number}} change `waiting`: how many taps are still to be sent */
export function showConnection(change) {
  const { offline, waiting } = Object.assign(connection, change);
  const line = document.getElementById("connection");
  if (!offline && line.hidden) return;
  const taps = waiting === 1 ? "1 tap is" : `${waiting} taps are`;
  line.textContent = waiting ? `Offline. ${taps} kept, and will be sent.` : "Offline. Reconnecting…";
  line.hidden = !offline;
}
