/** Draws a table, whoever is looking and wherever its events come from. */

import { createAnnouncer } from "./announcer.js";
import { createCountdown } from "./countdown.js";
import { find, make, watchChanges, write } from "./dom.js";
import { perform } from "./effects.js";
import { createMotion } from "./motion.js";
import { drawPattern } from "./patterns.js";
import { createPile } from "./pile.js";
import { followPreferences, preferences } from "./preferences.js";
import { createSeats } from "./seats.js";
import { buzz, sound } from "./sound.js";
import { mayFlip } from "./standing.js";
import { createVerdict } from "./verdict.js";
import { endingWords, noteWords, turnWords } from "./words.js";

/** @import {Scene, TableEvent} from "./types.js" */

const NOTE_MS = 2400;

/**
 * @param {HTMLElement} root holds the templates `bar.html` and `felt.html`
 * @param {(scene: Scene, frameTime: number) => void} [onDrawn] called in the animation frame that paints a scene
 */
export function createRenderer(root, onDrawn) {
  const seats = createSeats(find(root, ".players"));
  const motion = createMotion(root, seats.at);
  const announce = createAnnouncer(find(root, ".table-cards-read"), find(root, ".table-news-read"));
  const parts = [
    seats.draw,
    createPile(root),
    createVerdict(find(root, ".verdict")),
    createCountdown(find(root, ".count-in"), () => sound("tick")),
  ];
  const note = find(root, ".note");
  const rulesChanged = watchChanges();
  const moveChanged = watchChanges();
  /** @type {Scene | undefined} */
  let current;
  /** The events to act out in the next frame. @type {TableEvent[]} */
  let unseen = [];
  let frame = 0;
  let noteTimer = 0;

  followPreferences(() => root.classList.toggle("has-four-colours", preferences.fourColours));

  /** Shows a passing remark under the pile. @param {string} text */
  function remark(text, wrong = false) {
    clearTimeout(noteTimer);
    write(note, text);
    note.classList.toggle("is-wrong", wrong);
    noteTimer = window.setTimeout(() => write(note, ""), NOTE_MS);
  }

  /** @param {Scene} scene */
  function drawTurn(scene) {
    const { match } = scene.view;
    const chances = match && !match.ending && match.board.challenger !== null ? match.board.chances : 0;
    write(
      find(root, ".turn-words"),
      match?.ending ? endingWords(scene, match.ending).title : turnWords(scene),
    );
    find(root, ".turn-chances").replaceChildren(...Array.from({ length: chances }, () => make("i", "")));
    find(root, ".turn").classList.toggle("is-own", mayFlip(scene));
    if (moveChanged([match?.id, match?.board.laid, match?.board.piles, mayFlip(scene)])) {
      root.classList.remove("is-lifting");
    }
  }

  /** @param {Scene} scene */
  function drawRules({ view }) {
    const { patterns, direction } = view.room.setup.rules;
    if (!rulesChanged([patterns, direction])) return;
    const pictures = patterns.length ? patterns.map(drawPattern) : [gettext("No slapping at this table")];
    find(root, ".patterns-row").replaceChildren(...pictures);
    root.classList.toggle("has-many-patterns", patterns.length > 5);
  }

  /** @param {number} frameTime */
  function paint(frameTime) {
    frame = 0;
    if (!current) return;
    onDrawn?.(current, frameTime);
    for (const event of unseen.splice(0)) perform(motion, current, event);
  }

  return {
    remark,
    /**
     * Shows a scene at once. The event that led to it is acted out; without one, the table jumps there.
     * @param {Scene} scene
     * @param {TableEvent} [event]
     */
    draw(scene, event) {
      current = scene;
      root.dataset.state = scene.view.state;
      for (const part of [...parts, drawTurn, drawRules]) part(scene);
      // Nothing may hide a new card, and what came before it in a burst is no longer worth acting out.
      if (!event || document.hidden || event.type === "card" || event.type === "dealt") {
        motion.uncover();
        unseen = [];
      }
      if (!event || event.type === "taken") write(note, "");
      if (event) {
        if (!document.hidden) unseen.push(event);
        announce(scene, event);
        const words = noteWords(scene, event);
        if (words) remark(words, event.type === "false_slap");
      }
      frame ||= requestAnimationFrame(paint);
    },
    /** Lands the viewer's hand on the pile, ahead of the verdict. */
    landHand() {
      if (!current || current.seat === null) return;
      motion.reach(current.seat);
      sound("slap");
      buzz(25);
    },
    /** Lifts the viewer's top card until it is laid or its flip is dropped. */
    liftCard() {
      root.classList.add("is-lifting");
      buzz(8);
    },
  };
}
