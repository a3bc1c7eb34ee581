/** Explains to the player why the server did not do as asked. */

import { fill, nameOf } from "./words.js";

/** @import {Frame, Scene} from "./types.js" */

/** The explanation of a frame, or "" if it refuses nothing. @param {Scene} scene @param {Frame} frame */
export function refusalWords(scene, frame) {
  const unavailable = gettext("The server is busy. Try again in a moment.");
  if (frame.type === "not_started") {
    if (frame.cause === "maintenance") return gettext("No new games can start while the site is being maintained.");
    if (frame.cause === "full") return gettext("The server is full. Try again in a few minutes.");
    if (frame.seat === null) return unavailable;
    return fill(gettext("%(name)s is still in another game."), { name: nameOf(scene, frame.seat) });
  }
  // The banner explains a limit when the socket closes.
  if (frame.type !== "error" || frame.code.startsWith("too_many_")) return "";
  /** @type {Record<string, string>} */
  const causes = {
    not_seated: gettext("You have no seat in this game."),
    not_your_turn: gettext("It is not your turn."),
    no_such_card: gettext("That card has not been laid."),
    signed_out: gettext("Sign in to sit down."),
    table_full: gettext("This table is full."),
    removed: gettext("The host removed you from this table."),
    not_host: gettext("Only the host can do that."),
    ranked_table: gettext("That cannot be done at a ranked table."),
    not_now: gettext("That cannot be done right now."),
    too_few: gettext("A game needs at least two players."),
    banned: gettext("You are banned from playing."),
    bot_off: gettext("That bot is switched off. Choose another."),
    too_fast: gettext("Wait a moment before reacting again."),
    unavailable,
  };
  return causes[frame.code] ?? gettext("The server did not understand. Try reloading the page.");
}
