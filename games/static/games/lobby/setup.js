/** The form of house rules, which the host edits while everyone else reads it. */

import { byId } from "../site/find.js";
import { make } from "../table/dom.js";
import { drawPattern } from "../table/patterns.js";

/** @import {Rules, Setup} from "../table/types.js" */
/** @import {Choices, Send} from "./lobby.js" */
/** @typedef {Pick<Setup, "rules" | "pace" | "turn_ms">} Wish */

/**
 * @param {Send} send
 * @param {Choices} choices
 */
export function mountSetup(send, { presets, patterns }) {
  const form = byId("lobby-setup", HTMLFormElement);
  byId("lobby-patterns", HTMLElement).append(...patterns.map(patternBox));
  const field = (/** @type {string} */ name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));
  const boxes = (/** @type {string} */ name) => [...form.querySelectorAll("input")].filter((box) => box.name === name);
  /** @type {Wish | null} What the form was last filled with. */
  let shown = null;
  /** Whether `shown` is still on its way to the server. Until it is back, echoes of earlier wishes are stale. */
  let pending = false;

  /** @param {Wish} wish */
  function show(wish) {
    const { rules } = wish;
    shown = wish;
    for (const box of boxes("preset")) box.checked = spell(presets[box.value]) === spell(rules);
    for (const box of boxes("patterns")) box.checked = rules.patterns.includes(box.value);
    const { burn, direction, decks, limit } = rules;
    const values = { burn, direction, decks, limit: limit ?? "", pace: wish.pace, turn: wish.turn_ms / 1000 };
    for (const [name, value] of Object.entries(values)) field(name).value = String(value);
    field("slap_in").checked = rules.slap_in;
    field("win_back").checked = rules.win_back;
    byId("lobby-no-patterns", HTMLElement).hidden = rules.patterns.length > 0;
  }

  function read() {
    const rules = {
      patterns: boxes("patterns").flatMap((box) => (box.checked ? [box.value] : [])),
      direction: field("direction").value,
      burn: Number(field("burn").value),
      win_back: field("win_back").checked,
      slap_in: field("slap_in").checked,
      limit: Number(field("limit").value) > 0 ? Math.round(within(field("limit"))) : null,
      decks: Number(field("decks").value),
    };
    const turn_ms = field("turn").value ? Math.round(within(field("turn")) * 1000) : shown?.turn_ms;
    return /** @type {Wish} */ ({ rules, pace: field("pace").value, turn_ms });
  }

  /** @param {Partial<Rules>} overrides */
  function propose(overrides) {
    const typed = read();
    const wish = { ...typed, rules: { ...typed.rules, ...overrides } };
    pending ||= !same(wish, shown);
    show(wish);
    if (pending) send({ type: "configure", ...wish });
  }

  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("change", ({ target }) => {
    propose(target instanceof HTMLInputElement && target.name === "preset" ? presets[target.value] : {});
  });

  return {
    propose,

    /** Gives up on a wish that was refused or lost, so that the next render shows the table's own rules. */
    forget() {
      pending = false;
    },

    /**
     * @param {Setup} setup
     * @param {boolean} hosting
     */
    render(setup, hosting) {
      byId("lobby-controls", HTMLFieldSetElement).disabled = !hosting;
      const agreed = same(setup, shown);
      pending &&= hosting && !agreed;
      if (!agreed && !pending) show(setup);
    },
  };
}

/** @param {string} pattern */
function patternBox(pattern) {
  const picture = drawPattern(pattern);
  const box = Object.assign(make("input", ""), { type: "checkbox", name: "patterns", value: pattern });
  box.title = picture.title;
  return make("label", "", box, picture);
}

/**
 * The nearest number that the field allows. The form then shows that number in place of what was typed.
 * @param {HTMLInputElement} input
 */
function within(input) {
  return Math.min(Math.max(Number(input.value), Number(input.min)), Number(input.max));
}

/**
 * Equal for equal rules, in whatever order their keys and patterns come.
 * @param {Rules} rules
 */
function spell(rules) {
  return JSON.stringify({ ...rules, patterns: [...rules.patterns].sort() }, Object.keys(rules).sort());
}

/**
 * @param {Wish} one
 * @param {Wish | null} other
 */
function same(one, other) {
  return one.pace === other?.pace && one.turn_ms === other.turn_ms && spell(one.rules) === spell(other.rules);
}
