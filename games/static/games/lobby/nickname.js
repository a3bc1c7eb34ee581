/** A guest's name at a party. It belongs to no account, so it can be one that someone on the site already has. */

import { recall, remember } from "../site/storage.js";
import { isPlaying, isSeated } from "../table/own-seat.js";
import { badNameWords } from "../table/words.js";

/** @import {Frame, Scene} from "../table/types.js" */
/** @import {Send} from "./lobby.js" */

const KEPT_AS = "slap.nickname";
const PATIENCE_MS = 5000;

/** @param {Send} send */
export function createNickname(send) {
  /** The request that is out. @type {{name: string, settle: (fault: string) => void} | null} */
  let asked = null;
  let wasSeated = false;

  return {
    /** Rejects with words fit to show. @param {string} typed @returns {Promise<void>} */
    choose(typed) {
      // As the server tidies it.
      const name = typed.normalize("NFKC").replace(/[‘’]/g, "'").replace(/\s+/g, " ").trim();
      return new Promise((resolve, reject) => {
        const timer = setTimeout(settle, PATIENCE_MS, gettext("The server did not answer. Try again in a moment."));
        /** @param {string} fault */
        function settle(fault) {
          clearTimeout(timer);
          asked = null;
          if (fault) return reject(new Error(fault));
          remember(KEPT_AS, name);
          return resolve();
        }
        asked = { name, settle };
        send({ type: "nickname", name });
        send({ type: "sync" }); // a name that is the same as before gets no event
      });
    },

    /** Returns whether the frame answered a request. A new seat gets the last nickname again. @param {Scene} scene @param {Frame} frame */
    hear(scene, frame) {
      const own = scene.seat !== null && isSeated(scene) ? scene.view.room.seats[scene.seat] : undefined;
      const kept = recall(KEPT_AS);
      const isFree = typeof kept === "string" && scene.view.room.seats.every(({ name }) => name.toLowerCase() !== kept.toLowerCase());
      if (own && !wasSeated && isFree && !isPlaying(scene)) send({ type: "nickname", name: kept });
      wasSeated = own !== undefined;
      const fault = frame.type === "error" ? badNameWords()[frame.code] : "";
      if (!asked || !(fault || own?.name === asked.name)) return false;
      asked.settle(fault);
      return true;
    },
  };
}
