/** Draws the players around the table. */

import { find, make, watchChanges, write } from "./dom.js";
import { inRows, onOval } from "./layout.js";
import { fill, milliseconds } from "./words.js";

/** @import {Board, Scene, Seat} from "./types.js" */

const STRIKES = 3;
const CROWD = 5; // from this many seats up, a phone draws them small

/** @param {number} seat @param {number} step @param {number} seats */
function build(seat, step, seats) {
  const element = make(
    "li",
    `player tint-${seat}`,
    make(
      "span",
      "player-deck",
      make("span", "back"),
      make("span", "back player-next"),
      make("b", "player-count"),
    ),
    make("bdi", "player-name"),
    make(
      "span",
      "player-facts",
      make("span", "player-tag"),
      make("span", "player-lag"),
      make("span", "player-state"),
    ),
    make("span", "player-strikes"),
    make("span", "player-clock"),
    make("span", "visually-hidden"),
  );
  find(element, ".player-deck").setAttribute("aria-hidden", "true");
  find(element, ".player-strikes").setAttribute("aria-hidden", "true");
  element.dataset.seat = String(seat);
  const oval = onOval(step, seats);
  const row = inRows(step, seats);
  const place = { x: oval.x, y: oval.y, "row-x": row.x, "row-y": row.y, share: row.share };
  for (const [name, value] of Object.entries(place)) element.style.setProperty(`--${name}`, String(value));
  element.classList.toggle("is-far", row.y === 0);
  element.classList.toggle("is-aside", oval.x !== 0.5);
  return element;
}

/** What keeps a seat from playing as usual, or "". @param {Seat} seat @param {number} index @param {Board} [board] */
function stateWords({ presence, bot }, index, board) {
  if (presence.gone || board?.left.includes(index)) return gettext("Left");
  if (board?.out.includes(index)) return gettext("Out");
  if (!bot && !presence.connected) return gettext("Offline");
  return presence.away ? gettext("Away") : "";
}

/** @param {HTMLElement} element @param {Scene} scene @param {number} index */
function update(element, { view, seat: own }, index) {
  const seat = view.room.seats[index];
  const board = view.match?.board;
  const count = board?.counts[index] ?? 0;
  const strikes = board?.strikes[index] ?? 0;
  const state = stateWords(seat, index, board);
  const part = (/** @type {string} */ name) => find(element, `.player-${name}`);
  element.dataset.cards = String(count);
  element.toggleAttribute("data-me", index === own);
  element.toggleAttribute("data-turn", view.state === "playing" && board?.turn === index);
  element.classList.toggle("is-absent", state !== "");
  element.classList.toggle("is-lagging", seat.presence.lagging);
  element.style.setProperty("--depth", String(Math.min(6, Math.ceil(count / 6))));
  write(part("count"), String(count));
  write(part("name"), seat.name);
  part("name").title = seat.rating === null ? seat.name : `${seat.name} (${seat.rating})`;
  write(part("tag"), seat.bot ? gettext("Bot") : index === own ? gettext("You") : "");
  const lag = seat.bot || state || !seat.presence.round_trip ? "" : milliseconds(seat.presence.round_trip);
  write(part("lag"), lag && seat.presence.lagging ? `⚠\ufe0e ${lag}` : lag);
  part("lag").title = gettext("Round trip to the server");
  write(part("state"), state);
  write(part("strikes"), strikes ? "✕".repeat(strikes).padEnd(STRIKES, "·") : "");
  const spoken = [fill(ngettext("%(count)s card", "%(count)s cards", count), { count })];
  if (strikes)
    spoken.push(fill(ngettext("%(count)s strike", "%(count)s strikes", strikes), { count: strikes }));
  write(find(element, ".visually-hidden"), spoken.join(", "));
}

/** @param {HTMLElement} list */
export function createSeats(list) {
  const seatingChanged = watchChanges();
  const turnChanged = watchChanges();
  /** @type {HTMLElement[]} */
  let elements = [];
  /** @type {Animation | undefined} */
  let clock;

  /** @param {Scene} scene */
  function runClock({ view, at }) {
    const { turn = null, turn_ends: ends = null } = view.match?.board ?? {};
    if (!turnChanged([turn, ends, view.state, elements.length])) return;
    clock?.cancel();
    if (turn === null || ends === null || at === null || ends <= at || view.state !== "playing") return;
    const share = Math.min(1, (ends - at) / view.room.setup.turn_ms);
    clock = find(elements[turn], ".player-clock").animate({ scale: [`${share} 1`, "0 1"] }, ends - at);
  }

  return {
    /** @param {Scene} scene */
    draw(scene) {
      const seats = scene.view.match?.board.counts.length ?? 0;
      const nearest = scene.seat !== null && scene.seat < seats ? scene.seat : 0;
      if (seatingChanged([seats, nearest])) {
        elements = Array.from({ length: seats }, (_, seat) =>
          build(seat, (seat - nearest + seats) % seats, seats),
        );
        list.replaceChildren(...elements);
        list.classList.toggle("is-crowded", seats >= CROWD);
      }
      elements.forEach((element, index) => update(element, scene, index));
      runClock(scene);
    },
    /** The element of a seat in the match. @param {number} seat @returns {HTMLElement | undefined} */
    at: (seat) => elements[seat],
  };
}
