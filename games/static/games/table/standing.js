/** Reads from the board who is winning, and what is at stake. */

/** @import {Board, Room, Slap, Taking, View} from "./types.js" */

const LAST_CARDS = 5;
const HUGE_PILE = 20;

/** What the game goes by: points if it has a target, or else cards. @param {Board} board */
export const scoresOf = (board) => (board.points?.length ? board.points : board.counts);

/** The cards that each seat would hold if they were shared out evenly. @param {Board} board */
export function evenShare({ counts, pile, burned }) {
  return counts.reduce((sum, count) => sum + count, pile.length + burned) / counts.length || 1;
}

/** The one seat that is ahead of all who stayed, if any. Cards lie in the pile, so a lead in them must be clear. @param {Board} board */
export function leaderOf(board) {
  const scores = scoresOf(board).map((score, seat) => (board.left.includes(seat) ? -Infinity : score));
  const [best, next] = [...scores].sort((a, b) => b - a);
  return best - next >= (board.points?.length ? 1 : 2) ? scores.indexOf(best) : null;
}

/** @param {Board} board @param {number} seat */
export function isOnLastCards(board, seat) {
  return board.counts[seat] > 0 && board.counts[seat] <= Math.min(LAST_CARDS, evenShare(board) / 3);
}

/** Whether one more slap would win the game for a seat. @param {View} view @param {number} seat */
export function hasMatchPoint({ match, room }, seat) {
  const { target } = room.setup.rules;
  if (!match || match.ending || !target || match.board.left.includes(seat)) return false;
  return match.board.points[seat] >= target - 1 && !match.board.out.includes(seat);
}

/** @param {Taking} taking */
export const sizeOf = (taking) => taking.pile.length + taking.burned;

/** From 0 for the smallest pile to 1 for a huge one. @param {number} cards */
export const weightOf = (cards) => Math.max(0, Math.min(1, (cards - 2) / (HUGE_PILE - 2)));

/** What orders a race. @param {Slap} slap */
export const totalOf = (slap) => slap.score + (slap.handicap ?? 0);

/** How far behind the winner the next hand was. None if a quicker one came after the verdict. @param {Taking} taking */
export function marginOf({ slaps: [winner, ...beaten] }) {
  const margin = Math.min(...beaten.map((slap) => totalOf(slap) - totalOf(winner)));
  return beaten.length && margin >= 0 ? margin : null;
}

/** Whether the table knows enough reactions to take handicaps from. @param {Room} room */
export const canEvenUp = (room) => room.seats.filter((seat) => !seat.presence.gone && seat.median !== null).length > 1;
