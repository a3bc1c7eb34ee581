/** The host's sliders for handicaps, and for how quick a program may be. */

import { byId, find, make, watchChanges, write } from "../table/dom.js";
import { canEvenUp } from "../table/standing.js";
import { milliseconds } from "../table/words.js";

/** @import {Room, Seat} from "../table/types.js" */
/** @import {Send} from "./lobby.js" */

const MOST_MS = 500;

/** @param {Send} send */
export function mountHandicaps(send) {
  const list = byId("lobby-handicap-list", HTMLElement);
  const even = byId("lobby-even", HTMLButtonElement);
  const [seatsChanged, timesChanged] = [watchChanges(), watchChanges()];
  /** @type {((handicap: number) => void)[]} */
  let setters = [];
  even.addEventListener("click", () => send({ type: "even_up" }));

  const least = byId("lobby-least", HTMLElement);
  const leastSlider = /** @type {HTMLInputElement} */ (find(least, "input"));
  const leastChanged = watchChanges();
  const drawLeast = () => write(find(least, "b"), (leastSlider.ariaValueText = milliseconds(leastSlider.valueAsNumber)));
  leastSlider.addEventListener("input", drawLeast);
  leastSlider.addEventListener("change", () => send({ type: "least_reaction", ms: leastSlider.valueAsNumber }));

  /** @param {Seat} seat */
  function row({ name, player }) {
    const slider = Object.assign(document.createElement("input"), { type: "range", min: 0, max: MOST_MS, step: 10 });
    const figure = make("b", "");
    const set = (/** @type {number} */ handicap) => {
      slider.valueAsNumber = handicap;
      write(figure, (slider.ariaValueText = `+${milliseconds(handicap)}`));
    };
    figure.ariaHidden = "true";
    slider.addEventListener("input", () => set(slider.valueAsNumber));
    slider.addEventListener("change", () => send({ type: "handicap", player, ms: slider.valueAsNumber }));
    setters.push(set);
    return make("label", "", make("bdi", "name", name), slider, figure);
  }

  /** @param {Room} room @param {boolean} hosting @param {number} setbacks goes up when a request may have been lost */
  return function render(room, hosting, setbacks) {
    byId("lobby-handicaps", HTMLElement).hidden = !hosting || room.seats.length < 2;
    least.hidden = !room.seats.some((seat) => seat.program);
    leastSlider.disabled = !hosting;
    if (leastChanged([room.setup.least_reaction, setbacks])) {
      leastSlider.valueAsNumber = room.setup.least_reaction ?? 0;
      drawLeast();
    }
    even.disabled = !canEvenUp(room);
    const who = room.seats.map((seat) => [seat.player, seat.name]);
    if (seatsChanged(who)) {
      setters = [];
      list.replaceChildren(...room.seats.map(row));
    }
    const times = room.seats.map((seat) => seat.handicap);
    if (timesChanged([who, times, setbacks])) times.forEach((time, seat) => setters[seat](time));
  };
}
