/** Shows why the last pile went where it went. */

import { make, watchChanges } from "./dom.js";
import { drawFound } from "./patterns.js";
import { milliseconds, nameOf, takingWords } from "./words.js";

/** @import {Scene, Slap, Taking} from "./types.js" */

const CROWD = 4; // this many scores need small print

/** How many cards of the next pile a verdict stays for. A long one may cover seats. @param {Taking} taking */
const lingers = (taking) => (taking.slaps.length < CROWD ? 4 : 2);

/** @param {Scene} scene @param {Slap} slap */
const slapper = (scene, slap) => (slap.seat === scene.seat ? gettext("You") : nameOf(scene, slap.seat));

/** A verdict as a screen reader says it. @param {Scene} scene @param {Taking} taking */
export function verdictWords(scene, taking) {
  const { cause, taker } = takingWords(scene, taking);
  const scores = taking.slaps.map((slap) => `${slapper(scene, slap)} ${milliseconds(slap.score)}`);
  return [cause, taker, ...scores].join(", ");
}

/** @param {HTMLElement} element */
export function createVerdict(element) {
  const changed = watchChanges();

  /** @param {Scene} scene */
  return function draw(scene) {
    const { match } = scene.view;
    const taking =
      match?.taking && match.board.laid - match.taking.card < lingers(match.taking) ? match.taking : null;
    if (!changed([taking, scene.seat])) return;
    element.hidden = !taking;
    if (!taking) return;
    const { cause, taker } = takingWords(scene, taking);
    const found = taking.patterns.slice(0, 1).map((pattern) => drawFound(pattern, taking.pile));
    const scores = taking.slaps.map((slap) =>
      make(
        "li",
        `tint-${slap.seat}`,
        make("bdi", "", slapper(scene, slap)),
        " ",
        make("b", "", milliseconds(slap.score)),
      ),
    );
    element.classList.toggle("is-slap", taking.cause === "slap");
    element.classList.toggle("is-crowded", scores.length >= CROWD || taking.patterns.length > 1);
    element.replaceChildren(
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
  };
}
