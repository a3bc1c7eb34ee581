/** The strip of words above a table that one person has to themselves, and the panel that ends it. */

import { find, write } from "../table/dom.js";

/** @param {HTMLElement} root holds the template `practice.html` */
export function createCoach(root) {
  return {
    /** Says what to do, and lights the zone and the top cards that it is about. @param {string} words */
    hint(words, move = "", cards = 0) {
      write(find(root, ".coach-words"), words);
      root.dataset.hint = move;
      [...root.querySelectorAll(".pile-cards .fan-card")]
        .reverse()
        .forEach((card, depth) => card.classList.toggle("is-hinted", depth < cards));
    },
    /** @param {number} share from 0 to 1 */
    progress(share) {
      /** @type {HTMLProgressElement} */ (find(root, "progress")).value = share;
    },
    /** The panel takes the focus, not a button in it, which a last hurried slap would press. */
    finish() {
      const panel = find(root, ".results");
      for (const zone of root.querySelectorAll(".zone")) zone.toggleAttribute("inert", true);
      panel.hidden = false;
      panel.focus({ preventScroll: true });
    },
  };
}
