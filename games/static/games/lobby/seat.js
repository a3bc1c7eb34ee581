/** Whether the viewer has a seat. */

import { byId } from "../site/find.js";
import { write } from "../table/dom.js";
import { becomeGuest } from "./guest.js";
import { mountRename } from "./rename.js";

/** @import {Room} from "../table/types.js" */
/** @import {Line} from "./lobby.js" */

/**
 * @param {Line} line
 * @param {{maxSeats: number, isGuest: boolean}} facts `isGuest` is also true of a visitor, who will be one
 */
export function mountSeat({ send, reconnect }, { maxSeats, isGuest }) {
  const rename = mountRename(reconnect, isGuest);
  const watch = byId("lobby-watch", HTMLButtonElement);
  const sitButton = byId("lobby-sit", HTMLButtonElement);
  /** @type {{room: Room, me: string | null} | null} */
  let seen = null;
  /** @type {"idle" | "signing_in" | "asking"} */
  let attempt = "idle";
  let failure = "";
  let removed = false;
  let staying = false;
  let leaving = false;
  /** Whether the latest view took the seat away unasked. */
  let unseated = false;

  const mine = () => seen?.room.seats.find((seat) => seat.player === seen?.me);
  const isFull = () => (seen?.room.seats.length ?? 0) >= maxSeats;

  function draw() {
    const seat = mine();
    const full = isFull();
    byId("lobby-own", HTMLElement).hidden = !seat;
    byId("lobby-outside", HTMLElement).hidden = Boolean(seat) || attempt !== "idle";
    sitButton.hidden = removed || full;
    watch.hidden = removed || !full || staying;
    rename(seat?.name);
    let why = failure || gettext("You are watching. The game will appear here when it starts.");
    if (full && !staying) why = gettext("This table is full.");
    write(byId("lobby-outside-why", HTMLElement), removed ? failure : why);
  }

  /** @param {string} why */
  function fail(why) {
    [attempt, failure] = ["idle", why];
    draw();
  }

  function sit() {
    [failure, leaving] = ["", false];
    attempt = seen?.me ? "asking" : "signing_in";
    if (seen?.me) send({ type: "sit" });
    else becomeGuest().then(reconnect, (error) => fail(error.message));
    draw();
  }

  sitButton.addEventListener("click", sit);
  watch.addEventListener("click", () => {
    staying = true;
    draw();
  });
  byId("lobby-stand", HTMLButtonElement).addEventListener("click", () => {
    leaving = true;
    send({ type: "stand" });
  });
  // The table's own way out stands up as well.
  addEventListener("beforeunload", () => (leaving = true));

  return {
    /**
     * @param {Room} room
     * @param {string | null} me
     */
    render(room, me) {
      const had = Boolean(mine());
      seen = { room, me };
      unseated = had && !mine() && !leaving;
      if (mine()) [attempt, failure, removed] = ["idle", "", false];
      draw();
    },

    /**
     * A new connection carries on with an attempt to sit, which may have been lost with the old one.
     * It also takes back a seat that lapsed while the phone was locked.
     * @param {boolean} invited whether to sit down unasked
     */
    connected(invited) {
      const wanted = (invited || unseated) && !mine() && !isFull();
      if (attempt === "idle" ? wanted : seen?.me) sit();
      else if (attempt === "asking") fail("");
    },

    /** Only the host can take the seat of someone who is connected. */
    roomChanged() {
      if (!unseated) return;
      removed = true;
      fail(gettext("The host removed you from this table."));
    },

    /**
     * @param {string} code
     * @param {string} words
     * @returns {boolean} whether the error answered a request to sit
     */
    refuse(code, words) {
      if (attempt !== "asking") return false;
      removed = code === "removed";
      fail(code === "table_full" ? "" : words);
      return true;
    },
  };
}
