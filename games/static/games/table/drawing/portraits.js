/** Draws a player's avatar, or a bot's portrait. */

import { make } from "../dom.js";

/** @import {Seat} from "../types.js" */

/** For the seats of an opened file, which names nobody. */
const STAND_INS = ["rat", "cat", "jackal", "falcon", "ibis", "cobra", "scarab", "crocodile", "hippo", "lion"];

/** @param {Pick<Seat, "bot" | "avatar">} seat @param {number} index */
export function portraitOf({ bot, avatar }, index = 0) {
  const [folder, name] = bot ? ["bots", bot] : ["avatars", avatar || STAND_INS[index]];
  return new URL(`../../art/${folder}/${encodeURIComponent(name)}.svg`, import.meta.url).href;
}

/** @param {Pick<Seat, "bot" | "avatar">} seat @param {number} index */
export function drawPortrait(seat, index = 0) {
  return Object.assign(make("img", "avatar"), { src: portraitOf(seat, index), alt: "" });
}
