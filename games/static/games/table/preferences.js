/** Remembers in this browser how the player likes the table. */

const STORED_AS = "slap.table";
const DEFAULTS = {
  sound: true,
  vibration: true,
  reactions: true,
  fourColours: false,
  swapZones: false,
  flipKey: "F",
  slapKey: "Space",
};

/** @typedef {typeof DEFAULTS} Preferences */

/** @returns {Preferences} */
function load() {
  try {
    const stored = JSON.parse(localStorage.getItem(STORED_AS) ?? "{}");
    const valid = Object.entries(DEFAULTS).filter(([name, value]) => typeof stored[name] === typeof value);
    return { ...DEFAULTS, ...Object.fromEntries(valid.map(([name]) => [name, stored[name]])) };
  } catch {
    return { ...DEFAULTS };
  }
}

export const preferences = load();

/** @type {(() => void)[]} */
const followers = [];

/** Calls back now, and after every change. @param {() => void} follower */
export function followPreferences(follower) {
  followers.push(follower);
  follower();
}

/** @param {Partial<Preferences>} changes */
export function prefer(changes) {
  Object.assign(preferences, changes);
  for (const follower of followers) follower();
  try {
    localStorage.setItem(STORED_AS, JSON.stringify(preferences));
  } catch {
    // Storage is switched off, so the choice lasts as long as the page.
  }
}
