/** Asks the server for a guest's identity, or to change how a player is known. */

import { preferAsGuest } from "../table/preferences.js";

/** @typedef {{player: string, name: string, guest: boolean}} Identity */

/**
 * Signs a visitor in as a new guest; anyone else stays who they are. Rejects with words fit to show.
 * @returns {Promise<Identity>}
 */
export async function becomeGuest() {
  const identity = await post("/accounts/guest/", "");
  if (identity.guest) preferAsGuest(identity.player);
  return identity;
}

/**
 * Rejects with words fit to show.
 * @param {string} username
 * @returns {Promise<Identity>}
 */
export function renameGuest(username) {
  return post("/accounts/name/", new URLSearchParams({ username }));
}

/** Await this before reconnecting: the table reads the stored avatar. @param {string} avatar */
export function chooseAvatar(avatar) {
  return post("/accounts/preferences/", JSON.stringify({ avatar, introduced: true }));
}

/**
 * @param {string} path
 * @param {URLSearchParams | string} body
 */
async function post(path, body) {
  // The cookie, since signing in from another tab outdates the token in this page's forms.
  const token = document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1];
  if (!token) throw new Error(gettext("Slap needs cookies to be switched on."));
  const request = { method: "POST", headers: { "X-CSRFToken": token, Accept: "application/json" }, body };
  const response = await fetch(path, request).catch(() => null);
  const answer = await response?.json().catch(() => null);
  if (response?.ok && answer) return answer;
  if (answer?.go_to) location.replace(answer.go_to);
  if (response?.status === 429) throw new Error(gettext("That was too many tries. Wait a minute."));
  throw new Error(answer?.error ?? gettext("The server did not answer. Try again in a moment."));
}
