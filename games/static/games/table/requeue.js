/** Leads a ranked player back to the queue once this table has no more for them. */

import { find } from "./dom.js";
import { isPlaying } from "./standing.js";

/** @import {Scene} from "./types.js" */

const READING_MS = 3000;

/** @param {HTMLElement} root */
export function createRequeue(root) {
  const link = /** @type {HTMLAnchorElement} */ (find(root, ".tool-requeue"));
  let wasPlaying = false;

  /** @param {Scene} scene */
  return function draw(scene) {
    const { view, seat } = scene;
    link.hidden = !(seat !== null && isPlaying(scene) && view.match?.board.counts[seat] === 0);
    const absent = view.match?.ending?.absent ?? [];
    // Someone who opens the table after it was called off is no longer waiting for a game.
    if (wasPlaying && absent.length && !absent.some((other) => other === seat)) {
      find(root, ".results-front").hidden = false;
      setTimeout(() => location.replace(link.href), READING_MS);
    }
    wasPlaying = isPlaying(scene);
  };
}
