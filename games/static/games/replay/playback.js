/** Moves through a recorded match, at its true timing or a step at a time. */

/** @import {Moment} from "./types.js" */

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
    position: () => index,
    pause: () => setPlaying(false),
    toggle() {
      if (index === last) seek(0);
      setPlaying(!playing);
    },
    /** Stops at a moment. @param {number} target */
    visit(target) {
      playing = false;
      seek(target);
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
