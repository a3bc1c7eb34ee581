/** Holds back a logo that is too large. The server refuses a very large request whole, with the rest of the form. */

import { byId } from "../table/dom.js";

const input = byId("id_new_logo", HTMLInputElement);
input.addEventListener("change", () => {
  const isTooLarge = (input.files?.[0]?.size ?? 0) > Number(input.dataset.most);
  input.setCustomValidity(isTooLarge ? (byId("id_new_logo_helptext", HTMLElement).textContent ?? "") : "");
  if (input.reportValidity()) return;
  input.value = "";
  input.addEventListener("blur", () => input.setCustomValidity(""), { once: true });
});
