/** Remembers that the viewer gave up their seat, so that a reload or Back does not seat them again. */

import { noteInHistory } from "../../site/history.js";

/** @import {Request} from "../types.js" */

// It is kept with the page's place in the history, so opening the link afresh is still an invitation.
export const hasStoodUp = () => history.state?.stoodUp === true;

/** @param {Request} request one that has just been sent */
export function noteRequest({ type }) {
  if (["sit", "stand", "leave"].includes(type)) noteInHistory({ stoodUp: type !== "sit" });
}
