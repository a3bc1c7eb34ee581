/** Puts what happens at the table, and why the server refused a request, into sentences. */

import { patternName } from "./drawing/patterns.js";
import { sizeOf } from "./standing.js";

/** @import {Ending, Frame, Scene, TableEvent, Taking} from "./types.js" */

/** @param {string} sentence @param {Record<string, string | number>} values */
export const fill = (sentence, values) => interpolate(sentence, values, true);

/** @param {number} time */
export const milliseconds = (time) => fill(gettext("%(time)s ms"), { time });

/** With a true minus sign. @param {number} change */
export const signed = (change) => `${change < 0 ? "−" : "+"}${Math.abs(change)}`;

/** A seat's name, in Unicode isolates if it has right-to-left letters. @param {Scene} scene @param {number} seat */
export function nameOf({ view }, seat) {
  const name = view.room.seats[seat]?.name ?? "";
  return /[\u0590-\u08ff\u200f-\u202e\ufb1d-\ufeff]/.test(name) ? `\u2068${name}\u2069` : name;
}

/** Whose move it is. @param {Scene} scene */
export function turnWords(scene) {
  const { view, seat } = scene;
  if (!view.match || view.match.ending) return "";
  const { countdown, board } = view.match;
  if (view.match.paused_until) return gettext("The game is paused.");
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
    if (view.room.auto_flip) return "";
    return board.turn === seat ? gettext("Your turn") : fill(gettext("%(name)s to flip"), values);
  }
  return board.turn === seat
    ? fill(ngettext("You have %(count)s chance", "You have %(count)s chances", count), values)
    : fill(ngettext("%(name)s has %(count)s chance", "%(name)s has %(count)s chances", count), values);
}

/** Why a pile was taken, then by whom. @param {Scene} scene @param {Taking} taking */
export function takingWords(scene, taking) {
  const count = sizeOf(taking);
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
      return event.auto && event.seat === scene.seat && !scene.view.room.auto_flip ? gettext("Your card was flipped for you.") : "";
    case "left":
      if (event.cause !== "away" || event.seat === scene.seat) return leftWords(scene, event.seat);
      return fill(gettext("%(name)s was away too long."), { name: nameOf(scene, event.seat) });
    default:
      return "";
  }
}

/** What the places went by, unless the winner simply took every card. @param {Scene} scene @param {number[]} places */
function placesWords(scene, places) {
  const { match, room } = scene.view;
  if (!match) return "";
  const { counts, laid, left, points } = match.board;
  const { limit, target } = room.setup.rules;
  const stayed = places.filter((seat) => !left.includes(seat));
  // The rows show who left, so several are not named again.
  const reasons = left.length === 1 ? [leftWords(scene, left[0])] : [];
  if (left.length > 1 || (stayed.length > 1 && left.length)) reasons.push(gettext("Those who left are placed last."));
  const othersHold = stayed.slice(1).some((seat) => counts[seat] > 0);
  if (target && stayed.length > 1) {
    if (points[places[0]] >= target) reasons.push(fill(gettext("First to %(target)s."), { target }));
    else if (!othersHold) reasons.push(gettext("Taking every card wins, whatever the points."));
    else reasons.push(fill(gettext("After %(limit)s cards, the most points win."), { limit: limit ?? laid }));
  } else if (limit !== null && laid >= limit && othersHold) {
    const sentence = left.length
      ? gettext("After %(limit)s cards, the others are placed by the size of their hands.")
      : gettext("After %(limit)s cards, the largest hand wins.");
    reasons.push(fill(sentence, { limit }));
  }
  return reasons.join(" ");
}

/** Why a game that would be rated is not. @param {Scene} scene */
export function casualWords({ view, seat }) {
  return seat !== null && view.room.seats.length === 2
    ? gettext("You have played each other ten rated games in 24 hours, so this one is casual.")
    : gettext("Two of the players have played each other ten rated games in 24 hours, so this one is casual.");
}

/** Why a ranked game gave its winner nothing, or "". @param {Scene} scene @param {Ending} ending */
function unratedWords(scene, { bots_failed: botsFailed }) {
  const { kind, policy, match } = scene.view;
  if (!policy.rated) return kind === "ranked" && scene.at !== null ? casualWords(scene) : "";
  if (botsFailed) return gettext("Not rated, because the server's bots failed.");
  return match?.results?.some((result) => result.unplayed) ? gettext("The game was given up before it had really been played, so nobody gains rating.") : "";
}

