/** Gives seats the colours that their players chose, and the other seats those that are left. */

import { watchChanges } from "../dom.js";

/** @import {Scene} from "../types.js" */

const COLOURS = 10; // see `table.css`

export function createTints() {
  const changed = watchChanges();

  /** @param {Scene} scene */
  return function draw({ view }) {
    const chosen = view.room.seats.map((seat) => seat.colour ?? null);
    if (chosen.every((colour) => colour === null) || !changed(chosen)) return;
    const spare = Array.from({ length: COLOURS }, (_, colour) => colour).filter((colour) => !chosen.includes(colour));
    chosen.forEach((colour, seat) => {
      document.documentElement.style.setProperty(`--seat-${seat}`, `var(--colour-${colour ?? spare.shift()})`);
    });
  };
}
