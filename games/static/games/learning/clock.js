/** The time of a practice game, which stands still while a dialog or another tab covers the table. */

/** Calls back now, and whenever that may have changed. @param {HTMLElement} root @param {(isCovered: boolean) => void} onChange */
export function followCover(root, onChange) {
  const tell = () => onChange(document.hidden || root.querySelector("dialog[open]") !== null);
  new MutationObserver(tell).observe(root, { subtree: true, attributeFilter: ["open"] });
  document.addEventListener("visibilitychange", tell);
  tell();
}

/** @param {HTMLElement} root */
export function createClock(root) {
  let skipped = 0;
  /** @type {number | null} */
  let stoppedAt = null;
  /** @type {{due: number, action: () => void} | null} */
  let pending = null;
  let timer = 0;

  /** The game's time at a moment of the page's. @param {number} timeStamp */
  const at = (timeStamp) => Math.min(timeStamp, stoppedAt ?? Infinity) - skipped;

  function schedule() {
    clearTimeout(timer);
    if (!pending || stoppedAt !== null) return;
    const { due, action } = pending;
    timer = window.setTimeout(
      () => {
        pending = null;
        action();
      },
      Math.round(due - at(performance.now())),
    );
  }

  followCover(root, (isCovered) => {
    if (isCovered) {
      stoppedAt ??= performance.now();
    } else if (stoppedAt !== null) {
      skipped += performance.now() - stoppedAt;
      stoppedAt = null;
    }
    schedule();
  });

  return {
    at,
    /** Calls back after this much of the game's time, in place of any earlier call. @param {number} delay @param {() => void} action */
    after(delay, action) {
      pending = { due: at(performance.now()) + delay, action };
      schedule();
    },
  };
}
