/** Draws the two large buttons under the player's thumbs. */

import { find, write } from "./dom.js";
import { followPreferences, preferences } from "./preferences.js";
import { isPlaying, mayFlip, maySlap } from "./standing.js";

/** @import {Scene} from "./types.js" */

/** A key as the player reads it. @param {string} name */
export const keyLabel = (name) => (name === "Space" ? gettext("Space") : name);

/** @param {HTMLElement} root holds the template `zones.html` */
export function createZones(root) {
  const flip = find(root, ".zone-flip");
  const slap = find(root, ".zone-slap");

  followPreferences(() => {
    root.classList.toggle("has-swapped-zones", preferences.swapZones);
    write(find(flip, "kbd"), keyLabel(preferences.flipKey));
    write(find(slap, "kbd"), keyLabel(preferences.slapKey));
  });

  /** @param {Scene} scene */
  return function draw(scene) {
    const { view, seat } = scene;
    const playing = isPlaying(scene);
    const board = view.match?.board;
    const empty = playing && seat !== null && board?.counts[seat] === 0;
    const out = playing && seat !== null && board?.out.includes(seat);
    const canReturn = view.room.setup.rules.patterns.length > 0;
    // The zones stay behind the results, so that the table holds still while its last pile is taken.
    root.classList.toggle(
      "has-zones",
      playing || (Boolean(view.match?.ending) && root.classList.contains("has-zones")),
    );
    for (const zone of [flip, slap]) zone.inert = !playing;
    flip.setAttribute("aria-disabled", String(!mayFlip(scene)));
    slap.setAttribute("aria-disabled", String(!maySlap(scene) || !canReturn));
    write(
      find(flip, "small"),
      empty ? gettext("You have no cards") : mayFlip(scene) ? gettext("Your turn") : "",
    );
    const hint = empty && canReturn ? gettext("Slap a pattern to get back in!") : "";
    write(find(slap, "small"), out ? gettext("You are out of this game") : hint);
  };
}
