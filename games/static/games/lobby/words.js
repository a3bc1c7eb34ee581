/** Puts what the waiting room has to tell into plain words. */

import { fill, nameOf } from "../table/words.js";

/** @import {Rules, Scene} from "../table/types.js" */

/**
 * What everyone is waiting for.
 * @param {Scene} scene
 * @param {boolean} hosting
 */
export function nextStep(scene, hosting) {
  const { room } = scene.view;
  if (room.starting) return gettext("Dealing the cards…");
  if (scene.runsScreen && !room.screen?.shared) {
    const first = room.seats.findIndex((seat) => seat.player === room.host);
    if (first < 0) return gettext("Scan the square with a phone to join.");
    if (room.seats.length > 1) return fill(gettext("%(name)s can start the game."), { name: nameOf(scene, first) });
  }
  if (hosting) return room.seats.length < 2 ? gettext("Invite a friend or add a bot.") : gettext("Ready when you are.");
  const host = room.seats.findIndex((seat) => seat.player === room.host);
  if (host < 0) return gettext("Waiting for players.");
  return fill(gettext("Waiting for %(name)s to start."), { name: nameOf(scene, host) });
}

/** @param {number} minutes */
export function likelyLength(minutes) {
  if (minutes >= 120) {
    const hours = Math.round(minutes / 60);
    const sentence = ngettext("A game takes about %(hours)s hour.", "A game takes about %(hours)s hours.", hours);
    return fill(sentence, { hours });
  }
  const sentence = ngettext(
    "A game takes about %(minutes)s minute.",
    "A game takes about %(minutes)s minutes.",
    minutes,
  );
  return fill(sentence, { minutes });
}

/** A likely length, in the room that a button has. @param {number} minutes @param {boolean} isClassic */
export function briefLength(minutes, isClassic) {
  const hours = Math.round(minutes / 60);
  if (minutes >= 120) return fill(isClassic ? gettext("Classic, about %(hours)s h") : gettext("about %(hours)s h"), { hours });
  return fill(isClassic ? gettext("Classic, about %(minutes)s min") : gettext("about %(minutes)s min"), { minutes });
}

/** How the game is won. @param {Rules} rules */
export function goalWords({ target, limit }) {
  if (target) return fill(gettext("First to %(target)s points wins. A slap gains one, and a false slap loses one."), { target });
  return limit ? fill(gettext("After %(limit)s cards, the largest hand wins."), { limit }) : gettext("Whoever takes every card wins.");
}
