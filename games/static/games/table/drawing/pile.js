/** Draws the cards in the middle of the table. */

import { find, make, watchChanges, write } from "../dom.js";
import { hasMatchPoint, weightOf } from "../standing.js";
import { fill } from "../words.js";
import { cardName, drawCard, drawMiniCard } from "./cards.js";

/** @import {Scene} from "../types.js" */

const READABLE = 4; // the longest pattern
const BURIED = 3; // further cards that only show their edges
const NEAR_LIMIT = 40; // cards

/**
 * The top of a pile, spread so that every corner can be read.
 * @param {string[]} pile
 * @param {number} laid the top card's number, which fixes how crookedly each card lies
 * @param {HTMLElement[]} drawn cards to use again, since drawing a face is most of a card's work
 */
export function drawFan(pile, laid, drawn = []) {
  return pile.slice(-READABLE - BURIED).map((card, index, shown) => {
    const depth = shown.length - 1 - index;
    const key = `${laid - depth} ${card}`;
    const element = drawn.find((each) => each.dataset.card === key) ?? make("div", "fan-card", drawCard(card));
    element.dataset.card = key;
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
  const size = find(root, ".tally-pile");
  /** @type {HTMLElement[]} */
  let cards = [];
  const pileChanged = watchChanges();

  /** @param {Scene} scene */
  return function draw({ view }) {
    const { pile = [], laid = 0, burned: burnedCount = 0 } = view.match?.board ?? {};
    const { patterns, limit, target } = view.room.setup.rules;
    root.dataset.laid = String(laid);
    root.dataset.pile = pile.join(" ");
    if (pileChanged([pile, laid])) {
      const before = cards;
      cards = drawFan(pile, laid, before);
      for (const card of before) if (!cards.includes(card)) card.remove();
      cards.forEach((card, index) => fan.children[index] === card || fan.insertBefore(card, fan.children[index] ?? null));
      const top = pile.slice(-READABLE).reverse().map(cardName).join(", ");
      const label = top
        ? fill(gettext("The pile, from the top: %(cards)s"), { cards: top })
        : gettext("The pile is empty");
      fan.setAttribute("aria-label", label);
      first.hidden = !pile.length || !patterns.includes("top_bottom");
      find(first, ".minis").replaceChildren(...pile.slice(0, 1).map(drawMiniCard));
    }
    write(find(size, "b"), String(pile.length + burnedCount));
    size.style.setProperty("--weight", String(weightOf(pile.length + burnedCount)));
    write(find(burned, "b"), fill(gettext("Burned: %(count)s"), { count: burnedCount }));
    burned.hidden = !burnedCount;
    const isLast = limit !== null && laid >= limit && !view.match?.ending;
    const isMatchPoint = view.room.seats.some((_, seat) => hasMatchPoint(view, seat));
    const stakes = isLast ? gettext("Last pile!") : isMatchPoint ? gettext("Match point!") : "";
    write(find(root, ".tally-stakes"), stakes);
    root.classList.toggle("has-stakes", stakes !== "");
    // With a target, the limit matters only once it is near.
    const counted = limit && (!target || laid > limit - NEAR_LIMIT);
    const goal = target ? fill(gettext("First to %(target)s"), { target }) : "";
    const progress = counted ? fill(gettext("Card %(laid)s of %(limit)s"), { laid, limit }) : goal;
    write(find(root, ".tally-limit"), stakes || view.match?.ending ? "" : progress);
  };
}
