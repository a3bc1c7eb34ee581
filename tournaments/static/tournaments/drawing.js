/** Draws what the page and the projector share: the heading, the standings, the bracket and the podium. */

import { find, make, write } from "../games/table/dom.js";
import { drawPortrait } from "../games/table/drawing/portraits.js";
import { createClock } from "./feed.js";
import { doingWords, nameOf, playerCount, roundName, statusWords } from "./words.js";

/** @import {Board, Row, Side, Tie} from "./feed.js" */

/** What each element was drawn from. @type {WeakMap<Element, string>} */
const sources = new WeakMap();

/**
 * Leaves alone what has not changed, so that a press or the focus is not lost to a redraw.
 * @template T
 * @param {Element} list
 * @param {T[]} items
 * @param {(item: T) => HTMLElement} draw
 */
export function drawList(list, items, draw) {
  const drawn = new Map([...list.children].map((child) => [sources.get(child), child]));
  const focused = list.contains(document.activeElement) && document.activeElement?.id;
  const children = items.map((item) => {
    const source = JSON.stringify(item);
    const child = drawn.get(source) ?? draw(item);
    drawn.delete(source);
    sources.set(child, source);
    return child;
  });
  for (const child of [...list.children]) if (!children.includes(child)) child.remove();
  children.forEach((child, index) => list.children[index] === child || list.insertBefore(child, list.children[index] ?? null));
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

/** @param {string} id @param {string} href @param {string} className @param {(Node | string)[]} children */
export const link = (id, href, className, ...children) => Object.assign(make("a", className, ...children), { id, href });

/** @param {{name: string | null}} someone */
export const drawName = (someone) => make("bdi", /\S{10}/u.test(nameOf(someone)) ? "name is-long" : "name", nameOf(someone));

/** @param {Row} row */
const drawFace = (row) => drawPortrait({ bot: null, avatar: row.avatar });

/** @param {Element} root */
export function createHeading(root) {
  const setClock = createClock(find(root, ".event-clock"));
  return {
    /** @param {Board} board */
    draw(board) {
      write(find(root, "[data-name]"), board.summary.name);
      write(find(root, ".event-count"), playerCount(board.summary.entrants));
      write(find(root, ".event-status"), statusWords(board.summary));
      setClock(board);
    },
    /** @param {string} connection */
    connection(connection) {
      if (connection === "closed") location.reload();
      if (connection === "lost") write(find(root, ".event-status"), gettext("Connection lost. Reconnecting…"));
      if (connection === "limited") write(find(root, ".event-status"), gettext("Close some other tabs of this site, then try again."));
      if (connection === "signed_out") write(find(root, ".event-status"), gettext("You are signed out."));
    },
  };
}

/**
 * @param {Element} list
 * @param {Board} board
 * @param {Row[]} rows
 * @param {(row: Row) => Node[]} [extras] makes the rows' names links, and adds to each row
 */
export function drawStandings(list, { summary, me }, rows, extras) {
  const { format, started_at: hasBegun } = summary;
  const items = rows.map((row) => ({ row, hasBegun, isOwn: Boolean(extras) && row.id === me?.id }));
  drawList(list, items, ({ row, isOwn }) => {
    const name = extras && row.games ? link(`games-${row.id}`, `games/?player=${row.id}`, "", drawName(row)) : drawName(row);
    const notes = [row.guest && extras ? gettext("guest") : "", summary.status === "finished" ? "" : doingWords(row.doing)];
    const who = make("span", "standing-who", name, ...notes.filter(Boolean).map((note) => make("span", "badge", note)));
    const item = make("li", `is-${row.doing}${isOwn ? " is-own" : ""}`, drawFace(row), who);
    if (hasBegun) {
      item.prepend(make("span", "standing-place", String(row.place)));
      const sheet = make("span", "standing-sheet", ...row.sheet.map((points) => make("i", `is-worth-${points}`, String(points))));
      sheet.ariaHidden = "true";
      const points = make("b", `standing-points${row.streak ? " is-on-streak" : ""}`, String(row.points));
      points.title = format === "arena" ? gettext("Points") : gettext("Games won");
      item.append(sheet, points);
    }
    item.append(...(extras?.(row) ?? []));
    return item;
  });
}

/** @param {Tie} tie @param {number} [own] the viewer, on a page whose ties are links */
export function drawTie({ sides, winner, forfeit, table, match }, own) {
  /** @param {Side | null} side */
  function drawSide(side) {
    if (!side) return make("span", "tie-side muted", winner ? gettext("bye") : "…");
    const isBeaten = winner !== null && winner !== side.id;
    const score = forfeit && isBeaten ? gettext("forfeit") : match || winner ? String(side.wins) : "";
    const looks = `tie-side${isBeaten ? " is-beaten" : ""}${winner === side.id ? " is-through" : ""}${side.id === own ? " is-own" : ""}`;
    return make("span", looks, drawName(side), make("b", "", sides.includes(null) ? "" : score));
  }
  const href = table ? `/t/${table}/` : match && `/matches/${match}/`;
  const [looks, id] = [`tie${table ? " is-live" : ""}`, `tie-${sides.map((side) => side?.id).join("-")}`];
  if (!href || own === undefined) return make("div", looks, ...sides.map(drawSide));
  const what = make("span", "visually-hidden", table ? gettext("Watch") : gettext("Replay"));
  return link(id, href, looks, ...sides.map(drawSide), what);
}

/** @param {Element} box @param {Tie[][]} rounds @param {Tie | null} third @param {number} [own] */
export function drawBracket(box, rounds, third, own) {
  const column = (/** @type {number} */ size) => make("div", "bracket-round", make("h2", "", roundName(size)), make("div", "bracket-ties"));
  drawList(box, rounds.map((ties) => ties.length), column);
  rounds.forEach((ties, index) => {
    const items = [...ties, ...(third && ties.length === 1 ? [third] : [])].map((tie) => ({ tie, own, isThird: tie === third }));
    drawList(find(box.children[index], ".bracket-ties"), items, ({ tie, isThird }) =>
      isThird ? make("div", "bracket-third", make("h2", "", gettext("Third place")), drawTie(tie, own)) : drawTie(tie, own),
    );
  });
}

/** Draws the podium, and returns the rows that are on it. @param {Element} list @param {Board} board */
export function drawPodium(list, { summary, standings, page }) {
  const hasWinner = summary.status === "finished" && summary.games && summary.leaders === 1 && page === 1;
  const top = standings.filter((row) => hasWinner && row.place <= 3 && (row.points || summary.format === "knockout"));
  // Many can share a place in a knockout that was ended early.
  const shown = top.length <= 4 ? top : top.slice(0, 1);
  list.toggleAttribute("hidden", !shown.length);
  drawList(list, shown, (row) => make("li", `is-place-${row.place}`, drawFace(row), drawName(row), make("b", "", String(row.place))));
  return shown;
}
