/** Plays a replay on the table, with its chart and notes in step. */

import { mountHouseRules, mountSettings } from "../table/dialogs.js";
import { find, write } from "../table/dom.js";
import { createRenderer } from "../table/drawing/renderer.js";
import { followPreferences, preferences } from "../table/preferences.js";
import { mountChart } from "./chart.js";
import { mountControls } from "./controls.js";
import { createFinish } from "./finish.js";
import { createHands } from "./hands.js";
import { momentsOf } from "./moments.js";
import { createPlayback } from "./playback.js";
import { mountSummary } from "./summary.js";

/** @import {Show} from "./types.js" */

const TRIES = 6;

/** @param {number} time */
function clock(time) {
  const whole = Math.floor(time / 1000);
  const [hours, minutes, seconds] = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60, whole % 60];
  const two = (/** @type {number} */ part) => String(part).padStart(2, "0");
  return hours ? `${hours}:${two(minutes)}:${two(seconds)}` : `${minutes}:${two(seconds)}`;
}

/**
 * While the site is busy it asks again, at scattered times so that a crowd does not come back as one.
 * A RangeError's message is fit to be shown.
 * @param {string} address @param {RequestInit} request @param {(news: string) => void} tell
 * @returns {Promise<Show>}
 */
export async function fetchShow(address, request, tell) {
  for (let tries = 1; ; tries++) {
    const response = await fetch(address, request);
    if (response.status === 413) throw new RangeError(gettext("The file is too large to send, even compressed."));
    const body = await response.json().catch(() => null);
    if (response.ok && body) return body;
    if (!(body?.busy || response.status === 503) || tries === TRIES) throw new RangeError(body?.message ?? "");
    tell(gettext("The site is busy. The replay will open by itself."));
    const seconds = (Number(response.headers.get("Retry-After")) || 5) * (1 + Math.random());
    await new Promise((waited) => setTimeout(waited, seconds * 1000));
  }
}

/** @param {unknown} error */
export const failureWords = (error) =>
  (error instanceof RangeError && error.message) ||
  gettext("The replay could not be loaded. Try reloading the page.");

/** @param {HTMLElement} stage holds the template `stage.html` @param {Show} show */
export function mountStage(stage, show) {
  const root = find(stage, "[data-table]");
  const scrubber = /** @type {HTMLInputElement} */ (find(root, ".replay-scrubber"));
  const toggle = find(root, ".replay-toggle");
  const moments = momentsOf(show);
  const length = clock(moments[moments.length - 1].time);
  const renderer = createRenderer(root);
  const finish = createFinish(find(stage, ".finish"), show, moments);
  const drawHands = createHands(find(stage, ".hands"), show);

  /** @param {number} index @param {boolean} acted */
  function draw(index, acted) {
    const { view, event, time } = moments[index];
    renderer.draw({ view, seat: null, at: null }, acted ? event : undefined);
    finish.follow(index, acted);
    drawHands(event.seq);
    scrubber.value = String(index);
    scrubber.setAttribute("aria-valuetext", clock(time));
    write(find(root, ".replay-time"), `${clock(time)} / ${length}`);
  }

  const playback = createPlayback(moments, draw, (playing) => {
    toggle.classList.toggle("is-playing", playing);
    write(find(toggle, "span"), playing ? gettext("Pause") : gettext("Play"));
  });

  followPreferences(() => stage.classList.toggle("has-four-colours", preferences.fourColours));
  mountSettings(root);
  mountHouseRules(root, () => show.start.room.setup.rules);
  mountChart(/** @type {HTMLCanvasElement} */ (find(root, ".replay-chart")), moments, show.study);
  mountSummary(find(stage, ".summary"), show, moments, (index) => {
    playback.visit(index);
    finish.follow(index, false);
    root.scrollIntoView({ block: "nearest" });
  });
  mountControls(stage, moments, playback);
  draw(0, false);
  return { moments, playback, finish };
}
