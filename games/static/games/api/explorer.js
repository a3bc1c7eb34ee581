/** Sends the request that a form on the API's page describes, and shows the answer. */

import { csrfToken } from "../site/storage.js";
import { byId, find, write } from "../table/dom.js";

const MOST_SHOWN = 100_000; // characters; a replay or an export can run to millions

/** @param {HTMLFormElement} form */
function addressOf(form) {
  let path = form.dataset.path ?? "";
  const query = new URLSearchParams();
  for (const [name, value] of new FormData(form)) {
    if (path.includes(`{${name}}`)) path = path.replace(`{${name}}`, encodeURIComponent(String(value)));
    else if (value) query.set(name, String(value));
  }
  return String(query) ? `${path}?${query}` : path;
}

/** @param {HTMLFormElement} form */
async function send(form) {
  const [status, answer, address] = [find(form, "[role=status]"), find(form, "pre"), addressOf(form)];
  write(status, `${address} …`);
  const token = byId("token", HTMLInputElement).value.trim();
  const headers = { "Content-Type": "application/json", "X-CSRFToken": csrfToken() ?? "", ...(token && { Authorization: `Bearer ${token}` }) };
  try {
    const response = await fetch(address, { method: form.dataset.method, body: form.querySelector("textarea")?.value, headers });
    const isJson = response.headers.get("Content-Type")?.startsWith("application/json");
    const text = isJson ? JSON.stringify(await response.json(), null, 2) : await response.text();
    write(status, `${address} → ${response.status}`);
    write(answer, text.length > MOST_SHOWN ? `${text.slice(0, MOST_SHOWN)}\n…` : text);
  } catch {
    write(status, gettext("The site did not answer."));
    write(answer, "");
  }
  answer.hidden = !answer.textContent;
}

for (const form of find(document, ".explorer").querySelectorAll("form")) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    send(form);
  });
}
