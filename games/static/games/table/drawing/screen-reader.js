/** Tells screen readers what happens at the table. */

import { make } from "../dom.js";
import { preferences } from "../preferences.js";
import { endingWords, nameOf, noteWords, reactionWords, turnWords } from "../words.js";
import { cardName } from "./cards.js";
import { verdictWords } from "./verdict.js";

/** @import {Scene, TableEvent} from "../types.js" */

/** @param {Scene} scene @param {TableEvent} event @returns {string[]} */
function sentences(scene, event) {
  const ownTurn = scene.seat !== null && scene.view.match?.board.turn === scene.seat ? turnWords(scene) : "";
  switch (event.type) {
    case "countdown":
    case "go":
      return [turnWords(scene)];
    case "card":
      return [...event.board.pile.slice(-1).map(cardName), ownTurn];
    case "taken":
      return [verdictWords(scene, event.taking), ownTurn];
    case "over":
      return Object.values(endingWords(scene, event.ending));
    case "reaction":
      return preferences.reactions
        ? [`${nameOf(scene, event.seat)}: ${reactionWords()[event.reaction] ?? ""}`]
        : [];
    default:
      return [noteWords(scene, event)];
  }
}

/**
 * Cards interrupt, because a card read out late is no use. The rest waits its turn.
 * @param {HTMLElement} urgent
 * @param {HTMLElement} polite
 */
export function createAnnouncer(urgent, polite) {
  /** @param {Scene} scene @param {TableEvent} event @param {string[]} calls */
  return function announce(scene, event, calls) {
    const said = [...sentences(scene, event), ...calls].filter(Boolean);
    const text = said.map((each, index) => (index === said.length - 1 || /[.!?…]$/.test(each) ? each : `${each}.`)).join(" ");
    // A new element is read out even when its text is the same as the last one's.
    if (text) (event.type === "card" ? urgent : polite).replaceChildren(make("p", "", text));
  };
}
