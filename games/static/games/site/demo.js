/** Makes the home page's picture playable. It lays cards as far as a pair, then waits to be slapped. */

import { byId, make, write } from "../table/dom.js";
import { drawCard } from "../table/drawing/cards.js";
import { sound } from "../table/drawing/sound.js";
import { fill, milliseconds } from "../table/words.js";

const PACE_MS = 750;
const REST_MS = 1700;
const TOO_LATE_MS = 5000; // whoever takes longer was reading, not racing
const SHOWN = 4;

/** @template T @param {T[]} items */
const takeAny = (items) => items.splice(Math.floor(Math.random() * items.length), 1)[0];

/** Cards of which only the last two match. None is a face card after another, which could be a pattern too. */
function deal(length = 3 + Math.floor(Math.random() * 4)) {
  const [ranks, suits] = [[..."A23456789T"], [..."CDHS"]];
  const lead = [takeAny([..."JQK"]), ...Array.from({ length: length - 3 }, () => takeAny(ranks))];
  const paired = takeAny(ranks);
  return [...lead.map((rank) => rank + takeAny([...suits])), paired + takeAny(suits), paired + takeAny(suits)];
}

export function mountDemo() {
  const [picture, pile, words, hand] = [
    byId("demo", HTMLButtonElement),
    byId("demo-pile", HTMLElement),
    byId("demo-words", HTMLElement),
    /** @type {Element} */ (document.getElementById("demo-hand")),
  ];
  /** When the pair was drawn. @type {number | null} */
  let pairedAt = null;
  let isResting = false;
  let timer = 0;

  /** @param {string[]} cards */
  function show(cards) {
    const shown = cards.slice(-SHOWN).map((card) => make("span", "", drawCard(card)));
    shown.forEach((card, index) => card.style.setProperty("--back", String(shown.length - 1 - index)));
    pile.replaceChildren(...shown);
  }

  /** @param {string[]} cards @param {number} laid */
  function lay(cards, laid) {
    isResting = false;
    show(cards.slice(0, laid));
    if (laid < cards.length) timer = window.setTimeout(lay, PACE_MS, cards, laid + 1);
    else requestAnimationFrame((frameTime) => (pairedAt = frameTime));
  }

  /** @param {number} timeStamp */
  function slap(timeStamp) {
    if (isResting) return;
    const time = pairedAt === null || timeStamp < pairedAt ? null : Math.round(timeStamp - pairedAt);
    const late = fill(gettext("%(seconds)s s. Now for real…"), { seconds: Math.round((time ?? 0) / 1000) });
    const verdict = time === null ? gettext("Too soon!") : time > TOO_LATE_MS ? late : `${milliseconds(time)}!`;
    for (const element of [words, byId("demo-read", HTMLElement)]) write(element, verdict);
    picture.dataset.verdict = time === null ? "false" : "good";
    sound(time === null ? "wrong" : "slap");
    const calm = matchMedia("(prefers-reduced-motion: reduce)").matches;
    hand.animate([{ opacity: 1, scale: calm ? 1 : 1.4 }, { opacity: 1, scale: 1, offset: 0.1 }, { opacity: 1, offset: 0.7 }, { opacity: 0 }], 900);
    clearTimeout(timer);
    [pairedAt, isResting] = [null, true];
    timer = window.setTimeout(() => {
      delete picture.dataset.verdict;
      write(words, gettext("Slap the pair!"));
      lay(deal(), 1);
    }, REST_MS);
  }

  // A mouse or a key is timed as it goes down. A finger may be about to scroll, so it counts only if it lifts in place.
  let touchedAt = 0;
  picture.addEventListener("pointerdown", (event) => {
    touchedAt = event.timeStamp;
    if (event.pointerType === "mouse" && event.button === 0) slap(touchedAt);
  });
  picture.addEventListener("keydown", (event) => [" ", "Enter"].includes(event.key) && slap(event.timeStamp));
  picture.addEventListener("click", (event) => slap(event.detail ? touchedAt : event.timeStamp));
  lay(deal(4), 2);
}
