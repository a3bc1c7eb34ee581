/** Notices streaks, comebacks and personal bests as a game goes on. */

import { evenShare, leaderOf, scoresOf } from "../standing.js";
import { fill } from "../words.js";

/** @import {Board, Scene, TableEvent, Taking} from "../types.js" */
/** @typedef {{seat: number, words: string}} Callout */

const STREAK = 3;
const POINTS_BEHIND = 3;
const QUICKEST_REACTION = 120; // ms; anything quicker was a guess

export function createCallouts() {
  let streak = { seat: -1, length: 0 };
  /** The seats that have been far behind since they last led. @type {Set<number>} */
  const trailing = new Set();
  /** @type {Board | undefined} */
  let before;
  /** The viewer's quickest slap ever, once it is known. @type {number | null} */
  let best = null;
  /** Their quickest on this page. It is the time to beat after their first game. @type {number | null} */
  let quickest = null;

  /** @param {Board} board @param {number} seat */
  function isFarBehind(board, seat) {
    if (board.points?.length) return Math.max(...board.points) - board.points[seat] >= POINTS_BEHIND;
    return board.counts[seat] * 4 <= evenShare(board);
  }

  /** @param {Scene} scene @param {Taking} taking @param {Board} board @returns {Callout[]} */
  function calls({ view, seat: own }, { seat, slaps, cause }, board) {
    /** @type {Callout[]} */
    const found = [];
    const mine = slaps.find((slap) => slap.seat === own && slap.score >= QUICKEST_REACTION);
    if (mine) quickest = Math.min(mine.score, quickest ?? Infinity);
    if (mine && best !== null && mine.score < best) {
      best = mine.score;
      found.push({ seat: mine.seat, words: gettext("Personal best!") });
    }
    if (cause === "slap") streak = { seat, length: streak.seat === seat ? streak.length + 1 : 1 };
    if (leaderOf(board) === seat && trailing.delete(seat)) found.push({ seat, words: gettext("Comeback!") });
    const wasOut = view.room.setup.rules.slap_in && before?.counts[seat] === 0;
    if (slaps.length && wasOut) found.push({ seat, words: gettext("Back in!") });
    if (slaps.length && streak.length >= STREAK) {
      found.push({ seat, words: fill(gettext("%(count)s in a row!"), { count: streak.length }) });
    }
    return found.filter((call, index) => found.findIndex((other) => other.seat === call.seat) === index);
  }

  return {
    /** @param {number | null} time */
    knowBest(time) {
      best = time;
    },
    /** At most one for each seat. Without an event the table has jumped, so it forgets. @param {Scene} scene @param {TableEvent} [event] */
    hear(scene, event) {
      const board = scene.view.match?.board;
      if (event?.type === "dealt") best ??= quickest;
      if (!event || event.type === "dealt") {
        streak = { seat: -1, length: 0 };
        trailing.clear();
      }
      const found = board && event?.type === "taken" ? calls(scene, event.taking, board) : [];
      // With a pile on the table, everyone looks poorer than they are.
      if (board && !board.pile.length) scoresOf(board).forEach((_, seat) => isFarBehind(board, seat) && trailing.add(seat));
      before = board;
      return found;
    },
  };
}
