/** Offers the few things that a player can say. */

import { find, make } from "./dom.js";
import { reactionWords } from "./words.js";

/** @import {Request} from "./types.js" */

/** @param {HTMLElement} root @param {(request: Request) => void} send */
export function mountReactions(root, send) {
  const opener = find(root, ".tool-react");
  const menu = find(root, ".reactions");

  /** @param {boolean} open */
  function setOpen(open) {
    if (!open && menu.contains(document.activeElement)) opener.focus();
    menu.hidden = !open;
    opener.setAttribute("aria-expanded", String(open));
  }

  for (const [reaction, words] of Object.entries(reactionWords())) {
    const button = make("button", "button", words);
    button.addEventListener("click", () => {
      send({ type: "react", reaction });
      setOpen(false);
    });
    menu.append(button);
  }
  opener.addEventListener("click", () => setOpen(Boolean(menu.hidden)));
  root.addEventListener("pointerdown", ({ target }) => {
    if (target instanceof Node && !menu.contains(target) && !opener.contains(target)) setOpen(false);
  });
  addEventListener("keydown", ({ key }) => {
    if (key === "Escape") setOpen(false);
  });
}
