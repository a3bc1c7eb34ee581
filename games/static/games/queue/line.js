/** Holds a place in the ranked queue by keeping its socket open. */

const REPLACED = 4001;
const RETRY_MS = [250, 1000, 2000, 4000];
/** Probes come every two seconds, so this much silence is a dead connection that the browser has not noticed. */
const SILENCE_MS = 8000;

/**
 * @typedef {{type: "queued", waited: number, bot_after: number} | {type: "matched", table: string}
 *   | {type: "error", code: string} | {type: "probe", probe: string}} Frame
 */

/**
 * @param {{onFrame: (frame: Frame) => void, onDropped: () => void, onReplaced: () => void}} listener
 * @returns {{join: () => void, leave: () => void}}
 */
export function queueLine({ onFrame, onDropped, onReplaced }) {
  /** @type {WebSocket | null} */
  let socket = null;
  let failures = 0;
  let timer = 0;

  function leave() {
    clearTimeout(timer);
    if (socket) socket.onmessage = socket.onclose = null;
    socket?.close();
    socket = null;
  }

  function retry() {
    leave();
    timer = setTimeout(join, RETRY_MS[Math.min(failures++, RETRY_MS.length - 1)]);
    onDropped();
  }

  function expectMore() {
    clearTimeout(timer);
    timer = setTimeout(retry, SILENCE_MS);
  }

  function join() {
    leave();
    const opened = new WebSocket(`${location.origin.replace("http", "ws")}/ws/queue/`);
    socket = opened;
    expectMore();
    opened.onmessage = (message) => {
      /** @type {Frame} */
      const frame = JSON.parse(message.data);
      expectMore();
      if (frame.type === "queued") failures = 0;
      // No slap is scored here, so there is no reason to wait for an animation frame.
      if (frame.type === "probe") opened.send(JSON.stringify({ type: "pong", probe: frame.probe }));
      else onFrame(frame);
    };
    opened.onclose = ({ code }) => {
      if (code !== REPLACED) return retry();
      leave();
      onReplaced();
    };
  }

  return { join, leave };
}
