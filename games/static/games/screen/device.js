/** A game for the people round one device: each has a pad or a key, and all are timed by the same frames. */

import { find, make, makeSvg, watchChanges, write } from "../table/dom.js";
import { drawMiniCard } from "../table/drawing/cards.js";
import { keyName } from "../table/input.js";
import { keyLabel } from "../table/key-labels.js";
import { mayFlip, maySlap } from "../table/own-seat.js";
import { preferences } from "../table/preferences.js";
import { fill } from "../table/words.js";
import { keyCap, keysFor } from "./keys.js";
import { createReports } from "./reports.js";
import { mountRoster } from "./roster.js";
import { guardButtons } from "./stray-taps.js";

/** @import {Scene} from "../table/types.js" */
/** @import {Page, Role} from "./roles.js" */

const READABLE = 4; // cards: the longest pattern
const SPILL_OVER_MS = 250; // a slap this soon may have been for the card before, which leaves its seat another

/**
 * Where each person sits, clockwise: at one of the two ends of the screen, either alone or in one of its corners.
 * @type {Record<number, [end: number, corner: number][]>}
 */
const PLACES = {
  1: [[0, 0]],
  2: [[0, 0], [1, 0]],
  3: [[0, 0], [1, -1], [1, 1]],
  4: [[0, -1], [0, 1], [1, -1], [1, 1]],
};

/** @param {HTMLElement} element @param {number} seat @param {number} people */
function place({ style, classList }, seat, people) {
  const [end, corner] = PLACES[people][seat];
  classList.toggle("is-far", end === 1);
  const along = 0.5 + (end ? corner : -corner) / 4;
  const variables = { end, corner, along, span: corner ? 0.5 : 1, nth: seat, of: people };
  for (const [name, value] of Object.entries(variables)) style.setProperty(`--${name}`, String(value));
}

/** @param {Scene} scene */
const peopleIn = ({ view }) => view.room.seats.filter((seat) => seat.local);

/** A rank over its suit, which also tells a 6 from a 9. @param {string} card */
function drawIndex(card) {
  const index = drawMiniCard(card);
  if (!index.matches(".suit-joker")) index.append(make("small", "", drawMiniCard(`?${card[1]}`).textContent ?? ""));
  return index;
}

/** @param {string} name @param {number} seat @param {number} people */
function drawPad(name, seat, people) {
  const hand = makeSvg("svg", { viewBox: "0 0 130 170", "aria-hidden": "true" }, makeSvg("use", { href: "#deck-hand" }));
  const slap = make("button", "pad-slap", hand, make("kbd", "", keyCap(keysFor(people)[seat])));
  slap.ariaLabel = fill(gettext("Slap for %(name)s"), { name });
  const flip = make("button", "pad-flip", make("span", "", gettext("Flip")), make("kbd", ""));
  const pad = make("div", `pad tint-${seat}`, slap, flip);
  pad.dataset.pad = String(seat);
  place(pad, seat, people);
  return pad;
}

/** @param {HTMLElement} root @param {Page} page @returns {Role} */
export function mountDevice(root, page) {
  const { send, renderer, timing } = page;
  const roster = mountRoster(root, send);
  guardButtons(root);
  const reports = createReports(page);
  const pads = make("div", "pads");
  const strips = ["west", "north", "east"].map((side) => make("div", `strip strip-${side}`));
  const facing = make("div", "strips", ...strips);
  facing.ariaHidden = "true";
  find(root, ".players").before(facing, pads);
  const [padsChanged, pileChanged] = [watchChanges(), watchChanges()];
  /** @type {Scene | undefined} */
  let scene;
  /** The last card that each seat has had its slap on, since four people can press faster than a socket may send. @type {string[]} */
  const slapped = [];

  /** @param {number} seat @param {number} timeStamp */
  function slap(seat, timeStamp) {
    if (!scene || !maySlap({ ...scene, seat })) return;
    const timed = timing.measure(timeStamp);
    const card = `${timed?.match} ${timed?.card}`;
    if (timed && slapped[seat] !== card && send({ type: "slap", ...timed, seat }) && timed.reaction >= SPILL_OVER_MS) slapped[seat] = card;
    renderer.landHand(seat);
    pads.children[seat]?.animate({ filter: ["brightness(1.5)", "none"] }, 250);
  }

  /** @param {number | null} seat */
  function flip(seat) {
    const match = scene?.view.match;
    if (!scene || !match || seat === null || !scene.view.room.seats[seat].local) return;
    if (mayFlip({ ...scene, seat })) send({ type: "flip", match: match.id, pile: match.board.piles, card: match.board.laid, seat });
  }

  /** @param {Event} event */
  function press({ target, timeStamp }) {
    const pad = target instanceof Element && target.closest("[data-pad]");
    if (!pad) return;
    const seat = Number(pad.getAttribute("data-pad"));
    if (target.closest(".pad-flip")) flip(seat);
    else slap(seat, timeStamp);
  }

  // Each finger is a pointer of its own, and only its landing counts. So a hand that rests is in nobody's way.
  pads.addEventListener("pointerdown", (event) => {
    event.preventDefault();
    if (event.button === 0) press(event);
  });
  pads.addEventListener("click", (event) => event.detail === 0 && press(event));
  for (const type of ["contextmenu", "touchstart"]) find(root, ".arena").addEventListener(type, (event) => event.preventDefault(), { passive: false });

  addEventListener("keydown", (event) => {
    const match = scene?.view.match;
    if (!scene || !match || match.ending || event.ctrlKey || event.metaKey || event.altKey || root.querySelector("dialog[open]")) return;
    const name = keyName(event);
    const seat = keysFor(peopleIn(scene).length).indexOf(name);
    if (seat < 0 && name !== preferences.flipKey) return;
    event.preventDefault();
    if (event.repeat) return;
    if (seat < 0) flip(match.board.turn);
    else slap(seat, event.timeStamp);
  });

  return {
    painted: reports.painted,
    hear(frame) {
      reports.hear(frame);
      roster.hear(frame);
    },
    draw(next) {
      scene = next;
      roster.draw(scene);
      const names = peopleIn(scene).map((seat) => seat.name);
      if (padsChanged([names, keysFor(names.length)])) pads.replaceChildren(...names.map((name, seat) => drawPad(name, seat, names.length)));
      for (const [seat, pad] of [...pads.children].entries()) {
        pad.classList.toggle("is-out", Boolean(next.view.match?.board.out.includes(seat)));
        find(pad, ".pad-flip").hidden = Boolean(next.view.room.auto_flip);
        find(pad, ".pad-flip").ariaDisabled = String(!mayFlip({ ...next, seat }));
        write(find(pad, ".pad-flip kbd"), keyLabel(preferences.flipKey));
      }
      const top = scene.view.match?.board.pile.slice(-READABLE) ?? [];
      if (pileChanged(top)) for (const strip of strips) strip.replaceChildren(...top.map(drawIndex));
    },
    arrange(seats, scene) {
      const people = peopleIn(scene).length;
      seats.forEach((element, seat) => {
        element.classList.add(seat < people ? "is-local" : "is-extra");
        if (seat < people) return place(element, seat, people);
        const bot = seat - people;
        const variables = { nth: bot, of: seats.length - people, right: bot % 2, low: bot === 1 || bot === 2 ? 1 : 0 };
        for (const [name, value] of Object.entries(variables)) element.style.setProperty(`--${name}`, String(value));
      });
    },
  };
}
