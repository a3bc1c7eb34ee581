/** The game on Colyseus. Each move is broadcast at once, and the patch timer is off. */

const { Room, Server } = require("@colyseus/core");
const { WebSocketTransport } = require("@colyseus/ws-transport");
const { MOVES, deal, view } = require("./rules.cjs");

/** @param {string[]} cards */
function shuffle(cards) {
  const left = [...cards];
  return cards.map(() => left.splice(Math.floor(Math.random() * left.length), 1)[0]);
}

class Slap extends Room {
  maxClients = 4;
  table = deal(shuffle);

  onCreate() {
    this.patchRate = null;
    for (const [name, play] of Object.entries(MOVES)) {
      this.onMessage(name, (/** @type {{userData: number}} */ client) => {
        if (play(this.table, client.userData)) this.broadcast("board", view(this.table));
      });
    }
  }

  /** @param {{userData: number, send: (type: string, message: unknown) => void}} client */
  onJoin(client) {
    client.userData = this.clients.length - 1;
    client.send("dealt", view(this.table));
  }
}

const server = new Server({ transport: new WebSocketTransport(), greet: false });
server.define("slap", Slap);
server.listen(Number(process.argv[2]), "127.0.0.1").then(() => console.log("The peer is running"));
