/**
 * Links to one moment: `?card=N`, with `&step=K` for the Kth moment after that card was laid, and `&finish=M`
 * when the photo finish is still that of card M.
 */

import { copyFrom } from "../site/clipboard.js";
import { find, write } from "../table/dom.js";
import { cardAt, indexOfCard } from "./moments.js";

/** @typedef {ReturnType<typeof import("./stage.js").mountStage>} Viewer */

/** Goes to the moment that this page's address names. @param {Viewer} viewer */
export function followLink({ moments, playback, finish }) {
  const query = new URLSearchParams(location.search);
  const whole = (/** @type {string} */ name) => Math.max(0, parseInt(query.get(name) ?? "") || 0);
  playback.visit(indexOfCard(moments, whole("card")) + whole("step"));
  if (query.has("finish")) finish.showCard(whole("finish"));
}

/** @param {HTMLElement} panel @param {Viewer} viewer */
export function mountSharing(panel, { moments, playback: { position }, finish }) {
  const field = /** @type {HTMLInputElement} */ (find(panel, "input"));
  find(panel, "button").addEventListener("click", async () => {
    const card = cardAt(moments[position()]);
    const step = position() - indexOfCard(moments, card);
    const shown = finish.cardUnlikeJump(position());
    const query = `?card=${card}${step ? `&step=${step}` : ""}${shown === null ? "" : `&finish=${shown}`}`;
    history.replaceState(history.state, "", query);
    field.value = panel.dataset.address + query;
    field.hidden = false;
    write(find(panel, "p"), (await copyFrom(field)) ? gettext("Copied.") : gettext("Copy the link above."));
  });
}
