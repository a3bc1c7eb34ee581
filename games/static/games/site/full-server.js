/** Repeats the request that a full server turned away, until it is let in. */

import { askAgainSoon } from "./waiting.js";

const form = /** @type {HTMLFormElement} */ (document.getElementById("turned-away"));
let giveUp = askAgainSoon(ask);

async function ask() {
  const answer = await fetch(location.href, { method: "POST", body: new FormData(form) }).catch(() => null);
  if (answer?.redirected) location.replace(answer.url);
  else if (!answer || answer.status > 500) giveUp = askAgainSoon(ask);
  else form.submit(); // to show why not
}

// Someone who has left, and comes by again with Back, is not waiting any more.
addEventListener("pagehide", () => giveUp());
addEventListener("pageshow", ({ persisted }) => persisted && location.replace("/"));
