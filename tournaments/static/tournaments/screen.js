/** Runs a tournament's projector. */

import { leaveFor } from "../games/site/history.js";
import { byId, find, make, write } from "../games/table/dom.js";
import { createRenderer } from "../games/table/drawing/renderer.js";
import { reduce } from "../games/table/reducer.js";
import { connect } from "../games/table/socket.js";
import { createWakeLock } from "../games/table/wake-lock.js";
import { createHeading, drawBracket, drawList, drawName, drawPodium, drawStandings, drawTie } from "./drawing.js";
import { firstBoard, follow, post, showParts } from "./feed.js";
import { andMore, newsWords, roundName } from "./words.js";

/** @import {View} from "../games/table/types.js" */
/** @import {Board, Tie} from "./feed.js" */

const MOST_TIES = 8; // in a column of the bracket
const RESULT_MS = 3000;

const root = byId("tournament", HTMLElement);
const heading = createHeading(root);
const [standings, bracket, felt] = [".standings", ".bracket", ".table"].map((selector) => find(root, selector));
const renderer = createRenderer(felt);
const first = firstBoard();
let latest = first;
let isWatching = false;
let lastTable = "";

/** It stays with a game to its end, and then moves to the top game of that moment. */
function watchTopGame() {
  const table = latest.shared.live.find((game) => game.table !== lastTable)?.table;
  if (isWatching || !table) return;
  isWatching = true;
  /** @type {View | undefined} */
  let view;
  let timer = 0;
  function moveOn() {
    timer ||= window.setTimeout(() => {
      socket.close();
      [isWatching, lastTable, felt.hidden] = [false, table ?? "", true];
      watchTopGame();
    }, RESULT_MS);
  }
  const socket = connect(`/ws/t/${table}/?watch=true`, {
    onFrame(frame) {
      if (frame.type === "error") return;
      if (frame.type === "snapshot") view = frame.view;
      else if (view && frame.seq === view.seq + 1) view = reduce(view, frame);
      else return void (view && frame.seq > view.seq && socket.send({ type: "sync" }));
      felt.hidden = false;
      const [one, two] = view.room.seats.map(drawName);
      find(root, ".screen-pair").replaceChildren(one, " – ", two);
      renderer.draw({ view, seat: null, at: frame.at }, frame.type === "snapshot" ? undefined : frame);
      if (view.match?.ending) moveOn();
    },
    onConnection: (connection) => ["connecting", "open", "lost"].includes(connection) || moveOn(),
  });
}

/** Hides what has no room, and says how much that is. @param {HTMLElement} list @param {number} total */
function fit(list, total) {
  const room = find(root, ".screen-fit").getBoundingClientRect();
  const items = /** @type {HTMLElement[]} */ ([...list.children]);
  for (const item of items) item.hidden = false;
  const cut = items.filter((item) => item.getBoundingClientRect().bottom > room.bottom + 1);
  for (const item of cut) item.hidden = true;
  const more = total - items.length + cut.length;
  write(find(root, ".screen-more"), more ? andMore(more) : "");
}

/** @param {Tie} tie */
const isUndecided = (tie) => !tie.winner;

/** While a round is too long for a tree, each round in play is a list, with its open ties first. @param {Tie[][]} rounds */
function listRounds(rounds) {
  const items = rounds.flatMap((ties) => {
    const met = ties.filter((tie) => !tie.sides.includes(null));
    return met.some(isUndecided) ? [ties.length, ...met.filter(isUndecided), ...met.filter((tie) => tie.winner)] : [];
  });
  drawList(bracket, items, (item) => (typeof item === "number" ? make("h2", "", roundName(item)) : drawTie(item)));
  fit(bracket, items.length);
}

/** @param {Board} board */
function drawKnockout({ shared: { rounds, third } }) {
  const isEarly = rounds.some((ties) => ties.length > MOST_TIES && ties.some(isUndecided));
  if (isEarly !== bracket.classList.contains("is-list")) bracket.replaceChildren();
  bracket.classList.toggle("is-list", isEarly);
  if (isEarly) return listRounds(rounds);
  // The names need the width more than the rounds do that are long over, or that nobody has reached.
  const from = Math.max(0, Math.min(rounds.findIndex((ties) => ties.some(isUndecided)), rounds.length - 2));
  const shown = rounds.slice(from).filter((ties, index) => index < 2 || ties.some((tie) => tie.sides.some(Boolean)));
  bracket.dataset.ties = String(shown[0].length);
  drawBracket(bracket, shown, third);
  return write(find(root, ".screen-more"), "");
}

/** @param {Board} board */
function draw(board) {
  const { summary, shared } = (latest = board);
  if (summary.rerun && !first.summary.rerun) return leaveFor(`/tournaments/${summary.rerun}/screen/`);
  showParts(root, board);
  heading.draw(board);
  write(find(root, ".screen-news"), shared.news.length ? newsWords(shared.news[0]) : "");
  const above = drawPodium(find(root, ".top-three"), board).length;
  bracket.hidden = !(summary.status === "running" && shared.rounds.length);
  standings.hidden = !bracket.hidden;
  if (bracket.hidden) {
    // While people join, each looks for their own name, so the newest come first.
    const rows = summary.status === "open" ? [...board.standings, ...shared.newest].reverse() : board.standings.slice(above);
    drawStandings(standings, board, rows);
    fit(standings, summary.entrants - above);
  } else {
    drawKnockout(board);
  }
  return watchTopGame();
}

// Loading the page again would leave full screen.
root.addEventListener("submit", async (event) => {
  event.preventDefault();
  const refusal = await post(/** @type {HTMLFormElement} */ (event.target));
  write(find(root, "[role=alert]"), refusal);
});
byId("full-screen", HTMLElement).hidden = !document.fullscreenEnabled;
byId("full-screen", HTMLElement).addEventListener("click", () =>
  document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen(),
);
addEventListener("resize", () => draw(latest));
document.fonts.ready.then(() => draw(latest));
createWakeLock(root)(true);
draw(first);
follow(first.summary.id, 1, draw, heading.connection, first.at);
