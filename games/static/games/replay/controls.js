/** Works a replay's playback from its buttons and the keyboard. */

import { find } from "../table/dom.js";
import { isSlap } from "./moments.js";

/** @import {Moment} from "./types.js" */
/** @typedef {ReturnType<typeof import("./playback.js").createPlayback>} Playback */

/** @param {HTMLElement} stage @param {Moment[]} moments @param {Playback} playback */
export function mountControls(stage, moments, playback) {
  const controls = find(stage, ".replay-controls");
  const scrubber = /** @type {HTMLInputElement} */ (find(controls, ".replay-scrubber"));
  const speed = /** @type {HTMLSelectElement} */ (find(controls, ".replay-speed"));
  const slaps = moments.flatMap(({ event }, index) => (isSlap(event) ? [index] : []));

  /** @param {number} change */
  function shiftSpeed(change) {
    speed.selectedIndex = Math.max(0, Math.min(speed.length - 1, speed.selectedIndex + change));
    playback.setSpeed(Number(speed.value));
  }

  /** @type {Record<string, () => void>} */
  const actions = {
    toggle: playback.toggle,
    back: () => playback.step(-1),
    forward: () => playback.step(1),
    previousSlap: () => playback.visit(slaps.findLast((index) => index < playback.position()) ?? 0),
    nextSlap: () => playback.visit(slaps.find((index) => index > playback.position()) ?? moments.length),
  };
  /** @type {Record<string, () => void>} */
  const keys = {
    " ": actions.toggle,
    arrowleft: actions.back,
    arrowright: actions.forward,
    p: actions.previousSlap,
    n: actions.nextSlap,
    "-": () => shiftSpeed(-1),
    "+": () => shiftSpeed(1),
    "=": () => shiftSpeed(1),
    h: () => find(stage, ".hands-switch").click(),
  };

  for (const [name, action] of Object.entries(actions)) {
    find(controls, `[data-do=${name}]`).addEventListener("click", action);
  }
  scrubber.addEventListener("input", () => playback.seek(scrubber.valueAsNumber));
  speed.addEventListener("change", () => shiftSpeed(0));
  document.addEventListener("visibilitychange", playback.pause);

  // Space presses a control that Tab led to. After a click, the focus is incidental, so Space plays or pauses.
  let wasClicked = false;
  addEventListener("pointerdown", () => (wasClicked = true));

  /** @param {KeyboardEvent} event */
  function actionOf({ key, target, altKey, ctrlKey, metaKey }) {
    const spaceKeepers = wasClicked ? "dialog" : "dialog, select, button, summary, [type=checkbox]";
    const keepers = key === " " ? spaceKeepers : "dialog, select, textarea, [type=text]";
    if (altKey || ctrlKey || metaKey || (target instanceof Element && target.closest(keepers))) return undefined;
    return keys[key.toLowerCase()];
  }

  addEventListener("keydown", (event) => {
    if (event.key === "Tab") wasClicked = false;
    const action = actionOf(event);
    if (!action) return;
    event.preventDefault();
    if (!event.repeat || action !== actions.toggle) action();
  });
  // Firefox presses the focused button as Space comes up, whatever became of its way down.
  addEventListener("keyup", (event) => actionOf(event) && event.preventDefault());

  scrubber.max = String(moments.length - 1);
  controls.removeAttribute("disabled");
}
