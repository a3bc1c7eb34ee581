/** Offers someone who is not playing a way into the next game: a seat, or the ranked queue. */

import { find, write } from "../dom.js";
import { isHost, isPlaying, isSeated, SCREENS, whyNoSeat } from "../own-seat.js";
import { noSeatWords } from "../words.js";

/** @import {Scene} from "../types.js" */

/**
 * Offers someone without a seat the next game, or a table of their own if they cannot sit at this one.
 * @param {HTMLElement} box holds the template `seat_offer.html`
 * @param {Scene} scene
 * @param {string | null} me
 * @returns {string} why they cannot, or ""
 */
export function drawSeatOffer(box, scene, me) {
  const needsNone = isSeated(scene) || box.closest(SCREENS) !== null;
  const barred = needsNone ? "" : whyNoSeat(scene.view.room, me);
  find(box, "[data-ask=sit]").hidden = needsNone || barred !== "";
  find(box, ".offer-table").hidden = !barred;
  return barred && noSeatWords()[barred];
}

/** @param {Scene} scene */
function words(scene) {
  if (!scene.view.policy.fixed_seats && isSeated(scene)) return gettext("You have a seat in the next game.");
  return scene.seat === null ? gettext("You are watching.") : gettext("You left the game.");
}

/**
 * Tells someone who is not in the game what they can do instead.
 * @param {HTMLElement} strip
 * @param {Scene} scene
 * @param {string | null} me
 */
export function drawSidelines(strip, scene, me) {
  const { view } = scene;
  strip.hidden = !view.match || Boolean(view.match.ending) || isPlaying(scene) || strip.closest(SCREENS) !== null;
  if (strip.hidden) return;
  const barred = view.policy.fixed_seats ? "" : drawSeatOffer(strip, scene, me);
  write(find(strip, "p"), barred || words(scene));
  strip.querySelector("[data-ask=confirm_call_off]")?.toggleAttribute("hidden", !isHost(scene));
}

const READING_MS = 3000;

/** Leads a ranked player back to the queue once this table has no more for them. @param {HTMLElement} root */
export function createRequeue(root) {
  const link = /** @type {HTMLAnchorElement} */ (find(root, ".tool-requeue"));
  let wasPlaying = false;
  let timer = 0;
  // A page that Back restores must not carry on into the queue.
  addEventListener("pagehide", () => {
    clearTimeout(timer);
    wasPlaying = false;
  });

  /** @param {Scene} scene */
  return function draw(scene) {
    const { view, seat } = scene;
    link.hidden = !(seat !== null && isPlaying(scene) && view.match?.board.counts[seat] === 0);
    const absent = view.match?.ending?.absent ?? [];
    // Someone who opens the table after it was called off is no longer waiting for a game.
    if (wasPlaying && view.policy.no_show === "lapse" && absent.length && !absent.some((other) => other === seat)) {
      find(root, ".results-front").hidden = false;
      timer = window.setTimeout(() => location.replace(link.href), READING_MS);
    }
    wasPlaying = isPlaying(scene);
  };
}
