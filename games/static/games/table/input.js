/** Turns keys, clicks and touches into flips and slaps, one for each press, and times them. */

import { preferences } from "./preferences.js";

/** @import {Match} from "./types.js" */
/** @typedef {"key" | "touch" | "mouse"} Device */

const BOUNCE_MS = 90; // nobody taps twice this quickly on purpose

/** The name under which a key is remembered. @param {KeyboardEvent} event */
export function keyName({ key, code }) {
  if (key === " ") return "Space";
  // On a Cyrillic or Greek layout, a letter key keeps its Latin name.
  if (code.startsWith("Key") && key.length === 1 && key > "\u036f") return code.slice(3);
  return key.length === 1 ? key.toUpperCase() : key;
}

/**
 * Listens to the keys, and to presses on elements with `data-press="flip"` or `"slap"` or on the player's own seat.
 * @param {HTMLElement} root
 * @param {{active: () => boolean, flip: (timeStamp: number) => void, slap: (timeStamp: number, device: Device) => void}} player
 *   While `active` is false, keys keep their usual meaning.
 */
export function listen(root, player) {
  const lastTouched = { flip: -Infinity, slap: -Infinity };
  /** The control that Tab led to, for as long as it has the focus. @type {EventTarget | null} */
  let tabbedTo = null;

  /** @param {KeyboardEvent} event */
  function moveOfKey(event) {
    if (!player.active() || event.ctrlKey || event.metaKey || event.altKey) return null;
    if (event.target instanceof Element && event.target.closest("dialog[open], input, select, textarea"))
      return null;
    const name = keyName(event);
    // Enter may be a move's key, yet no other key follows a link.
    if (name === "Enter" && event.target === tabbedTo) return null;
    return name === preferences.slapKey ? "slap" : name === preferences.flipKey ? "flip" : null;
  }

  /** @param {Event} event */
  function moveOfTarget({ target }) {
    const pressed = target instanceof Element && player.active() && target.closest("[data-press], [data-me]");
    if (!pressed || target.closest(".player-lag")) return null;
    return pressed.getAttribute("data-press") === "slap" ? "slap" : "flip";
  }

  addEventListener("keydown", (event) => {
    const move = moveOfKey(event);
    // Enter on a focused zone would otherwise click for as long as it is held.
    if (move || (event.repeat && event.key === "Enter" && moveOfTarget(event))) event.preventDefault();
    if (move && !event.repeat) player[move](event.timeStamp, "key");
  });
  // Space presses the focused button on its way up.
  addEventListener("keyup", (event) => {
    if (moveOfKey(event)) event.preventDefault();
    if (event.key === "Tab" && event.target !== document.body && !moveOfTarget(event)) tabbedTo = event.target;
  });
  addEventListener("focusout", () => (tabbedTo = null));

  root.addEventListener("pointerdown", (event) => {
    const move = moveOfTarget(event);
    if (!move || event.button !== 0) return;
    event.preventDefault();
    if (event.timeStamp - lastTouched[move] < BOUNCE_MS) return;
    lastTouched[move] = event.timeStamp;
    player[move](event.timeStamp, event.pointerType === "mouse" ? "mouse" : "touch");
  });
  // Keyboards and screen readers click with no pointer.
  root.addEventListener("click", (event) => {
    const move = moveOfTarget(event);
    if (move && event.detail === 0) player[move](event.timeStamp, "key");
  });
  root.addEventListener("contextmenu", (event) => {
    if (moveOfTarget(event)) event.preventDefault();
  });
}

const KEPT = 8; // a press can be handled a few frames after it was made
const LONGEST_REACTION = 600_000; // the protocol refuses more

/** Times a press from the animation frame that first drew its card, on the page's monotonic clock. */
export function createTiming() {
  /** Newest first. @type {{match: string, card: number, at: number}[]} */
  let drawn = [];
  return {
    /** Notes what a frame paints. @param {Match | null} match @param {number} frameTime */
    drew(match, frameTime) {
      drawn = drawn.filter((card) => card.match === match?.id);
      if (!match?.board.pile.length || drawn[0]?.card === match.board.laid) return;
      drawn = [{ match: match.id, card: match.board.laid, at: frameTime }, ...drawn].slice(0, KEPT);
    },
    /** The card on screen at a press with the reaction to it, or null if there was none. @param {number} timeStamp */
    measure(timeStamp) {
      const seen = drawn.find(({ at }) => at <= timeStamp);
      if (!seen) return null;
      const reaction = Math.min(Math.round((timeStamp - seen.at) * 10) / 10, LONGEST_REACTION);
      return { match: seen.match, card: seen.card, reaction };
    },
  };
}
