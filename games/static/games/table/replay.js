/** Runs the replay on a match's page. */

import { find, make, write } from "./dom.js";
import { mountHouseRules } from "./house.js";
import { createPlayback, momentsOf } from "./playback.js";
import { createRenderer } from "./renderer.js";
import { mountSettings } from "./settings.js";
import { milliseconds } from "./words.js";

/** @import {Moment} from "./playback.js" */
/** @import {View} from "./types.js" */

const root = find(document, "[data-table]");
const controls = find(root, ".replay-controls");
const scrubber = /** @type {HTMLInputElement} */ (find(controls, ".replay-scrubber"));
const speed = /** @type {HTMLSelectElement} */ (find(controls, ".replay-speed"));
const toggle = find(controls, ".replay-toggle");
/** @type {View} */
const start = JSON.parse(find(document, "#start-view").textContent ?? "");
const renderer = createRenderer(root);

/** @param {number} time */
const clock = (time) =>
  `${Math.floor(time / 60_000)}:${String(Math.floor(time / 1000) % 60).padStart(2, "0")}`;

/** Lists the numbers that the latest slaps were judged by. @param {Moment} moment */
function drawNumbers({ view, event }) {
  const alone = event.type === "false_slap" || event.type === "too_slow";
  const slaps = alone
    ? [event.slap]
    : event.type === "late_slap" || event.type === "taken"
      ? view.match?.taking?.slaps
      : [];
  if (!slaps?.length) return;
  const rows = slaps.map(({ seat, card, reaction, elapsed, allowance, score }) => {
    const figures = [String(card), ...[reaction, elapsed, allowance, score].map(milliseconds)];
    const name = make("td", "", make("bdi", "", view.room.seats[seat].name));
    return make("tr", "", name, ...figures.map((figure) => make("td", "", figure)));
  });
  find(document, ".replay-numbers tbody").replaceChildren(...rows);
}

/** @param {Moment[]} moments */
function mount(moments) {
  const length = clock(moments[moments.length - 1].time);

  /** @param {number} index @param {boolean} acted */
  function show(index, acted) {
    const { view, event, time } = moments[index];
    renderer.draw({ view, seat: null, at: null }, acted ? event : undefined);
    drawNumbers(moments[index]);
    scrubber.value = String(index);
    scrubber.setAttribute("aria-valuetext", clock(time));
    write(find(controls, ".replay-time"), `${clock(time)} / ${length}`);
  }

  const playback = createPlayback(moments, show, (playing) => {
    toggle.classList.toggle("is-playing", playing);
    write(find(toggle, "span"), playing ? gettext("Pause") : gettext("Play"));
  });
  /** @type {Record<string, () => void>} */
  const keys = {
    " ": playback.toggle,
    ArrowLeft: () => playback.step(-1),
    ArrowRight: () => playback.step(1),
  };

  toggle.addEventListener("click", playback.toggle);
  find(controls, ".replay-back").addEventListener("click", keys.ArrowLeft);
  find(controls, ".replay-forward").addEventListener("click", keys.ArrowRight);
  scrubber.addEventListener("input", () => playback.seek(scrubber.valueAsNumber));
  speed.addEventListener("change", () => playback.setSpeed(Number(speed.value)));
  document.addEventListener("visibilitychange", playback.pause);
  addEventListener("keydown", (event) => {
    const taken = event.key === " " ? "a, button, summary, select, dialog" : "select, dialog";
    if (!(event.key in keys) || event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.target instanceof Element && event.target.closest(taken)) return;
    event.preventDefault();
    keys[event.key]();
  });

  scrubber.max = String(moments.length - 1);
  playback.setSpeed(Number(speed.value));
  controls.removeAttribute("disabled");
  show(0, false);
}

mountSettings(root);
mountHouseRules(root, () => start.room.setup.rules);
try {
  const response = await fetch(root.dataset.replay ?? "");
  mount(momentsOf(start, (await response.json()).events));
} catch (error) {
  write(find(root, ".turn-words"), gettext("The replay could not be loaded. Try reloading the page."));
  throw error;
}
