/** Chooses the motion and sound that go with each event. */

import { preferences } from "../preferences.js";
import { sizeOf, weightOf } from "../standing.js";
import { reactionWords } from "../words.js";
import { buzz, sound } from "./sound.js";

/** @typedef {ReturnType<typeof import("./animations.js").createMotion>} Motion */
/** @import {Scene, TableEvent} from "../types.js" */

/**
 * @param {Motion} motion
 * @param {Scene} scene
 * @param {TableEvent} event
 */
export function perform(motion, { view, seat: own }, event) {
  const board = view.match?.board;
  if (!board) return;
  switch (event.type) {
    case "countdown":
      if (event.countdown.cause === "start") motion.deal(board.counts.length);
      break;
    case "go":
      sound("go");
      break;
    case "card":
      if (board.pile.length) motion.lay(event.seat);
      sound("card");
      break;
    case "taken": {
      const { taking } = event;
      motion.take(taking, own, view.room.setup.pace_ms);
      if (taking.slaps.some(({ seat }) => seat !== own)) sound("slap");
      const weight = weightOf(sizeOf(taking));
      if (taking.slaps.length) sound("thud", weight);
      sound("sweep", weight);
      if (taking.seat === own) {
        sound("gain");
        buzz(20, 40, 30 + Math.round(weight * 150));
      }
      break;
    }
    case "late_slap":
      if (!board.pile.length && event.slap.seat !== own) motion.joinLate(event.slap.seat, 3);
      break;
    case "false_slap":
      motion.burn(event.slap.seat, event.burned, event.covered);
      motion.say(event.slap.seat, event.burned ? `−${event.burned}` : "✕", "is-wrong");
      sound("wrong");
      if (event.slap.seat === own) buzz(140);
      break;
    case "too_slow":
      if (board.pile.length) motion.withdraw(event.slap.seat);
      if (own === null || own >= board.counts.length)
        motion.say(event.slap.seat, gettext("Too slow"), "is-quiet");
      break;
    case "over": {
      const won = own !== null && event.ending.places?.[0] === own;
      if (won) motion.celebrate();
      sound(won ? "win" : "end");
      break;
    }
    case "reaction":
      if (!preferences.reactions && event.seat !== own) break;
      motion.say(event.seat, reactionWords()[event.reaction] ?? "");
      sound("pop");
      break;
  }
}
