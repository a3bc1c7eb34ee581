/** Draws the cards in the middle of the table. */

import { cardName, drawCard, drawMiniCard } from "./cards.js";
import { find, make, watchChanges, write } from "./dom.js";
import { fill } from "./words.js";

/** @import {Scene} from "./types.js" */

const READABLE = 4; // the longest pattern
const BURIED = 3; // further cards that only show their edges

/**
 * The top of a pile, spread so that every corner can be read.
 * @param {string[]} pile
 * @param {number} laid the top card's number, which fixes how crookedly each card lies
 */
export function drawFan(pile, laid) {
  return pile.slice(-READABLE - BURIED).map((card, index, shown) => {
    const depth = shown.length - 1 - index;
    const element = make("div", "fan-card", drawCard(card));
    element.style.setProperty("--back", String(Math.min(depth, READABLE - 1)));
    const tilt = (((laid - depth) * 37) % 9) - 4;
    element.style.rotate = `${tilt * (depth < READABLE ? 0.5 : 1.6)}deg`;
    element.classList.toggle("is-buried", depth >= READABLE);
    return element;
  });
}

/** @param {HTMLElement} root */
export function createPile(root) {
  const fan = find(root, ".pile-cards");
  const burned = find(root, ".tally-burned");
  const first = find(root, ".tally-first");
  const pileChanged = watchChanges();

  /** @param {Scene} scene */
  return function draw({ view }) {
    const { pile = [], laid = 0, burned: burnedCount = 0 } = view.match?.board ?? {};
    const { patterns, limit } = view.room.setup.rules;
    root.dataset.laid = String(laid);
    root.dataset.pile = pile.join(" ");
    if (pileChanged([pile, laid])) {
      fan.replaceChildren(...drawFan(pile, laid));
      const top = pile.slice(-READABLE).reverse().map(cardName).join(", ");
      const label = top
        ? fill(gettext("The pile, from the top: %(cards)s"), { cards: top })
        : gettext("The pile is empty");
      fan.setAttribute("aria-label", label);
      first.hidden = !pile.length || !patterns.includes("top_bottom");
      find(first, ".minis").replaceChildren(...pile.slice(0, 1).map(drawMiniCard));
    }
    write(find(root, ".tally-pile"), fill(gettext("Pile: %(count)s"), { count: pile.length }));
    write(find(burned, "b"), fill(gettext("Burned: %(count)s"), { count: burnedCount }));
    burned.hidden = !burnedCount;
    const progress = limit && laid >= limit ? gettext("Last pile!") : gettext("Card %(laid)s of %(limit)s");
    write(find(root, ".tally-limit"), limit ? fill(progress, { laid, limit }) : "");
  };
}
