/** The form of a game's length and house rules, which the host edits while everyone else reads it. */

import { noteInHistory } from "../site/history.js";
import { recall, remember } from "../site/storage.js";
import { byId, find, make, write } from "../table/dom.js";
import { drawPattern, patternName } from "../table/drawing/patterns.js";
import { briefLength, goalWords } from "./words.js";

/** @import {Room, Rules, Setup} from "../table/types.js" */
/** @import {Choices, Send} from "./lobby.js" */
/** @typedef {Pick<Setup, "rules" | "pace" | "turn_ms">} Wish */

const LAST_SETUP = "slap.setup";
const LAST_SCREEN_SETUP = "slap.screenSetup"; // with the cards flipped for everyone, a game wants another pace
const SPRINT_SEATS = 4; // in a larger crowd the points are shared too thinly for anyone to reach the target

/** @param {Room} room */
const suggestion = (room) => (room.seats.length <= SPRINT_SEATS ? "sprint" : "five");

/**
 * @param {Send} send
 * @param {Choices} choices
 */
export function mountSetup(send, { presets, lengths, patterns }) {
  const form = byId("lobby-setup", HTMLFormElement);
  byId("lobby-patterns", HTMLElement).append(...patterns.map(patternBox));
  const field = (/** @type {string} */ name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));
  const boxes = (/** @type {string} */ name) => [...form.querySelectorAll("input")].filter((box) => box.name === name);
  /** @type {Wish | null} What the form was last filled with. */
  let shown = null;
  /** Whether `shown` is still on its way to the server. Until it is confirmed, updates from the server are stale. */
  let pending = false;
  /** How many seats the last proposal was for. */
  let seats = -1;
  /** The table's set-up as it last was, and then the proposals that are on their way. @type {Wish[]} */
  let expected = [];
  let keptAs = LAST_SETUP;
  const classic = byId("lobby-classic", HTMLButtonElement);

  /** @param {Wish} wish */
  function show(wish) {
    const { rules } = wish;
    shown = wish;
    for (const box of boxes("preset")) box.checked = spell(presets[box.value]) === spell(rules);
    for (const box of boxes("patterns")) box.checked = rules.patterns.includes(box.value);
    for (const box of boxes("length")) {
      const { target, limit } = lengths[wish.pace][box.value];
      box.checked = target === rules.target && limit === rules.limit;
    }
    write(byId("lobby-goal", HTMLElement), goalWords(rules));
    write(byId("lobby-rules-gist", HTMLElement), rules.patterns.map(patternName).join(" · "));
    const { burn, direction, decks } = rules;
    const [limit, target] = [rules.limit ?? "", rules.target ?? ""];
    const values = { burn, direction, decks, limit, target, pace: wish.pace, turn: wish.turn_ms / 1000 };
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
      limit: optional(field("limit")),
      decks: Number(field("decks").value),
      target: optional(field("target")),
    };
    const turn_ms = field("turn").value ? Math.round(within(field("turn")) * 1000) : shown?.turn_ms;
    return /** @type {Wish} */ ({ rules, pace: field("pace").value, turn_ms });
  }

  /** @param {Wish} wish */
  function ask(wish) {
    pending ||= !same(wish, shown);
    show(wish);
    if (pending) send({ type: "configure", ...wish });
  }

  /** @param {Partial<Rules>} overrides */
  function typedWith(overrides) {
    const typed = read();
    return { ...typed, rules: { ...typed.rules, ...overrides } };
  }

  /** The host's own choice, which their next table starts from. @param {Partial<Rules>} overrides */
  function choose(overrides) {
    const wish = typedWith(overrides);
    noteInHistory({ setUp: "chosen" });
    remember(keptAs, wish);
    ask(wish);
  }

  const rulesOf = (/** @type {string} */ length) => lengths[field("pace").value][length];

  /**
   * A table that was just made takes its host's last set-up. Without one, it follows the number of seats until they choose.
   * @param {Room} room
   */
  function propose(room) {
    const isFresh = room.seats.length <= 1 && spell(room.setup.rules) === spell(presets.classic);
    if (!history.state?.setUp) {
      const isOwn = isFresh && document.referrer.startsWith(location.origin);
      const last = isOwn && recall(keptAs);
      const isUsable = last?.pace in lengths && Array.isArray(last.rules?.patterns);
      noteInHistory({ setUp: isOwn && !isUsable ? "proposed" : "chosen" });
      if (isUsable) ask({ rules: { ...presets.classic, ...last.rules }, pace: last.pace, turn_ms: last.turn_ms });
    }
    // The first phone has the host's controls too, and its choice stands.
    const reached = expected.findIndex((wish) => same(wish, room.setup));
    if (room.screen && expected.length && reached < 0) noteInHistory({ setUp: "chosen" });
    expected = reached < 0 ? [room.setup] : expected.slice(reached);
    if (history.state.setUp === "proposed" && seats !== room.seats.length) {
      const wish = typedWith(rulesOf(suggestion(room)));
      expected.push(wish);
      ask(wish);
    }
    seats = room.seats.length;
  }

  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("change", ({ target }) => {
    const { name, value } = /** @type {HTMLInputElement} */ (target);
    if (!name) return; // no part of the set-up
    // Five minutes is a different number of cards at each pace.
    const isTimed = name === "pace" && shown && shown.rules.limit === lengths[shown.pace].five.limit && !shown.rules.target;
    if (name === "preset") choose(presets[value]);
    else if (name === "length") choose(rulesOf(value));
    else choose(isTimed ? { limit: rulesOf("five").limit } : {});
  });
  classic.addEventListener("click", () => {
    choose(presets.classic);
    boxes("length").at(-1)?.focus();
  });

  return {
    chooseLength: (/** @type {string} */ length) => choose(rulesOf(length)),

    /** Gives up on a wish that was refused or lost, so that the next render shows the table's own rules. */
    forget() {
      pending = false;
    },

    /**
     * @param {Room} room
     * @param {boolean} hosting
     * @param {boolean} runsScreen
     */
    render(room, hosting, runsScreen) {
      const { setup } = room;
      if (room.screen) keptAs = LAST_SCREEN_SETUP;
      for (const group of form.querySelectorAll("fieldset.stack")) group.toggleAttribute("disabled", !hosting);
      const agreed = same(setup, shown);
      pending &&= hosting && !agreed;
      if (!agreed && !pending) show(setup);
      if (hosting && (room.screen ? runsScreen : room.host === room.owner && !room.kept)) propose(room);
      // With no other house rules, the last card is Classic itself.
      const isPlain = spell({ ...setup.rules, ...lengths[setup.pace].full }) === spell(presets.classic);
      classic.hidden = !hosting || isPlain;
      for (const box of boxes("length")) {
        const minutes = room.lengths?.[box.value];
        const label = /** @type {HTMLElement} */ (box.parentElement);
        write(find(label, "small"), minutes ? briefLength(minutes, isPlain && box.value === "full") : "");
        if (hosting && box.value === suggestion(room)) label.dataset.suggested = gettext("Suggested");
        else delete label.dataset.suggested;
      }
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

/** @param {HTMLInputElement} input */
const optional = (input) => (Number(input.value) > 0 ? Math.round(within(input)) : null);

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
