/** Lets someone who has a seat say who they are: once as they arrive, and again whenever they ask. */

import { byId, find } from "../table/dom.js";
import { isPlaying, isSeated } from "../table/own-seat.js";
import { prefer, preferences } from "../table/preferences.js";
import { chooseAvatar, renameGuest } from "./guest.js";

/** @import {Scene, Seat} from "../table/types.js" */

/**
 * Returns a way to fill the form in.
 * @param {HTMLFormElement} form holds the template `who.html`; its reset button declines
 * @param {(name: string) => Promise<unknown>} rename
 * @param {(hasChanged: boolean) => void} done
 */
function mountForm(form, rename, done) {
  const name = /** @type {HTMLInputElement} */ (find(form, "[name=username]"));
  const avatar = /** @type {RadioNodeList} */ (form.elements.namedItem("avatar"));
  const error = find(form, ".errorlist");
  let before = "";
  let isSaving = false;

  form.addEventListener("reset", () => done(false));
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (isSaving) return;
    isSaving = true;
    try {
      if (!name.disabled && name.value !== before) await rename(name.value);
      if (avatar.value) await chooseAvatar(avatar.value);
      prefer({ avatar: avatar.value });
      done(true);
    } catch (refused) {
      error.textContent = refused instanceof Error ? refused.message : "";
    }
    isSaving = false;
  });

  return (/** @type {Seat} */ seat) => {
    [name.value, before, avatar.value, error.textContent] = [seat.name, seat.name, seat.avatar, ""];
    return name;
  };
}

/**
 * @param {HTMLElement} root holds the template `rename.html`, and the buttons that open it
 * @param {() => void} reconnect a seat takes its name and avatar from a new connection
 * @param {(name: string) => Promise<unknown>} rename
 */
export function mountRename(root, reconnect, rename = renameGuest) {
  const dialog = byId("rename", HTMLDialogElement);
  const welcome = byId("welcome", HTMLFormElement);
  const openers = [...root.querySelectorAll("[data-rename]")];
  /** @type {Seat | undefined} */
  let own;
  let hasAsked = false;

  /** @param {boolean} hasChanged */
  function done(hasChanged) {
    if (!welcome.hidden) byId("lobby-players-title", HTMLElement).focus({ preventScroll: true });
    dialog.close();
    welcome.hidden = true;
    prefer({ introduced: true });
    if (hasChanged) reconnect();
  }
  const fillDialog = mountForm(/** @type {HTMLFormElement} */ (find(dialog, "form")), rename, done);
  const fillWelcome = mountForm(welcome, rename, done);
  find(welcome, "[name=username]").addEventListener("focus", ({ target }) => /** @type {HTMLInputElement} */ (target).select());

  for (const opener of openers) {
    opener.textContent = find(dialog, "h2").textContent;
    opener.addEventListener("click", () => {
      const name = own && fillDialog(own);
      dialog.showModal();
      name?.select();
    });
  }

  /** @param {Scene} scene */
  return function draw(scene) {
    const { match, room } = scene.view;
    const isSeen = !match || room.seats.some((seat, index) => !seat.bot && index !== scene.seat);
    const offered = isSeated(scene) && !isPlaying(scene) && isSeen;
    own = scene.seat === null ? undefined : room.seats[scene.seat];
    for (const opener of openers) opener.toggleAttribute("hidden", !offered);
    if (!offered) dialog.close();
    const isNew = offered && !match && !preferences.introduced && !preferences.avatar;
    if (isNew && welcome.hidden && own) fillWelcome(own);
    welcome.hidden = !isNew;
    // At a party, whoever missed the waiting room is asked too.
    if (offered && match && room.screen && own && !hasAsked && !preferences.introduced && !preferences.avatar) {
      hasAsked = true;
      fillDialog(own);
      dialog.showModal();
    }
  };
}
