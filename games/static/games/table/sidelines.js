/** Tells someone who is not in the game what they can do instead. */

import { find, write } from "./dom.js";
import { isPlaying, isSeated } from "./standing.js";

/** @import {Scene} from "./types.js" */

/** @param {HTMLElement} strip @param {Scene} scene */
export function drawSidelines(strip, scene) {
  const { view, seat } = scene;
  strip.hidden = !view.match || Boolean(view.match.ending) || isPlaying(scene);
  const waiting = view.kind === "private" && isSeated(scene);
  const watching = seat === null ? gettext("You are watching.") : gettext("You left the game.");
  write(find(strip, "p"), waiting ? gettext("You have a seat in the next game.") : watching);
  find(strip, ".button").hidden = waiting;
}
