/** Gives the table's moments their synthesized sound, with a buzz where the device has one. */

import { preferences } from "./preferences.js";

/** @type {AudioContext | undefined} */
let audio;
/** @type {AudioBuffer | undefined} */
let hiss;

// Browsers allow sound only after a gesture, and phones suspend it again when locked.
for (const gesture of ["pointerup", "keyup"]) {
  addEventListener(gesture, () => {
    if (!preferences.sound || !window.AudioContext) return;
    audio ??= new AudioContext();
    if (audio.state !== "running") audio.resume().catch(() => {});
  });
}

/** Plays a source that dies away. Times are in seconds. @param {AudioScheduledSourceNode} source @param {AudioNode} last @param {number} volume @param {number} length @param {number} delay */
function strike(source, last, volume, length, delay) {
  const { context } = source;
  const start = context.currentTime + delay;
  const level = new GainNode(context, { gain: 0 });
  level.gain.setValueAtTime(volume, start);
  level.gain.exponentialRampToValueAtTime(0.001, start + length);
  last.connect(level).connect(context.destination);
  source.start(start);
  source.stop(start + length);
}

/** @param {number} frequency @param {number} volume @param {number} length */
function noise(frequency, volume, length, delay = 0) {
  if (!audio) return;
  if (!hiss) {
    hiss = audio.createBuffer(1, audio.sampleRate / 2, audio.sampleRate);
    hiss.copyToChannel(
      Float32Array.from({ length: hiss.length }, () => Math.random() * 2 - 1),
      0,
    );
  }
  const source = new AudioBufferSourceNode(audio, { buffer: hiss });
  const filter = new BiquadFilterNode(audio, { type: "bandpass", frequency, Q: 0.8 });
  strike(source, source.connect(filter), volume, length, delay);
}

/** @param {number} frequency @param {number} volume @param {number} length @param {number} [bend] the last pitch, as a ratio */
function tone(frequency, volume, length, delay = 0, bend = 1) {
  if (!audio) return;
  const source = new OscillatorNode(audio, { type: "triangle", frequency });
  source.frequency.setValueAtTime(frequency, audio.currentTime + delay);
  source.frequency.exponentialRampToValueAtTime(frequency * bend, audio.currentTime + delay + length);
  strike(source, source, volume, length, delay);
}

/** @param {number[]} notes @param {number} gap */
const tune = (notes, gap) => notes.forEach((note, index) => tone(note, 0.16, 0.35, 0.08 + index * gap));

// Every card sounds the same, so that no sound gives a pattern away.
const SOUNDS = {
  card: () => noise(2600, 0.4, 0.07),
  slap() {
    noise(1300, 0.9, 0.12);
    tone(160, 0.6, 0.14, 0, 0.35);
  },
  sweep: () => [0, 1, 2, 3, 4].forEach((card) => noise(1800 + card * 350, 0.16, 0.06, 0.25 + card * 0.04)),
  gain: () => tune([659, 988], 0.09),
  wrong: () => [0, 0.13].forEach((delay) => tone(190, 0.3, 0.15, delay, 0.7)),
  tick: () => tone(587, 0.16, 0.1),
  go: () => tone(880, 0.2, 0.3),
  pop: () => tone(520, 0.12, 0.08, 0, 1.8),
  win: () => tune([523, 659, 784, 1047, 784, 1047], 0.12),
  end: () => tune([523, 440, 349], 0.16),
};

/** @param {keyof typeof SOUNDS} name */
export function sound(name) {
  if (preferences.sound && audio?.state === "running") SOUNDS[name]();
}

/** @param {number[]} pattern milliseconds on, off, on */
export function buzz(...pattern) {
  if (preferences.vibration && navigator.userActivation?.hasBeenActive !== false)
    navigator.vibrate?.(pattern);
}
