/** Draws every player's points, or else cards, over the game, behind the scrubber. */

import { make } from "../table/dom.js";
import { scoresOf } from "../table/standing.js";

/** @import {Moment, Study} from "./types.js" */

const MARGIN = 9; // px above and below the lines, where slaps and burns are marked
const EDGE = 8; // px at each end: half the width of the scrubber's thumb

/** @param {HTMLElement} parent @param {number} seat */
function tintOf(parent, seat) {
  const probe = parent.appendChild(make("span", `tint-${seat}`));
  const tint = getComputedStyle(probe).getPropertyValue("--tint");
  probe.remove();
  return tint;
}

/** @param {HTMLCanvasElement} canvas @param {Moment[]} moments @param {Study} study */
export function mountChart(canvas, moments, study) {
  const counts = moments.map(({ view }) => (view.match ? scoresOf(view.match.board) : []));
  const least = counts.reduce((lowest, some) => Math.min(lowest, ...some), 0);
  const most = counts.reduce((highest, some) => Math.max(highest, ...some), 1);
  const tints = counts[0].map((_, seat) => tintOf(canvas.parentElement ?? document.body, seat));
  const comebacks = new Map(study.comebacks.map(({ seq, seat }) => [seq, seat]));
  const outline = getComputedStyle(canvas).getPropertyValue("--surface-sunken");

  function draw() {
    const { clientWidth: width, clientHeight: height } = canvas;
    const pen = canvas.getContext("2d");
    if (!pen || !width) return;
    canvas.width = width * devicePixelRatio;
    canvas.height = height * devicePixelRatio;
    pen.scale(devicePixelRatio, devicePixelRatio);
    const x = (/** @type {number} */ index) =>
      EDGE + ((width - 2 * EDGE) * index) / Math.max(1, moments.length - 1);
    const y = (/** @type {number} */ count) => height - MARGIN - ((height - 2 * MARGIN) * (count - least)) / (most - least);
    // In a long game, one moment stands for all that share its pixel.
    const stride = Math.ceil(moments.length / width);

    pen.lineJoin = "round";
    pen.lineWidth = tints.length > 4 ? 1 : 1.75;
    tints.forEach((tint, seat) => {
      pen.strokeStyle = tint;
      pen.beginPath();
      counts.forEach((some, index) => {
        if (index % stride === 0 || index === counts.length - 1) pen.lineTo(x(index), y(some[seat]));
      });
      pen.stroke();
    });

    /** Where each kind of mark last ended, so that they never pile up. @type {Record<string, number>} */
    const taken = {};
    /** @param {"slap" | "burn" | "comeback"} kind @param {number} seat @param {number} across @param {number} down */
    const mark = (kind, seat, across, down) => {
      if (across < (taken[kind] ?? 0)) return;
      taken[kind] = across + (kind === "comeback" ? 12 : 4);
      const corners = {
        slap: [],
        burn: [[0, -3.5], [3.5, 3], [-3.5, 3]],
        comeback: [[0, -6], [5, 0], [0, 6], [-5, 0]],
      }[kind];
      pen.beginPath();
      if (kind === "slap") pen.arc(across, down, 2.5, 0, 2 * Math.PI);
      for (const [right, below] of corners) pen.lineTo(across + right, down + below);
      pen.closePath();
      pen.fillStyle = tints[seat];
      pen.stroke();
      pen.fill();
    };
    pen.strokeStyle = outline;
    pen.lineWidth = 2;
    moments.forEach(({ event }, index) => {
      if (event.type === "false_slap" && event.burned) mark("burn", event.slap.seat, x(index), height - 4);
      if (event.type !== "taken") return;
      const { seat, cause } = event.taking;
      if (cause === "slap") mark("slap", seat, x(index), 4.5);
      if (comebacks.has(event.seq)) mark("comeback", seat, x(index), y(counts[index][seat]));
    });
  }

  new ResizeObserver(draw).observe(canvas);
}
