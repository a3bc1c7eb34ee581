/** Shows why the last pile went where it went. */

import { make, watchChanges } from "../dom.js";
import { marginOf } from "../standing.js";
import { fill, milliseconds, nameOf, takingWords } from "../words.js";
import { drawFound } from "./patterns.js";

/** @import {Scene, Slap, Taking} from "../types.js" */

const CROWD = 4; // this many scores make a long verdict

/** The steps by which a verdict shrinks until it is clear of the seats: see `middle.css`. */
const SQUEEZES = ["is-small", "is-brief", "is-bare"];

/** How many cards of the next pile a verdict stays for. A long one would distract. @param {Taking} taking */
const lingers = (taking) => (taking.slaps.length < CROWD ? 4 : 2);

/** @param {Scene} scene @param {Slap} slap */
const slapper = (scene, slap) => (slap.seat === scene.seat ? gettext("You") : nameOf(scene, slap.seat));

/** @param {Slap} slap */
const timeWords = ({ score, handicap }) => (handicap ? `${score} + ${milliseconds(handicap)}` : milliseconds(score));

/** @param {Taking} taking */
function marginWords(taking) {
  const margin = marginOf(taking);
  if (margin === null) return "";
  return margin ? fill(gettext("by %(time)s!"), { time: milliseconds(margin) }) : gettext("Dead heat!");
}

/** A verdict as a screen reader says it. @param {Scene} scene @param {Taking} taking */
export function verdictWords(scene, taking) {
  const { cause, taker } = takingWords(scene, taking);
  const scores = taking.slaps.map((slap) => `${slapper(scene, slap)} ${timeWords(slap)}`);
  return [cause, taker, ...scores, marginWords(taking)].filter(Boolean).join(", ");
}

/** @param {HTMLElement} element @param {(slaps: Slap[]) => void} showOnSeats for scores that do not fit */
export function createVerdict(element, showOnSeats) {
  const changed = watchChanges();
  const room = /** @type {HTMLElement} */ (element.parentElement);
  /** @type {Slap[]} */
  let slaps = [];

  function fit() {
    element.classList.remove(...SQUEEZES);
    for (const squeeze of SQUEEZES) {
      if (element.hidden || element.offsetTop >= 0) break;
      element.classList.add(squeeze);
    }
    const scores = element.querySelector(".verdict-scores");
    showOnSeats(scores && getComputedStyle(scores).display === "none" ? slaps : []);
  }
  new ResizeObserver(fit).observe(room);

  /** @param {Scene} scene */
  return function draw(scene) {
    const { match } = scene.view;
    const taking =
      match?.taking && match.board.laid - match.taking.card < lingers(match.taking) ? match.taking : null;
    if (!changed([taking, scene.seat])) return;
    element.hidden = !taking;
    slaps = taking?.slaps ?? [];
    if (!taking) return fit();
    const { cause, taker } = takingWords(scene, taking);
    const found = taking.patterns.slice(0, 1).map((pattern) => drawFound(pattern, taking.pile));
    const scores = taking.slaps.map((slap) =>
      make(
        "li",
        `tint-${slap.seat}`,
        make("bdi", "", slapper(scene, slap)),
        " ",
        make("b", "", timeWords(slap)),
      ),
    );
    element.classList.toggle("is-slap", taking.cause === "slap");
    element.replaceChildren(
      make("p", "verdict-margin", marginWords(taking)),
      make(
        "p",
        "verdict-line",
        ...found,
        make("strong", "", cause),
        " ",
        make("span", "verdict-taker", taker),
      ),
      make("ol", "verdict-scores", ...scores),
    );
    fit();
  };
}
