/** Runs the real table with no server behind it, for one player in seat 0. */

import { createZones } from "../table/controls.js";
import { mountHouseRules, mountSettings } from "../table/dialogs.js";
import { find } from "../table/dom.js";
import { createRenderer } from "../table/drawing/renderer.js";
import { createTiming, listen } from "../table/input.js";
import { reduce } from "../table/reducer.js";
import { createWakeLock } from "../table/wake-lock.js";
import { createClock } from "./clock.js";
import { createCoach } from "./coach.js";

/** @import {Scene, TableEvent, View} from "../table/types.js" */
/** @typedef {{card: number, reaction: number}} Press */

export const root = find(document, "[data-table]");
export const script = JSON.parse(find(document, "#script").textContent ?? "");

/**
 * @param {View} start
 * @param {{active: () => boolean, flip: () => void, slap: (press: Press) => void}} player
 */
export function createStage(start, player) {
  const clock = createClock(root);
  const timing = createTiming();
  const renderer = createRenderer(root, ({ view }, frameTime) => timing.drew(view.match, clock.at(frameTime)));
  const drawZones = createZones(root);
  const keepAwake = createWakeLock(root);
  const coach = createCoach(root);
  let view = start;

  /** @param {TableEvent} [event] */
  function draw(event) {
    /** @type {Scene} */
    const scene = { view, seat: 0, at: null };
    drawZones(scene);
    renderer.draw(scene, event);
  }

  listen(root, {
    ...player,
    slap(timeStamp) {
      const press = timing.measure(clock.at(timeStamp));
      renderer.landHand();
      if (press && view.match?.board.pile.length)
        player.slap({ card: press.card, reaction: Math.round(press.reaction) });
    },
  });
  mountSettings(root);
  mountHouseRules(root, () => view.room.setup.rules);
  draw();

  return {
    after: clock.after,
    remark: renderer.remark,
    /** @param {TableEvent} event */
    show(event) {
      view = reduce(view, event);
      keepAwake(true);
      draw(event);
    },
    hint: coach.hint,
    progress: coach.progress,
    finish() {
      keepAwake(false);
      coach.finish();
    },
  };
}
