/** Draws the results' extras: the podium, the rating, awards, the chart, the closest race and coaching. */

import { find, make, makeSvg, watchChanges, write } from "../dom.js";
import { drawPortrait } from "../drawing/portraits.js";
import { scoresOf } from "../standing.js";
import { signed } from "../words.js";
import { adviceWords, awardWords, raceWords } from "./story-words.js";

/** @import {Board, Result, Scene, Story} from "../types.js" */

const PODIUM = 3;
const [WIDTH, HEIGHT] = [300, 60];
const [COUNT_DELAY_MS, COUNT_MS] = [1300, 1100]; // the count waits for the panel to appear
const calm = matchMedia("(prefers-reduced-motion: reduce)");

/** @param {Scene} scene @param {Board} board @param {number[]} places */
function podium({ view }, board, places) {
  return places.slice(0, PODIUM).map((seat) => {
    const score = scoresOf(board)[seat];
    const figure = make("b", "", score < 0 ? signed(score) : String(score));
    return make("li", `tint-${seat}`, drawPortrait(view.room.seats[seat], seat), figure);
  });
}

/** @param {Scene} scene @param {number} seat @param {Story} story */
function award({ view }, seat, story) {
  const [title, why] = awardWords(story.award);
  const player = view.room.seats[seat];
  const words = make("span", "", make("b", "", title), " ", make("bdi", "name", player.name), why && `, ${why}`);
  return make("li", `tint-${seat}`, drawPortrait(player, seat), words);
}

/** One line for each seat, with the viewer's on top. @param {number[][]} courses @param {number | null} own */
function chart(courses, own) {
  const [low, high] = [Math.min(0, ...courses.flat()), Math.max(1, ...courses.flat())];
  const lines = courses.map((course, seat) => {
    const spots = course.map((score, step) => [(WIDTH * step) / (course.length - 1), (HEIGHT * (high - score)) / (high - low)]);
    return makeSvg("polyline", { class: `tint-${seat}${seat === own ? " is-mine" : ""}`, points: spots.join(" ") });
  });
  if (own !== null) lines.push(...lines.splice(own, 1));
  return makeSvg("svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, preserveAspectRatio: "none", "aria-hidden": "true" }, ...lines);
}

/** @param {HTMLElement} element @param {number} from @param {number} to */
function countUp(element, from, to) {
  const start = performance.now() + COUNT_DELAY_MS;
  const step = () => {
    const share = calm.matches ? 1 : Math.max(0, Math.min(1, (performance.now() - start) / COUNT_MS));
    write(element, String(Math.round(from + (to - from) * (1 - (1 - share) ** 2))));
    if (share < 1) requestAnimationFrame(step);
  };
  step();
}

/** @param {HTMLElement} line @param {Result | undefined} result */
function drawRating(line, result) {
  const { rating_before: before = null, rating_after: after = null } = result ?? {};
  line.hidden = before === null || after === null;
  if (before === null || after === null) return;
  const change = find(line, "span");
  write(change, signed(after - before));
  change.className = after < before ? "is-down" : "is-up";
  countUp(find(line, "b"), before, after);
}

/** @param {HTMLElement} panel holds the template `results.html` */
export function createStory(panel) {
  const changed = watchChanges();

  /** @param {HTMLElement} line @param {string} words */
  function tell(line, words) {
    line.hidden = !words;
    write(find(line, "span"), words);
  }

  /** @param {Scene} scene */
  return function draw(scene) {
    const { match } = scene.view;
    if (!match || !changed([match.id, match.results, scene.seat, scene.view.room.seats.map((seat) => seat.name + seat.avatar)])) return;
    const places = match.ending?.places ?? [];
    const own = scene.seat === null ? undefined : match.results?.[scene.seat];
    const stories = places.length ? (match.results ?? []).flatMap(({ story }) => story ?? []) : [];
    find(panel, ".podium").replaceChildren(...podium(scene, match.board, places));
    drawRating(find(panel, ".results-rating"), own);
    find(panel, ".story").hidden = !stories.length;
    if (!stories.length) return;
    const awarded = scene.view.policy.rated ? [] : places;
    find(panel, ".story-awards").replaceChildren(...awarded.map((seat) => award(scene, seat, stories[seat])));
    const caption = match.board.points?.length ? gettext("Points, from the deal to the end") : gettext("Cards, from the deal to the end");
    const courses = stories.map((story) => story.course);
    find(panel, ".story-chart").replaceChildren(make("figcaption", "", caption), chart(courses, scene.seat));
    const [closest] = stories.flatMap((story) => story.closest ?? []).sort((a, b) => a.margin - b.margin);
    tell(find(panel, ".story-race"), closest ? raceWords(scene, closest) : "");
    find(panel, ".story-race a").setAttribute("href", `/matches/${encodeURIComponent(match.id)}/?card=${closest?.card}`);
    tell(find(panel, ".story-advice"), own?.story ? adviceWords(own.story.advice, own.best !== null) : "");
    const { pattern = null, fault = "none" } = own?.story?.advice ?? {};
    const drill = find(panel, ".story-advice a");
    drill.hidden = fault === "none";
    drill.setAttribute("href", pattern ? `/drill/?pattern=${pattern}` : "/drill/");
  };
}
