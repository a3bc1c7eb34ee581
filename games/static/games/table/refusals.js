/** Explains to the player why the server did not do as asked. */

import { fill, nameOf } from "./words.js";

/** @import {Frame, Scene} from "./types.js" */

/** The explanation of a frame, or "" if it refuses nothing. @param {Scene} scene @param {Frame} frame */
export function refusalWords(scene, frame) {
  const unavailable = gettext("The server is busy. Try again in a moment.");
  if (frame.type === "not_started") {
    if (frame.seat === null) return unavailable;
    return fill(gettext("%(name)s is still in another game."), { name: nameOf(scene, frame.seat) });
  }
  if (frame.type !== "error") return "";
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
    too_fast: gettext("Wait a moment before reacting again."),
    unavailable,
  };
  return causes[frame.code] ?? gettext("The server did not understand. Try reloading the page.");
}
