/** Turns the hands and the removed cards face up. */

import { find, make } from "../table/dom.js";
import { cardName, drawMiniCard } from "../table/drawing/cards.js";

/** @import {Holding, Show} from "./types.js" */

const SIGNS = /** @type {Record<string, string>} */ ({ C: "♣", D: "♦", H: "♥", S: "♠" });

/** @param {Holding} holding @param {number} seq */
function handAt({ cards, spans }, seq) {
  const [, start, end] = spans.findLast(([since]) => since <= seq) ?? spans[0];
  return cards.slice(start, end);
}

/** @param {string} card */
function drawHeld(card) {
  const mini = drawMiniCard(card);
  if (card[1] in SIGNS) mini.append(make("small", "", `${SIGNS[card[1]]}\ufe0e`));
  mini.dataset.card = card;
  mini.setAttribute("role", "img");
  mini.setAttribute("aria-label", cardName(card));
  return mini;
}

/** @param {string} title @param {string[]} cards @param {string} className */
function drawRow(title, cards, className) {
  const held = cards.length ? cards.map(drawHeld) : [gettext("No cards")];
  return make("li", className, make("bdi", "name", title), make("span", "hands-cards", ...held));
}

/** @param {HTMLElement} panel @param {Show} show */
export function createHands(panel, { start, removed, study }) {
  const toggle = /** @type {HTMLInputElement} */ (find(panel, ".hands-switch"));
  const list = find(panel, ".hands-list");
  let current = 0;

  /** @param {number} seq */
  function draw(seq) {
    current = seq;
    list.hidden = !toggle.checked;
    if (list.hidden) return list.replaceChildren();
    list.replaceChildren(
      ...study.hands.map((holding, seat) =>
        drawRow(start.room.seats[seat].name, handAt(holding, seq), `tint-${seat}`),
      ),
      ...(removed.length ? [drawRow(gettext("Removed before the deal"), removed, "hands-removed")] : []),
      make("li", "muted small", gettext("The next card to be flipped comes first.")),
    );
  }

  toggle.addEventListener("change", () => draw(current));
  return draw;
}
