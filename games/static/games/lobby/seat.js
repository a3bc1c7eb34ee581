/** Whether the viewer has a seat. */

import { byId, write } from "../table/dom.js";
import { hasStoodUp } from "../table/live/stood-up.js";
import { whyNoSeat } from "../table/own-seat.js";
import { noSeatWords } from "../table/words.js";
import { becomeGuest } from "./guest.js";

/** @import {Room} from "../table/types.js" */
/** @import {Line} from "./lobby.js" */

/** @param {Line} line */
export function mountSeat({ send, reconnect }) {
  const watch = byId("lobby-watch", HTMLButtonElement);
  const sitButton = byId("lobby-sit", HTMLButtonElement);
  /** @type {{room: Room, me: string | null} | null} */
  let seen = null;
  /** @type {"idle" | "signing_in" | "asking"} */
  let attempt = "idle";
  let failure = "";
  let staying = false;
  /** Whether the latest view took the seat away. */
  let unseated = false;

  const mine = () => seen?.room.seats.find((seat) => seat.player === seen?.me);
  const barrier = () => (seen ? whyNoSeat(seen.room, seen.me) : "");

  function draw() {
    const seat = mine();
    const barred = barrier();
    byId("lobby-own", HTMLElement).hidden = !seat;
    byId("lobby-outside", HTMLElement).hidden = Boolean(seat) || attempt !== "idle";
    sitButton.hidden = barred !== "";
    watch.hidden = !barred || barred === "removed" || staying;
    let why = failure || gettext("You are watching. The game will appear here when it starts.");
    if (barred === "removed" || (barred && !staying)) why = noSeatWords()[barred];
    write(byId("lobby-outside-why", HTMLElement), why);
  }

  /** @param {string} why */
  function fail(why) {
    [attempt, failure] = ["idle", why];
    draw();
  }

  function sit() {
    failure = "";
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
  byId("lobby-stand", HTMLButtonElement).addEventListener("click", () => send({ type: "stand" }));

  return {
    /**
     * @param {Room} room
     * @param {string | null} me
     */
    render(room, me) {
      const had = Boolean(mine());
      seen = { room, me };
      unseated = had && !mine();
      if (mine()) [attempt, failure] = ["idle", ""];
      draw();
    },

    /**
     * A new connection carries on with an attempt to sit, which may have been lost with the old one.
     * It also takes back a seat that lapsed while the phone was locked.
     * @param {boolean} invited whether to sit down unasked
     */
    connected(invited) {
      const wanted = (invited || unseated) && !mine() && !barrier() && !hasStoodUp();
      if (attempt === "idle" ? wanted : seen?.me) sit();
      else if (attempt === "asking") fail("");
    },

    /**
     * @param {string} code
     * @param {string} words
     * @returns {boolean} whether the error answered a request to sit
     */
    refuse(code, words) {
      if (attempt !== "asking") return false;
      fail(code in noSeatWords() ? "" : words);
      return true;
    },
  };
}
