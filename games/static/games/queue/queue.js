/** The page on which a player waits for a ranked game. */

import { cameBack, noteInHistory } from "../site/history.js";
import { byId, write } from "../table/dom.js";
import { followPreferences, prefer, preferences } from "../table/preferences.js";
import { connect } from "../table/socket.js";
import { prepareChime } from "./chime.js";
import { crowd, onClock, outlook, whyRefused, whyTurnedAway } from "./words.js";

/** @import {Connection} from "../table/socket.js" */
/** @import {Queued, TurnedAway} from "./words.js" */
/** @typedef {Queued | TurnedAway | {type: "matched", table: string} | {type: "error", code: string}} QueueFrame */

const page = byId("queue", HTMLElement);
const clock = byId("queue-clock", HTMLElement);
const detail = byId("queue-detail", HTMLElement);
const counts = byId("queue-crowd", HTMLElement);
const peopleOnly = byId("queue-people", HTMLInputElement);
const waitHere = byId("queue-here", HTMLButtonElement);
const joinAgain = byId("queue-again", HTMLButtonElement);
const botNow = byId("queue-bot", HTMLButtonElement);
const signIn = byId("queue-sign-in", HTMLElement);
const chime = prepareChime();
const pool = page.dataset.pool;
const searching = pool === "four" ? gettext("Finding a table of four") : gettext("Finding an opponent");

/** @type {{frame: Queued | TurnedAway, at: number} | null} What the clock runs on, and when it came. */
let latest = null;
let isMatched = false;
let wantsBot = false;
let lastError = "";
// Once the press has been answered, a socket that the tab opens by itself is not the player asking again.
let isAnswered = false;
/** @type {ReturnType<typeof connect> | undefined} */
let socket;

/** @param {string} heading @param {string} explanation */
function announce(heading, explanation = "") {
  const isQueued = latest?.frame.type === "queued";
  document.title = `${heading} · ${document.querySelector("[property='og:site_name']")?.getAttribute("content")}`;
  write(byId("queue-status", HTMLElement), heading);
  write(detail, explanation);
  page.classList.toggle("stopped", !isQueued);
  clock.hidden = !latest;
  clock.ariaLabel = isQueued ? gettext("Time waited") : gettext("Time left");
  const queued = latest?.frame.type === "queued" ? latest.frame : null;
  write(counts, queued ? crowd(queued) : "");
  botNow.hidden = !queued || queued.full || wantsBot || (queued.bot_after === null && !peopleOnly.checked);
  for (const count of page.querySelectorAll("[data-waiting]")) {
    const waiting = queued?.pools?.[count.getAttribute("data-waiting") ?? ""];
    write(count, waiting === undefined ? "" : interpolate(gettext("%(waiting)s waiting"), { waiting }, true));
  }
  waitHere.hidden = joinAgain.hidden = signIn.hidden = true;
  tick();
}

function tick() {
  if (!latest) return;
  const [frame, passed] = [latest.frame, performance.now() - latest.at];
  if (frame.type === "queued") {
    write(clock, onClock(Math.floor((frame.waited + passed) / 1000)));
    write(detail, outlook(frame, frame.waited + passed, peopleOnly.checked && !wantsBot));
  } else {
    write(clock, onClock(Math.max(0, Math.ceil((frame.wait - passed) / 1000))));
  }
}

/** @param {QueueFrame} frame */
function receive(frame) {
  isAnswered = true;
  if (frame.type === "queued") {
    latest = { frame, at: performance.now() };
    announce(searching);
  } else if (frame.type === "turned_away") {
    latest = frame.wait ? { frame, at: performance.now() } : null;
    announce(...whyTurnedAway(frame));
  } else if (frame.type === "matched") {
    [isMatched, latest] = [true, null];
    // A new socket would be told again, and that would restart the loading of the table's page.
    socket?.close();
    announce(gettext("Match found!"));
    const go = () => location.replace(`/t/${encodeURIComponent(frame.table)}/`);
    const ringing = chime();
    if (ringing) setTimeout(go, ringing);
    else go();
  } else {
    lastError = frame.code;
  }
}

/** @param {Connection} connection */
function follow(connection) {
  if (isMatched || connection === "open" || connection === "connecting") return;
  latest = null;
  if (connection === "replaced") {
    announce(gettext("You are waiting in another tab"));
    waitHere.hidden = false;
  } else if (connection === "signed_out") {
    announce(...whyRefused(lastError === "banned" ? lastError : connection));
    signIn.hidden = lastError === "banned";
  } else if (connection === "limited") {
    announce(...whyRefused(connection));
    waitHere.hidden = false;
  } else {
    announce(gettext("Reconnecting"), gettext("You will be back in the queue as soon as the server answers."));
  }
}

function path() {
  const wish = wantsBot ? "bot_now=true" : `people_only=${peopleOnly.checked}`;
  return `/ws/queue/?pool=${pool}&${wish}${isAnswered ? "&again=true" : ""}`;
}

function join() {
  isAnswered = isMatched = false;
  noteInHistory({ outOfQueue: false });
  if (socket && !latest) announce(searching);
  if (socket) socket.reconnect();
  else socket = connect(path, { onFrame: (frame) => receive(/** @type {QueueFrame} */ (frame)), onConnection: follow });
}

/** Back and Forward are no request for a ranked game, and nor is reloading the page that they led to. */
function stayOut() {
  [latest, wantsBot] = [null, false];
  noteInHistory({ outOfQueue: true });
  announce(gettext("You are not in the queue"));
  joinAgain.hidden = false;
}

// The box shows what this tab's place in the queue was asked with, so another tab's choice waits until it is given up.
followPreferences(() => latest || (peopleOnly.checked = preferences.peopleOnly));
peopleOnly.disabled = false; // A tick before this would have been undone.
peopleOnly.addEventListener("change", () => {
  wantsBot = false;
  prefer({ peopleOnly: peopleOnly.checked });
  if (joinAgain.hidden) join();
});
for (const button of [waitHere, joinAgain]) button.addEventListener("click", join);
botNow.addEventListener("click", () => {
  wantsBot = botNow.hidden = true;
  join();
});

// The queue leaves no entries in the history, so that Back leads to wherever the player came from.
for (const link of page.querySelectorAll("nav a")) {
  link.addEventListener("click", (event) => {
    if (event instanceof MouseEvent && (event.ctrlKey || event.metaKey || event.shiftKey)) return;
    event.preventDefault();
    location.replace(link.getAttribute("href") ?? "");
  });
}
const cancel = byId("queue-cancel", HTMLFormElement);
cancel.addEventListener("submit", (event) => {
  event.preventDefault();
  socket?.close();
  location.replace(cancel.action);
});

addEventListener("pagehide", () => socket?.close());
addEventListener("pageshow", ({ persisted }) => persisted && stayOut());
if (cameBack || history.state?.outOfQueue) stayOut();
else join();
setInterval(tick, 200);
