/** Pauses a game: by its button, or for as long as a dialog hides the table from all who play. */

import { noteInHistory } from "../../site/history.js";
import { find, findDialog, make, write } from "../dom.js";
import { isHost, isPlaying, mayPause, playsAlone } from "../own-seat.js";

/** @import {Frame, Request, Scene} from "../types.js" */

/** @param {Scene} scene */
const isSeenOnlyHere = (scene) => mayPause(scene) && (playsAlone(scene) || Boolean(scene.runsScreen));

/** Whether a dialog of this page asked for the pause. It outlasts a reload, which closes the dialog. */
const isForDialog = () => history.state?.pausedForDialog === true;

/** @param {HTMLElement} root holds the template `paused.html` @param {(request: Request) => void} send */
export function createPause(root, send) {
  const dialogs = [".sheet-settings", ".sheet-rules"].map((selector) => findDialog(root, selector));
  const [tool, panel] = [find(root, ".tool-pause"), find(root, ".paused")];
  const resume = find(panel, ".paused-resume");
  /** @type {Scene | undefined} */
  let scene;
  /** When the latest pause was to run out. */
  let until = Infinity;
  const isCovered = () => dialogs.some((dialog) => dialog.open);

  /** @param {boolean} paused @param {boolean} pausedForDialog */
  function ask(paused, pausedForDialog = false) {
    noteInHistory({ pausedForDialog });
    send({ type: "pause", match: scene?.view.match?.id, paused });
  }

  function followDialogs() {
    if (!scene || !isSeenOnlyHere(scene)) return;
    if (isCovered() && !scene.view.match?.paused_until) ask(true, true);
    else if (!isCovered() && isForDialog()) ask(false, true);
  }

  const notes = dialogs.map((dialog) => {
    new MutationObserver(followDialogs).observe(dialog, { attributeFilter: ["open"] });
    const note = make("p", "pause-note");
    note.setAttribute("role", "status");
    find(dialog, ".row:has(h2)").after(note);
    return note;
  });
  tool.addEventListener("click", () => ask(true));
  resume.addEventListener("click", () => ask(false));

  /** @param {Scene} scene */
  function drawPanel(scene) {
    const { match, room } = scene.view;
    const awaitsScreen = room.screen?.state === "missing";
    const [wasShown, hadFocus] = [!panel.hidden, panel.contains(document.activeElement)];
    panel.hidden = !match?.paused_until;
    const why = awaitsScreen ? gettext("Waiting for the screen…") : gettext("The game is paused.");
    write(find(panel, "h2"), why);
    resume.hidden = awaitsScreen || !mayPause(scene);
    find(panel, "[data-ask=drop_screen]").hidden = !awaitsScreen || !isHost(scene) || Boolean(scene.runsScreen);
    find(panel, "[data-ask=confirm_call_off]").hidden = !isHost(scene) || scene.view.policy.fixed_seats;
    // The panel takes the focus, not a button in it, which a last hurried slap would press.
    if (!wasShown && !panel.hidden && !isCovered()) panel.focus({ preventScroll: true });
    if (hadFocus && panel.hidden && document.activeElement instanceof HTMLElement) document.activeElement.blur();
    tool.hidden = !mayPause(scene);
  }

  /** @param {Scene} next @param {Frame} frame the one that led to it */
  return function hear(next, frame) {
    scene = next;
    drawPanel(scene);
    const pausedUntil = scene.view.match?.paused_until ?? null;
    if (frame.type === "go" && !isCovered() && isForDialog()) noteInHistory({ pausedForDialog: false });
    // A pause that has run out must not leave the game going on unseen.
    const hasRunOut = frame.type === "unpaused" && frame.at >= until;
    if (hasRunOut) for (const dialog of dialogs) dialog.close();
    // A request is lost with its connection, and a dialog can be open before the deal.
    else if (["snapshot", "dealt", "paused"].includes(frame.type) && isCovered() !== (pausedUntil !== null)) followDialogs();
    until = pausedUntil ?? Infinity;

    const isSpent = frame.type === "error" && frame.code === "pauses_spent";
    const takesPart = isPlaying(scene) || isSeenOnlyHere(scene);
    for (const note of notes) {
      if (!takesPart || frame.type === "unpaused" || frame.type === "dealt") write(note, "");
      if (!takesPart) continue;
      if (pausedUntil !== null) write(note, gettext("The game is paused."));
      else if (isSpent || !isSeenOnlyHere(scene)) write(note, gettext("The game goes on while this is open."));
    }
  };
}
