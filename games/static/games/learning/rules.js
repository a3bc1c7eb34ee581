/** Draws the pictures on the page of rules. */

import { cardName, drawCard } from "../table/cards.js";
import { find, make } from "../table/dom.js";
import { explainPattern } from "../table/patterns.js";
import { preferences } from "../table/preferences.js";

for (const picture of document.querySelectorAll("[data-cards]")) {
  const cards = (picture.getAttribute("data-cards") ?? "").split(" ");
  picture.append(...cards.map((card) => make("span", "", drawCard(card))));
  picture.setAttribute("role", "img");
  picture.setAttribute("aria-label", cards.map(cardName).join(", "));
}

const extras = find(document, "[data-patterns]");
extras.append(...(extras.dataset.patterns ?? "").split(" ").map(explainPattern));
document.body.classList.toggle("has-four-colours", preferences.fourColours);
