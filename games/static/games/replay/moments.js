/** Cuts a replay into the moments that it can stop at. */

import { reduce } from "../table/reducer.js";

/** @import {TableEvent} from "../table/types.js" */
/** @import {Moment, Show} from "./types.js" */

/** Every moment from the start of play. @param {Show} show */
export function momentsOf({ start, events }) {
  const first = Math.max(
    0,
    events.findIndex(({ type }) => type === "go"),
  );
  /** @type {Moment[]} */
  const moments = [];
  const handicaps = events.find((event) => event.type === "dealt")?.handicaps ?? [];
  const seats = start.room.seats.map((seat, index) => ({ ...seat, handicap: handicaps[index] ?? 0 }));
  let view = { ...start, room: { ...start.room, seats } };
  let time = 0;
  events.forEach((event, index) => {
    view = reduce(view, event);
    if (index < first || event.type === "presence") return;
    // The server's clock may have been set back in mid-game.
    time = Math.max(time, event.at - events[first].at);
    moments.push({ view, event, time });
  });
  return moments;
}

/** @param {Moment} moment */
export const cardAt = ({ view }) => view.match?.board.laid ?? 0;

/** The first moment of a card, or the last moment of all. @param {Moment[]} moments @param {number} card */
export function indexOfCard(moments, card) {
  const index = moments.findIndex((moment) => cardAt(moment) >= card);
  return index < 0 ? moments.length - 1 : index;
}

/** Whether a slap took the pile or was paid for. @param {TableEvent} event */
export const isSlap = (event) =>
  event.type === "false_slap" || (event.type === "taken" && event.taking.cause === "slap");
