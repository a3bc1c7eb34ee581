/** Draws the players round the table. */

import { find, make, watchChanges, write } from "../dom.js";
import { evenShare, hasMatchPoint, isOnLastCards, leaderOf } from "../standing.js";
import { fill, milliseconds, signed } from "../words.js";
import { fitName } from "./names.js";
import { inRows, onOval } from "./places.js";
import { portraitOf } from "./portraits.js";

/** @import {Board, Scene, Seat, Slap} from "../types.js" */

const STRIKES = 3;
const MOST_PIPS = 10;
const SLOW_TRIPS = [100, 200]; // ms; past each, the signal loses a bar
const CROWD = 5; // from this many seats up, a phone draws them small

/** @param {number} seat @param {number} step @param {number} seats */
function build(seat, step, seats) {
  const element = make(
    "li",
    `player tint-${seat}`,
    Object.assign(make("img", "avatar"), { alt: "" }),
    make("i", "player-crown"),
    make(
      "span",
      "player-deck",
      make("span", "back"),
      make("span", "back player-next"),
      make("b", "player-count"),
    ),
    make("bdi", "player-name", make("span", "")),
    make(
      "span",
      "player-facts",
      make("span", "player-tag"),
      make("span", "player-rating"),
      make("span", "player-handicap", make("span", "", `${gettext("Handicap")} `), make("b", ""), make("span", "", " ms")),
      make("button", "player-lag", make("i", ""), make("i", ""), make("i", "")),
      make("span", "player-state"),
    ),
    make("b", "player-score"),
    make("span", "player-points"),
    make("span", "player-strikes"),
    make("span", "player-clock"),
    make("span", "visually-hidden"),
  );
  for (const part of ["deck", "points", "strikes"]) find(element, `.player-${part}`).ariaHidden = "true";
  element.dataset.seat = String(seat);
  const oval = onOval(step, seats);
  const row = inRows(step, seats);
  const place = { x: oval.x, y: oval.y, "row-x": row.x, "row-y": row.y, share: row.share };
  for (const [name, value] of Object.entries(place)) element.style.setProperty(`--${name}`, String(value));
  element.classList.toggle("is-far", row.y === 0);
  element.classList.toggle("is-aside", oval.x !== 0.5);
  element.classList.toggle("is-alone", row.share === 1);
  element.classList.toggle("is-roomy", row.share >= 1 / 3);
  return element;
}

/** What keeps a seat from playing as usual, or "". @param {Seat} seat @param {number} index @param {Board} [board] */
function stateWords({ presence, bot }, index, board) {
  if (presence.gone || board?.left.includes(index)) return gettext("Left");
  if (board?.out.includes(index)) return gettext("Out");
  if (!bot && !presence.connected) return gettext("Offline");
  return presence.away ? gettext("Away") : "";
}

/** @param {HTMLElement} element @param {number} points @param {number} target */
function drawPips(element, points, target) {
  if (element.dataset.shown === `${points}/${target}`) return;
  element.dataset.shown = `${points}/${target}`;
  const pips = Array.from({ length: target }, (_, pip) => make("i", pip < points ? "is-won" : ""));
  const debt = points < 0 ? [make("b", "is-owed", signed(points))] : [];
  element.replaceChildren(...(target > MOST_PIPS ? [make("b", "", `${points}/${target}`)] : [...debt, ...pips]));
}

/** @param {HTMLElement} element @param {Seat} seat @param {boolean} isAbsent */
function drawSignal(element, { bot, presence }, isAbsent) {
  const trip = presence.round_trip;
  element.hidden = Boolean(bot) || isAbsent || !trip;
  element.dataset.bars = String(presence.lagging ? 0 : 3 - SLOW_TRIPS.filter((slow) => trip > slow).length);
  element.title = fill(gettext("Lag: %(time)s"), { time: milliseconds(trip) });
  element.ariaLabel = element.title;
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
  element.classList.toggle("is-leading", board !== undefined && leaderOf(board) === index);
  element.classList.toggle("is-in-danger", board !== undefined && !view.match?.ending && isOnLastCards(board, index));
  element.classList.toggle("has-match-point", hasMatchPoint(view, index));
  element.style.setProperty("--depth", String(board ? Math.min(1, count / evenShare(board) / 2) : 0));
  const portrait = /** @type {HTMLImageElement} */ (find(element, ".avatar"));
  const address = portraitOf(seat, index);
  if (portrait.src !== address) portrait.src = address;
  const points = board?.points?.[index];
  if (points === undefined) delete element.dataset.points;
  else element.dataset.points = String(points);
  drawPips(part("points"), points ?? 0, view.room.setup.rules.target ?? 0);
  write(part("count"), String(count));
  write(part("name span"), seat.name);
  part("name").title = seat.rating === null ? seat.name : `${seat.name} (${seat.rating})`;
  write(part("tag"), seat.bot ? gettext("Bot") : seat.program ? gettext("Program") : index === own ? gettext("You") : "");
  write(part("rating"), view.kind === "ranked" && seat.rating !== null && !state ? String(seat.rating) : "");
  write(part("handicap b"), signed(seat.handicap));
  part("handicap").hidden = !seat.handicap || state !== "";
  part("handicap").title = gettext("Handicap");
  drawSignal(part("lag"), seat, state !== "");
  write(part("state"), state);
  write(part("strikes"), strikes ? "✕".repeat(strikes).padEnd(STRIKES, "·") : "");
  const spoken = [fill(ngettext("%(count)s card", "%(count)s cards", count), { count })];
  if (points !== undefined) spoken.push(fill(gettext("Points: %(points)s"), { points }));
  if (strikes)
    spoken.push(fill(ngettext("%(count)s strike", "%(count)s strikes", strikes), { count: strikes }));
  write(find(element, ".visually-hidden"), spoken.join(", "));
}

/** @typedef {(seats: HTMLElement[], scene: Scene) => void} Arrange places the seats in another way than the usual */

/** @param {HTMLElement} list @param {(seat: number, words: string) => void} say @param {Arrange} [arrange] */
export function createSeats(list, say, arrange) {
  const seatingChanged = watchChanges();
  const turnChanged = watchChanges();
  /** @type {HTMLElement[]} */
  let elements = [];
  /** @type {Animation | undefined} */
  let clock;
  const namesChanged = watchChanges();
  /** @type {string[]} */
  let names = [];

  function fitNames() {
    elements.forEach((element, index) => {
      const others = names.filter((_, other) => other !== index);
      fitName(find(element, ".player-name"), names[index], others);
    });
  }
  new ResizeObserver(fitNames).observe(list);
  list.addEventListener("click", ({ target }) => {
    const signal = target instanceof Element && target.closest(".player-lag");
    if (signal) say(elements.findIndex((element) => element.contains(signal)), signal.ariaLabel ?? "");
  });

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
      arrange?.(elements, scene);
      names = scene.view.room.seats.slice(0, seats).map((seat) => seat.name);
      if (namesChanged([names, nearest])) fitNames();
      runClock(scene);
    },
    /** Shows each slap's time on its seat, and clears the other seats. @param {Slap[]} slaps */
    showScores(slaps) {
      elements.forEach((element, index) => {
        const slap = slaps.find(({ seat }) => seat === index);
        write(find(element, ".player-score"), slap ? milliseconds(slap.score) : "");
      });
    },
    /** The element of a seat in the match. @param {number} seat @returns {HTMLElement | undefined} */
    at: (seat) => elements[seat],
  };
}
