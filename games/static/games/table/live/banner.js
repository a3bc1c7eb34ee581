/** Shows the one thing that most stands between the player and the game. */

import { waitingWords } from "../../site/waiting.js";
import { find, write } from "../dom.js";
import { isPlaying } from "../own-seat.js";
import { casualWords } from "../words.js";

/** @import {Connection} from "../socket.js" */
/** @import {Frame, Scene} from "../types.js" */

const REFUSAL_MS = 4000;
const LAG_NOTICE_MS = 6000; // it covers the patterns, and a player in a race has no hand free to dismiss it

/** Why the server turned a socket away. @param {string} code of the error that came before the close */
function limitWords(code) {
  if (code === "too_many_sockets") return gettext("You have too many tables open. Close a tab or two.");
  if (code === "too_many_watchers") return gettext("This table has no room for more watchers.");
  return gettext("That was too much at once. Wait a minute.");
}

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
  let lagTimer = 0;
  /** The code of the latest frame, if that was an error. */
  let error = "";
  /** Set while a full server keeps the next game waiting. @type {(() => void) | undefined} */
  let stopWaiting;
  const goHome = () => location.assign("/");
  const signIn = () => location.assign(`/accounts/login/?next=${encodeURIComponent(location.pathname)}`);

  const isPaused = () => error === "unavailable" && scene !== undefined && isPlaying(scene);

  /** @returns {[text: string, label?: string, action?: () => void]} */
  function message() {
    if (connection === "connecting") return [gettext("Connecting…")];
    if (connection === "lost") return [gettext("Connection lost. Reconnecting…")];
    if (connection === "replaced" && scene?.runsScreen)
      return [gettext("This table is being shown in another tab."), gettext("Show it here"), reconnect];
    if (connection === "replaced")
      return [gettext("Your seat is open in another tab."), gettext("Play here"), reconnect];
    if (connection === "signed_out" && error === "banned")
      return [gettext("You are banned from playing."), gettext("See why"), () => location.assign("/accounts/")];
    if (connection === "signed_out" && error === "members_only")
      return [gettext("This site is now only for people with an account."), gettext("Sign in"), signIn];
    if (connection === "signed_out") return [gettext("You are signed out."), gettext("Sign in"), signIn];
    if (connection === "closed") return [gettext("This table has closed."), gettext("Home"), goHome];
    if (connection === "limited") return [limitWords(error), gettext("Try again"), reconnect];
    if (connection === "void") {
      const text = gettext("The server lost this game. It is void and changes no rating.");
      return [text, gettext("Find a game"), goHome];
    }
    if (isPaused()) return [gettext("The game is paused until the server catches up.")];
    if (stopWaiting) return [waitingWords(), gettext("Stop waiting"), stopWaiting];
    if (refusal) return [refusal];
    if (scene?.view.kind === "ranked" && !scene.view.policy.rated && scene.view.state === "waiting" && isPlaying(scene))
      return [casualWords(scene)];
    const presence =
      scene && scene.seat !== null && isPlaying(scene) && scene.view.room.seats[scene.seat].presence;
    if (!presence) return [""];
    if (presence.away)
      return [gettext("You are away, so your cards are flipped for you."), gettext("I'm back"), back];
    if (!presence.lagging || lagKnown) return [""];
    lagTimer ||= window.setTimeout(dismissLag, LAG_NOTICE_MS);
    const text = gettext("Your lag is more than we can make up for, so close slaps may go against you.");
    return [text, gettext("OK"), dismissLag];
  }

  function dismissLag() {
    lagKnown = true;
    draw();
  }

  function draw() {
    const [text, label = ""] = message();
    root.dataset.connection = connection;
    root.classList.toggle("is-halted", isPaused() || !["connecting", "open"].includes(connection));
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
    /** Returns whether the banner has explained the frame. @param {Frame} frame */
    hear(frame) {
      error = frame.type === "error" ? frame.code : "";
      draw();
      return isPaused();
    },
    /** It takes the focus, which "Rematch" loses with each try. @param {() => void} [stop] */
    waitForRoom(stop) {
      stopWaiting = stop;
      draw();
      if (stop) button.focus();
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
