/** Draws the pictures on the page of rules, and names the reader's keys. */

import { find, make, write } from "../table/dom.js";
import { cardName, drawCard } from "../table/drawing/cards.js";
import { explainPattern } from "../table/drawing/patterns.js";
import { keyLabel } from "../table/key-labels.js";
import { mountPreferences } from "../table/preferences-dialog.js";
import { followPreferences, preferences } from "../table/preferences.js";

for (const picture of document.querySelectorAll("[data-cards]")) {
  const cards = (picture.getAttribute("data-cards") ?? "").split(" ");
  picture.append(...cards.map((card) => make("span", "", drawCard(card))));
  picture.setAttribute("role", "img");
  picture.setAttribute("aria-label", cards.map(cardName).join(", "));
}

const extras = find(document, "[data-patterns]");
extras.append(...(extras.dataset.patterns ?? "").split(" ").map(explainPattern));

mountPreferences(document);
followPreferences(() => {
  document.body.classList.toggle("has-four-colours", preferences.fourColours);
  write(find(document, "#flip-key"), keyLabel(preferences.flipKey));
  write(find(document, "#slap-key"), keyLabel(preferences.slapKey));
});
