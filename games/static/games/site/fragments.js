/** Asks the server without leaving the page: for the HTML of one part of it, or to post a form. */

/** It never rejects, and returns "" if there was none. @param {string} address on this site */
export async function fetchHtml(address) {
  const response = await fetch(address).catch(() => null);
  return response?.status === 200 && !response.redirected ? await response.text().catch(() => "") : "";
}

/**
 * Returns whether there was any. It never rejects, and leaves the element as it is if there was none.
 * Whatever had the focus keeps it, if it has an id.
 * @param {Element} element
 * @param {string} address on this site
 */
export async function loadInto(element, address) {
  const html = await fetchHtml(address);
  const focused = element.contains(document.activeElement) && document.activeElement?.id;
  if (html) element.innerHTML = html;
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
  return html !== "";
}

/**
 * It never rejects. `message` says why, if it was not done. `isFull` and `isDown` are said of the server.
 * @param {HTMLFormElement} form
 * @param {string} address
 * @returns {Promise<{isDone: boolean, message: string, goTo?: string, isFull?: boolean, isDown?: boolean}>}
 */
export async function postInPlace(form, address = form.getAttribute("action") ?? "") {
  const request = { method: "POST", body: new FormData(form), headers: { Accept: "application/json" } };
  const response = await fetch(address, request).catch(() => null);
  const answer = await response?.json().catch(() => null);
  if (!response || !answer) {
    const message = gettext("That did not go through. Reload the page, and try again.");
    return { isDone: false, message, isDown: !response || response.status > 500 };
  }
  return { isDone: response.ok, message: answer.message, goTo: answer.go_to, isFull: response.headers.has("Retry-After") };
}
