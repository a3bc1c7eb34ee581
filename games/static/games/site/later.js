/** Fetches the parts of a page that its first screen can do without. Each replaces the element with its id. */

import { fetchHtml, loadInto } from "./fragments.js";
import { recall, remember } from "./storage.js";

const LEFT_AT = "slap.scrolled";
const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));

/** Returns whether there were any. Whatever had the focus keeps it, if it has an id. @param {string} address */
async function loadParts(address) {
  const parts = Object.assign(document.createElement("template"), { innerHTML: await fetchHtml(address) });
  const [found, focused] = [[...parts.content.children], document.activeElement?.id];
  for (const part of found) document.getElementById(part.id)?.replaceWith(part);
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
  return found.length > 0;
}

/** @param {Element} apology shown if the parts cannot be had */
async function loadOrApologise(apology) {
  if (await loadParts(apology.getAttribute("data-parts") ?? "")) apology.remove();
  else apology.removeAttribute("hidden");
}

/** The browser has tried that already, when the page was too short. */
function scrollToPlace() {
  const left = recall(LEFT_AT, "sessionStorage");
  if (navigation?.type === "navigate") document.getElementById(location.hash.slice(1))?.scrollIntoView();
  else if (left?.address === location.href && left.y > scrollY) scrollTo(0, left.y);
}

Promise.all([
  ...[...document.querySelectorAll("[data-live]:empty")].map((list) => loadInto(list, list.getAttribute("data-live") ?? "")),
  ...[...document.querySelectorAll("[data-parts]")].map(loadOrApologise),
]).then(scrollToPlace);
addEventListener("pagehide", () => remember(LEFT_AT, { address: location.href, y: scrollY }, "sessionStorage"));

// A link in `data-swaps` changes only the parts at that address, which is given the link's query.
addEventListener("click", async (event) => {
  const link = event.target instanceof Element && event.target.closest("[data-swaps] a");
  if (!(link instanceof HTMLAnchorElement) || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  const address = link.closest("[data-swaps]")?.getAttribute("data-swaps") + link.search;
  if (await loadParts(address)) history.replaceState(history.state, "", link.href);
  else location.assign(link.href);
});
