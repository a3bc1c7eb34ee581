/** Has the server check a visitor's replay file, then plays it. */

import { csrfToken } from "../site/storage.js";
import { find, write } from "../table/dom.js";
import { fill } from "../table/words.js";
import { failureWords, fetchShow, mountStage } from "./stage.js";

const MEBIBYTE = 1024 * 1024;

const form = find(document, ".opener");
const chooser = /** @type {HTMLInputElement} */ (find(form, "[type=file]"));

/** @param {string} text */
function tell(text, wrong = false) {
  const news = find(form, ".opener-news");
  news.classList.toggle("errorlist", wrong);
  write(news, text);
}

/** A long game is small enough to send only once it is gzipped. @param {File} file */
async function packed(file) {
  const [first, second] = new Uint8Array(await file.slice(0, 2).arrayBuffer());
  if ((first === 0x1f && second === 0x8b) || !("CompressionStream" in window)) return file;
  return new Response(file.stream().pipeThrough(new CompressionStream("gzip"))).blob();
}

/** @param {File} file */
async function send(file) {
  const limit = Number(form.dataset.limit);
  const tooLarge = gettext("The file is too large: the limit is %(limit)s MiB.");
  if (file.size > limit) throw new RangeError(fill(tooLarge, { limit: limit / MEBIBYTE }));
  const headers = { "X-CSRFToken": csrfToken() ?? "", "Content-Type": "application/octet-stream" };
  return fetchShow(location.pathname, { method: "POST", headers, body: await packed(file) }, tell);
}

/** @param {File | undefined} file */
async function open(file) {
  if (!file || chooser.disabled) return;
  chooser.disabled = true;
  tell(gettext("Checking the file…"));
  const show = await send(file).catch((error) => tell(failureWords(error), true));
  chooser.value = "";
  chooser.disabled = Boolean(show);
  if (!show) return;
  const [stage, heading] = [find(document, ".stage"), find(document, ".opened")];
  write(find(heading, "h1"), file.name);
  form.hidden = true;
  stage.hidden = heading.hidden = false;
  mountStage(stage, show);
}

chooser.addEventListener("change", () => open(chooser.files?.[0]));
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  open(event.dataTransfer?.files[0]);
});
