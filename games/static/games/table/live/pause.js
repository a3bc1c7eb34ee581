/** Holds a game against bots for as long as the preferences or the rules are open over it. */

import { find, findDialog, make, write } from "../dom.js";
import { isPlaying, mayPause } from "../own-seat.js";

/** @import {Frame, Request, Scene} from "../types.js" */

/** @param {HTMLElement} root @param {(request: Request) => void} send */
export function createPause(root, send) {
  const dialogs = [".sheet-settings", ".sheet-rules"].map((selector) => findDialog(root, selector));
  /** @type {Scene | undefined} */
  let scene;
  /** When the latest pause was to run out. */
  let until = Infinity;
  const isCovered = () => dialogs.some((dialog) => dialog.open);

  function ask() {
    if (scene && mayPause(scene)) send({ type: "pause", match: scene.view.match?.id, paused: isCovered() });
  }

  const notes = dialogs.map((dialog) => {
    new MutationObserver(ask).observe(dialog, { attributeFilter: ["open"] });
    const note = make("p", "pause-note");
    note.setAttribute("role", "status");
    find(dialog, ".row:has(h2)").after(note);
    return note;
  });

  /** @param {Scene} next @param {Frame} frame the one that led to it */
  return function hear(next, frame) {
    scene = next;
    const pausedUntil = scene.view.match?.paused_until ?? null;
    // A request is lost with its connection, and a dialog can be open before the deal.
    const isNews = ["snapshot", "dealt", "paused"].includes(frame.type);
    if (isNews && isCovered() !== (pausedUntil !== null)) ask();
    // A pause that has run out must not leave the game going on unseen.
    if (frame.type === "unpaused" && frame.at >= until) for (const dialog of dialogs) dialog.close();
    until = pausedUntil ?? Infinity;

    const isSpent = frame.type === "error" && frame.code === "pauses_spent";
    for (const note of notes) {
      if (!isPlaying(scene) || frame.type === "unpaused" || frame.type === "dealt") write(note, "");
      if (!isPlaying(scene)) continue;
      if (pausedUntil !== null) write(note, gettext("The game is paused."));
      else if (isSpent || !mayPause(scene)) write(note, gettext("The game goes on while this is open."));
    }
  };
}
