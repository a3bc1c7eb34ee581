/** What the queue's page says. */

/**
 * @typedef {{type: "queued", waited: number, bot_after: number | null, playing: number, waiting: number,
 *   full: boolean, pools?: Record<string, number>}} Queued
 * @typedef {{type: "turned_away", cause: string, notice: string, wait: number, games_owed: number}} TurnedAway
 * @typedef {[heading: string, explanation: string]} Message
 */

/** @param {number} seconds */
export const onClock = (seconds) => `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;

/** @param {Queued} queued */
export const crowd = ({ playing, waiting }) =>
  interpolate(gettext("%(playing)s playing, %(waiting)s waiting"), { playing, waiting }, true);

/** @param {Queued} queued @param {number} waited @param {boolean} peopleOnly */
export function outlook({ bot_after: botAfter, full }, waited, peopleOnly) {
  if (full) return gettext("The server is full. You keep your place until a table is free.");
  if (peopleOnly) return gettext("No bot will step in, however long it takes.");
  if (botAfter === null) return gettext("No bots are available just now, so you are waiting for people.");
  const seconds = Math.ceil((botAfter - waited) / 1000);
  if (seconds <= 0) return gettext("A bot is stepping in.");
  const soon = ngettext(
    "If nobody comes, a bot steps in after %(seconds)s second.",
    "If nobody comes, a bot steps in after %(seconds)s seconds.",
    seconds,
  );
  return interpolate(soon, { seconds }, true);
}

/** @param {TurnedAway} refusal @returns {Message} */
export function whyTurnedAway({ cause, notice, games_owed: games }) {
  const later = gettext("You are not in the queue. Come back later, or leave this page open to join when it reopens.");
  if (cause === "maintenance") return [gettext("Closed for maintenance"), `${notice}\n${later}`.trim()];
  if (cause === "down") return [gettext("Matchmaking is down"), later];
  if (cause === "playing") {
    return [gettext("You are in another game"), gettext("Leave this page open to join the queue when it ends.")];
  }
  if (cause === "left_game") {
    const why = gettext("You have left more than one game lately. The others are still playing the last one.");
    return [gettext("Wait for your game to end"), why];
  }
  const why = ngettext(
    "You left or missed several ranked games, and each one makes this wait longer. Finish %(games)s game to clear your record.",
    "You left or missed several ranked games, and each one makes this wait longer. Finish %(games)s games to clear your record.",
    games,
  );
  return [gettext("A wait before your next game"), interpolate(why, { games }, true)];
}

/** @param {string} code An error's. @returns {Message} */
export function whyRefused(code) {
  if (code === "banned") return [gettext("This account is banned"), gettext("It cannot play ranked games.")];
  if (code === "signed_out") return [gettext("You are signed out"), gettext("Ranked games need an account.")];
  return [gettext("Too many connections"), gettext("Close some other tabs of this site, then try again.")];
}
