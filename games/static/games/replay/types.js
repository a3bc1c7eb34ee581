/** The shapes of a replay as the server shows it, as types only: no page loads this file. */

/** @import {TableEvent, View} from "../table/types.js" */

/**
 * @typedef {{card: number, seat: number, figure: number}} Highlight
 * @typedef {{card: number, pattern: string, pile: string[]}} Miss
 * @typedef {{cards: string[], spans: [seq: number, start: number, end: number][]}} Holding
 * @typedef {{closest_race: Highlight | null, fastest_slap: Highlight | null, biggest_pile: Highlight | null,
 *   missed: Miss[], comebacks: {seq: number, seat: number}[], hands: Holding[]}} Study
 * @typedef {{start: View, events: TableEvent[], removed: string[], study: Study}} Show
 * @typedef {{view: View, event: TableEvent, time: number}} Moment `time` runs from the first moment
 */

export {};
