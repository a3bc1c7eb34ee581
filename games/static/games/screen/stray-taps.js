/** Keeps hands that are slapping away from the buttons which appear under them, and lets a deliberate one through. */

const LULL_MS = 700;

/** @param {HTMLElement} root */
export function guardButtons(root) {
  /** Until when a tap counts as one more slap. */
  let slapsUntil = 0;
  /** Where each finger that is down came down. @type {Map<number, Element | null>} */
  const landed = new Map();
  const buttonAt = (/** @type {EventTarget | null} */ target) => (target instanceof Element ? target.closest("button, a") : null);

  root.addEventListener("pointerdown", ({ target, timeStamp, pointerId }) => {
    const isSlap = target instanceof Element && target.closest(".buzzer, .pad") !== null;
    if (isSlap || timeStamp < slapsUntil) slapsUntil = timeStamp + LULL_MS;
    landed.set(pointerId, isSlap ? null : buttonAt(target));
  });
  // A browser sends no click for a finger while another is down, such as a resting palm.
  root.addEventListener("pointerup", ({ target, pointerId, pointerType, isPrimary }) => {
    const button = landed.get(pointerId);
    landed.delete(pointerId);
    if (pointerType === "touch" && !isPrimary && button instanceof HTMLElement && button === buttonAt(target)) button.click();
  });
  root.addEventListener("pointercancel", ({ pointerId }) => landed.delete(pointerId));
  const swallow = (/** @type {MouseEvent} */ event) => {
    if (event.timeStamp >= slapsUntil || !buttonAt(event.target)?.closest(".results, .paused")) return;
    event.preventDefault();
    event.stopPropagation();
  };
  root.addEventListener("click", swallow, { capture: true });
}
