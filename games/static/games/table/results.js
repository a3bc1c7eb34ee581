/** Draws the panel that follows a game. */

import { find, make, watchChanges, write } from "./dom.js";
import { drawSeatOffer } from "./sidelines.js";
import { isSeated } from "./standing.js";
import { endingWords, milliseconds } from "./words.js";

/** @import {Result, Scene} from "./types.js" */

/** @param {Result} [result] */
function rating(result) {
  if (!result || result.rating_before === null || result.rating_after === null) return ["–"];
  const change = result.rating_after - result.rating_before;
  const sign = change < 0 ? "−" : "+";
  return [
    `${result.rating_after} `,
    make("b", change < 0 ? "is-down" : "is-up", `${sign}${Math.abs(change)}`),
  ];
}

/** @param {Scene} scene @param {number} index @param {number} place */
function row({ view, seat: own }, index, place) {
  const seat = view.room.seats[index];
  const result = view.match?.results?.[index];
  const time = (/** @type {number | null} */ score) => (score === null ? "–" : milliseconds(score));
  const figures = result
    ? [result.slaps_won, time(result.best), time(result.median), result.false_slaps]
    : ["…", "…", "…", "…"];
  const tag = make("span", "player-tag", seat.bot ? gettext("Bot") : "");
  const who = make(
    "span",
    "results-who",
    make("span", "results-place", String(place)),
    make("bdi", "", seat.name),
    tag,
  );
  const name = make("th", "", who);
  name.setAttribute("scope", "row");
  return make(
    "tr",
    `tint-${index}${index === own ? " is-own" : ""}`,
    name,
    ...figures.map((figure) => make("td", "", String(figure))),
    make("td", "", ...(view.kind === "ranked" ? rating(result) : [String(seat.wins)])),
  );
}

/** @param {HTMLElement} panel */
export function createResults(panel) {
  const changed = watchChanges();

  /** @param {Scene} scene @param {string | null} me */
  return function draw(scene, me) {
    const { match, room, kind } = scene.view;
    const opening = panel.hidden;
    panel.hidden = !match?.ending;
    if (!match?.ending || !changed([match.id, match.results, room, scene.seat])) return;
    const { places } = match.ending;
    const { title, why } = endingWords(scene, match.ending);
    write(find(panel, "h2"), title);
    write(find(panel, ".results-why"), why);
    panel.classList.toggle("is-won", places?.[0] === scene.seat);
    find(panel, ".results-scroll").hidden = !places;
    find(panel, "tbody").replaceChildren(...(places ?? []).map((seat, index) => row(scene, seat, index + 1)));
    const replay = find(panel, ".results-replay");
    replay.setAttribute("href", `/matches/${encodeURIComponent(match.id)}/`);
    replay.hidden = !match.results || !places;
    if (kind === "private") {
      find(panel, "[data-ask=start]").hidden = !isSeated(scene);
      find(panel, "[data-ask=start]").toggleAttribute("disabled", room.starting);
      find(panel, "[data-ask=reopen]").hidden = !isSeated(scene) || room.host !== me;
      drawSeatOffer(panel, scene);
    }
    panel.querySelector(".is-own")?.scrollIntoView({ block: "nearest" });
    // The panel takes the focus, not a button in it, which a last hurried slap would press.
    if (opening) panel.focus({ preventScroll: true });
  };
}
