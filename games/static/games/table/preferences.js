/** Remembers how the player likes to play: with their account if they have one, and in this browser. */

import { accountId, cameBack, isForAnotherAccount } from "../site/history.js";
import { csrfToken, recall, remember } from "../site/storage.js";

const STORED_AS = "slap.table";
const RETRY_MS = 10_000;
const DEFAULTS = {
  sound: true,
  volume: 70,
  vibration: true,
  reactions: true,
  fourColours: false,
  swapZones: false,
  flipKey: "F",
  slapKey: "Space",
  autoFlip: false,
  avatar: "",
  introduced: false,
  peopleOnly: false,
  pool: "duel",
  bot: "",
  botLength: "sprint",
};

/** @typedef {typeof DEFAULTS} Preferences */

/** The choices among these that the pages know. @param {any} stored @returns {Partial<Preferences>} */
function known(stored) {
  const valid = Object.entries(DEFAULTS).filter(([name, value]) => typeof stored?.[name] === typeof value);
  return Object.fromEntries(valid.map(([name]) => [name, stored[name]]));
}

// A guest's choices are the browser's, as a visitor's are. A member's never pass to another account.
const owner = "guest" in document.documentElement.dataset ? "" : accountId;

/** The latest choices made in this browser, unless they are another member's. */
function chosenHere() {
  const stored = recall(STORED_AS);
  if (!owner) return known({ ...stored, peopleOnly: undefined });
  return stored?.owner === owner ? known(stored) : {};
}

/** A visitor who sits down becomes a guest without a new page. */
let account = accountId;
const unsentAs = () => `slap.unsent.${account}`;

/** The changes that the account has not confirmed. They outlast the page. */
let unsent = known(recall(unsentAs()));
let isSending = false;
let retry = 0;

/** One request at a time, so that the last choice is the one that stays. */
async function send() {
  const [token, sent] = [csrfToken(), unsent];
  if (isSending || !token || !Object.keys(sent).length || isForAnotherAccount(account)) return;
  clearTimeout(retry);
  isSending = true;
  const request = { method: "POST", headers: { "X-CSRFToken": token }, body: JSON.stringify(sent), keepalive: true };
  const response = await fetch("/accounts/preferences/", request).catch(() => null);
  isSending = false;
  if (unsent !== sent) return send();
  // What the server finds unfit would be refused again.
  if (response?.ok || response?.status === 400) {
    unsent = {};
    if (JSON.stringify(known(recall(unsentAs()))) === JSON.stringify(sent)) remember(unsentAs(), null);
  } else if (response?.status !== 403) {
    retry = window.setTimeout(send, RETRY_MS);
  }
}

/** @param {Partial<Preferences>} changes */
function tellAccount(changes) {
  if (!account) return;
  unsent = known({ ...unsent, ...recall(unsentAs()), ...changes });
  if (Object.keys(unsent).length) remember(unsentAs(), unsent);
  send();
}

const inAccount = known(JSON.parse(document.getElementById("account-preferences")?.textContent ?? "{}"));
const before = recall(STORED_AS);
// An account with no choices of its own takes over those made before signing in.
const inherits = !Object.keys({ ...inAccount, ...unsent }).length && !(owner && before?.owner);
const inherited = inherits ? known({ ...before, peopleOnly: undefined }) : {};

/** @type {Preferences} */
export const preferences = { ...DEFAULTS, ...inherited, ...inAccount, ...unsent, ...(cameBack && chosenHere()) };

/** @type {(() => void)[]} */
const followers = [];

/** Calls back now, and after every change. @param {() => void} follower */
export function followPreferences(follower) {
  followers.push(follower);
  follower();
}

/** @param {Partial<Preferences>} changes */
function apply(changes) {
  Object.assign(preferences, changes);
  for (const follower of followers) follower();
}

/** @param {Partial<Preferences>} changes */
export function prefer(changes) {
  apply(changes);
  tellAccount(changes);
  remember(STORED_AS, { ...preferences, owner });
}

/** @param {string} guest the id of the one whom the page's visitor has just become */
export function preferAsGuest(guest) {
  if (account) return;
  account = guest;
  tellAccount(chosenHere());
}

tellAccount(inherited);
// The account may have been changed from another device, and Back must not bring up an older choice.
if (owner && before?.owner === owner && !cameBack) remember(STORED_AS, { ...preferences, owner });
addEventListener("online", () => tellAccount({}));
addEventListener("storage", ({ key }) => key === STORED_AS && apply(chosenHere()));
addEventListener("pageshow", ({ persisted }) => persisted && apply(chosenHere()));
