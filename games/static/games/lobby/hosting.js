/** The host's controls for locking the table, listing it, handing it over and having its cards flipped. */

import { byId, watchChanges } from "../table/dom.js";

/** @import {Room} from "../table/types.js" */
/** @import {Send} from "./lobby.js" */

/** @param {Send} send */
export function mountHosting(send) {
  const lock = byId("lobby-lock", HTMLInputElement);
  const list = byId("lobby-list", HTMLInputElement);
  const form = byId("lobby-hand-over", HTMLFormElement);
  const choice = byId("lobby-heir", HTMLSelectElement);
  const autoFlip = byId("lobby-auto-flip", HTMLInputElement);
  const flipChanged = watchChanges();
  const heirsChanged = watchChanges();
  const lockChanged = watchChanges();

  lock.addEventListener("change", () => send({ type: "lock", locked: lock.checked }));
  list.addEventListener("change", () => send({ type: "list", listed: list.checked }));
  autoFlip.addEventListener("change", () => send({ type: "auto_flip", on: autoFlip.checked }));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    send({ type: "hand_over", player: choice.value });
    byId("lobby-players-title", HTMLElement).focus({ preventScroll: true });
  });

  /**
   * @param {Room} room
   * @param {boolean} hosting
   * @param {number} setbacks goes up whenever a request may have been refused or lost
   */
  return function render(room, hosting, setbacks) {
    byId("lobby-hosting", HTMLElement).hidden = !hosting || Boolean(room.screen?.shared);
    byId("lobby-locked", HTMLElement).hidden = !room.locked || Boolean(room.screen?.shared);
    autoFlip.closest("label")?.toggleAttribute("hidden", !room.screen);
    if (flipChanged([room.auto_flip, setbacks])) autoFlip.checked = Boolean(room.auto_flip);
    byId("lobby-listed", HTMLElement).hidden = !room.listed || room.locked;
    if (lockChanged([room.locked, room.listed, setbacks])) [lock.checked, list.checked] = [room.locked, room.listed];
    const isOwner = room.host === room.owner;
    list.disabled = room.kept && !isOwner && !room.listed;
    const heirs = room.seats.filter((seat) => !seat.bot && seat.presence.connected && seat.player !== room.host);
    form.hidden = heirs.length === 0 || (room.kept && isOwner);
    if (!heirsChanged(heirs.map((seat) => [seat.player, seat.name]))) return;
    const chosen = choice.value;
    choice.replaceChildren(...heirs.map(({ name, player }) => new Option(name, player, false, player === chosen)));
  };
}
