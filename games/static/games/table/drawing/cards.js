/** Draws playing cards from the shapes in the page's deck sprite. */

import { make, makeSvg } from "../dom.js";

const JOKER = "**";

/** Each rank as pen strokes in a box of 36 by 48, so that it looks the same whatever fonts there are. */
const STROKES = /** @type {Record<string, string>} */ ({
  A: "M2 48 18 0 34 48M8 34h20",
  2: "M3 12C4-4 33-4 33 13 33 25 8 34 3 48H34",
  3: "M4 0H32L16 19C38 17 39 48 17 48 10 48 5 45 2 40",
  4: "M26 48V0L1 34H35",
  5: "M31 0H8L5 21C18 13 34 19 34 33 34 51 9 52 3 41",
  6: "M27 0C12 2 3 16 3 33a15 15 0 1 0 30 0 15 15 0 0 0-30 0",
  7: "M2 0H34L13 48",
  8: "M6 11a12 11 0 1 0 24 0 12 11 0 1 0-24 0M3 35a15 13 0 1 0 30 0 15 13 0 1 0-30 0",
  9: "M9 48C24 46 33 32 33 15a15 15 0 1 0-30 0 15 15 0 0 0 30 0",
  T: "M-4 6 2 0V48M17 12a10 12 0 0 1 20 0V36a10 12 0 0 1-20 0z",
  J: "M14 0H30V33C30 53 4 53 3 36",
  Q: "M2 17a16 17 0 0 1 32 0V31a16 17 0 0 1-32 0zM20 34 36 51",
  K: "M4 0V48M32 0 5 28M15 19 34 48",
});

/** For each number, the heights of the pips in the two outer columns, then in the middle one. */
const PIPS = /** @type {Record<string, [number[], number[]]>} */ ({
  2: [[], [56, 224]],
  3: [[], [56, 140, 224]],
  4: [[56, 224], []],
  5: [[56, 224], [140]],
  6: [[56, 140, 224], []],
  7: [[56, 140, 224], [98]],
  8: [
    [56, 140, 224],
    [98, 182],
  ],
  9: [[48, 108, 172, 232], [140]],
  T: [
    [46, 110, 170, 234],
    [78, 202],
  ],
});

const SUIT_SIGNS = /** @type {Record<string, string>} */ ({ C: "♣", D: "♦", H: "♥", S: "♠" });
const UPSIDE_DOWN = "rotate(180 100 140)";

/** @param {string} suit @param {number} x @param {number} y @param {number} size */
function pip(suit, x, y, size) {
  const transform = `translate(${x} ${y}) rotate(${y > 140 ? 180 : 0}) scale(${size / 100})`;
  return makeSvg("use", { href: `#deck-${suit}`, transform });
}

/** @param {string} card */
function corner(card) {
  if (card === JOKER)
    return [makeSvg("use", { href: "#deck-star", transform: "translate(33 40) scale(.5)" })];
  const rank = makeSvg("path", {
    class: "face-rank",
    d: STROKES[card[0]],
    transform: "translate(15 17) scale(.92)",
  });
  return [rank, pip(card[1], 31.5, 90, 37)];
}

/** @param {string} card */
function middle(card) {
  const [rank, suit] = card;
  if (card === JOKER) return [makeSvg("use", { href: "#deck-joker" })];
  if (rank === "A") return [makeSvg("use", { href: "#deck-wreath" }), pip(suit, 100, 140, 78)];
  if (rank in PIPS) {
    const [outer, inner] = PIPS[rank];
    const size = [56, 40, 40, 37, 33][outer.length];
    return [
      ...outer.flatMap((y) => [pip(suit, 77, y, size), pip(suit, 123, y, size)]),
      ...inner.map((y) => pip(suit, 100, y, size)),
    ];
  }
  return [
    makeSvg("use", { href: "#deck-panel" }),
    makeSvg("use", { class: "face-court", href: `#deck-${rank}` }),
    makeSvg("use", { class: "face-court", href: `#deck-${rank}`, transform: UPSIDE_DOWN }),
    makeSvg("use", { href: "#deck-belt" }),
    pip(suit, 100, 140, 19),
  ];
}

/** A card, face up, as wide as its container. @param {string} card such as `TH` */
export function drawCard(card) {
  return makeSvg(
    "svg",
    {
      class: `face suit-${card === JOKER ? "joker" : card[1]}`,
      viewBox: "0 0 200 280",
      "aria-hidden": "true",
    },
    makeSvg("rect", { class: "face-paper", x: 0.5, y: 0.5, width: 199, height: 279, rx: 14 }),
    ...middle(card),
    ...corner(card),
    makeSvg("g", { transform: UPSIDE_DOWN }, ...corner(card)),
  );
}

/** A card the size of a letter. @param {string} card a card, a rank alone, a suit after `?`, or `?` for any card */
export function drawMiniCard(card) {
  if (card === JOKER) return make("span", "mini suit-joker", "★");
  if (card === "?") return make("span", "mini mini-any");
  const [rank, suit] = card;
  const sign = suit ? `${SUIT_SIGNS[suit]}\ufe0e` : "";
  const text = rank === "?" ? sign : rank.replace("T", "10");
  return make("span", suit ? `mini suit-${suit}` : "mini", text);
}

/** A card in words. @param {string} card */
export function cardName(card) {
  if (card === JOKER) return gettext("Joker");
  /** @type {Record<string, string>} */
  const ranks = { A: gettext("Ace"), K: gettext("King"), Q: gettext("Queen"), J: gettext("Jack"), T: "10" };
  /** @type {Record<string, string>} */
  const suits = {
    C: gettext("%(rank)s of clubs"),
    D: gettext("%(rank)s of diamonds"),
    H: gettext("%(rank)s of hearts"),
    S: gettext("%(rank)s of spades"),
  };
  return interpolate(suits[card[1]], { rank: ranks[card[0]] ?? card[0] }, true);
}
