/** Copies a token that has just been made. */

import { mountCopying } from "./clipboard.js";
import { byId } from "../table/dom.js";

mountCopying(byId("copy-secret", HTMLButtonElement), byId("secret", HTMLInputElement));
// Reloading the page must not send its form again.
history.replaceState(history.state, "", location.pathname);
