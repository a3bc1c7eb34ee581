/** Fills part of a page with HTML that the server has made for it. */

/**
 * Returns whether there was any. It never rejects, and leaves the element as it is if there was none.
 * Whatever had the focus keeps it, if it has an id.
 * @param {Element} element
 * @param {string} address on this site
 */
export async function loadInto(element, address) {
  const response = await fetch(address).catch(() => null);
  const html = response?.status === 200 && !response.redirected ? await response.text().catch(() => "") : "";
  const focused = element.contains(document.activeElement) && document.activeElement?.id;
  if (html) element.innerHTML = html;
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
  return html !== "";
}
