/** Links to one moment: `?card=N`, with `&step=K` for the Kth moment after that card was laid. */

import { find, write } from "../table/dom.js";
import { cardAt, indexOfCard } from "./moments.js";

/** @import {Moment} from "./types.js" */

/** The moment that this page's address names. @param {Moment[]} moments */
export function linkedIndex(moments) {
  const query = new URLSearchParams(location.search);
  const whole = (/** @type {string} */ name) => Math.max(0, parseInt(query.get(name) ?? "") || 0);
  return indexOfCard(moments, whole("card")) + whole("step");
}

/** @param {HTMLElement} panel @param {Moment[]} moments @param {() => number} position */
export function mountSharing(panel, moments, position) {
  const field = /** @type {HTMLInputElement} */ (find(panel, "input"));
  find(panel, "button").addEventListener("click", async () => {
    const card = cardAt(moments[position()]);
    const step = position() - indexOfCard(moments, card);
    const query = `?card=${card}${step ? `&step=${step}` : ""}`;
    history.replaceState(null, "", query);
    field.value = panel.dataset.address + query;
    field.hidden = false;
    try {
      await navigator.clipboard.writeText(field.value);
      write(find(panel, "p"), gettext("Copied."));
    } catch {
      // There is no clipboard over plain HTTP, as on a home network.
      field.select();
      write(find(panel, "p"), gettext("Copy the link above."));
    }
  });
}
