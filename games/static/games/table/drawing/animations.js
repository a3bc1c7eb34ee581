/** Moves cards and hands over a table that already shows the present. */

import { find, make, makeSvg } from "../dom.js";
import { sizeOf, weightOf } from "../standing.js";
import { drawFan } from "./pile.js";

/** @import {Taking} from "../types.js" */

const MOST_FLYING = 16;
const EASE = "cubic-bezier(.2,.7,.3,1)";
const calm = matchMedia("(prefers-reduced-motion: reduce)");

/** With reduced motion, things only appear and fade. @param {Element} element @param {Keyframe[]} frames @param {KeyframeAnimationOptions} timing */
function animate(element, frames, timing) {
  const still = frames.map(({ opacity, offset }) => ({ opacity: opacity ?? 1, offset }));
  return element.animate(calm.matches ? still : frames, timing);
}

/** Adds an element for as long as it moves. @param {Element} parent @param {Element} element @param {Keyframe[]} frames @param {KeyframeAnimationOptions} timing */
function pass(parent, element, frames, timing) {
  element.setAttribute("aria-hidden", "true");
  parent.append(element);
  animate(element, frames, { fill: "both", ...timing }).onfinish = () => element.remove();
}

/** @param {HTMLElement} root @param {(seat: number) => HTMLElement | undefined} seatAt */
export function createMotion(root, seatAt) {
  const fan = find(root, ".pile-cards");
  // These layers have their origin in the middle of the top card.
  const under = find(root, ".pile-under");
  const over = find(root, ".pile-over");
  const swept = find(root, ".pile-swept");
  // For what may fly about only while the table rests.
  const rest = find(root, ".pile-rest");

  /** How far something is from the top card. @param {Element | null | undefined} element */
  function offset(element) {
    const origin = over.getBoundingClientRect();
    const box = element?.getBoundingClientRect() ?? origin;
    return { x: box.x + box.width / 2 - origin.x, y: box.y + box.height / 2 - origin.y };
  }
  const deckOf = (/** @type {number} */ seat) => offset(seatAt(seat)?.querySelector(".player-deck"));
  const px = (/** @type {{x: number, y: number}} */ { x, y }, share = 1) => `${x * share}px ${y * share}px`;

  /** @param {number} seat @param {string} className @param {Keyframe[]} frames @param {KeyframeAnimationOptions} timing */
  function fly(seat, className, frames, timing) {
    if (calm.matches) return;
    pass(under, make("div", `back flying tint-${seat} ${className}`), frames, { easing: EASE, ...timing });
  }

  /** @param {number} seat @param {{duration: number, delay?: number, landed?: boolean, wrong?: boolean, rank?: number}} how */
  function hand(seat, { duration, delay = 0, landed = false, wrong = false, rank = 0 }) {
    const from = deckOf(seat);
    const distance = Math.hypot(from.x, from.y) || 1;
    const rest = (fan.clientHeight * (0.2 + Math.min(rank, 3) * 0.04)) / distance;
    const glove = makeSvg("svg", { viewBox: "0 0 130 170" }, makeSvg("use", { href: "#deck-hand" }));
    const element = make("div", `hand tint-${seat}${wrong ? " is-wrong" : ""}`, glove);
    element.dataset.hand = String(seat);
    element.style.rotate = `${Math.atan2(-from.x, from.y)}rad`;
    element.style.translate = px(from, rest);
    const down = { translate: px(from, rest), scale: 1, opacity: 1 };
    const start = landed ? { ...down, scale: 1.18 } : { translate: px(from, 0.7), scale: 1.4, opacity: 0 };
    const end = { translate: px(from, 0.85), scale: 0.5, opacity: 0 };
    const frames = [start, { ...down, offset: 0.12 }, { ...down, offset: 0.62, easing: "ease-in" }, end];
    pass(over, element, frames, { duration: duration - delay, delay });
  }

  /** What shakes now, and must stop for a new card. @type {Animation[]} */
  let jolts = [];

  /** A slap lands as hard as its pile is large. @param {number} seat @param {number} weight */
  function impact(seat, weight) {
    if (calm.matches) return;
    for (let ring = 0; ring <= Math.round(weight * 2); ring++) {
      const frames = [{ scale: 0.4, opacity: 0.9 }, { scale: 1.4 + weight * 1.8, opacity: 0 }];
      pass(rest, make("div", `shockwave tint-${seat}`), frames, { duration: 450, delay: ring * 70, easing: EASE });
    }
    const reach = 2 + weight * 14;
    const shake = [1, -0.8, 0.5, -0.3, 0].map((share, step) => ({
      translate: `${share * reach * (step % 2 ? 0.6 : -0.4)}px ${share * reach}px`,
    }));
    const timing = { duration: 180 + weight * 240 };
    jolts = [".baize", ".players"].map((part) => find(root, part).animate(shake, timing));
  }

  /** The number of cards won, over a spray of as many. @param {Taking} taking @param {number} duration */
  function haul(taking, duration) {
    const [cards, to] = [sizeOf(taking), deckOf(taking.seat)];
    const weight = weightOf(cards);
    const flying = taking.slaps.length && !calm.matches ? Math.min(cards, MOST_FLYING) : 0;
    const [reach, width] = [fan.clientHeight * (0.6 + weight * 0.35), fan.clientWidth];
    for (let card = 0; card < flying; card++) {
      const angle = (card / flying) * 2 * Math.PI;
      const out = { x: Math.cos(angle) * reach * 1.5 - width / 2, y: Math.sin(angle) * reach * 0.85 };
      const frames = [
        { scale: 0.3, opacity: 1, easing: EASE },
        { translate: px(out), scale: 0.34, rotate: `${angle + 1.6}rad`, opacity: 1, offset: 0.45, easing: "ease-in" },
        { translate: px(to), scale: 0.14, rotate: `${angle + 5}rad`, opacity: 0.6 },
      ];
      const element = make("div", `back flying tint-${taking.seat}`);
      pass(rest, element, frames, { duration: duration * (0.7 + (0.3 * card) / flying) });
    }
    const figure = make("b", `haul tint-${taking.seat}`, `+${cards}`);
    figure.style.setProperty("--weight", String(taking.slaps.length ? weight : weight / 2));
    const shown = { translate: "0 0", scale: 1, opacity: 1 };
    const frames = [
      { scale: 0.3, opacity: 0 },
      { scale: 1.25, opacity: 1, offset: 0.12 },
      { ...shown, offset: 0.22 },
      { ...shown, offset: 0.78, easing: "ease-in" },
      { translate: px(to), scale: 0.2, opacity: 0 },
    ];
    pass(over, figure, frames, { duration });
  }

  const withdraw = (/** @type {number} */ seat) => over.querySelector(`[data-hand="${seat}"]`)?.remove();

  /** Takes away whatever lies over the pile. */
  function uncover() {
    over.replaceChildren();
    swept.replaceChildren();
    rest.replaceChildren();
    for (const jolt of jolts.splice(0)) jolt.cancel();
  }

  return {
    uncover,
    withdraw,
    /** @param {number} seats */
    deal(seats) {
      const decks = Array.from({ length: seats }, (_, seat) => deckOf(seat));
      for (let card = 0; card < 20; card++) {
        const seat = card % seats;
        const frames = [
          { opacity: 0 },
          { opacity: 1, offset: 0.1 },
          { translate: px(decks[seat]), scale: 0.25, rotate: "180deg" },
        ];
        fly(seat, "", frames, { duration: 420, delay: card * 45 });
      }
    },
    /** The new card is in place from the first frame: only its back flies in, beneath it. @param {number} seat */
    lay(seat) {
      fly(seat, "", [{ translate: px(deckOf(seat)), scale: 0.3, rotate: "-25deg" }, { scale: 0.92 }], {
        duration: 200,
      });
      const [top, ...below] = [...fan.children].reverse();
      const timing = { duration: 160, easing: EASE };
      if (top) animate(top, [{ scale: 1.06 }, { scale: 1 }], timing);
      for (const card of below.slice(0, 3))
        animate(card, [{ transform: "translateX(5%)" }, { transform: "none" }], timing);
    },
    /** A hand that lands before any verdict. @param {number} seat */
    reach(seat) {
      withdraw(seat);
      hand(seat, { duration: 600, landed: true });
    },
    /** @param {Taking} taking @param {number | null} own @param {number} pace how long the table now rests */
    take(taking, own, pace) {
      uncover();
      const duration = Math.max(450, Math.min(pace + 150, 1100));
      const gap = Math.min(70, duration / 3 / taking.slaps.length);
      taking.slaps.forEach(({ seat }, rank) => {
        hand(seat, {
          duration,
          delay: seat === own ? 0 : rank * gap,
          landed: seat === own || rank === 0,
          rank,
        });
      });
      if (taking.slaps.length) impact(taking.seat, weightOf(sizeOf(taking)));
      haul(taking, duration);
      const still = { translate: "0 0", scale: 1, opacity: 1 };
      const frames = [
        still,
        { ...still, offset: taking.slaps.length ? 0.6 : 0.15, easing: "ease-in" },
        { translate: px(deckOf(taking.seat)), scale: 0.18, opacity: 0.5 },
      ];
      const timing = { duration: taking.slaps.length ? duration : duration * 0.6 };
      pass(swept, make("div", "swept", ...drawFan(taking.pile, taking.card)), frames, timing);
      const deck = seatAt(taking.seat)?.querySelector(".player-deck");
      if (deck)
        animate(deck, [{ scale: 1 }, { scale: 1.3 }, { scale: 1 }], {
          duration: 260,
          delay: timing.duration - 80,
        });
    },
    /** @param {number} seat @param {number} rank */
    joinLate: (seat, rank) => hand(seat, { duration: 400, rank }),
    /** @param {number} seat @param {number} burned @param {boolean} covered whether a newer card must stay in sight */
    burn(seat, burned, covered) {
      withdraw(seat);
      if (!covered) hand(seat, { duration: 450, landed: true, wrong: true });
      const to = offset(root.querySelector(".tally-burned .back"));
      for (let card = 0; card < burned; card++) {
        const frames = [
          { translate: px(deckOf(seat)), scale: 0.4 },
          { translate: px(to), scale: 0.14, rotate: "190deg" },
        ];
        fly(seat, "is-burning", frames, { duration: 650, delay: card * 130, easing: "ease-in-out" });
      }
      const shake = [0, -7, 7, -4, 4, 0].map((x) => ({ transform: `translateX(${x}px)` }));
      const element = seatAt(seat);
      if (element) animate(element, shake, { duration: 320 });
    },
    /** A speech bubble at a seat. @param {number} seat @param {string} text @param {string} [tone] */
    say(seat, text, tone = "") {
      const element = seatAt(seat);
      if (!element) return;
      element.querySelector(".bubble")?.remove();
      const shown = { scale: 1, opacity: 1 };
      const frames = [
        { scale: 0.6, opacity: 0 },
        { ...shown, offset: 0.06 },
        { ...shown, offset: 0.88 },
        { opacity: 0 },
      ];
      pass(element, make("span", `bubble ${tone}`, text), frames, { duration: tone && tone !== "is-cheer" ? 1300 : 2200 });
    },
    celebrate() {
      for (let scrap = 0; scrap < 60 && !calm.matches; scrap++) {
        const element = make("i", `confetti tint-${scrap % 10}`);
        element.style.left = `${Math.random() * 100}%`;
        const end = {
          translate: `${Math.random() * 200 - 100}px 110cqh`,
          rotate: `1 1 1 ${Math.random() * 1400}deg`,
        };
        pass(root, element, [{}, end], {
          duration: 1800 + Math.random() * 1500,
          delay: 500 + Math.random() * 900,
        });
      }
    },
  };
}
