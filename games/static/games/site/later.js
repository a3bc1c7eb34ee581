/** Fetches the parts of a page that its first screen can do without. Each replaces the element with its id. */

import { fetchHtml, loadInto } from "./fragments.js";

/** @param {Element} apology shown if they cannot be had */
async function loadParts(apology) {
  const parts = document.createElement("template");
  parts.innerHTML = await fetchHtml(apology.getAttribute("data-parts") ?? "");
  if (!parts.content.children.length) return apology.removeAttribute("hidden");
  const target = () => document.getElementById(location.hash.slice(1));
  const wasThere = target();
  for (const part of [...parts.content.children]) document.getElementById(part.id)?.replaceWith(part);
  apology.remove();
  if (!wasThere) target()?.scrollIntoView();
}

for (const list of document.querySelectorAll("[data-live]:empty")) loadInto(list, list.getAttribute("data-live") ?? "");
// In order, so that nothing arrives above a part that has been scrolled to.
[...document.querySelectorAll("[data-parts]")].reduce((last, next) => last.then(() => loadParts(next)), Promise.resolve());
