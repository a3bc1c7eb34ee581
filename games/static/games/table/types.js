/** The shapes of the table's protocol, as types only: no page loads this file. */

/**
 * @typedef {{laid: number, piles: number, pile: string[], burned: number, counts: number[],
 *   turn: number | null, turn_ends: number | null, due: number | null, challenger: number | null,
 *   chances: number, strikes: number[], out: number[], left: number[],
 *   points: number[]}} Board
 * @typedef {{seat: number, card: number, reaction: number, elapsed: number, round_trip: number,
 *   allowance: number, score: number, arrived: number, window: number | null, handicap?: number,
 *   trips?: [number, number]}} Slap
 * @typedef {{seat: number, cause: "slap" | "challenge" | "unopposed", card: number, pile: string[],
 *   burned: number, patterns: string[], slaps: Slap[]}} Taking
 * @typedef {{connected: boolean, away: boolean, gone: boolean, round_trip: number, lagging: boolean}} Presence
 * @typedef {{player: string, name: string, bot: string | null, rating: number | null, wins: number,
 *   presence: Presence, handicap: number, median: number | null, avatar: string,
 *   colour?: number | null, local?: boolean, program?: boolean}} Seat
 * @typedef {{patterns: string[], direction: string, burn: number, win_back: boolean, slap_in: boolean,
 *   limit: number | null, decks: number, target: number | null}} Rules
 * @typedef {{rules: Rules, pace: string, pace_ms: number, turn_ms: number, countdown_ms: number, least_reaction?: number}} Setup
 * @typedef {{host: string | null, setup: Setup, seats: Seat[], starting: boolean, minutes: number,
 *   owner: string | null, removed: string[], locked: boolean, listed: boolean, kept: boolean, may_return: string[],
 *   lengths?: Record<string, number>, auto_flip?: boolean,
 *   screen?: {shared: boolean, state: "showing" | "missing" | "gone"} | null}} Room
 * @typedef {{ends: number, cause: "start" | "outage" | "pause"}} Countdown
 * @typedef {{places: number[] | null, void: string | null, reason: string, absent: number[],
 *   bots_failed: boolean, called_off?: boolean}} Ending
 * @typedef {{card: number, winner: number, loser: number, margin: number}} Race
 * @typedef {{fault: "lost" | "missed" | "false" | "none", count: number, pattern: string | null, margin: number}} Advice
 * @typedef {{course: number[], closest: Race | null, award: {name: string, figure: number}, advice: Advice}} Story
 * @typedef {{slaps_won: number, false_slaps: number, best: number | null, median: number | null,
 *   rating_before: number | null, rating_after: number | null, story?: Story | null, unplayed?: boolean}} Result
 * @typedef {{id: string, board: Board, countdown: Countdown | null, taking: Taking | null,
 *   ending: Ending | null, results: Result[] | null, paused_until: number | null}} Match
 * @typedef {{code: string, kind: string, state: "waiting" | "playing" | "over",
 *   policy: {fixed_seats: boolean, no_show: string, rated: boolean}, seq: number, room: Room, match: Match | null}} View
 */

/**
 * @typedef {{seq: number, at: number} & (
 *   | {type: "dealt", match: string, board: Board, handicaps?: number[]}
 *   | {type: "countdown", countdown: Countdown, board: Board}
 *   | {type: "go", board: Board}
 *   | {type: "card", seat: number, auto: boolean, board: Board}
 *   | {type: "taken", taking: Taking, board: Board}
 *   | {type: "late_slap", slap: Slap}
 *   | {type: "false_slap", slap: Slap, burned: number, strike: boolean, covered: boolean, board: Board}
 *   | {type: "too_slow", slap: Slap, cause: "window" | "missed_pattern" | "gone"}
 *   | {type: "left", seat: number, cause: "chose" | "away", board: Board}
 *   | {type: "presence", seat: number, presence: Presence}
 *   | {type: "over", ending: Ending, board: Board}
 *   | {type: "paused", until: number, board: Board}
 *   | {type: "unpaused", countdown: Countdown, board: Board}
 *   | {type: "recorded", results: Result[]}
 *   | {type: "room", room: Room}
 *   | {type: "reopened", room: Room}
 *   | {type: "not_started", cause: "busy" | "unavailable" | "maintenance" | "full" | "left", seat: number | null}
 *   | {type: "reaction", seat: number, reaction: string}
 * )} TableEvent
 * @typedef {{type: "snapshot", protocol: number, at: number, me: string | null, view: View}} Snapshot
 * @typedef {TableEvent | Snapshot | {type: "error", code: string, message: string}} Frame
 * @typedef {{type: string} & Record<string, unknown>} Request
 */

/**
 * What the renderer draws. `seat` is the viewer's own, if any. `at` is the server's time now,
 * or null where no clock runs, as in a replay. `runsScreen` is for the device that hosts with no seat.
 * @typedef {{view: View, seat: number | null, at: number | null, runsScreen?: boolean}} Scene
 */

export {};
