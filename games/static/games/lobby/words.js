/** Puts what the waiting room has to tell into plain words. */

import { fill, nameOf } from "../table/words.js";

/** @import {Scene} from "../table/types.js" */

/**
 * What everyone is waiting for.
 * @param {Scene} scene
 * @param {boolean} hosting
 */
export function nextStep(scene, hosting) {
  const { room } = scene.view;
  if (room.starting) return gettext("Dealing the cards…");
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
