/** The page on which a player waits for a ranked game. */

import { byId } from "../site/find.js";
import { write } from "../table/dom.js";
import { connect } from "../table/socket.js";
import { prepareChime } from "./chime.js";
import { crowd, onClock, outlook, whyRefused, whyTurnedAway } from "./words.js";

/** @import {Queued, TurnedAway} from "./words.js" */
/** @typedef {Queued | TurnedAway | {type: "matched", table: string} | {type: "error", code: string}} QueueFrame */

const page = byId("queue", HTMLElement);
const clock = byId("queue-clock", HTMLElement);
const detail = byId("queue-detail", HTMLElement);
const counts = byId("queue-crowd", HTMLElement);
const peopleOnly = byId("queue-people", HTMLInputElement);
const waitHere = byId("queue-here", HTMLButtonElement);
const signIn = byId("queue-sign-in", HTMLElement);
const chime = prepareChime();
const pool = page.dataset.pool;

/** @type {{frame: Queued | TurnedAway, at: number} | null} What the clock runs on, and when it came. */
let latest = null;
let isMatched = false;
let lastError = "";

/** @param {string} heading @param {string} explanation */
function announce(heading, explanation = "") {
  const isQueued = latest?.frame.type === "queued";
  document.title = `${heading} · Slap`;
  write(byId("queue-status", HTMLElement), heading);
  write(detail, explanation);
  page.classList.toggle("stopped", !isQueued);
  clock.hidden = !latest;
  clock.ariaLabel = isQueued ? gettext("Time waited") : gettext("Time left");
  counts.hidden = !isQueued;
  waitHere.hidden = signIn.hidden = true;
  tick();
}

function tick() {
  if (!latest) return;
  const [frame, passed] = [latest.frame, performance.now() - latest.at];
  if (frame.type === "queued") {
    write(clock, onClock(Math.floor((frame.waited + passed) / 1000)));
    write(detail, outlook(frame, frame.waited + passed, peopleOnly.checked));
  } else {
    write(clock, onClock(Math.max(0, Math.ceil((frame.wait - passed) / 1000))));
  }
}

/** @param {QueueFrame} frame */
function receive(frame) {
  if (frame.type === "queued") {
    latest = { frame, at: performance.now() };
    write(counts, crowd(frame));
    announce(pool === "duel" ? gettext("Finding an opponent") : gettext("Finding a table of four"));
  } else if (frame.type === "turned_away") {
    latest = frame.wait ? { frame, at: performance.now() } : null;
    announce(...whyTurnedAway(frame));
  } else if (frame.type === "matched") {
    [isMatched, latest] = [true, null];
    announce(gettext("Match found!"));
    // Replacing the page keeps the Back button from joining the queue again.
    const go = () => location.replace(`/t/${encodeURIComponent(frame.table)}/`);
    const ringing = chime();
    if (ringing) setTimeout(go, ringing);
    else go();
  } else {
    lastError = frame.code;
  }
}

// The choice is kept in a cookie, so that the next "Play ranked" brings no bot either.
peopleOnly.checked = document.cookie.split("; ").includes("people_only=true");
peopleOnly.addEventListener("change", () => {
  document.cookie = `people_only=${peopleOnly.checked}; path=${location.pathname}; samesite=lax`;
  location.reload();
});

const { reconnect } = connect(`/ws/queue/?pool=${pool}&people_only=${peopleOnly.checked}`, {
  onFrame: (frame) => receive(/** @type {QueueFrame} */ (frame)),
  onConnection(connection) {
    if (isMatched || connection === "open") return;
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
  },
});

waitHere.addEventListener("click", reconnect);
setInterval(tick, 200);
