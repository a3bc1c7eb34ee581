/** Shows the one thing that most stands between the player and the game. */

import { find, write } from "./dom.js";
import { isPlaying } from "./standing.js";

/** @import {Connection} from "./socket.js" */
/** @import {Scene} from "./types.js" */

const REFUSAL_MS = 4000;

/** @param {HTMLElement} root @param {{reconnect: () => void, back: () => void}} actions */
export function createBanner(root, { reconnect, back }) {
  const banner = find(root, ".table-banner");
  const button = find(banner, "button");
  /** @type {Connection} */
  let connection = "connecting";
  /** @type {Scene | undefined} */
  let scene;
  let refusal = "";
  let refusalTimer = 0;
  let lagKnown = false;

  /** @returns {[text: string, label?: string, action?: () => void]} */
  function message() {
    if (connection === "connecting") return [gettext("Connecting…")];
    if (connection === "lost") return [gettext("Connection lost. Reconnecting…")];
    if (connection === "replaced")
      return [gettext("Your seat is open in another tab."), gettext("Play here"), reconnect];
    if (connection === "closed")
      return [gettext("This table has closed."), gettext("Home"), () => location.assign("/")];
    if (refusal) return [refusal];
    const presence =
      scene && scene.seat !== null && isPlaying(scene) && scene.view.room.seats[scene.seat].presence;
    if (!presence) return [""];
    if (presence.away)
      return [gettext("You are away, so your cards are flipped for you."), gettext("I'm back"), back];
    if (!presence.lagging || lagKnown) return [""];
    const text = gettext("Your lag is more than we can make up for, so close slaps may go against you.");
    return [text, gettext("OK"), () => (lagKnown = true)];
  }

  function draw() {
    const [text, label = ""] = message();
    root.dataset.connection = connection;
    banner.classList.toggle("is-shown", text !== "");
    write(find(banner, "p"), text);
    write(button, label);
    button.hidden = !label;
  }

  button.addEventListener("click", () => {
    message()[2]?.();
    draw();
  });
  draw();

  return {
    /** @param {Scene} next */
    draw(next) {
      scene = next;
      draw();
    },
    /** @param {Connection} next */
    connection(next) {
      connection = next;
      draw();
    },
    /** Says for a moment why something was not done. @param {string} text */
    refuse(text) {
      clearTimeout(refusalTimer);
      refusal = text;
      draw();
      refusalTimer = window.setTimeout(() => {
        refusal = "";
        draw();
      }, REFUSAL_MS);
    },
  };
}
