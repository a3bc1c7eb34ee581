/** Plays a run on the real table, by joining its socket to the table's parts. */

import { followCover } from "../games/learning/clock.js";
import { createCoach } from "../games/learning/coach.js";
import { loadInto } from "../games/site/fragments.js";
import { createZones } from "../games/table/controls.js";
import { mountHouseRules, mountSettings } from "../games/table/dialogs.js";
import { find, make, write } from "../games/table/dom.js";
import { patternLength, patternName } from "../games/table/drawing/patterns.js";
import { createRenderer } from "../games/table/drawing/renderer.js";
import { createTiming, listen } from "../games/table/input.js";
import { createBanner } from "../games/table/live/banner.js";
import { reduce } from "../games/table/reducer.js";
import { connect } from "../games/table/socket.js";
import { createWakeLock } from "../games/table/wake-lock.js";
import { fill, nameOf } from "../games/table/words.js";
import { mountParts } from "./parts.js";

/** @import {Frame, Scene, TableEvent, View} from "../games/table/types.js" */
/** @typedef {{type: "progress", played: number, piles: number, time: number, lives: number | null}} Progress */
/** @typedef {Progress | {type: "hint", pattern: string} | {type: "ghost_hand"} | {type: "finished"}} RunFrame */

const [PLAYER, DEALER, GHOST] = [0, 1, 2];
const LIVES = 3;

const root = find(document, "[data-table]");
const address = `/runs/${root.dataset.table}/`;
/** @type {Scene | undefined} */
let scene;
let isOver = false;
let isCovered = false;
/** The latest card that the server knows to have been drawn. */
let reported = 0;

const timing = createTiming();
const renderer = createRenderer(root, ({ view }, frameTime) => {
  timing.drew(view.match, frameTime);
  const { laid = 0, pile = [] } = view.match?.board ?? {};
  if (pile.length && laid !== reported) socket.send({ type: "seen", card: (reported = laid) });
});
const drawZones = createZones(root);
const coach = createCoach(root);
const keepAwake = createWakeLock(root);
const socket = connect(`/ws${address}`, {
  onFrame: receive,
  onConnection: (connection) => banner.connection(connection),
});
const banner = createBanner(root, { reconnect: socket.reconnect, back() {} });

/** @param {View} view @param {number} at @param {TableEvent} [event] */
function show(view, at, event) {
  scene = { view, seat: PLAYER, at };
  drawZones(scene);
  renderer.draw(scene, event);
  keepAwake(!isOver);
}

/** @param {Scene} now @param {TableEvent} event */
function coachWords(now, event) {
  const isRace = now.view.room.seats.length > GHOST;
  switch (event.type) {
    case "countdown":
      return gettext("Get ready!");
    case "go":
      return gettext("Slap the patterns above, and nothing else.");
    case "card":
      return event.board.pile.length === 1 ? gettext("Slap the patterns above, and nothing else.") : null;
    case "false_slap":
      if (event.slap.seat !== PLAYER) return null;
      return isRace ? gettext("A false slap gives this pile up.") : gettext("False slap!");
    case "taken":
      if (event.taking.seat === PLAYER) return gettext("Got it!");
      if (event.taking.seat === DEALER) return isRace ? gettext("Nobody won that one.") : gettext("You missed that one.");
      return fill(gettext("%(name)s won that one."), { name: nameOf(now, GHOST) });
    default:
      return null;
  }
}

/** @param {Progress} progress */
function drawProgress({ played, piles, time, lives }) {
  const points = scene?.view.match?.board.points ?? [];
  const line = find(root, ".scoreline");
  coach.progress(lives === null ? played / piles : 0);
  if (lives !== null) {
    const hearts = Array.from({ length: LIVES }, (_, life) => make("i", life < lives ? "" : "is-lost", "♥\ufe0e"));
    const left = make("span", "lives", ...hearts);
    left.setAttribute("role", "img");
    left.ariaLabel = fill(gettext("Lives: %(lives)s"), { lives });
    line.replaceChildren(left, " ", String(points[PLAYER]));
  } else if (points.length > GHOST) {
    write(line, `${points[PLAYER]}–${points[GHOST]}`);
  } else {
    const figure = (time / 1000).toLocaleString(document.documentElement.lang, { minimumFractionDigits: 2, maximumFractionDigits: 2 });
    write(line, fill(gettext("%(seconds)s s"), { seconds: figure }));
  }
}

async function finish() {
  isOver = true;
  socket.close();
  keepAwake(false);
  const panel = find(root, ".results-card");
  if (!(await loadInto(panel, `${address}result/`))) return location.reload();
  mountParts(panel);
  coach.hint("");
  coach.finish();
  root.dataset.state = "over";
  if (panel.querySelector("[data-proud]")) renderer.celebrate();
}

/** @param {Frame | RunFrame} frame */
function receive(frame) {
  if (frame.type === "snapshot") {
    reported = 0;
    timing.drew(null, 0); // the numbers of a pile that was cut short are used again
    frame.view.room.seats[DEALER].name = gettext("Dealer");
    show(frame.view, frame.at);
  } else if (frame.type === "error") {
    banner.hear(frame);
  } else if (frame.type === "progress") {
    drawProgress(frame);
  } else if (frame.type === "hint") {
    coach.hint(fill(gettext("%(pattern)s!"), { pattern: patternName(frame.pattern) }), "slap", patternLength(frame.pattern));
  } else if (frame.type === "ghost_hand") {
    renderer.landHand(GHOST);
  } else if (frame.type === "finished") {
    finish();
  } else if (scene) {
    show(reduce(scene.view, frame), frame.at, frame);
    const words = coachWords(scene, frame);
    if (words) coach.hint(words);
  }
}

listen(root, {
  active: () => scene !== undefined && !isOver,
  flip() {},
  slap(timeStamp, device) {
    const press = scene?.view.match?.board.pile.length ? timing.measure(timeStamp) : null;
    if (!press || socket.send({ type: "slap", card: press.card, reaction: press.reaction, device })) renderer.landHand();
  },
});
mountSettings(root);
mountHouseRules(root, () => scene?.view.room.setup.rules);
// The run stands still without its socket, and resumes with a countdown.
followCover(root, (covered) => {
  if (isOver || covered === isCovered) return;
  isCovered = covered;
  if (covered) socket.close();
  else socket.reconnect();
});
