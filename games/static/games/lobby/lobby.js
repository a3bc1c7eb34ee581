/** The waiting room of a private table. */

import { byId } from "../site/find.js";
import { write } from "../table/dom.js";
import { refusalWords } from "../table/refusals.js";
import { fill } from "../table/words.js";
import { mountInvitation } from "./invitation.js";
import { mountPlayers } from "./players.js";
import { mountSeat } from "./seat.js";
import { mountSetup } from "./setup.js";
import { likelyLength, nextStep } from "./words.js";

/** @import {Frame, Request, Rules, Scene, View} from "../table/types.js" */
/** @typedef {(request: Request) => void} Send */
/** @typedef {{send: Send, reconnect: () => void}} Line */
/** @typedef {{presets: Record<string, Rules>, patterns: string[], max_seats: number}} Choices */

/** From this many seats up, slapping back in makes a game without a limit drag on. */
const CROWD = 4;
const SUGGESTED_LIMIT = 300;

/**
 * @param {HTMLElement} root the waiting room, or an element around it
 * @param {Line} line
 */
export function mountLobby(root, line) {
  const lobby = /** @type {HTMLElement} */ (root.querySelector("#lobby") ?? root);
  /** @type {Choices} */
  const choices = JSON.parse(byId("lobby-choices", HTMLScriptElement).text);
  const trouble = byId("lobby-trouble", HTMLElement);
  const start = byId("lobby-start", HTMLButtonElement);
  const limit = byId("lobby-limit", HTMLButtonElement);
  /** @type {{scene: Scene, me: string | null} | null} */
  let seen = null;
  let arriving = true;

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

  const seat = mountSeat({ ...line, send }, { maxSeats: choices.max_seats, isGuest: lobby.dataset.guest === "yes" });
  const setup = mountSetup(send, choices);
  const renderPlayers = mountPlayers(send, choices.max_seats);
  mountInvitation();
  start.addEventListener("click", () => send({ type: "start", after: null }));
  limit.textContent = fill(gettext("Shorten it: stop after %(cards)s cards"), { cards: SUGGESTED_LIMIT });
  limit.addEventListener("click", () => {
    setup.propose({ limit: SUGGESTED_LIMIT });
    start.focus();
  });

  /**
   * @param {View} view
   * @param {string | null} me
   */
  function render(view, me) {
    const scene = { view, seat: null, at: null };
    seen = { scene, me };
    if (view.match || view.kind !== "private") {
      if (!lobby.hidden) complain("");
      lobby.hidden = true;
      return;
    }
    const { room } = view;
    const hosting = me !== null && me === room.host && !room.starting;
    lobby.hidden = false;
    seat.render(room, me);
    setup.render(room.setup, hosting);
    renderPlayers(scene, me, hosting);
    write(byId("lobby-next", HTMLElement), nextStep(scene, hosting));
    write(byId("lobby-length", HTMLElement), likelyLength(room.minutes));
    start.hidden = !hosting;
    start.disabled = room.seats.length < 2;
    limit.hidden = !hosting || room.seats.length < CROWD || room.setup.rules.limit !== null;
  }

  /** @param {Frame} frame to be passed on after the view that it led to has been rendered */
  function onFrame(frame) {
    if (!seen) return;
    const invited = arriving;
    arriving = false;
    if (lobby.hidden) return;
    if (frame.type === "room") return seat.roomChanged();
    const refusal = refusalWords(seen.scene, frame);
    if (frame.type === "snapshot") seat.connected(invited);
    else if (frame.type === "error" && seat.refuse(frame.code, refusal)) return;
    else if (refusal) complain(refusal);
    else return;
    setup.forget();
    render(seen.scene.view, seen.me);
  }

  return { render, onFrame };
}
