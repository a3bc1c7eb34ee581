/** Keeps the screen on during a game. */

/** A playing video also holds the screen, where plain HTTP hides the wake lock. @param {HTMLElement} root */
async function playBlankVideo(root) {
  const canvas = Object.assign(document.createElement("canvas"), { width: 2, height: 2 });
  const video = Object.assign(document.createElement("video"), { muted: true, playsInline: true });
  video.className = "table-awake";
  video.setAttribute("aria-hidden", "true");
  const brush = canvas.getContext("2d");
  video.srcObject = canvas.captureStream();
  brush?.fillRect(0, 0, 2, 2);
  root.append(video);
  const lock = { released: false, release: async () => video.remove() };
  video.play().catch(() => {
    video.remove();
    lock.released = true;
  });
  return lock;
}

/** Returns a function that turns the wake lock on or off. @param {HTMLElement} root */
export function createWakeLock(root) {
  let wanted = false;
  /** @type {Promise<{released: boolean, release: () => Promise<void>} | null> | null} */
  let lock = null;

  function settle() {
    if (wanted && !document.hidden) {
      // A browser may refuse, on a low battery for one, and the game goes on without.
      lock ??= (navigator.wakeLock?.request("screen") ?? playBlankVideo(root)).catch(() => null);
    } else {
      lock?.then((held) => held?.release());
      lock = null;
    }
  }

  /** Safari grants the lock only just after a gesture, and any browser may take it back. */
  async function askAgain() {
    const asked = lock;
    const held = await asked;
    if (lock !== asked || (held && !held.released)) return;
    lock = null;
    settle();
  }

  for (const gesture of ["pointerup", "keydown"]) addEventListener(gesture, askAgain, { capture: true });
  document.addEventListener("visibilitychange", settle);
  return (/** @type {boolean} */ on) => {
    wanted = on;
    settle();
  };
}
