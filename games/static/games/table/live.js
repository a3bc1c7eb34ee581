/** Runs the page of a live table, by joining its socket to its parts. */

import { createWakeLock } from "./awake.js";
import { createBanner } from "./banner.js";
import { find, findDialog } from "./dom.js";
import { mountHouseRules } from "./house.js";
import { listen } from "./input.js";
import { mountReactions } from "./reactions.js";
import { reduce } from "./reducer.js";
import { refusalWords } from "./refusals.js";
import { createRenderer } from "./renderer.js";
import { createRequeue } from "./requeue.js";
import { createResults } from "./results.js";
import { mountSettings } from "./settings.js";
import { drawSidelines } from "./sidelines.js";
import { connect } from "./socket.js";
import { isPlaying, isSeated, mayFlip, maySlap, seatOf } from "./standing.js";
import { createTiming } from "./timing.js";
import { createZones } from "./zones.js";

/** @import {Frame, Scene, TableEvent, View} from "./types.js" */

const root = find(document, "[data-table]");
const lobbyModule = root.dataset.kind === "private" ? await import("../lobby/lobby.js") : null;

/** @type {Scene | undefined} */
let scene;
/** @type {string | null} */
let me = null;
let catchingUp = false;
let sitOnArrival = false;

const timing = createTiming();
const renderer = createRenderer(root, ({ view }, frameTime) => timing.drew(view.match, frameTime));
const drawZones = createZones(root);
const drawResults = createResults(find(root, ".results"));
const drawRequeue = root.dataset.kind === "ranked" ? createRequeue(root) : null;
const keepAwake = createWakeLock(root);
const leaving = findDialog(root, ".sheet-leave");
const { send, reconnect } = connect(`/ws/t/${root.dataset.table}/`, {
  onFrame: receive,
  onConnection: (connection) => banner.connection(connection),
});
const banner = createBanner(root, { reconnect, back: () => send({ type: "back" }) });
const lobby = lobbyModule?.mountLobby(root, { send, reconnect });

/** @param {View} view @param {number} at @param {TableEvent} [event] */
function show(view, at, event) {
  scene = { view, seat: seatOf(view, me), at };
  root.classList.toggle("has-match", view.match !== null);
  drawZones(scene);
  drawSidelines(find(root, ".sidelines"), scene);
  renderer.draw(scene, event);
  drawResults(scene, me);
  drawRequeue?.(scene);
  banner.draw(scene);
  find(root, ".tool-react").hidden = !view.match || !isSeated(scene);
  if (!isPlaying(scene)) leaving.close();
  keepAwake(view.match !== null && view.state !== "over");
  lobby?.render(view, me);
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
  } else if (scene && frame.seq === scene.view.seq + 1) {
    show(reduce(scene.view, frame), frame.at, frame);
  } else if (scene && frame.seq > scene.view.seq && !catchingUp) {
    catchingUp = send({ type: "sync" });
  }
  const explained = banner.hear(frame);
  // The waiting room explains its own refusals.
  const refusal = scene?.view.match && !explained ? refusalWords(scene, frame) : "";
  if (refusal && scene && isPlaying(scene)) renderer.remark(refusal);
  else if (refusal) banner.refuse(refusal);
  lobby?.onFrame(frame);
}

/** @type {Record<string, () => unknown>} */
const requests = {
  start: () => send({ type: "start", after: scene?.view.match?.id ?? null }),
  reopen: () => send({ type: "reopen" }),
  leave: () => send({ type: "leave", match: scene?.view.match?.id }),
  async sit() {
    if (me !== null) return send({ type: "sit" });
    try {
      await (await import("../lobby/guest.js")).becomeGuest();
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
  if (isPlaying(scene)) {
    event.preventDefault();
    const empty = scene.seat !== null && scene.view.match?.board.counts[scene.seat] === 0;
    find(leaving, ".leave-with-cards").hidden = empty;
    find(leaving, ".leave-without-cards").hidden = !empty;
    leaving.showModal();
  } else if (scene.view.kind === "private" && isSeated(scene)) {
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
    if (!scene || !maySlap(scene)) return;
    const slap = timing.measure(timeStamp);
    if (!slap || send({ type: "slap", ...slap })) renderer.landHand();
  },
});
mountSettings(root);
mountHouseRules(root, () => scene?.view.room.setup.rules);
mountReactions(root, send);
