/** Tells someone who is not in the game what they can do instead. */

import { find, write } from "./dom.js";
import { isFull, isPlaying, isSeated } from "./standing.js";

/** @import {Scene} from "./types.js" */

/**
 * Offers someone without a seat the next game, or a table of their own if this one is full.
 * @param {HTMLElement} box holds the template `seat_offer.html`
 * @param {Scene} scene
 */
export function drawSeatOffer(box, scene) {
  find(box, "[data-ask=sit]").hidden = isSeated(scene) || isFull(scene);
  find(box, ".offer-table").hidden = isSeated(scene) || !isFull(scene);
}

/** @param {Scene} scene */
function words(scene) {
  if (scene.view.kind === "private" && isSeated(scene)) return gettext("You have a seat in the next game.");
  if (scene.seat !== null) return gettext("You left the game.");
  return isFull(scene) ? gettext("This table is full.") : gettext("You are watching.");
}

/** @param {HTMLElement} strip @param {Scene} scene */
export function drawSidelines(strip, scene) {
  const { view } = scene;
  strip.hidden = !view.match || Boolean(view.match.ending) || isPlaying(scene);
  write(find(strip, "p"), words(scene));
  if (view.kind === "private") drawSeatOffer(strip, scene);
}
