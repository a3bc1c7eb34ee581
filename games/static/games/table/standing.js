/** Answers where the viewer stands at a table. */

/** @import {Scene, View} from "./types.js" */

const MAX_SEATS = 10;

/** The seat of a player, or null for a watcher. @param {View} view @param {string | null} player */
export function seatOf(view, player) {
  const own = view.room.seats.flatMap((seat, index) => (seat.player === player ? [index] : []));
  return own.find((index) => !view.room.seats[index].presence.gone) ?? own[0] ?? null;
}

/** Whether the viewer has a seat that they have not given up. @param {Scene} scene */
export function isSeated({ view, seat }) {
  return seat !== null && !view.room.seats[seat].presence.gone;
}

/** Whether a private table has no seat to give. @param {Scene} scene */
export function isFull({ view }) {
  return view.kind === "private" && view.room.seats.filter((seat) => !seat.presence.gone).length >= MAX_SEATS;
}

/** Whether the viewer takes part in a match that has not ended. @param {Scene} scene */
export function isPlaying(scene) {
  const { view, seat } = scene;
  if (seat === null || !view.match || view.match.ending || !isSeated(scene)) return false;
  return seat < view.match.board.counts.length && !view.match.board.left.includes(seat);
}

/** Whether a slap by the viewer could count now. @param {Scene} scene */
export function maySlap(scene) {
  const { view, seat } = scene;
  if (!isPlaying(scene) || view.state !== "playing" || view.match?.countdown) return false;
  return !view.match?.board.out.some((out) => out === seat);
}

/** Whether it is the viewer's turn. @param {Scene} scene */
export function mayFlip(scene) {
  const { view, seat } = scene;
  return (
    isPlaying(scene) && view.state === "playing" && !view.match?.countdown && view.match?.board.turn === seat
  );
}
