/** Sets up what the solo pages share: lists of patterns, copy buttons, and Enter to play again. */

import { mountCopying } from "../games/site/clipboard.js";
import { find } from "../games/table/dom.js";
import { explainPattern } from "../games/table/drawing/patterns.js";

/** @param {ParentNode} root */
export function mountParts(root) {
  for (const list of root.querySelectorAll("[data-patterns]")) {
    list.replaceChildren(...(list.getAttribute("data-patterns") ?? "").split(" ").map(explainPattern));
  }
  for (const box of root.querySelectorAll(".brag")) {
    mountCopying(find(box, "button"), /** @type {HTMLTextAreaElement} */ (find(box, "textarea")));
    // After a click, Enter should go again rather than copy again.
    box.addEventListener("click", (event) => /** @type {MouseEvent} */ (event).detail && find(box, "button").blur());
  }
}

addEventListener("keydown", (event) => {
  const isTaken = event.target instanceof Element && event.target.closest("a, button, input, select, summary, dialog");
  if (event.key !== "Enter" || event.repeat || isTaken) return;
  const again = document.querySelector("[data-again]");
  if (again instanceof HTMLElement) again.click();
});
document.querySelector("select[name=pattern]")?.addEventListener("change", ({ target }) => {
  const list = find(document, "[data-patterns]");
  const patterns = new Set([...(list.dataset.usual ?? "").split(" "), /** @type {HTMLSelectElement} */ (target).value]);
  list.replaceChildren(...[...patterns].filter(Boolean).map(explainPattern));
});
mountParts(document);
