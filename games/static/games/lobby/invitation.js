/** Passes the table's link on, by whatever means the browser has. */

import { mountCopying } from "../site/clipboard.js";
import { byId } from "../table/dom.js";

export function mountInvitation() {
  const link = byId("lobby-url", HTMLInputElement);
  const copy = byId("lobby-copy", HTMLButtonElement);
  const share = byId("lobby-share", HTMLButtonElement);
  mountCopying(copy, link);
  share.hidden = !navigator.share;
  share.addEventListener("click", () => {
    const invitation = { title: "Slap", text: gettext("Come and play Slap with me."), url: link.value };
    navigator.share(invitation).catch((error) => error.name === "AbortError" || copy.click());
  });

  const { hostname } = new URL(link.value);
  byId("lobby-local", HTMLElement).hidden = !["localhost", "127.0.0.1", "[::1]"].includes(hostname);
}
