/** Takes whoever is at a tournament's table back to the standings once the game is over. */

import { leaveFor } from "../games/site/history.js";
import { find, write } from "../games/table/dom.js";
import { follow } from "./feed.js";
import { ownWords } from "./words.js";

const RESULT_MS = 5000;

const root = find(document, "[data-tournament]");
const id = root.dataset.tournament ?? "";
/** @type {ReturnType<typeof follow> | undefined} */
let socket;
let isReachable = false;
let isDue = false;

/** A page that is asked for while the site is down would strand the player on the browser's error. */
function goBack() {
  if (isDue && isReachable) leaveFor(`/tournaments/${id}/`);
}

/** @param {import("./feed.js").Board} board */
function draw(board) {
  const standing = find(root, ".results-standing");
  // Until the game is recorded, the board has them still playing it.
  const isCounted = board.me?.table !== root.dataset.table;
  write(standing, isCounted ? ownWords(board) : "");
  standing.hidden = !standing.textContent;
  const isOn = board.summary.status === "running" && ["ready", "playing"].includes(board.me?.doing ?? "");
  root.querySelector(".results-break")?.toggleAttribute("hidden", !isOn);
}

function watchForEnd() {
  const isOver = root.dataset.state === "over" || ["void", "closed"].includes(root.dataset.connection ?? "");
  if (!isOver || socket) return;
  socket = follow(id, 0, draw, (connection) => {
    isReachable = connection !== "lost";
    goBack();
  });
  setTimeout(() => {
    isDue = true;
    goBack();
  }, RESULT_MS);
}

new MutationObserver(watchForEnd).observe(root, { attributeFilter: ["data-state", "data-connection"] });
watchForEnd();
