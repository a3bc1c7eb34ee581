/** Shows challenges and brief news over the page. It is loaded only once there is something to show. */

import { prepareChime } from "../games/queue/chime.js";
import { loadInto } from "../games/site/fragments.js";
import { make } from "../games/table/dom.js";

const NEWS_MS = 5000;
const WAKING_MS = 100; // a new audio context takes a moment to start

const sheet = Object.assign(make("link", ""), { rel: "stylesheet", href: new URL("toasts.css", import.meta.url).href });
await new Promise((done) => document.head.append(Object.assign(sheet, { onload: done, onerror: done })));

const [cards, news] = [make("div", ""), make("div", "")];
const region = make("aside", "toasts", news, cards);
region.ariaLabel = gettext("Challenges");
region.ariaLive = "polite";
// First in the page, so that it is one Tab away. It takes no focus, since a key may be meant for something else.
document.body.prepend(region);
const chime = prepareChime();
let prefix = "";

/** @param {string} words */
export function say(words, isError = false) {
  const toast = make("p", `toast${isError ? " is-error" : ""}`, words);
  news.replaceChildren(toast);
  setTimeout(() => toast.remove(), NEWS_MS);
}

/** Puts words before the tab's title, with a sound. No words take them away. @param {string} words */
export function call(words) {
  const next = words && `● ${words} · `;
  if (next && next !== prefix) setTimeout(chime, WAKING_MS);
  document.title = next + (document.title.startsWith(prefix) ? document.title.slice(prefix.length) : document.title);
  prefix = next;
}

/** Returns whether it worked. @param {number[]} gone those that were shown, and have ended since */
export async function drawChallenges(gone) {
  const isDrawn = await loadInto(cards, `/challenges/cards.html?${gone.map((id) => `gone=${id}`).join("&")}`);
  for (const line of cards.querySelectorAll("[data-news]")) say(line.textContent ?? "");
  call(cards.querySelector(".is-incoming b")?.textContent?.trim() ?? "");
  return isDrawn;
}

export function clear() {
  cards.replaceChildren();
  call("");
}
