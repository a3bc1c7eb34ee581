/** Draws a table, whoever is looking and wherever its events come from. */

import { find, make, watchChanges, write } from "../dom.js";
import { mayFlip } from "../own-seat.js";
import { followPreferences, preferences } from "../preferences.js";
import { endingWords, noteWords, turnWords } from "../words.js";
import { createMotion } from "./animations.js";
import { createCallouts } from "./callouts.js";
import { perform } from "./effects.js";
import { drawPattern } from "./patterns.js";
import { createPile } from "./pile.js";
import { createAnnouncer } from "./screen-reader.js";
import { createSeats } from "./seats.js";
import { buzz, sound } from "./sound.js";
import { createTints } from "./tints.js";
import { createVerdict } from "./verdict.js";

/** @import {Scene, TableEvent} from "../types.js" */
/** @import {Callout} from "./callouts.js" */

const NOTE_MS = 2400;

/** Counts the seconds down to the first card. @param {HTMLElement} element @param {() => void} onSecond */
export function createCountdown(element, onSecond) {
  const changed = watchChanges();
  let timer = 0;

  /** @param {number} ends on the page's own clock */
  function tick(ends) {
    const left = ends - performance.now();
    const seconds = Math.max(1, Math.round(left / 1000));
    element.replaceChildren(make("b", "", String(seconds)));
    onSecond();
    if (seconds > 1) timer = window.setTimeout(tick, left - (seconds - 1) * 1000, ends);
  }

  /** @param {Scene} scene */
  return function draw({ view, at }) {
    const countdown = view.match?.countdown ?? null;
    if (!changed(countdown)) return;
    clearTimeout(timer);
    element.replaceChildren();
    if (countdown && at !== null) tick(performance.now() + countdown.ends - at);
  };
}

/**
 * @param {HTMLElement} root holds the templates `bar.html` and `felt.html`
 * @param {(scene: Scene, frameTime: number) => void} [onDrawn] called in the animation frame that paints a scene
 * @param {import("./seats.js").Arrange} [arrange]
 */
export function createRenderer(root, onDrawn, arrange) {
  const seats = createSeats(find(root, ".players"), (seat, words) => motion.say(seat, words), arrange);
  const motion = createMotion(root, seats.at);
  const announce = createAnnouncer(find(root, ".table-cards-read"), find(root, ".table-news-read"));
  const callouts = createCallouts();
  const parts = [
    createTints(),
    seats.draw,
    createPile(root),
    createVerdict(find(root, ".verdict"), seats.showScores),
    createCountdown(find(root, ".count-in"), () => sound("tick")),
  ];
  const note = find(root, ".note");
  const rulesChanged = watchChanges();
  const moveChanged = watchChanges();
  /** @type {Scene | undefined} */
  let current;
  /** The events to act out in the next frame. @type {TableEvent[]} */
  let unseen = [];
  /** @type {Callout[]} */
  let uncalled = [];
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
    if (uncalled.length) sound("cheer");
    for (const { seat, words } of uncalled.splice(0)) motion.say(seat, words, "is-cheer");
  }

  return {
    remark,
    knowBest: callouts.knowBest,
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
        [unseen, uncalled] = [[], []];
      }
      const calls = callouts.hear(scene, event);
      if (!document.hidden) uncalled.push(...calls);
      if (!event || event.type === "taken") write(note, "");
      if (event) {
        if (!document.hidden) unseen.push(event);
        announce(scene, event, calls.map(({ words }) => words));
        const words = noteWords(scene, event);
        if (words) remark(words, event.type === "false_slap");
      }
      frame ||= requestAnimationFrame(paint);
    },
    /** Lands a hand on the pile ahead of the verdict: the viewer's, unless a seat is given. */
    landHand(seat = current?.seat ?? null) {
      if (seat === null) return;
      motion.reach(seat);
      sound("slap");
      if (seat === current?.seat) buzz(25);
    },
    celebrate() {
      motion.celebrate();
      sound("win");
    },
    /** Lifts the viewer's top card until it is laid or its flip is dropped. */
    liftCard() {
      root.classList.add("is-lifting");
      buzz(8);
    },
  };
}
