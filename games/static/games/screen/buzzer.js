/** Turns a phone into one large button, for a player who is looking at the table's screen. */

import { recall, remember } from "../site/storage.js";
import { find, watchChanges, write } from "../table/dom.js";
import { portraitOf } from "../table/drawing/portraits.js";
import { buzz, hush } from "../table/drawing/sound.js";
import { isPlaying, mayFlip, maySlap } from "../table/own-seat.js";
import { fill, milliseconds, noteWords, takingWords } from "../table/words.js";
import { guardButtons } from "./stray-taps.js";

/** @import {Scene, TableEvent} from "../table/types.js" */
/** @import {Page, Role} from "./roles.js" */

const KEPT_AS = "slap.buzzer";
const NEWS_MS = 2400;

/** What has just happened to this player, or "". @param {Scene} scene @param {TableEvent} event */
function newsOf(scene, event) {
  const own = (/** @type {{seat: number}} */ { seat }) => seat === scene.seat;
  if (event.type === "false_slap" || event.type === "too_slow") return own(event.slap) ? noteWords(scene, event) : "";
  const slap = event.type === "taken" ? event.taking.slaps.find(own) : event.type === "late_slap" && own(event.slap) && event.slap;
  if (event.type === "taken" && own(event.taking)) {
    return [takingWords(scene, event.taking).taker, slap && milliseconds(slap.score)].filter(Boolean).join(" · ");
  }
  return slap ? fill(gettext("Beaten, at %(time)s"), { time: milliseconds(slap.score) }) : "";
}

/** What the button says when there is no news. @param {Scene} scene @param {number} seat */
function standingWords({ view: { match } }, seat) {
  if (!match || match.ending) return "";
  if (match.countdown) return gettext("Get ready!");
  if (match.board.out.includes(seat)) return gettext("You are out of this game");
  return match.board.counts[seat] ? gettext("Watch the screen") : gettext("Slap a pattern to get back in!");
}

/** @param {HTMLElement} root holds the templates `buzzer.html` and `where.html` @param {Page} page @returns {Role} */
export function mountBuzzer(root, { send }) {
  const buzzer = find(root, ".buzzer");
  const [button, flip] = [find(buzzer, ".buzzer-slap"), find(buzzer, ".buzzer-flip")];
  const choices = /** @type {HTMLInputElement[]} */ ([...root.querySelectorAll(".buzzer-where input")]);
  guardButtons(root);
  const turnChanged = watchChanges();
  const kept = recall(KEPT_AS);
  let isInRoom = kept?.table === root.dataset.table ? kept.isInRoom === true : matchMedia("(pointer: coarse), (width < 700px)").matches;
  /** @type {Scene | undefined} */
  let scene;
  let news = "";
  let newsTimer = 0;

  function drawButton() {
    const hasScreen = scene?.view.room.screen?.state !== "gone";
    for (const choice of choices) [choice.checked, choice.disabled] = [(choice.value === "room") === (isInRoom && hasScreen), !hasScreen];
    hush(isInRoom && hasScreen);
    const [match, seat = null] = [scene?.view.match, scene?.seat];
    // It stays behind the results, so that the last pile is taken on the screen alone.
    const takesPart = scene !== undefined && (isPlaying(scene) || (Boolean(match?.ending) && !buzzer.hidden));
    buzzer.hidden = !(isInRoom && hasScreen && takesPart);
    root.classList.toggle("is-buzzer", !buzzer.hidden);
    if (!scene || !match || seat === null || buzzer.hidden) return;
    const { room } = scene.view;
    buzzer.className = `buzzer tint-${seat}`;
    buzzer.inert = !isPlaying(scene);
    find(buzzer, ".avatar").setAttribute("src", portraitOf(room.seats[seat], seat));
    write(find(buzzer, ".name"), room.seats[seat].name);
    write(find(buzzer, ".buzzer-count b"), String(match.board.counts[seat]));
    find(buzzer, ".buzzer-points").hidden = !room.setup.rules.target;
    write(find(buzzer, ".buzzer-points b"), `${match.board.points[seat]}/${room.setup.rules.target}`.replace("-", "−"));
    write(find(buzzer, ".buzzer-news"), news || standingWords(scene, seat));
    button.ariaDisabled = String(!maySlap(scene));
    flip.hidden = Boolean(room.auto_flip);
    flip.ariaDisabled = String(!mayFlip(scene));
    const hasTurn = match.board.turn === seat && match.board.turn_ends !== null;
    buzzer.toggleAttribute("data-turn", hasTurn);
    // It must not cut short the buzz for a pile that has just been won.
    if (turnChanged([match.id, hasTurn]) && hasTurn && match.board.pile.length) buzz(room.auto_flip ? 30 : 80);
  }

  for (const choice of choices) {
    choice.addEventListener("change", () => {
      isInRoom = choice.value === "room";
      remember(KEPT_AS, { table: root.dataset.table, isInRoom });
      drawButton();
    });
  }

  return {
    draw(next, event) {
      scene = next;
      const words = event ? newsOf(scene, event) : "";
      if (words) {
        news = words;
        clearTimeout(newsTimer);
        newsTimer = window.setTimeout(() => {
          news = "";
          drawButton();
        }, NEWS_MS);
      }
      drawButton();
    },
    slap(time) {
      if (buzzer.hidden) return false;
      if (send({ type: "buzz", match: scene?.view.match?.id, time })) {
        buzz(25);
        button.animate({ filter: ["brightness(1.5)", "none"] }, 250);
      }
      return true;
    },
  };
}
