/** Copies what a field holds, by whatever means the browser has. */

const CONFIRMATION_MS = 2500;

/** Returns whether it worked. @param {HTMLInputElement | HTMLTextAreaElement} field */
export async function copyFrom(field) {
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    // Over plain HTTP there is no clipboard, but the older command still copies a selection.
    field.focus();
    field.setSelectionRange(0, field.value.length);
    return document.execCommand("copy");
  }
}

/** The button says for a moment how it went. @param {HTMLElement} button @param {HTMLInputElement | HTMLTextAreaElement} field */
export function mountCopying(button, field) {
  const label = button.textContent;
  let timer = 0;
  field.addEventListener("click", () => field.select());
  button.addEventListener("click", async () => {
    button.textContent = (await copyFrom(field)) ? gettext("Copied") : gettext("Copy it by hand");
    clearTimeout(timer);
    timer = setTimeout(() => (button.textContent = label), CONFIRMATION_MS);
  });
}
