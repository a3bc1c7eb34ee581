/** The screen that a party looks at. */

import { find } from "../table/dom.js";
import { wakeSound } from "../table/drawing/sound.js";
import { followPreferences } from "../table/preferences.js";
import { createReports } from "./reports.js";

/** @import {Page, Role} from "./roles.js" */

const SOUND_WAIT_MS = 1000; // for a browser that will allow it

/** @param {HTMLElement} root @param {Page} page @returns {Role} */
export function mountTv(root, page) {
  const hint = find(root, ".tv-sound");
  followPreferences(() => {
    const audio = wakeSound();
    const draw = () => (hint.hidden = wakeSound()?.state !== "suspended");
    if (audio) audio.onstatechange = draw;
    setTimeout(draw, SOUND_WAIT_MS);
  });

  return {
    ...createReports(page),
    draw({ view }) {
      root.classList.toggle("is-crowded", view.room.seats.length > 6);
    },
    /** Clockwise in two columns: up the left one, and down the right. */
    arrange(seats) {
      const left = Math.ceil(seats.length / 2);
      seats.forEach(({ style }, seat) => {
        const down = seat < left ? 1 - (seat + 0.5) / left : (seat - left + 0.5) / (seats.length - left);
        style.setProperty("--end", seat < left ? "0" : "1");
        style.setProperty("--along", String(down));
      });
    },
  };
}
