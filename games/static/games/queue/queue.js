/** The page on which a player waits for a ranked game. */

import { byId, say } from "../site/find.js";
import { prepareChime } from "./chime.js";
import { queueLine } from "./line.js";

const page = byId("queue", HTMLElement);
const clock = byId("queue-clock", HTMLElement);
const detail = byId("queue-detail", HTMLElement);
const waitHere = byId("queue-here", HTMLButtonElement);
const chime = prepareChime();

/** @type {{since: number, botAfter: number} | null} On the page's clock; null while not in the queue. */
let wait = null;

/**
 * @param {string} heading
 * @param {string} explanation
 */
function announce(heading, explanation = "") {
  document.title = `${heading} · Slap`;
  say(byId("queue-status", HTMLElement), heading);
  say(detail, explanation);
  page.classList.toggle("stopped", !wait);
  clock.hidden = !wait;
  waitHere.hidden = true;
}

function tick() {
  if (!wait) return;
  const waited = performance.now() - wait.since;
  const seconds = Math.floor(waited / 1000);
  const left = Math.ceil((wait.botAfter - waited) / 1000);
  say(clock, `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`);
  const soon = ngettext(
    "If nobody comes, a bot steps in after %(seconds)s second.",
    "If nobody comes, a bot steps in after %(seconds)s seconds.",
    left,
  );
  say(detail, left > 0 ? interpolate(soon, { seconds: left }, true) : gettext("A bot is stepping in."));
}

const line = queueLine({
  onFrame(frame) {
    if (frame.type === "queued") {
      wait = { since: performance.now() - frame.waited, botAfter: frame.bot_after };
      announce(gettext("Finding an opponent"));
      tick();
    } else if (frame.type === "matched") {
      stop(gettext("Match found!"));
      // Replacing the page keeps the Back button from joining the queue again.
      const go = () => location.replace(`/t/${encodeURIComponent(frame.table)}/`);
      const ringing = chime();
      if (ringing) setTimeout(go, ringing);
      else go();
    } else if (frame.type === "error" && frame.code === "signed_out") {
      stop(gettext("You are signed out"), gettext("Ranked games need an account."));
      byId("queue-sign-in", HTMLElement).hidden = false;
    }
  },
  onDropped() {
    wait = null;
    announce(gettext("Reconnecting"), gettext("You will be back in the queue as soon as the server answers."));
  },
  onReplaced() {
    stop(gettext("You are waiting in another tab"));
    waitHere.hidden = false;
  },
});

/**
 * @param {string} heading
 * @param {string} [explanation]
 */
function stop(heading, explanation) {
  line.leave();
  wait = null;
  announce(heading, explanation);
}

waitHere.addEventListener("click", line.join);
// A page that is kept for the Back button must not hold a place.
addEventListener("pagehide", line.leave);
addEventListener("pageshow", ({ persisted }) => persisted && line.join());
setInterval(tick, 200);
line.join();
