/** Walks a newcomer through the steps that the server scripted. */

import { patternLength } from "../table/drawing/patterns.js";
import { createStage, script } from "./stage.js";

/** @import {TableEvent, View} from "../table/types.js" */
/** @typedef {{words: string, move: "flip" | "slap" | null, pause: number, pattern: string | null, events: TableEvent[]}} Step */

/** @type {{start: View, steps: Step[]}} */
const { start, steps } = script;
let index = 0;

const stage = createStage(start, {
  active: () => index < steps.length,
  flip() {
    if (steps[index].move === "flip") advance();
  },
  slap({ reaction }) {
    if (steps[index].move === "slap") advance(reaction);
    else stage.remark(gettext("No pattern yet. In a game, that slap would cost you."));
  },
});

/** The event with the player's own time in place of the script's. @param {TableEvent} event @param {number} score @returns {TableEvent} */
function timed(event, score) {
  if (event.type !== "taken") return event;
  return { ...event, taking: { ...event.taking, slaps: event.taking.slaps.map((slap) => ({ ...slap, score })) } };
}

function advance(reaction = 0) {
  for (const event of steps[index++].events) stage.show(timed(event, reaction));
  prompt();
}

function prompt() {
  stage.progress(index / steps.length);
  if (index === steps.length) {
    stage.hint("");
    return stage.finish();
  }
  const { words, move, pause, pattern } = steps[index];
  stage.hint(words, move ?? "", pattern ? patternLength(pattern) : 0);
  if (!move) stage.after(pause, advance);
}

prompt();
