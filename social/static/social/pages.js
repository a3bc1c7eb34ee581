/** The buttons that copy a link, and those that ask before they act. */

import { mountCopying } from "../games/site/clipboard.js";
import { find } from "../games/table/dom.js";

for (const box of document.querySelectorAll("[data-copy]")) {
  mountCopying(find(box, "button"), /** @type {HTMLInputElement} */ (find(box, "input")));
}

addEventListener("click", (event) => {
  const question = event.target instanceof Element && event.target.closest("[data-confirm]")?.getAttribute("data-confirm");
  if (question && !confirm(question)) event.preventDefault();
});
