/** Puts what happens at the table into sentences. */

import { patternName } from "./patterns.js";

/** @import {Ending, Scene, TableEvent, Taking} from "./types.js" */

/** @param {string} sentence @param {Record<string, string | number>} values */
export const fill = (sentence, values) => interpolate(sentence, values, true);

/** @param {number} time */
export const milliseconds = (time) => fill(gettext("%(time)s ms"), { time });

/** A seat's name, fenced off if it could turn the sentence around it. @param {Scene} scene @param {number} seat */
export function nameOf({ view }, seat) {
  const name = view.room.seats[seat]?.name ?? "";
  return /[\u0590-\u08ff\u200f-\u202e\ufb1d-\ufeff]/.test(name) ? `\u2068${name}\u2069` : name;
}

/** Whose move it is. @param {Scene} scene */
export function turnWords(scene) {
  const { view, seat } = scene;
  if (!view.match || view.match.ending) return "";
  const { countdown, board } = view.match;
  if (countdown)
    return countdown.cause === "outage" ? gettext("The server is back. Get ready!") : gettext("Get ready!");
  if (view.state === "waiting") return gettext("Waiting for players…");
  if (board.due !== null) {
    if (board.due === seat) return gettext("The pile is due to you");
    return fill(gettext("The pile is due to %(name)s"), { name: nameOf(scene, board.due) });
  }
  if (board.turn === null) return "";
  const count = board.chances;
  const values = { name: nameOf(scene, board.turn), count };
  if (board.challenger === null) {
    return board.turn === seat ? gettext("Your turn") : fill(gettext("%(name)s to flip"), values);
  }
  return board.turn === seat
    ? fill(ngettext("You have %(count)s chance", "You have %(count)s chances", count), values)
    : fill(ngettext("%(name)s has %(count)s chance", "%(name)s has %(count)s chances", count), values);
}

/** Why a pile was taken, then by whom. @param {Scene} scene @param {Taking} taking */
export function takingWords(scene, taking) {
  const count = taking.pile.length + taking.burned;
  const values = { name: nameOf(scene, taking.seat), count };
  const causes = {
    slap: fill(gettext("%(pattern)s!"), { pattern: taking.patterns.map(patternName).join(" + ") }),
    challenge: gettext("No face card in time"),
    unopposed: gettext("Nobody can answer"),
  };
  const taker =
    taking.seat === scene.seat
      ? fill(ngettext("You take %(count)s card", "You take %(count)s cards", count), values)
      : fill(ngettext("%(name)s takes %(count)s card", "%(name)s takes %(count)s cards", count), values);
  return { cause: causes[taking.cause], taker };
}

/** @param {Scene} scene @param {Extract<TableEvent, {type: "false_slap"}>} event */
function falseSlapWords(scene, { slap, burned: count, strike }) {
  const values = { name: nameOf(scene, slap.seat), count };
  if (slap.seat === scene.seat) {
    if (strike) return gettext("No pattern! You get a strike.");
    if (!count) return gettext("No pattern there.");
    return fill(
      ngettext("No pattern! You burn %(count)s card.", "No pattern! You burn %(count)s cards.", count),
      values,
    );
  }
  if (strike) return fill(gettext("False slap: %(name)s gets a strike."), values);
  if (!count) return fill(gettext("False slap by %(name)s."), values);
  return fill(
    ngettext(
      "False slap: %(name)s burns %(count)s card.",
      "False slap: %(name)s burns %(count)s cards.",
      count,
    ),
    values,
  );
}

/** @param {Scene} scene @param {number} seat */
function leftWords(scene, seat) {
  if (seat === scene.seat) return gettext("You left the game.");
  return fill(gettext("%(name)s left the game."), { name: nameOf(scene, seat) });
}

/** The passing remark that an event earns, or "" for none. @param {Scene} scene @param {TableEvent} event */
export function noteWords(scene, event) {
  switch (event.type) {
    case "false_slap":
      return falseSlapWords(scene, event);
    case "too_slow":
      if (event.slap.seat !== scene.seat) return "";
      return {
        window: gettext("Too slow: that card's time was up. No penalty."),
        missed_pattern: gettext("Too slow: the pattern was just covered. No penalty."),
        gone: gettext("Too slow: the pile was gone. No penalty."),
      }[event.cause];
    case "card":
      return event.auto && event.seat === scene.seat ? gettext("Your card was flipped for you.") : "";
    case "left":
      if (event.cause !== "away" || event.seat === scene.seat) return leftWords(scene, event.seat);
      return fill(gettext("%(name)s was away too long."), { name: nameOf(scene, event.seat) });
    default:
      return "";
  }
}

/** Why the winner did not have to take every card, or "". @param {Scene} scene @param {number[]} places */
function earlyEndWords(scene, [, ...losers]) {
  const { match, room } = scene.view;
  if (!match || losers.every((seat) => match.board.counts[seat] === 0)) return "";
  const { limit } = room.setup.rules;
  if (limit !== null && match.board.laid >= limit)
    return fill(gettext("After %(limit)s cards, the largest hand wins."), { limit });
  return losers
    .filter((seat) => match.board.left.includes(seat))
    .map((seat) => leftWords(scene, seat))
    .join(" ");
}

/** How a match ended: a headline, then why it ended early or counts for less. @param {Scene} scene @param {Ending} ending */
export function endingWords(scene, { places, void: cause, reason, absent, bots_failed: botsFailed }) {
  if (places) {
    const name = nameOf(scene, places[0]);
    const unrated = botsFailed && scene.view.kind === "ranked";
    return {
      title: places[0] === scene.seat ? gettext("You win!") : fill(gettext("%(name)s wins"), { name }),
      why: unrated ? gettext("Not rated, because the server's bots failed.") : earlyEndWords(scene, places),
    };
  }
  const names = absent.map((seat) => nameOf(scene, seat)).join(", ");
  /** @type {Record<string, string>} */
  const causes = {
    no_show: absent.some((seat) => seat === scene.seat)
      ? gettext("You did not show up.")
      : fill(gettext("%(names)s did not show up."), { names }),
    abandoned: gettext("Everyone left the table."),
    lost: gettext("The server lost the game."),
    admin: gettext("A moderator stopped the game."),
  };
  return { title: gettext("This game does not count"), why: `${causes[cause ?? ""] ?? ""} ${reason}`.trim() };
}

/** @returns {Record<string, string>} */
export const reactionWords = () => ({
  nice: gettext("Nice!"),
  wow: gettext("Wow!"),
  oops: gettext("Oops!"),
  close: gettext("So close!"),
  good_luck: gettext("Good luck!"),
  good_game: gettext("Good game"),
});
