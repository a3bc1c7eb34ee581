/** The page on which a player waits for a ranked game. */

import { byId } from "../site/find.js";
import { write } from "../table/dom.js";
import { connect } from "../table/socket.js";
import { prepareChime } from "./chime.js";

/**
 * @typedef {{type: "queued", waited: number, bot_after: number} | {type: "matched", table: string}
 *   | {type: "error", code: string}} QueueFrame
 */

const page = byId("queue", HTMLElement);
const clock = byId("queue-clock", HTMLElement);
const detail = byId("queue-detail", HTMLElement);
const waitHere = byId("queue-here", HTMLButtonElement);
const signIn = byId("queue-sign-in", HTMLElement);
const chime = prepareChime();

/** @type {{since: number, botAfter: number} | null} On the page's clock; null while not in the queue. */
let wait = null;
/** Once the server has had its last word, a dropped connection is no news. */
let answered = false;

/**
 * @param {string} heading
 * @param {string} explanation
 */
function announce(heading, explanation = "") {
  document.title = `${heading} · Slap`;
  write(byId("queue-status", HTMLElement), heading);
  write(detail, explanation);
  page.classList.toggle("stopped", !wait);
  clock.hidden = !wait;
  waitHere.hidden = signIn.hidden = true;
}

function tick() {
  if (!wait) return;
  const waited = performance.now() - wait.since;
  const seconds = Math.floor(waited / 1000);
  const left = Math.ceil((wait.botAfter - waited) / 1000);
  write(clock, `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`);
  const soon = ngettext(
    "If nobody comes, a bot steps in after %(seconds)s second.",
    "If nobody comes, a bot steps in after %(seconds)s seconds.",
    left,
  );
  write(detail, left > 0 ? interpolate(soon, { seconds: left }, true) : gettext("A bot is stepping in."));
}

/** @param {QueueFrame} frame */
function receive(frame) {
  if (frame.type === "queued") {
    [answered, wait] = [false, { since: performance.now() - frame.waited, botAfter: frame.bot_after }];
    announce(gettext("Finding an opponent"));
    tick();
  } else if (frame.type === "matched") {
    [answered, wait] = [true, null];
    announce(gettext("Match found!"));
    // Replacing the page keeps the Back button from joining the queue again.
    const go = () => location.replace(`/t/${encodeURIComponent(frame.table)}/`);
    const ringing = chime();
    if (ringing) setTimeout(go, ringing);
    else go();
  } else if (frame.code === "signed_out") {
    [answered, wait] = [true, null];
    announce(gettext("You are signed out"), gettext("Ranked games need an account."));
    signIn.hidden = false;
  }
}

const { reconnect } = connect("/ws/queue/", {
  onFrame: (frame) => receive(/** @type {QueueFrame} */ (frame)),
  onConnection(connection) {
    if (answered || connection === "open") return;
    wait = null;
    if (connection === "replaced") {
      announce(gettext("You are waiting in another tab"));
      waitHere.hidden = false;
    } else {
      announce(gettext("Reconnecting"), gettext("You will be back in the queue as soon as the server answers."));
    }
  },
});

waitHere.addEventListener("click", reconnect);
setInterval(tick, 200);
