/** Opens a socket by the way that this page came, which shows whether a proxy passes those too. */

const PATIENCE_MS = 8000;

const row = /** @type {HTMLElement} */ (document.getElementById("socket-check"));
const socket = new WebSocket(`${location.origin.replace("http", "ws")}/ws/me/`);
/** @type {string} */
const outcome = await new Promise((resolve) => {
  socket.addEventListener("open", () => resolve("open"));
  socket.addEventListener("close", () => resolve("shut"));
  setTimeout(resolve, PATIENCE_MS, "shut");
});
socket.close();
for (const cell of row.querySelectorAll(`[data-if]:not([data-if=${outcome}])`)) cell.remove();
row.hidden = false;

export {};
