/** Names keys in the reader's language. */

/** Keys that are not here, such as Enter and F5, go by what is printed on them. @returns {Record<string, string>} */
const labels = () => ({
  Space: gettext("Space"),
  ArrowLeft: gettext("Left arrow"),
  ArrowRight: gettext("Right arrow"),
  ArrowUp: gettext("Up arrow"),
  ArrowDown: gettext("Down arrow"),
  Backspace: gettext("Backspace"),
  ContextMenu: gettext("Menu key"),
  AltGraph: "AltGr",
});

/** @param {string} name as `keyName` gives it */
export const keyLabel = (name) => labels()[name] ?? name.replace(/([a-z])([A-Z])/g, "$1 $2");
