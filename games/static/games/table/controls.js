/** The player's buttons: the two large ones under the thumbs, and the reactions. */

import { find, make, write } from "./dom.js";
import { keyLabel } from "./key-labels.js";
import { isPlaying, mayFlip, maySlap } from "./own-seat.js";
import { followPreferences, preferences } from "./preferences.js";
import { reactionWords } from "./words.js";

/** @import {Request, Scene} from "./types.js" */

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
    root.classList.toggle("has-auto-flip", Boolean(view.room.auto_flip));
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

/** @param {HTMLElement} root @param {(request: Request) => void} send */
export function mountReactions(root, send) {
  const opener = find(root, ".tool-react");
  const menu = find(root, ".reactions");

  /** @param {boolean} open */
  function setOpen(open) {
    if (!open && menu.contains(document.activeElement)) opener.focus();
    menu.hidden = !open;
    opener.setAttribute("aria-expanded", String(open));
  }

  for (const [reaction, words] of Object.entries(reactionWords())) {
    const button = make("button", "button", words);
    button.addEventListener("click", () => {
      send({ type: "react", reaction });
      setOpen(false);
    });
    menu.append(button);
  }
  opener.addEventListener("click", () => setOpen(Boolean(menu.hidden)));
  root.addEventListener("pointerdown", ({ target }) => {
    if (target instanceof Node && !menu.contains(target) && !opener.contains(target)) setOpen(false);
  });
  addEventListener("keydown", ({ key }) => {
    if (key === "Escape") setOpen(false);
  });
}
