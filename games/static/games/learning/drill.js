/** Deals the server's run of cards to one player, noting how they answer each. */

import { find } from "../table/dom.js";
import { patternLength, patternName } from "../table/patterns.js";
import { fill } from "../table/words.js";
import { drawReport } from "./report.js";
import { createStage, root, script } from "./stage.js";

/** @import {Board, Slap, View} from "../table/types.js" */
/** @import {Answer} from "./report.js" */

const [PLAYER, DEALER] = [0, 1];
const UNNUMBERED = { seq: 0, at: 0 };

/** Each pile forms its pattern with its last card, and none before. @type {{start: View, piles: {cards: string[], pattern: string}[]}} */
const { start, piles } = script;
const form = /** @type {HTMLFormElement} */ (find(root, ".drill-start"));
/** @type {Answer[]} */
const answers = [];
/** The numbers of the cards that were slapped falsely. @type {Set<number>} */
const blunders = new Set();
let board = /** @type {Board} */ (start.match?.board);
let pace = 0;
let hints = false;

const stage = createStage(start, {
  active: () => form.hidden === true && answers.length < piles.length,
  flip() {},
  slap({ card, reaction }) {
    if (card <= board.laid - board.pile.length || blunders.has(card)) return;
    if (card === board.laid && isComplete()) return give(PLAYER, reaction);
    blunders.add(card);
    const covered = card < board.laid;
    const slap = scored(PLAYER, reaction);
    stage.show({ ...UNNUMBERED, type: "false_slap", slap, burned: 0, strike: false, covered, board });
  },
});

const isComplete = () => board.pile.length === piles[answers.length].cards.length;

/** @param {number} seat @param {number} change */
const counts = (seat, change) => board.counts.map((count, other) => count + (other === seat ? change : 0));

/** @param {number} seat @param {number} time @returns {Slap} */
function scored(seat, time) {
  const times = { reaction: time, elapsed: time, score: time, arrived: time };
  return { seat, card: board.laid, ...times, round_trip: 0, allowance: 0, window: pace };
}

function lay() {
  const { cards, pattern } = piles[answers.length];
  board = { ...board, laid: board.laid + 1, pile: cards.slice(0, board.pile.length + 1), counts: counts(DEALER, -1) };
  stage.show({ ...UNNUMBERED, type: "card", seat: DEALER, auto: false, board });
  if (hints && isComplete()) {
    stage.hint(fill(gettext("%(pattern)s!"), { pattern: patternName(pattern) }), "slap", patternLength(pattern));
  } else {
    stage.hint(gettext("Slap every pattern, and nothing else."));
  }
  stage.after(pace, isComplete() ? () => give(DEALER, pace) : lay);
}

/** The dealer slaps whatever the player has missed. @param {number} seat @param {number} time */
function give(seat, time) {
  const { cards: pile, pattern } = piles[answers.length];
  answers.push({ pattern, reaction: seat === PLAYER ? time : null });
  board = { ...board, pile: [], piles: board.piles + 1, counts: counts(seat, pile.length) };
  const taken = { seat, card: board.laid, pile, burned: 0, patterns: [pattern], slaps: [scored(seat, time)] };
  stage.show({ ...UNNUMBERED, type: "taken", taking: { ...taken, cause: "slap" }, board });
  stage.hint(seat === PLAYER ? gettext("Got it!") : gettext("You missed that one."));
  stage.progress(answers.length / piles.length);
  if (answers.length < piles.length) return stage.after(pace, lay);
  stage.after(0, () => {
    drawReport(find(root, ".results"), start.room.setup.rules.patterns, answers, blunders.size);
    stage.finish();
  });
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const choices = new FormData(form);
  pace = Number(choices.get("pace"));
  hints = choices.has("hints");
  form.hidden = true;
  stage.hint(gettext("Get ready!"));
  stage.after(pace, lay);
});
find(form, "button").focus();
