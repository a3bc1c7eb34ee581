/** Shows the patterns that a table plays with. */

import { make } from "../dom.js";
import { drawMiniCard } from "./cards.js";

/** @returns {Record<string, [name: string, example: string, meaning: string]>} */
const catalogue = () => ({
  pair: [gettext("Pair"), "4 4", gettext("Two cards of one rank.")],
  sandwich: [gettext("Sandwich"), "8 ? 8", gettext("Two of one rank with a card between.")],
  marriage: [gettext("Marriage"), "K Q", gettext("A king and a queen, in either order.")],
  affair: [gettext("Affair"), "Q J", gettext("A queen and a jack, in either order.")],
  divorce: [gettext("Divorce"), "K ? Q", gettext("A king and a queen with a card between.")],
  hoagie: [gettext("Hoagie"), "5 ? ? 5", gettext("Two of one rank with two cards between.")],
  top_bottom: [gettext("Top and bottom"), "9 … 9", gettext("The top card has the rank of the pile's first.")],
  tens: [gettext("Tens"), "3 7", gettext("Two cards that add up to ten. An ace is 1.")],
  run: [gettext("Run"), "5 6 7", gettext("Three ranks in order, up or down.")],
  flush: [gettext("Flush"), "?H ?H ?H", gettext("Three cards of one suit.")],
  joker: [gettext("Joker"), "**", gettext("A joker on top.")],
});

/** @param {string} pattern */
function describe(pattern) {
  const [name, example, meaning] = catalogue()[pattern] ?? [pattern, "?", ""];
  return { name, example: example.split(" "), meaning };
}

/** @param {string} pattern */
export const patternName = (pattern) => describe(pattern).name;

/** @param {string[]} cards */
function picture(cards) {
  const row = make("span", "minis", ...cards.map((card) => (card === "…" ? card : drawMiniCard(card))));
  row.setAttribute("aria-hidden", "true");
  return row;
}

/** The cards of a pile that the referee found a pattern in. @param {string} pattern @param {string[]} pile */
export function drawFound(pattern, pile) {
  const { example } = describe(pattern);
  return picture(example.includes("…") ? [pile[0], "…", ...pile.slice(-1)] : pile.slice(-example.length));
}

/** A pattern's picture over its name. @param {string} pattern */
export function drawPattern(pattern) {
  const { name, example, meaning } = describe(pattern);
  const item = make("span", "pattern", picture(example), make("span", "pattern-name", name));
  item.title = meaning;
  return item;
}

/** A pattern with its meaning, as an item of a list. @param {string} pattern */
export function explainPattern(pattern) {
  const { name, example, meaning } = describe(pattern);
  return make("li", "", picture(example), make("span", "", make("b", "", name), " ", meaning));
}

/** How many cards from the top a pattern takes in. @param {string} pattern */
export const patternLength = (pattern) => describe(pattern).example.length;
