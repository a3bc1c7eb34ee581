/** Opens a ranked game on who is playing whom. */

import { find, make, watchChanges } from "../dom.js";
import { drawPortrait } from "../drawing/portraits.js";
import { createCountdown } from "../drawing/renderer.js";
import { fill } from "../words.js";

/** @import {Scene} from "../types.js" */
/** @typedef {{best: number | null, records: Record<string, {ahead: number, behind: number}>}} Past */

/** @param {Past["records"][string] | undefined} record */
function recordWords(record) {
  if (!record) return "";
  if (!record.ahead && !record.behind) return gettext("Your first meeting");
  return fill(gettext("You have won %(ahead)s and lost %(behind)s"), record);
}

/** @param {HTMLElement} root @param {Past["records"]} records */
export function createVersus(root, records) {
  const panel = /** @type {HTMLElement | null} */ (root.querySelector(".versus"));
  const drawCount = panel && createCountdown(find(panel, ".versus-count"), () => {});
  const changed = watchChanges();

  /** @param {Scene} scene */
  function draw(scene) {
    const { view, seat: own } = scene;
    if (!panel) return;
    panel.hidden = view.state !== "waiting" || !view.match;
    drawCount?.(scene);
    const { seats } = view.room;
    if (panel.hidden || !changed([seats.map((seat) => seat.name), own])) return;
    const order = seats.map((_, index) => (index + (own ?? 0)) % seats.length);
    const cards = order.map((index) => {
      const seat = seats[index];
      const facts = [seat.rating ?? "", seat.bot ? gettext("Bot") : ""].filter((fact) => fact !== "").join(" · ");
      const words = [make("bdi", "name", seat.name), make("b", "", facts), make("small", "", recordWords(records[seat.player]))];
      return make("li", `tint-${index}`, drawPortrait(seat, index), ...words);
    });
    find(panel, "ol").replaceChildren(...cards);
  }

  return draw;
}
