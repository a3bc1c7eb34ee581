/** Slap's Classic rules on boardgame.io: two decks, hidden hands, no clock, and storage in memory. */

const { ActivePlayers, INVALID_MOVE } = require("boardgame.io/core");
const { Server } = require("boardgame.io/server");

/** @typedef {{hands: string[][], pile: string[], turn: number | null, due: number | null, challenger: number | null, chances: number, laid: number, piles: number}} Table */
/** @typedef {{G: Table, playerID: string}} Move */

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
}

/** @param {Move} move */
function flip({ G, playerID }) {
  const seat = Number(playerID);
  if (G.turn !== seat) return INVALID_MOVE;
  const [card] = G.hands[seat].splice(0, 1);
  G.pile.push(card);
  G.laid += 1;
  if (card[0] in CHANCES) Object.assign(G, { challenger: seat, chances: CHANCES[card[0]] });
  else if (G.challenger !== null && --G.chances === 0) return void Object.assign(G, { turn: null, due: G.challenger });
  if (G.challenger === null || G.challenger === seat || !G.hands[seat].length) passTurn(G, seat);
}

/** @param {Move} move */
const slap = ({ G, playerID }) => (hasPattern(G.pile) ? take(G, Number(playerID)) : INVALID_MOVE);
/** @param {Move} move */
const collect = ({ G }) => (G.due === null ? INVALID_MOVE : take(G, G.due));

const game = {
  name: "slap",
  disableUndo: true,
  /** @param {{random: {Shuffle: (cards: string[]) => string[]}}} context @returns {Table} */
  setup({ random }) {
    const pack = random.Shuffle([...DECK, ...DECK]);
    const hands = [0, 1, 2, 3].map((seat) => pack.slice(seat * 26, seat * 26 + 26));
    return { hands, pile: [], turn: 0, due: null, challenger: null, chances: 0, laid: 0, piles: 0 };
  },
  turn: { activePlayers: ActivePlayers.ALL },
  moves: Object.fromEntries([flip, slap, collect].map((move) => [move.name, { move, client: false }])),
  /** @param {{G: Table}} context */
  playerView: ({ G: { hands, ...rest } }) => ({ ...rest, counts: hands.map((hand) => hand.length) }),
};

const server = Server({ games: [game], origins: false });
// Its own `run` would listen on every address.
const listen = server.app.listen;
server.app.listen = (/** @type {number} */ port, /** @type {() => void} */ ready) =>
  listen.call(server.app, port, "127.0.0.1", ready);
server.run(Number(process.argv[2]), () => console.log("The peer is running"));
