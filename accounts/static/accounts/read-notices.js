/** Marks the notices on this page as read, once it is in sight. */

const form = /** @type {HTMLFormElement} */ (document.getElementById("read-notices"));

function read() {
  if (document.hidden) return document.addEventListener("visibilitychange", read, { once: true });
  // If it fails, they are still unread at the next visit.
  fetch(form.action, { method: "POST", body: new FormData(form), redirect: "manual" }).catch(() => {});
}

read();
