/** Shows every slap on one card side by side, with how its lag was allowed for. */

import { find, make, write } from "../table/dom.js";
import { drawFound } from "../table/drawing/patterns.js";
import { totalOf } from "../table/standing.js";
import { fill, milliseconds, nameOf } from "../table/words.js";
import { cardAt } from "./moments.js";

/** @import {Scene, Slap, Taking} from "../table/types.js" */
/** @import {Moment, Show} from "./types.js" */
/** @typedef {"won" | "beaten" | "late" | "false" | "too_slow"} Outcome */
/** @typedef {{card: number, taking?: Taking, lanes: {slap: Slap, outcome: Outcome}[]}} Finish */

const RANKS = { won: 0, beaten: 1, late: 1, false: 1, too_slow: 2 };

/** The slaps on each card, and for each moment the card that was slapped last. @param {Moment[]} moments */
function finishesOf(moments) {
  /** @type {Map<number, Finish>} */
  const byCard = new Map();
  /** @type {Finish | undefined} */
  let last;
  /** @param {Slap} slap @param {Outcome} outcome */
  function add(slap, outcome) {
    last = byCard.get(slap.card) ?? { card: slap.card, lanes: [] };
    last.lanes.push({ slap, outcome });
    byCard.set(slap.card, last);
    return last;
  }
  const latest = moments.map(({ event }) => {
    if (event.type === "taken") {
      event.taking.slaps.forEach((slap, place) => (add(slap, place ? "beaten" : "won").taking = event.taking));
    } else if (event.type === "late_slap") add(event.slap, "late");
    else if (event.type === "false_slap") add(event.slap, "false");
    else if (event.type === "too_slow") add(event.slap, "too_slow");
    return last;
  });
  return { byCard, latest };
}

/** @param {Slap} slap */
function lagWords({ reaction, elapsed, score }) {
  const values = { lag: milliseconds(elapsed - score), claim: milliseconds(reaction) };
  if (score > reaction)
    return fill(gettext("The claim of %(claim)s was too low: only the allowance was taken off."), values);
  if (score < reaction) return fill(gettext("The claim of %(claim)s was more than was measured."), values);
  return fill(gettext("%(lag)s was taken off for lag."), values);
}

/** @param {Scene} scene @param {Finish["lanes"][number]} lane @param {number} longest @param {number} best */
function drawLane(scene, { slap, outcome }, longest, best) {
  const gap = totalOf(slap) - best;
  const verdicts = {
    won: gettext("Won"),
    beaten: gap ? `+${milliseconds(gap)}` : gettext("Lost the lot"),
    late: gap > 0 ? `+${milliseconds(gap)}` : gettext("Late"),
    false: gettext("False slap"),
    too_slow: gettext("Too slow"),
  };
  const bar = make("div", "lane-bar", make("i", "lane-score"), make("i", "lane-lag"));
  bar.style.setProperty("--score", String(slap.score / longest));
  bar.style.setProperty("--lag", String((slap.elapsed - slap.score) / longest));
  const figures = /** @type {[string, number][]} */ ([
    [gettext("Claimed"), slap.reaction],
    [gettext("Measured"), slap.elapsed],
    [gettext("Round trip"), slap.trips?.[0] ?? slap.round_trip],
    ...(slap.trips ? [[gettext("By ping"), slap.trips[1]]] : []),
    [gettext("Allowance"), slap.allowance],
  ]).map(([label, time]) => make("div", "", make("dt", "", label), make("dd", "", String(time))));
  const { seats, setup } = scene.view.room;
  const isBot = seats[slap.seat].bot;
  const least = seats[slap.seat].program ? Math.min(setup.least_reaction ?? 0, setup.pace_ms) : 0;
  const isHeld = least > 0 && slap.reaction === least;
  const held = fill(gettext("At this table a program's slap counts as no quicker than %(time)s."), { time: milliseconds(least) });
  const why = [isBot ? gettext("A bot has no lag.") : isHeld ? held : lagWords(slap)];
  if (slap.trips && slap.trips[0] > slap.round_trip) {
    const sentence = gettext("The page answered more slowly than its connection, so only %(time)s of its round trip counted.");
    why.push(fill(sentence, { time: milliseconds(slap.round_trip) }));
  }
  if (slap.handicap) why.push(fill(gettext("A handicap of %(time)s was added."), { time: milliseconds(slap.handicap) }));
  if (outcome === "late" && gap <= 0) why.push(gettext("It arrived after the race had closed."));
  return make(
    "li",
    `lane tint-${slap.seat} is-${outcome}`,
    make(
      "p",
      "lane-head",
      make("bdi", "name", nameOf(scene, slap.seat)),
      make("span", "badge", verdicts[outcome]),
      make("b", "", milliseconds(slap.score)),
    ),
    bar,
    ...(isBot || isHeld ? [] : [make("dl", "lane-figures", ...figures)]),
    make("p", "lane-why", why.join(" ")),
  );
}

