/** Tells the referee when the screen drew each card. Buzzers are timed from that, and silence pauses the game. */

import { watchChanges } from "../table/dom.js";

/** @import {Frame, Scene} from "../table/types.js" */
/** @import {Page} from "./roles.js" */

/** @param {Page} page */
export function createReports({ send, reconnect }) {
  let changed = watchChanges();
  /** A screen that was hidden when the table gave up on it comes back once it is seen again. */
  let wasHidden = false;
  document.addEventListener("visibilitychange", () => (wasHidden ||= document.hidden));

  return {
    /** @param {Scene} scene @param {number} time */
    painted({ view: { match, room }, runsScreen }, time) {
      const state = room.screen?.state;
      if (state === "gone" && wasHidden && runsScreen) reconnect();
      wasHidden = false;
      if (!runsScreen || !match || !changed([match.id, match.board.laid, state])) return;
      send({ type: "drew", match: match.id, card: match.board.laid, time });
    },
    /** @param {Frame} frame */
    hear({ type }) {
      // A report is lost with its connection, and a table that is paused may still be waiting for one.
      if (type === "snapshot" || type === "paused") changed = watchChanges();
    },
  };
}
