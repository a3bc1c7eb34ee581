/** Each person's key on a shared keyboard, and the screen on which they try them all at once. */

import { recall, remember } from "../site/storage.js";
import { byId, find, make, write } from "../table/dom.js";
import { keyName } from "../table/input.js";
import { keyLabel } from "../table/key-labels.js";
import { preferences } from "../table/preferences.js";
import { fill } from "../table/words.js";

const KEPT_AS = "slap.deviceKeys";
/** From left to right, and as far apart as a laptop allows. @type {Record<number, string[]>} */
const USUAL = { 2: ["Q", "P"], 3: ["Q", "B", "P"], 4: ["Q", "V", "P", "ArrowRight"] };
// These are for getting round the page, or change what other keys do.
const UNFIT = /^(Tab|Escape|Enter|Space|Shift|Control|Alt|AltGraph|Meta|CapsLock|Dead|Unidentified|F\d+)$/;

/** @type {Record<number, unknown>} */
const chosen = { ...recall(KEPT_AS) };

/** @param {number} people @returns {string[]} */
export function keysFor(people) {
  const keys = chosen[people];
  return Array.isArray(keys) && keys.length === people ? keys.map(String) : (USUAL[people] ?? []);
}

/** @type {Record<string, string>} */
const ARROWS = { ArrowLeft: "←", ArrowUp: "↑", ArrowRight: "→", ArrowDown: "↓" };

/** What is printed on a key. @param {string} name */
export const keyCap = (name) => ARROWS[name] ?? keyLabel(name);

/** Sets up the dialog for testing keys, and returns a function that opens it. @param {() => void} onChange */
export function mountKeyTest(onChange) {
  const dialog = byId("key-test", HTMLDialogElement);
  const [list, verdict] = [find(dialog, ".key-test-keys"), find(dialog, ".key-test-verdict")];
  /** @type {Set<string>} */
  const held = new Set();
  /** @type {string[]} */
  let names = [];
  /** Whose key the next press sets. @type {number | null} */
  let changing = null;
  let most = 0;

  function draw() {
    const keys = keysFor(names.length);
    most = Math.max(most, keys.filter((key) => held.has(key)).length);
    keys.forEach((key, seat) => {
      list.children[seat].classList.toggle("is-held", held.has(key));
      write(find(list.children[seat], "kbd"), seat === changing ? "…" : keyCap(key));
    });
    const passed = changing === null && most === keys.length;
    verdict.classList.toggle("is-good", passed);
    if (changing !== null) write(verdict, fill(gettext("Press a new key for %(name)s."), { name: names[changing] }));
    else if (passed) write(verdict, gettext("All the keys work together."));
    else write(verdict, fill(gettext("Most at once so far: %(most)s of %(all)s"), { most, all: keys.length }));
  }

  /** Whoever had that key gets the old one. @param {number} seat @param {string} key */
  function assign(seat, key) {
    const keys = keysFor(names.length);
    chosen[names.length] = keys.map((each, index) => (index === seat ? key : each === key ? keys[seat] : each));
    remember(KEPT_AS, chosen);
    [changing, most] = [null, 0];
    onChange();
  }

  dialog.addEventListener("keydown", (event) => {
    const key = keyName(event);
    const isUnfit = UNFIT.test(key) || key === preferences.flipKey || event.ctrlKey || event.metaKey || event.altKey;
    if (isUnfit && changing !== null && key !== "Tab") write(verdict, gettext("That key has another use. Press a letter, a digit or an arrow."));
    if (isUnfit && changing !== null && key === "Space") event.preventDefault();
    if (isUnfit) return;
    event.preventDefault();
    if (changing !== null) assign(changing, key);
    held.add(key);
    draw();
  });
  dialog.addEventListener("keyup", (event) => held.delete(keyName(event)) && draw());
  addEventListener("blur", () => {
    held.clear();
    if (dialog.open) draw();
  });

  /** @param {string} name @param {number} seat */
  function row(name, seat) {
    const change = Object.assign(make("button", "button compact", gettext("Change")), { type: "button" });
    change.ariaLabel = fill(gettext("Change the key of %(name)s"), { name });
    change.addEventListener("click", () => {
      changing = seat;
      change.focus();
      draw();
    });
    return make("li", `tint-${seat}`, make("kbd", ""), make("bdi", "name", name), change);
  }

  return (/** @type {string[]} */ people) => {
    [names, changing, most] = [people, null, 0];
    held.clear();
    list.replaceChildren(...names.map(row));
    draw();
    dialog.showModal();
  };
}
