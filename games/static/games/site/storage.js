/** What this browser remembers. With storage switched off, it remembers nothing. */

/** @param {string} key @param {"localStorage" | "sessionStorage"} where @returns {any} null if there is none */
export function recall(key, where = "localStorage") {
  try {
    return JSON.parse(window[where].getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/** @param {string} key @param {unknown} value null forgets it @param {"localStorage" | "sessionStorage"} where */
export function remember(key, value, where = "localStorage") {
  try {
    if (value === null) window[where].removeItem(key);
    else window[where].setItem(key, JSON.stringify(value));
  } catch {
    // The value lasts as long as the page.
  }
}

export const csrfToken = () => document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1];
