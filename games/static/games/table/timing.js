/** Times a press from the animation frame that first drew its card, on the page's monotonic clock. */

/** @import {Match} from "./types.js" */

const KEPT = 8; // a press can be handled a few frames after it was made
const LONGEST_REACTION = 600_000; // the protocol refuses more

export function createTiming() {
  /** Newest first. @type {{match: string, card: number, at: number}[]} */
  let drawn = [];
  return {
    /** Notes what a frame paints. @param {Match | null} match @param {number} frameTime */
    drew(match, frameTime) {
      drawn = drawn.filter((card) => card.match === match?.id);
      if (!match?.board.pile.length || drawn[0]?.card === match.board.laid) return;
      drawn = [{ match: match.id, card: match.board.laid, at: frameTime }, ...drawn].slice(0, KEPT);
    },
    /** The card on screen at a press with the reaction to it, or null if there was none. @param {number} timeStamp */
    measure(timeStamp) {
      const seen = drawn.find(({ at }) => at <= timeStamp);
      if (!seen) return null;
      const reaction = Math.min(Math.round((timeStamp - seen.at) * 10) / 10, LONGEST_REACTION);
      return { match: seen.match, card: seen.card, reaction };
    },
  };
}
