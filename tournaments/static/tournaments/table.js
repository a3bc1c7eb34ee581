/** Keeps a tournament's table in touch with the tournament, and leads back to the standings after the game. */

import { leaveFor } from "../games/site/history.js";
import { find, write } from "../games/table/dom.js";
import { createClock, follow } from "./feed.js";
import { newsWords, ownWords } from "./words.js";

/** @import {Board} from "./feed.js" */

const RESULT_MS = 5000;
const SETTLING_MS = 4000; // the socket waits, so that a crowd's tables open first

const root = find(document, "[data-tournament]");
const id = root.dataset.tournament ?? "";
const strip = find(document, ".table-event");
const setClock = createClock(find(strip, "b"));
/** @type {Board | undefined} */
let latest;
/** @type {ReturnType<typeof follow> | undefined} */
let socket;
let resultTimer = 0;
let isReachable = false;
let isDue = false;

/** A page that is asked for while the site is down would strand the player on the browser's error. */
function goBack() {
  // A tab whose seat was opened elsewhere never sees the game end.
  const isStale = root.dataset.connection === "replaced" && latest && latest.me?.table !== root.dataset.table;
  if ((isDue || isStale) && isReachable) leaveFor(`/tournaments/${id}/`);
}

/** @param {Board} board */
function draw(board) {
  const { summary, me } = (latest = board);
  setClock(board);
  const isLate = summary.status === "finished" && root.dataset.state !== "over";
  if (isLate) write(find(strip, "span"), gettext("The tournament is over. This game gives no points."));
  else if (summary.news) write(find(strip, "span"), newsWords(summary.news));
  const standing = find(root, ".results-standing");
  // Until the game is recorded, the board has them still playing it.
  write(standing, me?.table === root.dataset.table ? "" : ownWords(board));
  standing.hidden = !standing.textContent;
  const isOn = summary.status === "running" && ["ready", "playing"].includes(me?.doing ?? "");
  root.querySelector(".results-break")?.toggleAttribute("hidden", !isOn);
  goBack();
}

function listen() {
  socket ??= follow(id, 0, draw, (connection) => {
    isReachable = connection !== "lost";
    goBack();
  });
}

function watchForEnd() {
  goBack();
  if (root.dataset.state !== "over" && !["void", "closed"].includes(root.dataset.connection ?? "")) return;
  listen();
  resultTimer ||= window.setTimeout(() => {
    isDue = true;
    goBack();
  }, RESULT_MS);
}

new MutationObserver(watchForEnd).observe(root, { attributeFilter: ["data-state", "data-connection"] });
watchForEnd();
setTimeout(listen, SETTLING_MS * (1 + Math.random()));
