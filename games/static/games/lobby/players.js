/** The list of who is at the table. */

import { byId } from "../site/find.js";
import { make, watchChanges, write } from "../table/dom.js";
import { fill, nameOf } from "../table/words.js";

/** @import {Scene, Seat} from "../table/types.js" */
/** @import {Send} from "./lobby.js" */

/**
 * @param {Send} send
 * @param {number} maxSeats
 * @returns {(scene: Scene, me: string | null, hosting: boolean) => void}
 */
export function mountPlayers(send, maxSeats) {
  const list = byId("lobby-seats", HTMLElement);
  const addBot = byId("lobby-add-bot", HTMLFormElement);
  const changed = watchChanges();

  addBot.addEventListener("submit", (event) => {
    event.preventDefault();
    send({ type: "add_bot", bot: byId("lobby-bot", HTMLSelectElement).value });
  });

  /** @param {Seat} seat @param {string} name */
  function removal(seat, name) {
    const button = make("button", "button quiet", "×");
    button.ariaLabel = button.title = fill(gettext("Remove %(name)s"), { name });
    button.addEventListener("click", () => {
      const question = gettext("Remove %(name)s? They cannot sit at this table again.");
      if (!seat.bot && !confirm(fill(question, { name }))) return;
      send({ type: "remove", player: seat.player });
      byId("lobby-players-title", HTMLElement).focus({ preventScroll: true });
    });
    return button;
  }

  return (scene, me, hosting) => {
    const { room } = scene.view;
    addBot.hidden = !hosting || room.seats.length >= maxSeats;
    const count = { taken: room.seats.length, seats: maxSeats };
    write(byId("lobby-count", HTMLElement), fill(gettext("%(taken)s of %(seats)s"), count));

    const notes = room.seats.map((seat) => notesOn(seat, room.host, me));
    // Drawing again for every round trip would take the keyboard's focus away.
    if (!changed([hosting, notes, room.seats.map((seat) => [seat.player, seat.name])])) return;
    list.replaceChildren(
      ...room.seats.map((seat, index) => {
        const initial = make("span", "lobby-initial", seat.name.match(/[\p{L}\p{N}]/u)?.[0].toUpperCase() ?? "");
        initial.ariaHidden = "true";
        const who = make("span", "lobby-who", make("bdi", "name", seat.name), make("small", "", notes[index]));
        const item = make("li", seat.bot ? "bot" : seat.player === me ? "mine" : "", initial, who);
        if (hosting && seat.player !== me) item.append(removal(seat, nameOf(scene, index)));
        return item;
      }),
    );
  };
}

/**
 * @param {Seat} seat
 * @param {string | null} host
 * @param {string | null} me
 */
function notesOn(seat, host, me) {
  return [
    seat.player === me && gettext("you"),
    seat.player === host && gettext("host"),
    seat.bot && gettext("bot"),
    seat.bot && seat.rating,
    !seat.bot && !seat.presence.connected && gettext("not connected"),
    seat.wins && fill(ngettext("%(wins)s win", "%(wins)s wins", seat.wins), { wins: seat.wins }),
  ]
    .filter(Boolean)
    .join(" · ");
}
