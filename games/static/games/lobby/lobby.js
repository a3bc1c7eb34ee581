/** The waiting room of a private table. */

import { waitingWords } from "../site/waiting.js";
import { byId, write } from "../table/dom.js";
import { isHost, SCREENS } from "../table/own-seat.js";
import { refusalWords } from "../table/words.js";
import { mountHandicaps } from "./handicaps.js";
import { mountHosting } from "./hosting.js";
import { mountInvitation } from "./invitation.js";
import { createNickname } from "./nickname.js";
import { mountPlayers } from "./players.js";
import { mountRename } from "./rename.js";
import { mountSeat } from "./seat.js";
import { mountSetup } from "./setup.js";
import { likelyLength, nextStep } from "./words.js";

/** @import {Frame, Request, Rules, Scene} from "../table/types.js" */
/** @typedef {(request: Request) => void} Send */
/** @typedef {{send: Send, reconnect: () => void}} Line */
/** @typedef {{presets: Record<string, Rules>, lengths: Record<string, Record<string, Partial<Rules>>>,
 *   patterns: string[], max_seats: number}} Choices */

/** A game that is likely to last this many minutes is offered a limit. */
const LONG_GAME = 15;

/**
 * @param {HTMLElement} root the whole table
 * @param {Line} line
 */
export function mountLobby(root, line) {
  const lobby = byId("lobby", HTMLElement);
  /** @type {Choices} */
  const choices = JSON.parse(byId("lobby-choices", HTMLScriptElement).text);
  const trouble = byId("lobby-trouble", HTMLElement);
  const start = byId("lobby-start", HTMLButtonElement);
  const startLabel = start.textContent ?? "";
  const limit = byId("lobby-limit", HTMLButtonElement);
  /** @type {{scene: Scene, me: string | null} | null} */
  let seen = null;
  let arriving = true;
  let setbacks = 0;
  /** Set while a full server keeps the game waiting. @type {(() => void) | undefined} */
  let stopWaiting;

  /** @type {Send} */
  function send(request) {
    complain("");
    line.send(request);
  }

  /** @param {string} words */
  function complain(words) {
    trouble.hidden = !words;
    trouble.textContent = words;
  }

  const seat = root.matches(SCREENS) ? undefined : mountSeat({ ...line, send });
  const isMember = "account" in document.documentElement.dataset && !("guest" in document.documentElement.dataset);
  const nickname = root.dataset.role === "phone" && !isMember ? createNickname(line.send) : undefined;
  const drawRename = mountRename(root, line.reconnect, nickname?.choose);
  const renderHosting = mountHosting(send);
  const renderHandicaps = mountHandicaps(send);
  const setup = mountSetup(send, choices);
  const renderPlayers = mountPlayers(send, choices.max_seats);
  if (root.querySelector(".lobby-invitation")) mountInvitation();
  start.addEventListener("click", ({ detail: clicks }) => {
    if (clicks > 1) return; // it would undo the first click
    if (stopWaiting) stopWaiting();
    else send({ type: "start", after: null });
  });
  limit.addEventListener("click", () => {
    setup.chooseLength("five");
    start.focus();
  });

  /**
   * @param {Scene} scene
   * @param {string | null} me
   */
  function render(scene, me) {
    const { view } = scene;
    seen = { scene, me };
    drawRename(scene);
    if (view.match || view.policy.fixed_seats) {
      if (!lobby.hidden) {
        complain("");
        // A game has been dealt, so any maintenance is over.
        lobby.querySelector(".lobby-maintenance")?.remove();
      }
      lobby.hidden = true;
      return;
    }
    const { room } = view;
    // Each try on a full server would otherwise disable the controls for a moment, and so take their focus.
    const hosting = isHost(scene) && (!room.starting || Boolean(stopWaiting));
    const isBack = lobby.hidden;
    lobby.hidden = false;
    if (isBack && root.matches(SCREENS)) lobby.scrollTop = 0; // a TV has no mouse to scroll with
    seat?.render(room, me);
    setup.render(room, hosting, Boolean(scene.runsScreen));
    renderHandicaps(room, hosting, setbacks);
    renderPlayers(scene, me, hosting);
    renderHosting(room, hosting, setbacks);
    write(byId("lobby-next", HTMLElement), stopWaiting ? waitingWords() : nextStep(scene, hosting));
    write(byId("lobby-length", HTMLElement), stopWaiting ? "" : likelyLength(room.minutes));
    write(start, stopWaiting ? gettext("Stop waiting") : startLabel);
    start.className = stopWaiting ? "button compact" : "button primary large";
    start.hidden = !hosting && !stopWaiting;
    start.disabled = room.seats.length < 2 && !stopWaiting;
    limit.hidden = !hosting || Boolean(stopWaiting) || room.minutes < LONG_GAME;
  }

  /** @param {Frame} frame to be passed on after the view that it led to has been rendered */
  function onFrame(frame) {
    if (!seen) return;
    const invited = arriving;
    arriving = false;
    const isAnswer = nickname?.hear(seen.scene, frame) && frame.type === "error";
    if (lobby.hidden || isAnswer) return;
    const refusal = refusalWords(seen.scene, frame);
    if (frame.type === "snapshot") seat?.connected(invited);
    else if (frame.type === "error" && seat?.refuse(frame.code, refusal)) return;
    else if (refusal) complain(refusal);
    else return;
    setup.forget();
    setbacks += 1;
    render(seen.scene, seen.me);
  }

  /** Returns whether the waiting room is there to show the wait. @param {() => void} [stop] */
  function waitForRoom(stop) {
    stopWaiting = stop;
    if (!seen || lobby.hidden) return false;
    render(seen.scene, seen.me);
    if (stop) start.focus({ preventScroll: true }); // it was hidden while the deal was tried
    return true;
  }

  return { render, onFrame, waitForRoom };
}
