/** Puts a game's story into words: its closest race, the awards and the coaching. */

import { patternName } from "../drawing/patterns.js";
import { fill, milliseconds, nameOf } from "../words.js";

/** @import {Advice, Race, Scene, Story} from "../types.js" */

/** A number of one pattern, as the object of a sentence. @param {string} pattern @param {number} count */
function counted(pattern, count) {
  /** @type {Record<string, string>} */
  const phrases = {
    pair: ngettext("%(count)s pair", "%(count)s pairs", count),
    sandwich: ngettext("%(count)s sandwich", "%(count)s sandwiches", count),
    marriage: ngettext("%(count)s marriage", "%(count)s marriages", count),
    affair: ngettext("%(count)s affair", "%(count)s affairs", count),
  };
  return fill(phrases[pattern] ?? "%(count)s × %(name)s", { count, name: patternName(pattern) });
}

/** @param {Advice} advice @param {boolean} hasSlapped */
export function adviceWords({ fault, count, pattern, margin }, hasSlapped) {
  const values = { patterns: counted(pattern ?? "", count), time: milliseconds(margin), count };
  if (fault === "lost" && count === 1) return fill(gettext("You lost %(patterns)s, by %(time)s."), values);
  if (fault === "lost") return fill(gettext("You lost %(patterns)s, by %(time)s on average."), values);
  if (fault === "missed") return fill(gettext("You did not slap %(patterns)s in time."), values);
  if (fault === "none") return hasSlapped ? gettext("Flawless: you lost no race and missed no pattern.") : "";
  const sentence = ngettext(
    "You made %(count)s false slap. Wait until you see the pattern.",
    "You made %(count)s false slaps. Wait until you see the pattern.",
    count,
  );
  return fill(sentence, values);
}

/** @param {Scene} scene @param {Race} race */
export function raceWords(scene, { winner, loser, margin }) {
  const values = { winner: nameOf(scene, winner), loser: nameOf(scene, loser), time: milliseconds(margin) };
  if (!margin) return fill(gettext("%(winner)s and %(loser)s tied, and the lot decided."), values);
  return fill(gettext("%(winner)s beat %(loser)s by %(time)s."), values);
}

/** @param {Story["award"]} award @returns {[title: string, why: string]} */
export function awardWords({ name, figure: count }) {
  /** @type {Record<string, [string, string]>} */
  const awards = {
    fastest: [gettext("Cobra strike"), gettext("quickest slap: %(time)s")],
    streak: [gettext("On fire"), gettext("slaps in a row: %(count)s")],
    haul: [gettext("Tomb raider"), gettext("biggest pile: %(count)s")],
    photo_finish: [gettext("By a whisker"), gettext("won a race by %(time)s")],
    most_slaps: [gettext("Heavy hand"), gettext("most slaps won: %(count)s")],
    challenger: [gettext("Royal favourite"), gettext("most challenges won: %(count)s")],
    steady: [gettext("Calm as a sphinx"), gettext("no false slaps")],
    so_close: [gettext("So close"), gettext("lost a race by %(time)s")],
    chaser: [gettext("On their heels"), gettext("slaps just behind: %(count)s")],
    daredevil: [gettext("Daredevil"), gettext("most false slaps: %(count)s")],
    own_fastest: [gettext("Quick paws"), gettext("their best slap: %(time)s")],
    collector: [gettext("Treasure hunter"), gettext("cards won: %(count)s")],
    workhorse: [gettext("Pyramid builder"), gettext("most cards flipped: %(count)s")],
  };
  const [title, why] = awards[name] ?? [gettext("Good sport"), ""];
  return [title, fill(why, { count, time: milliseconds(count) })];
}
