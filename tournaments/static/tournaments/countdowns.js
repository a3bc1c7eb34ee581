/** Counts down to the tournaments that a page lists. */

import { write } from "../games/table/dom.js";
import { timeLeft } from "./words.js";

// The wall clock, since the page's own stops while a phone sleeps.
const madeAt = Date.now() - performance.now();

function tick() {
  for (const element of document.querySelectorAll("[data-starts-in]")) {
    const left = madeAt + Number(element.getAttribute("data-starts-in")) - Date.now();
    write(element, left > 0 ? interpolate(gettext("Starts in %(time)s"), { time: timeLeft(left) }, true) : gettext("In play"));
  }
}

tick();
setInterval(tick, 500);
