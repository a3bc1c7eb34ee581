/** Who has arrived, drawn round a table. */

import { byId, make, watchChanges, write } from "../table/dom.js";
import { drawPortrait } from "../table/drawing/portraits.js";
import { sound } from "../table/drawing/sound.js";
import { fill, milliseconds, nameOf } from "../table/words.js";

/** @import {Scene, Seat} from "../table/types.js" */
/** @import {Send} from "./lobby.js" */

const BOTS_ON_A_DEVICE = 4;

/**
 * @param {Send} send
 * @param {number} maxSeats
 * @returns {(scene: Scene, me: string | null, hosting: boolean) => void}
 */
export function mountPlayers(send, maxSeats) {
  const list = byId("lobby-seats", HTMLElement);
  const addBot = byId("lobby-add-bot", HTMLFormElement);
  const changed = watchChanges();
  /** @type {string[] | null} */
  let present = null;

  addBot.addEventListener("submit", (event) => {
    event.preventDefault();
    send({ type: "add_bot", bot: byId("lobby-bot", HTMLSelectElement).value });
  });

  /** @param {Seat} seat @param {string} name @param {boolean} isForGood */
  function removal(seat, name, isForGood) {
    const button = make("button", "button quiet", "×");
    button.ariaLabel = button.title = fill(gettext("Remove %(name)s"), { name });
    button.addEventListener("click", () => {
      const question = gettext("Remove %(name)s? They cannot sit at this table again.");
      if (isForGood && !confirm(fill(question, { name }))) return;
      send({ type: "remove", player: seat.player });
      byId("lobby-players-title", HTMLElement).focus({ preventScroll: true });
    });
    return button;
  }

  return (scene, me, hosting) => {
    const { room } = scene.view;
    const hasNoRoom = room.screen?.shared && room.seats.filter((seat) => seat.bot).length >= BOTS_ON_A_DEVICE;
    addBot.hidden = !hosting || hasNoRoom || room.seats.length >= maxSeats;
    const count = { taken: room.seats.length, seats: maxSeats };
    write(byId("lobby-count", HTMLElement), room.screen?.shared ? "" : fill(gettext("%(taken)s of %(seats)s"), count));

    const notes = room.seats.map((seat) => notesOn(seat, room.host, me));
    // Drawing again for every round trip would take the keyboard's focus away.
    if (!changed([hosting, notes, room.seats.map((seat) => [seat.player, seat.name, seat.avatar])])) return;
    const arrivals = room.seats.filter((seat) => present?.includes(seat.player) === false);
    present = room.seats.map((seat) => seat.player);
    if (arrivals.length) sound("pop");
    // Seats go clockwise: along one side of the table, and back along the other.
    const side = Math.ceil(room.seats.length / 2);
    list.style.setProperty("--side", String(side));
    list.replaceChildren(
      ...room.seats.map((seat, index) => {
        const who = make("span", "lobby-who", make("bdi", "name", seat.name), make("small", "", notes[index]));
        const item = make("li", `tint-${index}`, drawPortrait(seat, index), who);
        item.classList.toggle("mine", seat.player === me);
        item.classList.toggle("is-facing", index >= side);
        item.classList.toggle("is-new", arrivals.includes(seat));
        item.classList.toggle("is-absent", !seat.presence.connected);
        item.style.setProperty("--along", String(index < side ? index + 1 : 2 * side - index));
        if (hosting && seat.player !== me && !seat.local) {
          item.append(removal(seat, nameOf(scene, index), !seat.bot && seat.player !== room.owner));
        }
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
    seat.program && gettext("program"),
    !seat.bot && !seat.presence.connected && gettext("not connected"),
    seat.handicap && `+${milliseconds(seat.handicap)}`.replace(" ", "\u00a0"),
    seat.wins && fill(ngettext("%(wins)s win", "%(wins)s wins", seat.wins), { wins: seat.wins }),
  ]
    .filter(Boolean)
    .join(" · ");
}
