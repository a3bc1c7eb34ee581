/** Slap's Classic rules for both peers: four seats, two decks, hidden hands and no clock. */

/** @typedef {{hands: string[][], pile: string[], turn: number | null, due: number | null, challenger: number | null, chances: number, laid: number, piles: number}} Table */

/** @type {Record<string, number>} */
const CHANCES = { A: 4, K: 3, Q: 2, J: 1 };
const DECK = [..."A23456789TJQK"].flatMap((rank) => [..."CDHS"].map((suit) => rank + suit));

/** @param {string[]} pile */
function hasPattern(pile) {
  const [top, under, third] = pile.slice(-3).map(([rank]) => rank).reverse();
  return Boolean(under) && (top === under || top === third || ["KQ", "QK", "QJ", "JQ"].includes(top + under));
}

/** @param {Table} G @param {number} seat */
function passTurn(G, seat) {
  const holders = [1, 2, 3, 4].map((step) => (seat + step) % 4).filter((other) => G.hands[other].length);
  G.turn = holders.find((other) => other !== G.challenger) ?? null;
  if (G.turn === null) G.due = G.challenger ?? seat;
}

/** @param {Table} G @param {number} seat */
function take(G, seat) {
  G.hands[seat].push(...G.pile);
  Object.assign(G, { pile: [], turn: seat, due: null, challenger: null, chances: 0, piles: G.piles + 1 });
  return true;
}

/** @param {Table} G @param {number} seat */
function flip(G, seat) {
  if (G.turn !== seat) return false;
  const [card] = G.hands[seat].splice(0, 1);
  G.pile.push(card);
  G.laid += 1;
  if (card[0] in CHANCES) Object.assign(G, { challenger: seat, chances: CHANCES[card[0]] });
  if (!(card[0] in CHANCES) && G.challenger !== null && --G.chances === 0) Object.assign(G, { turn: null, due: G.challenger });
  else if (G.challenger === null || G.challenger === seat || !G.hands[seat].length) passTurn(G, seat);
  return true;
}

/** Each changes the table in place, and says whether it was allowed. @type {Record<string, (G: Table, seat: number) => boolean>} */
const MOVES = {
  flip,
  slap: (G, seat) => hasPattern(G.pile) && take(G, seat),
  collect: (G) => G.due !== null && take(G, G.due),
};

/** @param {(cards: string[]) => string[]} shuffle @returns {Table} */
function deal(shuffle) {
  const pack = shuffle([...DECK, ...DECK]);
  const hands = [0, 1, 2, 3].map((seat) => pack.slice(seat * 26, seat * 26 + 26));
  return { hands, pile: [], turn: 0, due: null, challenger: null, chances: 0, laid: 0, piles: 0 };
}

/** @param {Table} G */
const view = ({ hands, ...rest }) => ({ ...rest, counts: hands.map((hand) => hand.length) });

module.exports = { MOVES, deal, view };
