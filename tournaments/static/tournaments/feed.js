/** Follows a tournament over its socket, and says which of the page's parts apply. */

import { postInPlace } from "../games/site/fragments.js";
import { write } from "../games/table/dom.js";
import { connect } from "../games/table/socket.js";
import { timeLeft } from "./words.js";

/**
 * @typedef {{id: number, name: string | null, avatar: string, guest: boolean, place: number, points: number,
 *   games: number, wins: number, sheet: number[], streak: boolean, doing: string, table: string | null,
 *   match: string | null}} Row
 * @typedef {{id: number, name: string | null, wins: number}} Side
 * @typedef {{sides: (Side | null)[], winner: number | null, forfeit: boolean, table: string | null,
 *   match: string | null}} Tie
 * @typedef {{id: number, kind: string, name: string | null, minutes: number}} News
 * @typedef {{id: string, name: string, format: string, status: string, held: string | null, starts_at: number | null,
 *   started_at: number | null, ends_at: number | null, paused_at: number | null, minutes: number, entrants: number,
 *   games: number, replays: number, leaders: number, news: News | null, rerun: string | null}} Summary
 * @typedef {{rounds: Tie[][], third: Tie | null, live: {table: string, sides: Side[]}[], news: News[],
 *   newest: Row[]}} Shared
 * @typedef {{type: "tournament", at: number, now: number, summary: Summary, me: Row | null, page: number,
 *   standings: Row[], shared: Shared}} Board `shared` is null on page 0.
 */

export const PAGE = 50;
const PATIENCE = { silenceMs: 25_000, retriesMs: [500, 1000, 1000, 2000, 2000, 4000] };

/** The board that came with the page. @returns {Board} */
export const firstBoard = () => JSON.parse(document.getElementById("tournament-frame")?.textContent ?? "");

/**
 * @param {string} id
 * @param {number} page
 * @param {(board: Board) => void} onBoard
 * @param {(connection: string) => void} [onConnection]
 * @param {number} [since] boards that were read before this are stale
 */
export function follow(id, page, onBoard, onConnection = () => {}, since = 0) {
  /** @type {string | null | undefined} */
  let table;
  /** @param {Board} board */
  function take(board) {
    if (board.type !== "tournament" || board.at < since) return;
    since = board.at;
    onBoard(board);
    if (board.me?.table && board.me.table !== table) dispatchEvent(new Event("gameready"));
    table = board.me?.table;
  }
  const onFrame = (/** @type {unknown} */ frame) => take(/** @type {Board} */ (frame));
  return connect(`/ws/tournaments/${id}/?page=${page}`, { onFrame, onConnection }, PATIENCE);
}

/** Counts down to the start or the end. Call the function that it returns with each board. @param {Element} element */
export function createClock(element) {
  /** @type {Board | undefined} */
  let latest;
  let ahead = 0; // ms by which the server's clock is ahead of this device's

  function tick() {
    if (!latest) return;
    const { status, starts_at: startsAt, ends_at: endsAt, paused_at: pausedAt } = latest.summary;
    const until = status === "open" ? startsAt : status === "running" ? endsAt : null;
    write(element, until ? timeLeft(until - (pausedAt ?? Date.now() + ahead)) : "");
  }
  setInterval(tick, 250);

  return (/** @type {Board} */ board) => {
    if (board !== latest) [latest, ahead] = [board, board.now - Date.now()];
    tick();
  };
}

/** Shows each element whose `data-if` holds: facts that must all be true, or false after a "!". @param {Element} root @param {Board} board */
export function showParts(root, { summary, me, shared }) {
  const doing = me?.doing ?? "";
  /** @type {Record<string, unknown>} */
  const facts = {
    [summary.status]: true,
    halted: summary.held === "paused",
    joinable: summary.status === "open" || (summary.status === "running" && summary.format === "arena"),
    replays: summary.replays,
    begun: summary.started_at,
    rerun: summary.rerun,
    paged: summary.entrants > PAGE,
    bracket: shared.rounds.length,
    live: shared.live.length,
    news: shared.news.length,
    entered: me,
    playing: me?.table,
    paused: doing === "paused",
    active: summary.status !== "finished" && ["ready", "busy", "playing"].includes(doing),
  };
  const holds = (/** @type {string} */ fact) => (fact.startsWith("!") ? !facts[fact.slice(1)] : Boolean(facts[fact]));
  const pressed = document.activeElement?.closest("[data-if]");
  for (const part of root.querySelectorAll("[data-if]")) {
    part.toggleAttribute("hidden", !part.getAttribute("data-if")?.split(" ").every(holds));
  }
  const heir = pressed?.hasAttribute("hidden") && pressed.parentElement?.querySelector("form:not([hidden]) button:not(.danger, [hidden])");
  if (heir instanceof HTMLElement) heir.focus({ preventScroll: true });
  root.setAttribute("data-status", summary.status);
  root.querySelector("[name=minutes]")?.setAttribute("value", String(summary.minutes + 5));
}

/** Posts a form without leaving the page. @param {HTMLFormElement} form @returns {Promise<string>} why it was refused, or "" */
export async function post(form) {
  const { isDone, message } = await postInPlace(form);
  return isDone ? "" : message;
}