/** @param {Scene} scene @param {Finish} finish */
function arrivalWords(scene, { taking, lanes }) {
  if (!taking) return "";
  const racers = lanes.filter(({ outcome }) => outcome !== "too_slow").map(({ slap }) => slap);
  if (racers.length < 2) return gettext("Nobody else slapped in time.");
  const [first, second] = racers.sort((one, other) => one.arrived - other.arrived);
  const winner = taking.slaps[0];
  const lead = (first === winner ? second : winner).arrived - first.arrived;
  const sentence =
    first === winner
      ? gettext("By arrival alone, %(name)s would also have won, by %(lead)s.")
      : gettext("By arrival alone, %(name)s would have won instead, by %(lead)s.");
  return fill(sentence, { name: nameOf(scene, first.seat), lead: milliseconds(lead) });
}

/** @param {HTMLElement} panel @param {Show} show @param {Moment[]} moments */
export function createFinish(panel, show, moments) {
  const scene = { view: show.start, seat: null, at: null };
  const { byCard, latest } = finishesOf(moments);
  const hint = find(panel, ".finish-arrival").textContent ?? "";
  /** @type {Finish | undefined} */
  let shown;

  /** A jump to a card shows its race at once, but play does not give it away. @param {number} index @param {boolean} acted */
  function finishAt(index, acted) {
    const moment = moments[index];
    const own = byCard.get(cardAt(moment));
    const looksAhead = moment.event.type === "card" && (!acted || own === shown);
    return (looksAhead && own) || latest[index];
  }

  /** @param {Finish | undefined} finish */
  function draw(finish) {
    if (finish === shown) return;
    shown = finish;
    const lanes = finish?.lanes ?? [];
    lanes.sort((a, b) => RANKS[a.outcome] - RANKS[b.outcome] || totalOf(a.slap) - totalOf(b.slap));
    const longest = Math.max(1, ...lanes.map(({ slap }) => slap.elapsed));
    const taking = finish?.taking;
    find(panel, ".finish-lanes").replaceChildren(
      ...lanes.map((lane) => drawLane(scene, lane, longest, taking ? totalOf(taking.slaps[0]) : 0)),
    );
    find(panel, ".finish-card").replaceChildren(
      ...(taking ? [drawFound(taking.patterns[0], taking.pile)] : []),
      finish ? fill(gettext("Card %(card)s"), { card: finish.card }) : "",
    );
    write(find(panel, ".finish-arrival"), finish ? arrivalWords(scene, finish) : hint);
  }

  return {
    /** @param {number} index @param {boolean} acted */
    follow: (index, acted) => draw(finishAt(index, acted)),
    /** Shows the slaps on this card, or none if it had none. @param {number} card */
    showCard: (card) => draw(byCard.get(card)),
    /** The card shown (0 for none), or null if a link to this moment would show it anyway. @param {number} index */
    cardUnlikeJump: (index) => (shown === finishAt(index, false) ? null : (shown?.card ?? 0)),
  };
}
