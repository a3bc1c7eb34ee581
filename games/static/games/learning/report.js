/** Draws what a drill found. */

import { find, make, write } from "../table/dom.js";
import { drawPattern } from "../table/patterns.js";
import { fill, milliseconds } from "../table/words.js";

/** @typedef {{pattern: string, reaction: number | null}} Answer `reaction` is null for a miss */

/** The reactions, quickest first. @param {Answer[]} answers */
const reactions = (answers) => answers.flatMap(({ reaction }) => reaction ?? []).sort((a, b) => a - b);

/** @param {number[]} sorted */
const median = (sorted) => Math.round((sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2);

/** @param {string} pattern @param {Answer[]} answers */
function row(pattern, answers) {
  const times = reactions(answers);
  const speeds = times.length ? [times[0], median(times)].map(milliseconds) : ["–", "–"];
  const name = make("th", "", drawPattern(pattern));
  name.setAttribute("scope", "row");
  const figures = [...speeds, String(answers.length - times.length)];
  return make("tr", "", name, ...figures.map((figure) => make("td", "", figure)));
}

/** @param {HTMLElement} panel @param {string[]} patterns @param {Answer[]} answers @param {number} falseSlaps */
export function drawReport(panel, patterns, answers, falseSlaps) {
  const times = reactions(answers);
  const title = times.length
    ? fill(gettext("Your median: %(time)s"), { time: milliseconds(median(times)) })
    : gettext("Every pattern got away");
  write(find(panel, "h2"), title);
  const totals = { misses: answers.length - times.length, false: falseSlaps };
  write(find(panel, ".drill-totals"), fill(gettext("Misses: %(misses)s · False slaps: %(false)s"), totals));
  const rows = patterns.map((pattern) => row(pattern, answers.filter((answer) => answer.pattern === pattern)));
  find(panel, "tbody").replaceChildren(...rows);
}
