/** Keeps asking a full server for the game that this page tried to start. */

import { askAgainSoon } from "../../site/waiting.js";

/** @import {Frame, Request, Scene} from "../types.js" */

/**
 * @param {() => unknown} start asks for the game. The server ignores that once it is being dealt.
 * @param {(stop?: () => void) => void} show is given the way to give up, or nothing once the wait is over
 */
export function createStartWait(start, show) {
  let isWanted = false;
  /** Set while waiting. @type {(() => void) | undefined} */
  let stopAsking;

  function keepAsking() {
    stopAsking = askAgainSoon(() => {
      keepAsking();
      start();
    });
  }

  function stop() {
    isWanted = false;
    if (!stopAsking) return;
    stopAsking();
    stopAsking = undefined;
    show();
  }
  addEventListener("pagehide", stop);

  return {
    /** Any other change that the player makes ends the wait. @param {Request} request */
    note(request) {
      if (request.type === "start") isWanted = true;
      else if (!["react", "sync"].includes(request.type)) stop();
    },
    /** Returns whether the wait explains the frame. @param {Scene} scene @param {Frame} frame */
    hear({ view }, frame) {
      if (isWanted && frame.type === "not_started" && frame.cause === "full") {
        if (!stopAsking) {
          keepAsking();
          show(stop);
        }
        return true;
      }
      const isRefused = frame.type === "not_started" || (frame.type === "error" && frame.code !== "unavailable");
      if (isRefused || (view.match && !view.match.ending)) stop();
      return false;
    },
  };
}
