/** Runs the home page, which remembers how each kind of game was last set up. */

import { portraitOf } from "../table/drawing/portraits.js";
import { mountPreferences } from "../table/preferences-dialog.js";
import { followPreferences, prefer, preferences } from "../table/preferences.js";
import { mountDemo } from "./demo.js";
import { byId } from "../table/dom.js";

/** @param {HTMLFormElement} form @param {string} name @param {"bot" | "botLength" | "pool"} preference */
function keepChoice(form, name, preference) {
  const field = /** @type {RadioNodeList | HTMLSelectElement} */ (form.elements.namedItem(name));
  followPreferences(() => {
    const before = field.value;
    field.value = preferences[preference];
    // A bot may have been switched off since.
    field.value ||= before;
  });
  form.addEventListener("change", ({ target }) => {
    if (target instanceof Element && target.getAttribute("name") === name) prefer({ [preference]: field.value });
  });
}

const botForm = byId("play-bot", HTMLFormElement);
keepChoice(botForm, "length", "botLength");
keepChoice(botForm, "bot", "bot");
keepChoice(byId("play-ranked", HTMLFormElement), "pool", "pool");
followPreferences(() => {
  const bot = byId("bot", HTMLSelectElement).value;
  if (bot) byId("bot-portrait", HTMLImageElement).src = portraitOf({ bot, avatar: "" });
});
mountPreferences(document);
if (document.querySelector(".home-picture")) mountDemo();

// Safari ignores the links by which other browsers fetch a table's files ahead of the first game.
for (const link of document.querySelectorAll("link")) {
  if (link.rel === "prefetch" && !link.relList.supports("prefetch")) fetch(link.href).catch(() => {});
}
