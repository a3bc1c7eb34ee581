/** Remembers how the player likes the table: with their account if they have one, and in this browser. */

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

/** The choices in this JSON that the table knows. @param {string | null} text @returns {Partial<Preferences>} */
function read(text) {
  const stored = JSON.parse(text ?? "{}");
  const valid = Object.entries(DEFAULTS).filter(([name, value]) => typeof stored[name] === typeof value);
  return Object.fromEntries(valid.map(([name]) => [name, stored[name]]));
}

function chosenHere() {
  try {
    return read(localStorage.getItem(STORED_AS));
  } catch {
    return {};
  }
}

/** One request at a time, so that the last choice is the one that stays. */
let sending = Promise.resolve();

/** @param {Partial<Preferences>} changes */
function tellAccount(changes) {
  const token = document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1];
  if (!account || !token) return;
  const request = { method: "POST", headers: { "X-CSRFToken": token }, body: JSON.stringify(changes), keepalive: true };
  // A choice that does not get through still holds on this page, and is not worth breaking into a game for.
  const ignore = () => {};
  sending = sending.then(() => fetch("/accounts/preferences/", request)).then(ignore, ignore);
}

const account = document.getElementById("account-preferences");
const inAccount = account ? read(account.textContent) : {};
// An account with no choices of its own takes over those made before signing in.
const inherited = Object.keys(inAccount).length ? {} : chosenHere();
if (Object.keys(inherited).length) tellAccount(inherited);

/** @type {Preferences} */
export const preferences = { ...DEFAULTS, ...inherited, ...inAccount };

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
  tellAccount(changes);
  try {
    localStorage.setItem(STORED_AS, JSON.stringify(preferences));
  } catch {
    // Storage is switched off, so the choice lasts as long as the page.
  }
}
