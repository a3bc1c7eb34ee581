/** Gives the table's moments their synthesized sound, with a buzz where the device has one. */

import { preferences } from "../preferences.js";

/** @type {AudioContext | undefined} */
let audio;
/** @type {AudioBuffer | undefined} */
let hiss;
/** Every sound ends here, so that a heavy slap is squeezed and not clipped. @type {AudioNode} */
let limiter;

let isHushed = false;

/** Browsers allow sound only after a gesture, which for some may be the click that led to this page. */
export function wakeSound() {
  if (!preferences.sound || !window.AudioContext) return undefined;
  if (!audio) {
    audio = new AudioContext();
    limiter = new DynamicsCompressorNode(audio, { threshold: -6, ratio: 12, attack: 0.001, release: 0.1 });
    limiter.connect(audio.destination);
  }
  if (audio.state !== "running") audio.resume().catch(() => {});
  return audio;
}

// Phones suspend it again when locked.
for (const gesture of ["pointerup", "keyup"]) addEventListener(gesture, wakeSound);

/** For a page whose sound another device plays. @param {boolean} on */
export function hush(on) {
  isHushed = on;
}

/** The ear hears the slider as even when the gain is its square. */
const loudness = () => 2 * (Math.min(preferences.volume, 100) / 100) ** 2;

/** Plays a source that dies away. Times are in seconds. @param {AudioScheduledSourceNode} source @param {AudioNode} last @param {number} volume @param {number} length @param {number} delay */
function strike(source, last, volume, length, delay) {
  const { context } = source;
  const start = context.currentTime + delay;
  const level = new GainNode(context, { gain: 0 });
  level.gain.setValueAtTime(volume * loudness(), start);
  level.gain.exponentialRampToValueAtTime(0.001 * loudness(), start + length);
  last.connect(level).connect(limiter);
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
  // It has three layers: a high flick, the card landing, and a low knock from the table.
  card() {
    noise(6500, 0.5, 0.018);
    noise(2400, 0.7, 0.045, 0.014);
    tone(230, 0.14, 0.05, 0.014, 0.5);
  },
  slap() {
    noise(3400, 0.7, 0.03);
    noise(1100, 1, 0.11);
    tone(170, 0.6, 0.13, 0, 0.35);
  },
  /** @param {number} weight */
  thud(weight) {
    tone(120 - 40 * weight, 0.3 + 0.8 * weight, 0.14 + 0.36 * weight, 0, 0.4);
    noise(260, 0.3 + 1.2 * weight, 0.1 + 0.25 * weight);
  },
  /** @param {number} weight */
  sweep(weight) {
    const cards = 3 + Math.round(weight * 11);
    for (let card = 0; card < cards; card++) noise(1800 + card * 190, 0.2, 0.04, 0.2 + card * 0.025);
  },
  cheer: () => tune([784, 988, 1175, 1568], 0.06),
  gain: () => tune([659, 988], 0.09),
  wrong: () => [0, 0.13].forEach((delay) => tone(190, 0.3, 0.15, delay, 0.7)),
  tick: () => tone(587, 0.16, 0.1),
  go: () => tone(880, 0.2, 0.3),
  pop: () => tone(520, 0.12, 0.08, 0, 1.8),
  win: () => tune([523, 659, 784, 1047, 784, 1047], 0.12),
  end: () => tune([523, 440, 349], 0.16),
};

/** @param {keyof typeof SOUNDS} name @param {number} weight how much was at stake, from 0 to 1 */
export function sound(name, weight = 0) {
  if (!isHushed && preferences.sound && preferences.volume > 0 && audio?.state === "running") SOUNDS[name](weight);
}

/** @param {number[]} pattern milliseconds on, off, on */
export function buzz(...pattern) {
  if (preferences.vibration && navigator.userActivation?.hasBeenActive !== false)
    navigator.vibrate?.(pattern);
}
