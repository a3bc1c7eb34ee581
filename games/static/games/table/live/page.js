/** Runs the page of a live table, by joining its socket to its parts. */

import { becomeGuest } from "../../lobby/guest.js";
import { mountLobby } from "../../lobby/lobby.js";
import { createZones, mountReactions } from "../controls.js";
import { mountHouseRules, mountSettings } from "../dialogs.js";
import { find, findDialog } from "../dom.js";
import { createRenderer } from "../drawing/renderer.js";
import { wakeSound } from "../drawing/sound.js";
import { createTiming, listen } from "../input.js";
import { isHost, isPlaying, isSeated, mayFlip, maySlap, seatOf } from "../own-seat.js";
import { reduce } from "../reducer.js";
import { connect } from "../socket.js";
import { createWakeLock } from "../wake-lock.js";
import { refusalWords } from "../words.js";
import { createAutoFlip } from "./auto-flip.js";
import { createBanner } from "./banner.js";
import { createRequeue, drawSidelines } from "./next-game.js";
import { createPause } from "./pause.js";
import { createResults } from "./results.js";
import { createStartWait } from "./start-wait.js";
import { noteRequest } from "./stood-up.js";
import { createVersus } from "./versus.js";

/** @import {Frame, Request, Scene, TableEvent, View} from "../types.js" */
/** @import {Role} from "../../screen/roles.js" */

const RESEND_MS = 500;
const FIRST_PAINT_MS = 250;

const root = find(document, "[data-table]");
const roles = root.dataset.role ? await import("../../screen/roles.js") : undefined;
const mountRole = await roles?.loadRole(root);
const runsScreen = "runsScreen" in root.dataset;

/** @type {Scene | undefined} */
let scene;
/** @type {string | null} */
let me = null;
let catchingUp = false;
let sitOnArrival = location.hash === "#sit";
if (sitOnArrival) history.replaceState(history.state, "", location.pathname);
/** The latest flip. It names its card, so sending it again can lay no other. @type {Request | null} */
let lastFlip = null;

const timing = createTiming();
const renderer = createRenderer(root, painted, (seats, scene) => role?.arrange?.(seats, scene));
const drawZones = createZones(root);
const drawResults = createResults(find(root, ".results"));
const drawRequeue = root.querySelector(".tool-requeue") && createRequeue(root);
const keepAwake = createWakeLock(root);
const leaving = findDialog(root, ".sheet-leave");
const { send: transmit, reconnect } = connect(
  `/ws/t/${root.dataset.table}/${roles?.socketQuery(root) ?? ""}`,
  { onFrame: receive, onConnection: (connection) => banner.connection(connection) },
  { tellsTime: roles !== undefined },
);
/** @type {Role | undefined} */
const role = mountRole?.(root, { send, reconnect, renderer, timing });
const banner = createBanner(root, { reconnect, back: () => send({ type: "back" }) });
const lobby = root.querySelector(".table-lobby") && mountLobby(root, { send, reconnect });
const startWait = createStartWait(
  () => requests.start(),
  (stop) => banner.waitForRoom(lobby?.waitForRoom(stop) ? undefined : stop),
);
const hearPause = createPause(root, send);
/** @type {import("./versus.js").Past} */
const past = JSON.parse(find(document, "#past").textContent ?? "");
const drawVersus = createVersus(root, past.records);
renderer.knowBest(past.best);
const autoFlip = createAutoFlip(send, renderer.remark);

/** Returns whether the request went out. @param {Request} request */
function send(request) {
  const isSent = transmit(request);
  if (isSent) noteRequest(request);
  if (request.type === "flip") lastFlip = request;
  startWait.note(request);
  return isSent;
}

/** @param {Scene} scene @param {number} frameTime */
function painted(scene, frameTime) {
  timing.drew(scene.view.match, frameTime);
  role?.painted?.(scene, frameTime);
}

/** A hitch too short to pause the game may have lost a flip, and its player must not run out of time for that. */
function resendFlip() {
  const match = scene?.view.match;
  const isOwed = match && lastFlip?.match === match.id && lastFlip.card === match.board.laid && lastFlip.pile === match.board.piles;
  if (scene && lastFlip && isOwed && mayFlip(scene)) send(lastFlip);
}

