/** Moves through a recorded match, at its true timing or a step at a time. */

import { reduce } from "./reducer.js";

/** @import {TableEvent, View} from "./types.js" */
/** @typedef {{view: View, event: TableEvent, time: number}} Moment `time` runs from the first moment */

/** Every moment worth stopping at, from the start of play. @param {View} start @param {TableEvent[]} events */
export function momentsOf(start, events) {
  const first = Math.max(
    0,
    events.findIndex(({ type }) => type === "go"),
  );
  /** @type {Moment[]} */
  const moments = [];
  let view = start;
  events.forEach((event, index) => {
    view = reduce(view, event);
    if (index >= first && event.type !== "presence")
      moments.push({ view, event, time: event.at - events[first].at });
  });
  return moments;
}

/**
 * @param {Moment[]} moments
 * @param {(index: number, acted: boolean) => void} onMoment `acted` when it follows straight from the last one
 * @param {(playing: boolean) => void} onPlaying
 */
export function createPlayback(moments, onMoment, onPlaying) {
  const last = moments.length - 1;
  let index = 0;
  let speed = 1;
  let playing = false;
  let timer = 0;

  /** Each move is due by the one before, so that late timers do not add up. @param {number} since */
  function schedule(since) {
    clearTimeout(timer);
    if (index === last) playing = false;
    onPlaying(playing);
    if (!playing) return;
    const due = since + (moments[index + 1].time - moments[index].time) / speed;
    timer = window.setTimeout(() => {
      onMoment(++index, true);
      schedule(due);
    }, due - performance.now());
  }

  /** @param {boolean} on */
  function setPlaying(on) {
    playing = on;
    schedule(performance.now());
  }

  /** @param {number} target */
  function seek(target, acted = false) {
    const next = Math.max(0, Math.min(last, target));
    if (next !== index) onMoment((index = next), acted);
    schedule(performance.now());
  }

  return {
    seek,
    pause: () => setPlaying(false),
    toggle() {
      if (index === last) seek(0);
      setPlaying(!playing);
    },
    /** @param {1 | -1} direction */
    step(direction) {
      playing = false;
      seek(index + direction, direction === 1);
    },
    /** @param {number} factor */
    setSpeed(factor) {
      speed = factor;
      schedule(performance.now());
    },
  };
}
