/** Opens a ranked game on who is playing whom, and tells the table what the viewer has to beat. */

import { find, make, watchChanges } from "../dom.js";
import { drawPortrait } from "../drawing/portraits.js";
import { createCountdown } from "../drawing/renderer.js";
import { isPlaying } from "../own-seat.js";
import { fill } from "../words.js";

/** @import {Scene} from "../types.js" */
/** @typedef {{best: number | null, records: Record<string, {ahead: number, behind: number}>}} Past */

/** @param {Past["records"][string] | undefined} record */
function recordWords(record) {
  if (!record) return "";
  if (!record.ahead && !record.behind) return gettext("Your first meeting");
  return fill(gettext("You have won %(ahead)s and lost %(behind)s"), record);
}

/** @param {HTMLElement} root @param {(best: number | null) => void} knowBest */
export function createVersus(root, knowBest) {
  const panel = /** @type {HTMLElement | null} */ (root.querySelector(".versus"));
  const drawCount = panel && createCountdown(find(panel, ".versus-count"), () => {});
  const [matchChanged, changed] = [watchChanges(), watchChanges()];
  /** @type {Past["records"]} */
  let records = {};
  /** @type {Scene} */
  let latest;

  async function ask() {
    /** @type {Past | null} */
    const past = await fetch(`/t/${root.dataset.table}/past.json`).then((answer) => answer.json()).catch(() => null);
    if (!past) return;
    records = past.records;
    knowBest(past.best);
    draw(latest);
  }

  /** @param {Scene} scene */
  function draw(scene) {
    const { view, seat: own } = (latest = scene);
    if (isPlaying(scene) && matchChanged(view.match?.id)) ask();
    if (!panel) return;
    panel.hidden = view.state !== "waiting" || !view.match;
    drawCount?.(scene);
    const { seats } = view.room;
    if (panel.hidden || !changed([seats.map((seat) => seat.name), own, records])) return;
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
