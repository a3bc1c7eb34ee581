/** Waits for a full server to have room for another game. */

const LEAST_MS = 2000;
const SPREAD_MS = 1500; // so that those who were turned away together do not come back together

export const waitingWords = () => gettext("The server is full. The game will start as soon as there is room.");

/**
 * A hidden tab does not ask, since its game would start with nobody looking.
 * @param {() => unknown} ask
 * @returns {() => void} gives up
 */
export function askAgainSoon(ask) {
  const timer = setInterval(
    () => {
      if (document.hidden) return;
      clearInterval(timer);
      ask();
    },
    LEAST_MS + Math.random() * SPREAD_MS,
  );
  return () => clearInterval(timer);
}
