/** Lets a seated guest change their name. */

import { byId } from "../site/find.js";
import { renameGuest } from "./guest.js";

/**
 * @param {() => void} reconnect a seat takes its name from a new connection
 * @param {boolean} isGuest
 * @returns {(name: string | undefined) => void} to be told the name on the viewer's seat, if they have one
 */
export function mountRename(reconnect, isGuest) {
  const opener = byId("lobby-rename-open", HTMLButtonElement);
  const form = byId("lobby-rename", HTMLFormElement);
  const input = byId("lobby-name", HTMLInputElement);
  const error = byId("lobby-name-error", HTMLElement);
  let current = "";

  /** @param {boolean} open */
  function toggle(open) {
    form.hidden = !open;
    opener.ariaExpanded = String(open);
    input.value = current;
    error.textContent = "";
    (open ? input : opener).focus();
    if (open) input.select();
  }

  opener.hidden = !isGuest;
  opener.addEventListener("click", () => toggle(Boolean(form.hidden)));
  form.addEventListener("keydown", ({ key }) => key === "Escape" && toggle(false));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    renameGuest(input.value).then(
      () => {
        toggle(false);
        reconnect();
      },
      (refused) => (error.textContent = refused.message),
    );
  });

  return (name) => {
    current = name ?? "";
    if (!name) form.hidden = true;
  };
}
