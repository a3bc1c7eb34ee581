/** Joins every page of a signed-in user to their own socket: the bell, friends, challenges and calls to a table. */

import { loadInto, postInPlace } from "../games/site/fragments.js";
import { leaveFor } from "../games/site/history.js";
import { recall, remember } from "../games/site/storage.js";
import { askAgainSoon, waitingWords } from "../games/site/waiting.js";
import { connect } from "../games/table/socket.js";

/** @typedef {{id: number, lapses_in: number}} Challenge */
/** @typedef {{type: "inbox", unread: number, challenges: Challenge[]} | {type: "matched", table: string} | {type: "friends"}} PersonFrame */

// Nothing here is urgent, so after a restart the players get back in first.
const PATIENCE = { silenceMs: 60_000, retriesMs: [1000, 2000, 4000, 8000, 15_000] };
const ASKED_HERE = "slap.challenged";
const OTHER_TAB_MS = 3000; // the head start of the tab in which the game was asked for
const REFRESH_MS = 1000;
const DOUBLE_CLICK = { ms: 600, pixels: 24 };

const table = document.querySelector("[data-table]");
const toasts = () => import("./toasts.js");
/** @type {Challenge[]} */
let challenges = [];
/** @type {number[]} */
let shown = [];
let drawing = Promise.resolve();
let lapseTimer = 0;
let refreshedAt = -Infinity;
let refreshTimer = 0;
let wasLost = false;
/** The table that this tab was last called to, and when. */
let called = { code: "", at: 0 };
/** @type {MouseEvent | undefined} */
let lastPress;
let stopWaiting = () => {};
/** The id of the "Accept" that a full server last kept waiting. */
let waitingAt = "";

/** The tutorial's table has no code, and nothing is lost by leaving it. */
const isPlaying = () =>
  Boolean(table?.matches(".has-match:not([data-state=over], [data-table=''])") && table.querySelector("[data-me]"));

const socket = connect(
  "/ws/me/",
  {
    onFrame: (frame) => receive(/** @type {PersonFrame} */ (/** @type {unknown} */ (frame))),
    onConnection(connection) {
      if (connection === "open" && wasLost) refreshLists();
      wasLost ||= connection === "lost";
    },
  },
  PATIENCE,
);
const sync = () => socket.send({ type: "sync" });

/** @param {PersonFrame} frame */
function receive(frame) {
  if (frame.type === "friends") {
    refreshLists();
  } else if (frame.type === "matched") {
    answerCall(frame.table);
  } else if (frame.type === "inbox") {
    const count = document.querySelector(".bell b");
    count?.replaceChildren(String(frame.unread));
    count?.toggleAttribute("hidden", !frame.unread);
    challenges = frame.challenges;
    clearTimeout(lapseTimer);
    if (challenges.length) lapseTimer = window.setTimeout(sync, Math.min(...challenges.map((each) => each.lapses_in)) + 200);
    drawChallenges();
  }
}

function drawChallenges() {
  drawing = drawing.then(async () => {
    const wanted = isPlaying() ? [] : challenges.map((each) => each.id);
    if (String(wanted) === String(shown)) return;
    const gone = shown.filter((id) => !wanted.includes(id));
    const { clear, drawChallenges: draw } = await toasts();
    if (isPlaying()) clear();
    if (isPlaying() || (await draw(gone))) shown = wanted;
  });
  drawing = drawing.catch(() => {});
}

/**
 * Every tab is called, and only one should go. One that did not ask for the game waits, and goes if it is called again,
 * which it is only while nobody has taken the seat.
 * @param {string} code
 */
async function answerCall(code) {
  if (isPlaying() || table?.getAttribute("data-table") === code) return;
  if (called.code !== code) {
    called = { code, at: performance.now() };
    setTimeout(sync, OTHER_TAB_MS + 50);
  }
  const isExpected = recall(ASKED_HERE, "sessionStorage") || document.querySelector("[data-awaits-game]");
  if (document.hidden) {
    (await toasts()).call(gettext("Your game is ready"));
  } else if (isExpected || performance.now() - called.at >= OTHER_TAB_MS) {
    go(`/t/${encodeURIComponent(code)}/`);
  }
}

/** @param {string} address */
function go(address) {
  remember(ASKED_HERE, null, "sessionStorage");
  socket.close();
  leaveFor(address, "assign");
}

function refreshLists() {
  clearTimeout(refreshTimer);
  if (document.hidden) return;
  const wait = refreshedAt + REFRESH_MS - performance.now();
  if (wait > 0) {
    refreshTimer = window.setTimeout(refreshLists, wait);
    return;
  }
  loadLists();
}

function loadLists() {
  refreshedAt = performance.now();
  const lists = [...document.querySelectorAll("[data-live]")];
  return Promise.all(lists.map((list) => loadInto(list, list.getAttribute("data-live") ?? "")));
}

/** @param {HTMLFormElement} form @param {HTMLElement | null} button */
async function sendInPlace(form, button) {
  if (form.ariaBusy) return;
  stopWaiting();
  const address = button?.getAttribute("formaction") ?? form.getAttribute("action") ?? "";
  form.ariaBusy = "true";
  if (/(challenges|rematch)\/$/.test(address)) remember(ASKED_HERE, true, "sessionStorage");
  const { isDone, message, goTo, isFull, isDown } = await postInPlace(form, address);
  if (goTo) {
    form.ariaBusy = null;
    return go(goTo);
  }
  if (button?.id.startsWith("accept-") && (isFull || (isDown && button.id === waitingAt))) {
    form.ariaBusy = null;
    waitingAt = button.id;
    // The button is there for as long as its challenge is open.
    stopWaiting = askAgainSoon(() => document.getElementById(button.id)?.click());
    return (await toasts()).say(waitingWords());
  }
  if (isDone && form.dataset.inPlace === "reset") form.reset();
  if (isDone && form.dataset.inPlace === "once") form.remove();
  sync();
  // Until the lists are drawn again, the form still offers what has just been settled.
  await loadLists();
  form.ariaBusy = null;
  if (message) (await toasts()).say(message, !isDone);
}

// By the second half of a slow double click, the button that undoes the first may be in its place.
addEventListener("click", (press) => {
  if (!(press.detail && press.target instanceof Element && press.target.closest("[data-in-place] button"))) return;
  const isNear = lastPress && Math.hypot(press.x - lastPress.x, press.y - lastPress.y) < DOUBLE_CLICK.pixels;
  if (isNear && press.timeStamp - (lastPress?.timeStamp ?? 0) < DOUBLE_CLICK.ms) press.preventDefault();
  else lastPress = press;
});
// Before the listener that holds back a second POST, and after the one that renews the CSRF token.
addEventListener("submit", (event) => {
  const form = event.target;
  if (!(form instanceof HTMLFormElement && "inPlace" in form.dataset)) return;
  event.preventDefault();
  sendInPlace(form, event.submitter);
});
document.addEventListener("visibilitychange", async () => {
  if (document.hidden) return;
  refreshLists();
  if (!called.code) return;
  sync();
  if (!shown.length) (await toasts()).call("");
});
// The page has heard by another way that a game is ready, perhaps while this socket was waiting to try again.
addEventListener("gameready", () => wasLost && (sync() || socket.reconnect()));
addEventListener("pageshow", ({ persisted }) => persisted && socket.reconnect());
if (table) new MutationObserver(drawChallenges).observe(table, { attributeFilter: ["data-state", "class"] });
