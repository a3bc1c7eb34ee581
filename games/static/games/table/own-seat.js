/** Answers where the viewer stands at a table. */

/** @import {Room, Scene, View} from "./types.js" */

const MAX_SEATS = 10;

/** The pages that a whole room looks at, which never take a seat. */
export const SCREENS = "[data-role=screen], [data-role=device]";

/** The seat of a player, or null for a watcher. @param {View} view @param {string | null} player */
export function seatOf(view, player) {
  const own = view.room.seats.flatMap((seat, index) => (seat.player === player ? [index] : []));
  return own.find((index) => !view.room.seats[index].presence.gone) ?? own[0] ?? null;
}

/** Whether the viewer has a seat that they have not given up. @param {Scene} scene */
export function isSeated({ view, seat }) {
  return seat !== null && !view.room.seats[seat].presence.gone;
}

/**
 * Why a private table would refuse a seat to someone who has none, as the code of that error, or "".
 * @param {Room} room
 * @param {string | null} player
 */
export function whyNoSeat(room, player) {
  if (player !== null && room.removed.includes(player)) return "removed";
  if (room.screen?.shared) return "shared";
  if (room.locked && (player === null || !room.may_return.includes(player))) return "locked";
  return room.seats.filter((seat) => !seat.presence.gone).length >= MAX_SEATS ? "table_full" : "";
}

/** @param {Scene} scene */
export function isHost(scene) {
  const { view, seat, runsScreen = false } = scene;
  return runsScreen || (seat !== null && isSeated(scene) && view.room.seats[seat].player === view.room.host);
}

/** Whether the viewer takes part in a match that has not ended. @param {Scene} scene */
export function isPlaying(scene) {
  const { view, seat } = scene;
  if (seat === null || !view.match || view.match.ending || !isSeated(scene)) return false;
  return seat < view.match.board.counts.length && !view.match.board.left.includes(seat);
}

/** Whether the viewer is the one person in an unrated game. @param {Scene} scene */
export function playsAlone(scene) {
  const { match, policy, room } = scene.view;
  const people = room.seats.slice(0, match?.board.counts.length).filter((seat) => !seat.bot);
  return isPlaying(scene) && !policy.rated && people.length === 1;
}

/** @param {Scene} scene */
export function mayPause(scene) {
  const { match, policy } = scene.view;
  return playsAlone(scene) || (match !== null && !match.ending && !policy.fixed_seats && isHost(scene));
}

/** Whether cards can move. @param {View} view */
const isInPlay = ({ state, match }) => state === "playing" && !match?.countdown && !match?.paused_until;

/** Whether a slap by the viewer could count now. @param {Scene} scene */
export function maySlap(scene) {
  const { view, seat } = scene;
  if (!isPlaying(scene) || !isInPlay(view)) return false;
  return !view.match?.board.out.some((out) => out === seat);
}

/** Whether it is for the viewer to flip now. @param {Scene} scene */
export function mayFlip(scene) {
  const { view, seat } = scene;
  return isPlaying(scene) && isInPlay(view) && !view.room.auto_flip && view.match?.board.turn === seat;
}
