/** Keeps a socket to the server open for as long as that is wanted. */

/** @import {Frame, Request} from "./types.js" */
/** @typedef {"connecting" | "open" | "lost" | "replaced" | "signed_out" | "closed" | "limited" | "void"} Connection */

/** The close codes after which only the player may ask for a new socket. @type {Record<number, Connection>} */
const FINAL = { 4001: "replaced", 4003: "signed_out", 4004: "closed", 4005: "limited", 4006: "void" };
const SILENCE_MS = 7000; // three probes have gone missing
// The early tries come quickly, since another web process can usually take over at once.
const RETRIES_MS = [100, 250, 400, 500, 500, 500, 1000, 1000, 1000, 2000, 2000, 4000];

/**
 * Probes are answered here; every other frame goes to `onFrame`.
 * @param {string | (() => string)} path A function is asked again for each new socket.
 * @param {{onFrame: (frame: Frame) => void, onConnection: (connection: Connection) => void}} listeners
 * @param {{silenceMs?: number, retriesMs?: number[], tellsTime?: boolean}} options
 *   With `tellsTime`, the answers let the server read this page's clock.
 */
export function connect(path, { onFrame, onConnection }, { silenceMs = SILENCE_MS, retriesMs = RETRIES_MS, tellsTime = false } = {}) {
  /** @type {WebSocket | null} */
  let socket = null;
  /** @type {Connection} */
  let connection = "connecting";
  /** @type {{probe: string, at: number}[]} */
  let probes = [];
  let failures = 0;
  let timer = 0;

  /** @param {Connection} next */
  function become(next) {
    if (next !== connection) onConnection((connection = next));
  }

  /** @param {() => void} action @param {number} delay */
  function after(action, delay) {
    clearTimeout(timer);
    timer = window.setTimeout(action, delay);
  }

  /** Returns whether the request went out. None is kept for later, when it would be stale. @param {Request} request */
  function send(request) {
    if (socket?.readyState !== WebSocket.OPEN) return false;
    socket.send(JSON.stringify(request));
    return true;
  }

  function answerProbes() {
    for (const { probe, at } of probes.splice(0)) {
      // The server takes the time for the middle of the round trip, of which the wait for a frame is a part.
      send({ type: "pong", probe, ...(tellsTime && { time: (at + performance.now()) / 2 }) });
    }
  }

  function drop() {
    clearTimeout(timer);
    if (socket) socket.onmessage = socket.onclose = null;
    socket?.close();
    socket = null;
    probes = [];
  }

  function retry() {
    drop();
    become("lost");
    const delay = retriesMs[Math.min(failures++, retriesMs.length - 1)];
    // The jitter keeps a restarted server from meeting everyone at once.
    after(open, delay * (0.75 + Math.random() / 2));
  }

  function open() {
    drop();
    const target = typeof path === "string" ? path : path();
    socket = new WebSocket(`${location.protocol === "https:" ? "wss" : "ws"}://${location.host}${target}`);
    after(retry, silenceMs);
    socket.onmessage = ({ data: text }) => {
      after(retry, silenceMs);
      const frame = JSON.parse(text);
      if (frame.type === "probe") {
        probes.push({ probe: frame.probe, at: performance.now() });
        // Cards wait for an animation frame, so probes do too. A hidden page gets no frames, so it answers at once.
        if (document.hidden) answerProbes();
        else requestAnimationFrame(answerProbes);
        return;
      }
      if (frame.type !== "error") {
        failures = 0;
        become("open");
      }
      onFrame(frame);
    };
    socket.onclose = ({ code }) => {
      if (!(code in FINAL)) return retry();
      drop();
      become(FINAL[code]);
    };
  }

  function hurry() {
    if (connection === "lost" && !socket) open();
  }

  document.addEventListener("visibilitychange", () => (document.hidden ? answerProbes() : hurry()));
  addEventListener("online", hurry);
  addEventListener("pagehide", drop);
  addEventListener("pageshow", ({ persisted }) => {
    if (persisted && !Object.values(FINAL).includes(connection)) open();
  });
  open();

  return {
    send,
    /** Hangs up until `reconnect` is called, without telling the listeners. */
    close() {
      drop();
      connection = "closed";
    },
    /** Opens a new socket, which takes the seat and reads the session cookie afresh. */
    reconnect() {
      become("connecting");
      open();
    },
  };
}
