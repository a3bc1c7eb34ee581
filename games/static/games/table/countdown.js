/** Counts the seconds down to the first card. */

import { make, watchChanges } from "./dom.js";

/** @import {Scene} from "./types.js" */

/** @param {HTMLElement} element @param {() => void} onSecond */
export function createCountdown(element, onSecond) {
  const changed = watchChanges();
  let timer = 0;

  /** @param {number} ends on the page's own clock */
  function tick(ends) {
    const left = ends - performance.now();
    const seconds = Math.max(1, Math.round(left / 1000));
    element.replaceChildren(make("b", "", String(seconds)));
    onSecond();
    if (seconds > 1) timer = window.setTimeout(tick, left - (seconds - 1) * 1000, ends);
  }

  /** @param {Scene} scene */
  return function draw({ view, at }) {
    const countdown = view.match?.countdown ?? null;
    if (!changed(countdown)) return;
    clearTimeout(timer);
    element.replaceChildren();
    if (countdown && at !== null) tick(performance.now() + countdown.ends - at);
  };
}
