/** Runs a tournament's page. */

import { leaveFor } from "../games/site/history.js";
import { byId, find, make, write } from "../games/table/dom.js";
import { createWakeLock } from "../games/table/wake-lock.js";
import { createHeading, drawBracket, drawList, drawName, drawPodium, drawStandings, link } from "./drawing.js";
import { PAGE, firstBoard, follow, post, showParts } from "./feed.js";
import { nameOf, newsWords, ownWords } from "./words.js";

/** @import {Board, Row} from "./feed.js" */

const root = byId("tournament", HTMLElement);
const heading = createHeading(root);
const keepAwake = createWakeLock(root);
const openEntrant = document.getElementById("entrant") && createEntrantDialog(byId("entrant", HTMLDialogElement));
const first = firstBoard();
let hasBracket = false;

/** The organiser's dialog about one player. @param {HTMLDialogElement} dialog */
function createEntrantDialog(dialog) {
  const complaint = find(dialog, "[role=alert]");
  for (const form of dialog.querySelectorAll("form[method=post]")) {
    form.addEventListener("submit", async (event) => {
      event.preventDefault();
      const refusal = await post(/** @type {HTMLFormElement} */ (form));
      write(complaint, refusal);
      complaint.hidden = !refusal;
      if (!refusal) dialog.close();
    });
  }
  return (/** @type {Row} */ row) => {
    /** @type {Record<string, unknown>} */
    const values = { entrant: row.id, name: row.name, match: row.match };
    for (const field of dialog.querySelectorAll("input")) if (field.name in values) field.value = String(values[field.name] ?? "");
    write(find(dialog, "h2 bdi"), nameOf(row));
    find(dialog, ".entrant-decide").hidden = !row.match;
    find(dialog, ".entrant-remove").hidden = root.dataset.status === "finished" || row.doing === "removed";
    complaint.hidden = true;
    dialog.showModal();
  };
}

/** @param {Row} row */
function rowButtons(row) {
  /** @type {HTMLElement[]} */
  const buttons = [];
  const label = (/** @type {string} */ what) => `${what}: ${nameOf(row)}`;
  if (row.table) {
    const watch = link(`watch-${row.id}`, `/t/${row.table}/`, "standing-watch", "●");
    watch.ariaLabel = watch.title = label(gettext("Watch"));
    buttons.push(watch);
  } else {
    buttons.push(make("span", "standing-watch"));
  }
  if (openEntrant) {
    const manage = Object.assign(make("button", "button quiet compact", "⋯"), { id: `manage-${row.id}`, type: "button" });
    manage.ariaLabel = manage.title = label(gettext("Manage"));
    manage.addEventListener("click", () => openEntrant(row));
    buttons.push(manage);
  }
  return buttons;
}

/** A large bracket opens on the viewer's next tie, or else on the top game or the final. @param {HTMLElement} box */
function revealTie(box) {
  const places = [".tie:has(.is-own):not(:has(.is-through))", ".tie.is-live", ".bracket-round:last-child .tie"];
  const tie = places.map((place) => box.querySelector(place)).find(Boolean);
  if (!tie) return;
  const [around, at] = [box.getBoundingClientRect(), tie.getBoundingClientRect()];
  box.scrollBy(at.right - around.right, Math.max(0, at.top - around.top - around.height / 2));
}

/** @param {Board} board */
function draw(board) {
  const { summary, me, shared, standings, page } = board;
  if (summary.rerun && !first.summary.rerun) return leaveFor(`/tournaments/${summary.rerun}/`);
  showParts(root, board);
  heading.draw(board);
  write(find(root, ".event-own"), ownWords(board));
  root.querySelector("[data-minutes]")?.replaceChildren(interpolate(gettext("%(minutes)s min"), { minutes: summary.minutes }, true));
  find(root, ".event-to-game").setAttribute("href", `/t/${me?.table}/`);
  find(root, ".event-to-rerun").setAttribute("href", `/tournaments/${summary.rerun}/`);
  for (const [rel, to] of /** @type {const} */ ([["prev", page - 1], ["next", page + 1]])) {
    find(root, `[rel=${rel}]`).setAttribute("href", `?page=${to}`);
    find(root, `[rel=${rel}]`).hidden = to < 1 || (to - 1) * PAGE >= summary.entrants;
  }
  const isElsewhere = me?.place && !standings.some((row) => row.id === me.id);
  drawStandings(find(root, ".standings"), board, isElsewhere ? [me, ...standings] : standings, rowButtons);
  drawBracket(find(root, ".bracket"), shared.rounds, shared.third, me?.id ?? 0);
  if (shared.rounds.length && !hasBracket) revealTie(find(root, ".bracket"));
  hasBracket = shared.rounds.length > 0;
  drawPodium(find(root, ".top-three"), board);
  drawList(find(root, ".event-news"), shared.news, (news) => make("li", "", newsWords(news)));
  drawList(find(root, ".event-live"), shared.live, ({ table, sides: [one, two] }) =>
    make("li", "", link(`live-${table}`, `/t/${table}/`, "", make("span", "", drawName(one), " – ", drawName(two)), make("b", "", gettext("Watch")))),
  );
  // A phone that has locked itself would miss its game.
  return keepAwake(summary.status !== "finished" && me?.doing === "ready");
}

// On the window, this comes after the listener that renews the CSRF token.
addEventListener("submit", async (event) => {
  const form = event.target;
  if (!(form instanceof HTMLFormElement && form.id === "join")) return;
  event.preventDefault();
  if (form.ariaBusy) return;
  form.ariaBusy = "true";
  const refusal = await post(form);
  // A new guest's page has to be made again, since its sockets are a visitor's.
  if (!refusal) return leaveFor(location.pathname);
  form.ariaBusy = null;
  write(find(form, "[role=alert]"), refusal);
  find(form, "[role=alert]").hidden = false;
  form.querySelector("input[name=name]")?.setAttribute("aria-invalid", "true");
});
draw(first);
follow(first.summary.id, first.page, draw, heading.connection, first.at);
