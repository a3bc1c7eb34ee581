/** The dialog in which a player changes their preferences, at a table or away from one. */

import { sound } from "./drawing/sound.js";
import { find, findDialog, write } from "./dom.js";
import { keyName } from "./input.js";
import { keyLabel } from "./key-labels.js";
import { followPreferences, prefer, preferences } from "./preferences.js";

const SWITCHES = /** @type {const} */ (["sound", "vibration", "reactions", "fourColours", "swapZones", "autoFlip"]);
const KEYS = /** @type {const} */ (["flipKey", "slapKey"]);
const RESERVED = ["Tab", "Escape", "Control", "Alt", "Meta", "Dead", "Unidentified"];

/** @param {HTMLElement} button @param {typeof KEYS[number]} name */
function mountKeyChoice(button, name) {
  const other = name === "flipKey" ? "slapKey" : "flipKey";
  let listening = false;
  let justChosen = false;
  const show = () =>
    write(find(button, "kbd"), listening ? gettext("Press a key") : keyLabel(preferences[name]));
  const setListening = (/** @type {boolean} */ on) => {
    listening = on;
    show();
  };
  followPreferences(show);
  button.addEventListener("click", () => {
    button.focus();
    setListening(true);
  });
  button.addEventListener("blur", () => setListening(false));
  button.addEventListener("keydown", (event) => {
    if (!listening || event.key === "Tab") return;
    event.preventDefault();
    justChosen = true;
    setListening(false);
    const key = keyName(event);
    if (RESERVED.includes(key)) return;
    // Choosing the other move's key swaps the two, so that no move is left without one.
    prefer({ [name]: key, [other]: key === preferences[other] ? preferences[name] : preferences[other] });
  });
  button.addEventListener("keyup", (event) => {
    if (justChosen) event.preventDefault();
    justChosen = false;
  });
}

/** @param {ParentNode} root holds the template `preferences.html`, and a `.tool-settings` to open it */
export function mountPreferences(root) {
  const dialog = findDialog(root, ".sheet-settings");
  find(root, ".tool-settings").addEventListener("click", () => dialog.showModal());
  for (const name of SWITCHES) {
    const box = /** @type {HTMLInputElement} */ (find(dialog, `[data-prefer=${name}]`));
    box.addEventListener("change", () => prefer({ [name]: box.checked }));
    followPreferences(() => (box.checked = preferences[name]));
  }
  const volume = /** @type {HTMLInputElement} */ (find(dialog, "[data-prefer=volume]"));
  volume.addEventListener("change", () => {
    prefer({ volume: volume.valueAsNumber });
    sound("slap");
  });
  followPreferences(() => Object.assign(volume, { value: preferences.volume, disabled: !preferences.sound }));
  dialog.querySelector(".avatars")?.addEventListener("change", ({ target }) => {
    if (target instanceof HTMLInputElement) prefer({ avatar: target.value });
  });
  find(dialog, ".choice-vibration").hidden = !navigator.vibrate;
  for (const name of KEYS) mountKeyChoice(find(dialog, `[data-prefer=${name}]`), name);
}