/** How a match ended: a headline, then why it ended early or counts for less. @param {Scene} scene @param {Ending} ending */
export function endingWords(scene, ending) {
  const { places, void: cause, reason, absent, called_off: calledOff } = ending;
  if (places) {
    const name = nameOf(scene, places[0]);
    return {
      title: places[0] === scene.seat ? gettext("You win!") : fill(gettext("%(name)s wins"), { name }),
      why: `${placesWords(scene, places)} ${unratedWords(scene, ending)}`.trim(),
    };
  }
  const names = absent.map((seat) => nameOf(scene, seat)).join(", ");
  /** @type {Record<string, string>} */
  const causes = {
    no_show: absent.some((seat) => seat === scene.seat)
      ? gettext("You did not show up.")
      : fill(gettext("%(names)s did not show up."), { names }),
    abandoned: calledOff ? gettext("The host called the game off.") : gettext("Everyone left the game."),
    lost: gettext("The server lost the game."),
    admin: gettext("A moderator stopped the game."),
  };
  if (calledOff && scene.view.policy.fixed_seats) return { title: gettext("The organiser decided this game"), why: "" };
  const title = cause === "no_show" ? gettext("This game was not played") : gettext("This game does not count");
  return { title, why: `${causes[cause ?? ""] ?? ""} ${reason}`.trim() };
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

/** Why someone is given no seat, by the code of that error. @returns {Record<string, string>} */
export const noSeatWords = () => ({
  table_full: gettext("This table is full."),
  removed: gettext("The host removed you from this table."),
  locked: gettext("The host has locked this table."),
  shared: gettext("Everyone at this table plays on one device."),
});

/** Why a name for one table will not do, by the code of that error. @returns {Record<string, string>} */
export const badNameWords = () => ({
  bad_name: gettext("A name needs a letter or a digit, and can also have emoji, spaces and these signs: _ - . '"),
  refused_name: gettext("That name has a word that this site does not allow."),
  same_name: gettext("Two of the players have the same name."),
  reserved_name: gettext("That name could be mistaken for a bot or for staff."),
});

/** The explanation of a frame, or "" if it refuses nothing. @param {Scene} scene @param {Frame} frame */
export function refusalWords(scene, frame) {
  const unavailable = gettext("The server is busy. Try again in a moment.");
  if (frame.type === "not_started") {
    if (frame.cause === "maintenance") return gettext("No new games can start while the site is being maintained.");
    if (frame.cause === "full") return gettext("The server is full, so the game cannot start yet.");
    if (frame.cause === "left") return gettext("Someone left as the cards were being dealt. Start again.");
    if (frame.seat === null) return unavailable;
    return fill(gettext("%(name)s is still in another game."), { name: nameOf(scene, frame.seat) });
  }
  // The banner explains a limit when the socket closes.
  if (frame.type !== "error" || frame.code.startsWith("too_many_")) return "";
  /** @type {Record<string, string>} */
  const causes = {
    not_seated: gettext("You have no seat in this game."),
    not_your_turn: gettext("It is not your turn."),
    no_such_card: gettext("That card has not been laid."),
    signed_out: gettext("Sign in to sit down."),
    ...noSeatWords(),
    not_here: gettext("That player is no longer here."),
    no_pause: gettext("This game cannot be paused."),
    pauses_spent: gettext("This game has no time left for pauses."),
    left_game: gettext("You left this game. Take a seat when it is over."),
    not_host: gettext("Only the host can do that."),
    ranked_table: gettext("That cannot be done at a ranked table."),
    not_now: gettext("That cannot be done right now."),
    no_medians: gettext("Play a game first, so that there are times to even up."),
    too_few: gettext("A game needs at least two players."),
    banned: gettext("You are banned from playing."),
    ...badNameWords(),
    bot_off: gettext("That bot is switched off. Choose another."),
    too_fast: gettext("Wait a moment before reacting again."),
    unavailable,
  };
  return causes[frame.code] ?? gettext("The server did not understand. Try reloading the page.");
}
