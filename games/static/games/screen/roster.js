/** The people who share this device. It remembers them, and keeps the table's seats in step. */

import { recall, remember } from "../site/storage.js";
import { byId, find, make, write } from "../table/dom.js";
import { drawPortrait } from "../table/drawing/portraits.js";
import { badNameWords, fill } from "../table/words.js";
import { keyCap, keysFor, mountKeyTest } from "./keys.js";

/** @import {Frame, Request, Scene} from "../table/types.js" */
/** @typedef {{key: number, name: string, avatar: string, colour: number}} Person */

const KEPT_AS = "slap.device";
const [FEWEST, MOST] = [2, 4];
const NAME = /^(?=.*[\p{L}\p{N}])[\p{L}\p{M}\p{N}\p{So}\p{Emoji_Modifier}\u200c\u200d _.'‘’-]+$/u;
const LONGEST_NAME = 24;
const KEYS = 1_000_000;

/** @param {HTMLElement} root holds the templates `roster.html` and `device_dialogs.html` @param {(request: Request) => boolean} send */
export function mountRoster(root, send) {
  const list = find(root, ".roster-people");
  const add = byId("roster-add", HTMLButtonElement);
  const ownerChoice = byId("roster-owner", HTMLSelectElement);
  const look = byId("look", HTMLDialogElement);
  const options = (/** @type {string} */ name) => /** @type {HTMLInputElement[]} */ ([...root.querySelectorAll(`:is(#look, .roster) [name=${name}]`)]);
  const [avatars, colours] = [options("avatar").map(({ value }) => value), options("colour").map(({ value }) => Number(value))];
  const openKeyTest = mountKeyTest(drawList);
  const account = document.documentElement.dataset.account;
  const { ownName } = list.dataset;
  const kept = recall(KEPT_AS) ?? {};
  /** @type {Person[]} */
  const people = (Array.isArray(kept.people) ? kept.people : []).filter(isFit).slice(0, MOST);
  while (people.length < FEWEST) people.push(newcomer());
  /** The key of the person whose games are the account's own, if anyone's are. @type {number | null} */
  let owner = ownName && kept.account === account ? kept.owner : people[0].key;
  let layout = kept.layout ?? (matchMedia("(pointer: coarse)").matches ? "touch" : "keys");
  /** @type {Scene | undefined} */
  let scene;
  /** The one whose look is being chosen. */
  let dressed = people[0];
  /** Names that the server would not take. */
  let refused = { names: "", why: "" };

  /** @param {any} person */
  function isFit(person) {
    return Number.isInteger(person?.key) && typeof person.name === "string" && avatars.includes(person.avatar) && colours.includes(person.colour);
  }

  /** @returns {Person} */
  function newcomer() {
    const numbered = [1, 2, 3, 4, 5].map((number) => fill(gettext("Player %(number)s"), { number })).slice(people.length);
    const names = people.length || !ownName ? numbered : [ownName];
    return {
      key: Math.floor(Math.random() * KEYS), // never that of someone who has gone, whose score would come with it
      name: names.find((name) => people.every((other) => other.name !== name)) ?? "",
      avatar: avatars.find((avatar) => people.every((other) => other.avatar !== avatar)) ?? avatars[0],
      colour: colours.find((colour) => people.every((other) => other.colour !== colour)) ?? colours[0],
    };
  }

  const spelled = () => JSON.stringify(people.map(({ name }) => name));

  /** Marks the first name that cannot be used, says why, and returns its field. */
  function checkNames() {
    const names = people.map(({ name }) => name.trim().toLowerCase());
    const bad = names.findIndex((name) => !NAME.test(name));
    const twice = names.findIndex((name, index) => names.indexOf(name) < index);
    const code = bad >= 0 ? "bad_name" : twice >= 0 ? "same_name" : refused.names === spelled() ? refused.why : "";
    write(byId("roster-error", HTMLElement), code && badNameWords()[code]);
    const fields = [...list.querySelectorAll("input")];
    const faulty = code ? fields[bad >= 0 ? bad : Math.max(twice, 0)] : undefined;
    for (const field of fields) field.ariaInvalid = String(field === faulty);
    return faulty;
  }

  function lineUp() {
    if (checkNames()) return;
    if (!ownName) owner = people[0].key;
    remember(KEPT_AS, { people, owner, account, layout });
    const isWaiting = scene && !scene.view.match && !scene.view.room.starting;
    if (isWaiting) send({ type: "line_up", people: people.map((person) => ({ ...person, owner: person.key === owner })) });
  }

  function drawOwner() {
    const choices = people.map(({ key, name }) => new Option(name, String(key), false, key === owner));
    ownerChoice.replaceChildren(new Option(gettext("Nobody's"), ""), ...choices);
  }

  /** @param {Person} person @param {number} index */
  function row(person, index) {
    const number = index + 1;
    const dress = make("button", "roster-look", drawPortrait({ bot: null, avatar: person.avatar }));
    dress.ariaLabel = dress.title = fill(gettext("Colour and avatar of player %(number)s"), { number });
    dress.ariaHasPopup = "dialog";
    dress.addEventListener("click", () => {
      dressed = person;
      write(find(look, "h2"), person.name);
      for (const box of options("avatar")) box.checked = box.value === person.avatar;
      for (const box of options("colour")) box.checked = Number(box.value) === person.colour;
      look.showModal();
    });
    const field = Object.assign(document.createElement("input"), { value: person.name, maxLength: LONGEST_NAME, dir: "auto", spellcheck: false });
    field.ariaLabel = fill(gettext("Name of player %(number)s"), { number });
    field.setAttribute("aria-describedby", "roster-error");
    field.addEventListener("focus", () => field.select());
    field.addEventListener("change", () => {
      person.name = field.value.trim();
      drawOwner();
      lineUp();
    });
    const remove = make("button", "button quiet", "×");
    remove.ariaLabel = remove.title = fill(gettext("Remove player %(number)s"), { number });
    remove.hidden = people.length <= FEWEST;
    remove.addEventListener("click", ({ detail }) => {
      if (detail > 1) return; // the next row has moved under the pointer
      people.splice(index, 1);
      change();
      add.focus();
    });
    const item = make("li", "", dress, field, make("kbd", "", keyCap(keysFor(people.length)[index])), remove);
    item.style.setProperty("--tint", `var(--colour-${person.colour})`);
    return item;
  }

  function drawList() {
    list.replaceChildren(...people.map(row));
    add.hidden = people.length >= MOST;
    root.dataset.layout = layout;
    for (const box of options("layout")) box.checked = box.value === layout;
    drawOwner();
  }

  function change() {
    drawList();
    lineUp();
  }

  add.addEventListener("click", () => {
    people.push(newcomer());
    change();
    list.lastElementChild?.querySelector("input")?.focus();
  });
  ownerChoice.addEventListener("change", () => {
    owner = ownerChoice.value ? Number(ownerChoice.value) : null;
    lineUp();
  });
  for (const box of options("layout")) {
    box.addEventListener("change", () => {
      layout = box.value;
      change();
    });
  }
  for (const box of options("colour")) box.parentElement?.style.setProperty("--tint", `var(--colour-${box.value})`);
  look.addEventListener("change", ({ target }) => {
    const { name, value } = /** @type {HTMLInputElement} */ (target);
    if (name === "avatar") dressed.avatar = value;
    else {
      // Whoever had that colour gets the old one.
      for (const other of people) if (other.colour === Number(value)) other.colour = dressed.colour;
      dressed.colour = Number(value);
    }
    change();
  });
  look.addEventListener("close", () => list.children[people.indexOf(dressed)]?.querySelector("button")?.focus());
  byId("roster-keys", HTMLButtonElement).addEventListener("click", () => openKeyTest(people.map(({ name }) => name)));
  // It runs before the waiting room's own listener.
  const holdStart = (/** @type {Event} */ event) => {
    const faulty = checkNames();
    if (faulty) event.stopImmediatePropagation();
    faulty?.focus();
  };
  byId("lobby-start", HTMLButtonElement).addEventListener("click", holdStart, { capture: true });
  drawList();

  return {
    /** @param {Scene} next */
    draw(next) {
      scene = next;
    },
    /** @param {Frame} frame */
    hear(frame) {
      if (frame.type === "snapshot" || frame.type === "reopened") lineUp();
      if (frame.type !== "error" || !(frame.code in badNameWords())) return;
      refused = { names: spelled(), why: frame.code };
      checkNames();
    },
  };
}
