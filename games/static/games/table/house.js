/** Explains a table's house rules when its patterns are pressed. */

import { find, findDialog, make } from "./dom.js";
import { explainPattern } from "./patterns.js";
import { fill } from "./words.js";

/** @import {Rules} from "./types.js" */

/** @param {Rules} rules */
function sentences({ direction, burn: count, win_back: winBack, slap_in: slapIn, limit }) {
  const burns = ngettext("A false slap burns %(count)s card.", "A false slap burns %(count)s cards.", count);
  return [
    gettext("Answer a face card with another: an ace allows 4 flips, a king 3, a queen 2 and a jack 1."),
    direction === "clockwise" ? gettext("Play goes clockwise.") : gettext("Play goes counter-clockwise."),
    count ? fill(burns, { count }) : gettext("A false slap burns no cards."),
    count && !winBack ? gettext("You cannot win your own burned cards back.") : "",
    slapIn
      ? gettext("With no cards you can slap back in, until three strikes.")
      : gettext("Nobody can slap back in."),
    limit ? fill(gettext("After %(limit)s cards, the largest hand wins."), { limit }) : "",
  ].filter(Boolean);
}

/** @param {HTMLElement} root holds the template `bar.html` @param {() => Rules | undefined} rulesNow */
export function mountHouseRules(root, rulesNow) {
  const dialog = findDialog(root, ".sheet-rules");
  find(root, ".patterns").addEventListener("click", () => {
    const rules = rulesNow();
    if (!rules) return;
    find(dialog, ".rules-patterns").replaceChildren(...rules.patterns.map(explainPattern));
    find(dialog, ".rules-others").replaceChildren(...sentences(rules).map((text) => make("li", "", text)));
    dialog.showModal();
  });
}
