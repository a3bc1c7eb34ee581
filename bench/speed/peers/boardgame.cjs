/** The game on boardgame.io, with its storage in memory. */

const { ActivePlayers, INVALID_MOVE } = require("boardgame.io/core");
const { Server } = require("boardgame.io/server");
const { MOVES, deal, view } = require("./rules.cjs");

/** @import {Table} from "./rules.cjs" */

/** @param {(G: Table, seat: number) => boolean} play */
const onServer = (play) => ({
  client: false,
  /** @param {{G: Table, playerID: string}} context */
  move: ({ G, playerID }) => (play(G, Number(playerID)) ? undefined : INVALID_MOVE),
});

const game = {
  name: "slap",
  disableUndo: true,
  /** @param {{random: {Shuffle: (cards: string[]) => string[]}}} context */
  setup: ({ random }) => deal(random.Shuffle),
  turn: { activePlayers: ActivePlayers.ALL },
  moves: Object.fromEntries(Object.entries(MOVES).map(([name, play]) => [name, onServer(play)])),
  /** @param {{G: Table}} context */
  playerView: ({ G }) => view(G),
};

const server = Server({ games: [game], origins: false });
// Its own `run` would listen on every address.
const listen = server.app.listen;
server.app.listen = (/** @type {number} */ port, /** @type {() => void} */ ready) =>
  listen.call(server.app, port, "127.0.0.1", ready);
server.run(Number(process.argv[2]), () => console.log("The peer is running"));
