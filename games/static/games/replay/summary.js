/** Lists a game's highlights, each of which leads to its moment. */

import { find, make, write } from "../table/dom.js";
import { drawFound, patternName } from "../table/drawing/patterns.js";
import { fill, milliseconds, nameOf } from "../table/words.js";
import { indexOfCard } from "./moments.js";

/** @import {Highlight, Moment, Show} from "./types.js" */

/** @param {number} count */
const cards = (count) => fill(ngettext("%(count)s card", "%(count)s cards", count), { count });

/** @param {HTMLElement} panel @param {Show} show @param {Moment[]} moments @param {(index: number) => void} visit */
export function mountSummary(panel, { start, study }, moments, visit) {
  const scene = { view: start, seat: null, at: null };

  /** @param {number} card @param {string} className @param {(Node | string)[]} parts */
  function lead(card, className, ...parts) {
    const button = make("button", `button quiet ${className}`, ...parts);
    button.addEventListener("click", () => visit(indexOfCard(moments, card)));
    return make("li", "", button);
  }

  /** @param {string} title @param {Highlight | null} highlight @param {(figure: number) => string} words */
  function best(title, highlight, words) {
    if (!highlight) return [];
    const { card, seat, figure } = highlight;
    const what = make("span", "", title, " ", make("bdi", "name", nameOf(scene, seat)));
    return [lead(card, `tint-${seat}`, what, " ", make("b", "", words(figure)))];
  }

  const highlights = [
    ...best(gettext("Closest race"), study.closest_race, milliseconds),
    ...best(gettext("Fastest slap"), study.fastest_slap, milliseconds),
    ...best(gettext("Biggest pile"), study.biggest_pile, cards),
  ];
  if (!study.biggest_pile) highlights.push(make("li", "summary-none", gettext("No pile was taken.")));
  if (!study.missed.length) highlights.push(make("li", "summary-none", gettext("No pattern was missed.")));
  find(panel, ".summary-best").replaceChildren(...highlights);

  const missed = find(panel, ".summary-missed");
  const count = study.missed.length;
  const title = ngettext(
    "%(count)s pattern that everyone missed",
    "%(count)s patterns that everyone missed",
    count,
  );
  missed.hidden = !count;
  write(find(missed, "summary"), fill(title, { count }));
  // A long game can have thousands, so they are drawn only for someone who asks.
  const drawMissed = () =>
    find(missed, "ul").replaceChildren(
      ...study.missed.map(({ card, pattern, pile }) =>
        lead(
          card,
          "compact",
          drawFound(pattern, pile),
          make("span", "", patternName(pattern)),
          " ",
          make("span", "muted", fill(gettext("Card %(card)s"), { card })),
        ),
      ),
    );
  missed.addEventListener("toggle", drawMissed, { once: true });
}
