/** Lets the player change their preferences at the table. */

import { find, findDialog, write } from "./dom.js";
import { keyName } from "./input.js";
import { followPreferences, prefer, preferences } from "./preferences.js";
import { keyLabel } from "./zones.js";

const SWITCHES = /** @type {const} */ (["sound", "vibration", "reactions", "fourColours", "swapZones"]);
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

/** @param {HTMLElement} root holds the template `bar.html` */
export function mountSettings(root) {
  const dialog = findDialog(root, ".sheet-settings");
  const mute = find(root, ".tool-mute");
  find(root, ".tool-settings").addEventListener("click", () => dialog.showModal());
  mute.addEventListener("click", () => prefer({ sound: !preferences.sound }));
  followPreferences(() => mute.setAttribute("aria-pressed", String(!preferences.sound)));
  for (const name of SWITCHES) {
    const box = /** @type {HTMLInputElement} */ (find(dialog, `[data-prefer=${name}]`));
    box.addEventListener("change", () => prefer({ [name]: box.checked }));
    followPreferences(() => (box.checked = preferences[name]));
  }
  find(dialog, ".choice-vibration").hidden = !navigator.vibrate;
  for (const name of KEYS) mountKeyChoice(find(dialog, `[data-prefer=${name}]`), name);
}
