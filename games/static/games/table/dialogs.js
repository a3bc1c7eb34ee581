/** The dialogs that open over a table: the player's preferences, and the house rules. */

import { find, findDialog, make } from "./dom.js";
import { explainPattern } from "./drawing/patterns.js";
import { mountPreferences } from "./preferences-dialog.js";
import { followPreferences, prefer, preferences } from "./preferences.js";
import { fill } from "./words.js";

/** @import {Rules} from "./types.js" */

/** @param {HTMLElement} root holds the template `bar.html` */
export function mountSettings(root) {
  mountPreferences(root);
  const mute = find(root, ".tool-mute");
  mute.addEventListener("click", () => prefer({ sound: !preferences.sound }));
  followPreferences(() => mute.setAttribute("aria-pressed", String(!preferences.sound)));
}

/** @param {Rules} rules */
function sentences({ direction, burn: count, win_back: winBack, slap_in: slapIn, limit, target }) {
  const burns = ngettext("A false slap burns %(count)s card.", "A false slap burns %(count)s cards.", count);
  const atLimit = target
    ? gettext("After %(limit)s cards, the most points win.")
    : gettext("After %(limit)s cards, the largest hand wins.");
  return [
    target ? fill(gettext("First to %(target)s points wins. A slap gains one, and a false slap loses one."), { target }) : "",
    gettext("Answer a face card with another: an ace allows 4 flips, a king 3, a queen 2 and a jack 1."),
    direction === "clockwise" ? gettext("Play goes clockwise.") : gettext("Play goes counter-clockwise."),
    count ? fill(burns, { count }) : gettext("A false slap burns no cards."),
    count && !winBack ? gettext("You cannot win your own burned cards back.") : "",
    slapIn
      ? gettext("With no cards you can slap back in, until three strikes.")
      : gettext("Nobody can slap back in."),
    limit ? fill(atLimit, { limit }) : "",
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
