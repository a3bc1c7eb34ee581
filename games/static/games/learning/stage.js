/** Runs the real table with no server behind it, for one player in seat 0. */

import { createWakeLock } from "../table/awake.js";
import { find, findDialog, write } from "../table/dom.js";
import { mountHouseRules } from "../table/house.js";
import { listen } from "../table/input.js";
import { reduce } from "../table/reducer.js";
import { createRenderer } from "../table/renderer.js";
import { mountSettings } from "../table/settings.js";
import { createTiming } from "../table/timing.js";
import { createZones } from "../table/zones.js";

/** @import {Scene, TableEvent, View} from "../table/types.js" */
/** @typedef {{card: number, reaction: number}} Press */

export const root = find(document, "[data-table]");
export const script = JSON.parse(find(document, "#script").textContent ?? "");

/**
 * @param {View} start
 * @param {{active: () => boolean, flip: () => void, slap: (press: Press) => void}} player
 */
export function createStage(start, player) {
  const timing = createTiming();
  const renderer = createRenderer(root, ({ view }, frameTime) => timing.drew(view.match, frameTime));
  const drawZones = createZones(root);
  const keepAwake = createWakeLock(root);
  const report = find(root, ".results");
  let view = start;
  let timer = 0;

  /** @param {TableEvent} [event] */
  function draw(event) {
    /** @type {Scene} */
    const scene = { view, seat: 0, at: null };
    drawZones(scene);
    renderer.draw(scene, event);
  }

  const isCovered = () =>
    document.hidden || [".sheet-rules", ".sheet-settings"].some((sheet) => findDialog(root, sheet).open);

  /** Calls back after a while, in place of any earlier call, once the table is in sight. @param {number} delay @param {() => void} action */
  function after(delay, action) {
    clearTimeout(timer);
    timer = window.setTimeout(() => (isCovered() ? after(delay, action) : action()), delay);
  }

  listen(root, {
    ...player,
    slap(timeStamp) {
      const press = timing.measure(timeStamp);
      renderer.landHand();
      if (press && view.match?.board.pile.length)
        player.slap({ card: press.card, reaction: Math.round(press.reaction) });
    },
  });
  mountSettings(root);
  mountHouseRules(root, () => view.room.setup.rules);
  draw();

  return {
    after,
    remark: renderer.remark,
    /** @param {TableEvent} event */
    show(event) {
      view = reduce(view, event);
      keepAwake(true);
      draw(event);
    },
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
    finish() {
      keepAwake(false);
      for (const zone of root.querySelectorAll(".zone")) zone.toggleAttribute("inert", true);
      report.hidden = false;
      report.focus({ preventScroll: true });
    },
  };
}
