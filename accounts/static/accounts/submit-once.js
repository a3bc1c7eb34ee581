/** Stops a form from being posted again while its answer is on the way. */

// A download or a stopped request never leaves the page, so a form cannot stay shut for good.
const SHUT_MS = 8000;

/** When each button, or each form sent without one, last posted. @type {Map<EventTarget, number>} */
const sentAt = new Map();

// On the window, this hears of a submission after the scripts that handle a form themselves.
addEventListener("submit", (event) => {
  const form = event.target;
  if (event.defaultPrevented || !(form instanceof HTMLFormElement)) return;
  if (form.getAttribute("method")?.toLowerCase() !== "post") return;
  const sender = event.submitter ?? form;
  if (event.timeStamp - (sentAt.get(sender) ?? -Infinity) < SHUT_MS) event.preventDefault();
  else sentAt.set(sender, event.timeStamp);
});

// Back can restore the page as it was left, and a corrected form is a new one.
for (const type of ["pageshow", "input"]) addEventListener(type, () => sentAt.clear());
