/** Draws the panel that follows a game. */

import { loadInto } from "../../site/fragments.js";
import { find, make, watchChanges, write } from "../dom.js";
import { isHost, isSeated } from "../own-seat.js";
import { canEvenUp } from "../standing.js";
import { endingWords, fill, milliseconds, nameOf, signed } from "../words.js";
import { drawSeatOffer } from "./next-game.js";
import { createStory } from "./story.js";

/** @import {Result, Scene, Seat} from "../types.js" */

/** A bot's rating never moves, and nor does anyone's when a game goes unrated. @param {Seat} seat @param {Result} [result] */
function rating(seat, result) {
  if (!result || result.rating_before === null || result.rating_after === null)
    return [String(result?.rating_before ?? seat.rating ?? "–")];
  const change = result.rating_after - result.rating_before;
  return [`${result.rating_after} `, make("b", change < 0 ? "is-down" : "is-up", signed(change))];
}

/** @param {Scene} scene @param {number} index */
function tagWords({ view }, index) {
  const { bot, program, presence } = view.room.seats[index];
  if (bot) return gettext("Bot");
  if (program) return gettext("Program");
  if (presence.gone) return gettext("Gone");
  return presence.connected || view.policy.fixed_seats ? "" : gettext("Not here");
}

/** Who a rematch would be without. @param {Scene} scene @param {boolean} tooFew */
function absenceWords(scene, tooFew) {
  if (tooFew) return gettext("Nobody else is here for a rematch.");
  if (scene.view.room.screen) return "";
  const names = scene.view.room.seats.flatMap((seat, index) => (seat.presence.connected ? [] : [nameOf(scene, index)]));
  if (names.length > 2) return gettext("A rematch will be without those who are not here.");
  return names.length ? fill(gettext("A rematch will be without %(names)s."), { names: names.join(", ") }) : "";
}

/** @param {Scene} scene @param {number} index @param {number} place */
function row(scene, index, place) {
  const { view, seat: own } = scene;
  const seat = view.room.seats[index];
  const result = view.match?.results?.[index];
  const time = (/** @type {number | null} */ score) => (score === null ? "–" : milliseconds(score));
  const figures = result
    ? [result.slaps_won, time(result.best), time(result.median), result.false_slaps]
    : ["…", "…", "…", "…"];
  const tag = make("span", "player-tag", tagWords(scene, index));
  const who = make(
    "span",
    "results-who",
    make("span", "results-place", String(place)),
    make("bdi", "", seat.name),
    tag,
  );
  const name = make("th", "", who);
  if (seat.handicap) who.append(make("span", "player-handicap", `+${milliseconds(seat.handicap)}`));
  const points = view.match?.board.points?.[index];
  name.setAttribute("scope", "row");
  return make(
    "tr",
    `tint-${index}${index === own ? " is-own" : ""}`,
    name,
    make("td", "results-cards", String(points ?? view.match?.board.counts[index]).replace("-", "−")),
    ...figures.map((figure) => make("td", "", String(figure))),
    make("td", "", ...(view.policy.rated ? rating(seat, result) : [String(seat.wins)])),
  );
}

/** A part that the server makes for a recorded match. @param {HTMLElement} box @param {string} name */
function createPart(box, name) {
  const changed = watchChanges();
  return async (/** @type {string | null} */ match) => {
    if (!changed(match)) return;
    box.hidden = true;
    if (!match) return;
    box.hidden = !(await loadInto(box, `/matches/${encodeURIComponent(match)}/${name}/`));
  };
}

/** @param {HTMLElement} panel */
export function createResults(panel) {
  const changed = watchChanges();
  const drawStory = createStory(panel);
  const drawStars = createPart(find(panel, ".results-stars"), "stars");
  const drawPeople = panel.querySelector(".results-people") && createPart(find(panel, ".results-people"), "people");

  /** @param {Scene} scene @param {string | null} me */
  return function draw(scene, me) {
    const { match, room, policy } = scene.view;
    const opening = panel.hidden;
    panel.hidden = !match?.ending;
    if (!match?.ending || !changed([match.id, match.results, room, scene.seat, me])) return;
    const { places } = match.ending;
    const { title, why } = endingWords(scene, match.ending);
    write(find(panel, "h2"), title);
    write(find(panel, ".results-why"), why);
    panel.classList.toggle("is-won", places?.[0] === scene.seat);
    find(panel, ".results-scroll").hidden = !places;
    find(panel, "tbody").replaceChildren(...(places ?? []).map((seat, index) => row(scene, seat, index + 1)));
    write(find(panel, ".results-score"), room.setup.rules.target ? gettext("Points") : gettext("Cards"));
    drawStory(scene);
    const hasBeatenBot = places?.length === 2 && places[0] === scene.seat && room.seats[places[1]].bot;
    const hasMetPeople = scene.seat !== null && places?.some((seat) => seat !== scene.seat && !room.seats[seat].bot);
    drawStars(hasBeatenBot && match.results ? match.id : null);
    drawPeople?.(hasMetPeople && match.results ? match.id : null);
    const replay = find(panel, ".results-replay");
    replay.setAttribute("href", `/matches/${encodeURIComponent(match.id)}/`);
    replay.hidden = !match.results || !places;
    if (!policy.fixed_seats) {
      const tooFew = room.seats.filter((seat) => seat.presence.connected).length < 2;
      const mayStart = isSeated(scene) || isHost(scene);
      find(panel, "[data-ask=start]").hidden = !mayStart;
      find(panel, "[data-ask=start]").toggleAttribute("disabled", room.starting || tooFew);
      find(panel, "[data-ask=reopen]").hidden = !isHost(scene);
      find(panel, "[data-ask=even_up]").hidden = !isHost(scene) || !canEvenUp(room);
      const barred = drawSeatOffer(panel, scene, me);
      write(find(panel, ".results-absent"), mayStart ? absenceWords(scene, tooFew) : barred);
    }
    panel.querySelector(".is-own")?.scrollIntoView({ block: "nearest" });
    // The panel takes the focus, not a button in it, which a last hurried slap would press.
    if (opening) panel.focus({ preventScroll: true });
  };
}