/** @param {View} view @param {number} at @param {TableEvent} [event] */
function show(view, at, event) {
  scene = { view, seat: seatOf(view, me), at, runsScreen };
  root.classList.toggle("has-match", view.match !== null);
  role?.draw(scene, event);
  drawZones(scene);
  drawSidelines(find(root, ".sidelines"), scene, me);
  renderer.draw(scene, event);
  drawVersus(scene);
  autoFlip(scene, !event);
  drawResults(scene, me);
  drawRequeue?.(scene);
  banner.draw(scene);
  find(root, ".tool-react").hidden = !view.match || !isSeated(scene);
  leaving.querySelector(".leave-call-off")?.toggleAttribute("hidden", !isHost(scene));
  if (!isPlaying(scene)) leaving.close();
  // Opening the sound device can block the page for a tenth of a second, which no card may wait for.
  if (isPlaying(scene) && view.match?.countdown) setTimeout(wakeSound, FIRST_PAINT_MS);
  keepAwake(role !== undefined || (view.match !== null && view.state !== "over"));
  lobby?.render(scene, me);
}

/** @param {Frame} frame */
function receive(frame) {
  if (frame.type === "snapshot") {
    me = frame.me;
    catchingUp = false;
    show(frame.view, frame.at);
    if (sitOnArrival) send({ type: "sit" });
    sitOnArrival = false;
  } else if (frame.type === "error") {
    catchingUp = false;
    if (frame.code === "unavailable") setTimeout(resendFlip, RESEND_MS);
  } else if (scene && frame.seq === scene.view.seq + 1) {
    show(reduce(scene.view, frame), frame.at, frame);
  } else if (scene && frame.seq > scene.view.seq && !catchingUp) {
    catchingUp = send({ type: "sync" });
  }
  if (scene && startWait.hear(scene, frame)) return;
  const explained = banner.hear(frame);
  // The waiting room explains its own refusals.
  const refusal = scene?.view.match && !explained ? refusalWords(scene, frame) : "";
  if (refusal && scene && isPlaying(scene)) renderer.remark(refusal);
  else if (refusal) banner.refuse(refusal);
  lobby?.onFrame(frame);
  role?.hear?.(frame);
  if (scene) hearPause(scene, frame);
}

/** @type {Record<string, () => unknown>} */
const requests = {
  start: () => send({ type: "start", after: scene?.view.match?.id ?? null }),
  reopen: () => send({ type: "reopen" }),
  even_up: () => send({ type: "even_up" }),
  drop_screen: () => send({ type: "drop_screen" }),
  leave: () => send({ type: "leave", match: scene?.view.match?.id }),
  call_off: () => send({ type: "call_off", match: scene?.view.match?.id }),
  confirm_call_off: () => confirm(gettext("Stop the game for everyone? It will not count.")) && requests.call_off(),
  async sit() {
    if (me !== null) return send({ type: "sit" });
    try {
      await becomeGuest();
    } catch {
      return banner.refuse(gettext("Could not sit you down. Try again in a moment."));
    }
    sitOnArrival = true;
    return reconnect();
  },
};

for (const button of root.querySelectorAll("[data-ask]")) {
  button.addEventListener("click", () => requests[button.getAttribute("data-ask") ?? ""]());
}

find(root, ".tool-leave").addEventListener("click", (event) => {
  if (!scene || root.dataset.connection !== "open") return;
  if (runsScreen && scene.view.room.screen?.shared) {
    if (scene.view.match && !scene.view.match.ending && !requests.confirm_call_off()) event.preventDefault();
  } else if (runsScreen) {
    const question = gettext("Stop hosting on this screen? The players will see the cards on their own phones.");
    if (scene.view.room.seats.length && !confirm(question)) event.preventDefault();
    else requests.drop_screen();
  } else if (isPlaying(scene)) {
    event.preventDefault();
    const empty = scene.seat !== null && scene.view.match?.board.counts[scene.seat] === 0;
    find(leaving, ".leave-with-cards").hidden = empty;
    find(leaving, ".leave-without-cards").hidden = !empty;
    leaving.showModal();
  } else if (!scene.view.policy.fixed_seats && isSeated(scene)) {
    send({ type: "stand" });
  }
});

listen(root, {
  active: () => scene !== undefined && isPlaying(scene),
  flip() {
    const match = scene?.view.match;
    if (!scene || !match || scene.seat === null) return;
    if (mayFlip(scene)) {
      if (send({ type: "flip", match: match.id, pile: match.board.piles, card: match.board.laid }))
        renderer.liftCard();
    } else if (scene.view.room.seats[scene.seat].presence.away) {
      // An away seat's turns pass at once, so its player could never catch one.
      send({ type: "back" });
    }
  },
  slap(timeStamp) {
    if (!scene || !maySlap(scene) || role?.slap?.(timeStamp)) return;
    const slap = timing.measure(timeStamp);
    if (!slap || send({ type: "slap", ...slap })) renderer.landHand();
  },
});
mountSettings(root);
mountHouseRules(root, () => scene?.view.room.setup.rules);
mountReactions(root, send);
