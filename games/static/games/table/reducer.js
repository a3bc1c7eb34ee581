/** Folds the table's events into its view, as the server would show it in a later snapshot. */

/** @import {Match, TableEvent, View} from "./types.js" */

/**
 * The view after an event. Neither argument is changed, and an unknown event only moves `seq`.
 * @param {View} view
 * @param {TableEvent} event
 * @returns {View}
 */
export function reduce(view, event) {
  const next = { ...view, seq: event.seq, match: view.match && reduceMatch(view.match, event) };
  switch (event.type) {
    case "dealt": {
      const blank = { countdown: null, taking: null, ending: null, results: null, paused_until: null };
      return { ...next, state: "waiting", match: { id: event.match, board: event.board, ...blank } };
    }
    case "go":
      return { ...next, state: "playing" };
    case "over":
      return { ...next, state: "over" };
    case "room":
      return { ...next, room: event.room };
    case "reopened":
      return { ...next, state: "waiting", room: event.room, match: null };
    case "presence": {
      const seats = view.room.seats.map((seat, index) =>
        index === event.seat ? { ...seat, presence: event.presence } : seat,
      );
      return { ...next, room: { ...view.room, seats } };
    }
    default:
      return next;
  }
}

/**
 * @param {Match} before
 * @param {TableEvent} event
 * @returns {Match}
 */
function reduceMatch(before, event) {
  const match = "board" in event ? { ...before, board: event.board } : before;
  switch (event.type) {
    case "countdown":
      return { ...match, countdown: event.countdown };
    case "paused":
      return { ...match, paused_until: event.until, countdown: null };
    case "unpaused":
      return { ...match, paused_until: null, countdown: event.countdown };
    case "go":
      return { ...match, countdown: null };
    case "taken":
      return { ...match, taking: event.taking };
    case "late_slap":
      return {
        ...match,
        taking: match.taking && { ...match.taking, slaps: [...match.taking.slaps, event.slap] },
      };
    case "over":
      return { ...match, ending: event.ending, countdown: null, paused_until: null };
    case "recorded":
      return { ...match, results: event.results };
    default:
      return match;
  }
}
