/** Flips for a player who has asked for that. The referee holds each flip until the table's pace allows it. */

import { watchChanges } from "../dom.js";
import { mayFlip } from "../own-seat.js";
import { followPreferences, preferences } from "../preferences.js";

/** @import {Request, Scene} from "../types.js" */

const OVERDUE_MS = 700; // past the pace, by when the card would have been laid

/** @param {(request: Request) => boolean} send @param {(words: string) => void} remark */
export function createAutoFlip(send, remark) {
  let turnChanged = watchChanges();
  /** @type {Scene | undefined} */
  let scene;
  let timer = 0;

  function flip() {
    const match = scene?.view.match;
    const isDue = scene !== undefined && mayFlip(scene) && preferences.autoFlip && !document.hidden;
    if (!turnChanged([match?.id, match?.board.piles, match?.board.laid, isDue])) return;
    clearTimeout(timer);
    if (!scene || !match || !isDue) return;
    // Marked as automatic, it is no sign that the player is there, and the referee takes only so many in a row.
    if (!send({ type: "flip", match: match.id, pile: match.board.piles, card: match.board.laid, auto: true })) return;
    const ask = () => remark(gettext("Still there? Flip to carry on."));
    timer = window.setTimeout(ask, scene.view.room.setup.pace_ms + OVERDUE_MS);
  }

  followPreferences(flip);
  document.addEventListener("visibilitychange", flip);

  /** @param {Scene} next @param {boolean} isFresh a snapshot, so an earlier request may have been lost */
  return function follow(next, isFresh) {
    scene = next;
    if (isFresh) turnChanged = watchChanges();
    flip();
  };
}
