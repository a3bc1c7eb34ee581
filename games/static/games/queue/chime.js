/** The sound of a match being found. */

import { preferences } from "../table/preferences.js";

const NOTES_HZ = [660, 990];
const NOTE_MS = 110;

/** @returns {() => number} Plays the chime if the browser allows sound, and returns how many ms it lasts. */
export function prepareChime() {
  const audio = new AudioContext();
  for (const gesture of ["pointerup", "keydown"]) addEventListener(gesture, () => audio.resume());

  return () => {
    if (!preferences.sound || audio.state !== "running") return 0;
    NOTES_HZ.forEach((frequency, index) => {
      const start = audio.currentTime + (index * NOTE_MS) / 1000;
      const end = start + NOTE_MS / 1000;
      const tone = new OscillatorNode(audio, { type: "triangle", frequency });
      const volume = new GainNode(audio);
      volume.gain.setValueAtTime(0.3, start).exponentialRampToValueAtTime(0.02, end);
      tone.connect(volume).connect(audio.destination);
      tone.start(start);
      tone.stop(end);
    });
    return NOTES_HZ.length * NOTE_MS;
  };
}
