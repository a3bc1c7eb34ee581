/** Passes the table's link on, by whatever means the browser has. */

import { byId } from "../site/find.js";

const CONFIRMATION_MS = 2500;

export function mountInvitation() {
  const link = byId("lobby-url", HTMLInputElement);
  const copy = byId("lobby-copy", HTMLButtonElement);
  const share = byId("lobby-share", HTMLButtonElement);
  const label = copy.textContent;
  let timer = 0;

  async function copyLink() {
    try {
      await navigator.clipboard.writeText(link.value);
      return true;
    } catch {
      // Over plain HTTP there is no clipboard, but the older command still copies a selection.
      link.focus();
      link.setSelectionRange(0, link.value.length);
      return document.execCommand("copy");
    }
  }

  link.addEventListener("click", () => link.select());
  copy.addEventListener("click", async () => {
    copy.textContent = (await copyLink()) ? gettext("Copied") : gettext("Copy it by hand");
    clearTimeout(timer);
    timer = setTimeout(() => (copy.textContent = label), CONFIRMATION_MS);
  });

  share.hidden = !navigator.share;
  share.addEventListener("click", () => {
    const invitation = { title: "Slap", text: gettext("Come and play Slap with me."), url: link.value };
    navigator.share(invitation).catch((error) => error.name === "AbortError" || copy.click());
  });

  const { hostname } = new URL(link.value);
  byId("lobby-local", HTMLElement).hidden = !["localhost", "127.0.0.1", "[::1]"].includes(hostname);
}
