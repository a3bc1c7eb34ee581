/** Replaces a page that Back brings up after a change of account, language or CSRF token. */

import { csrfToken, recall, remember } from "./storage.js";

const LATEST = "slap.visitor"; // whom this browser's newest page was made for
const REFETCHED = "slap.refetched";

const { lang, dataset } = document.documentElement;
const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
const isFromHistory = navigation?.type === "back_forward";

/** The id of the user whom this page was made for, or "". */
export const accountId = dataset.account ?? "";
/** Whether Back or Forward led here, even by way of a redirect or of a page that was fetched again. */
export const cameBack = isFromHistory || recall(REFETCHED, "sessionStorage") === true;
/** Whether the browser has since signed in or out, in any tab. @param {string} own whom the page now acts for */
export const isForAnotherAccount = (own) => ![accountId, own].includes(recall(LATEST)?.accountId ?? accountId);

/** Notes something on this entry of the tab's history. @param {Record<string, unknown>} facts */
export const noteInHistory = (facts) => history.replaceState({ ...history.state, ...facts }, "");

const visitor = () => JSON.stringify([csrfToken(), recall(LATEST)]);

function refetchIfStale() {
  if (history.state?.visitor === visitor()) return;
  remember(REFETCHED, true, "sessionStorage");
  // A reload would send a form again, if the page was the answer to one.
  location.replace(location.pathname + location.search);
}

remember(REFETCHED, null, "sessionStorage");
if (isFromHistory) {
  refetchIfStale();
} else {
  remember(LATEST, { accountId, lang, guest: "guest" in dataset });
  noteInHistory({ visitor: visitor() });
}
addEventListener("pageshow", ({ persisted }) => persisted && refetchIfStale());

// Signing in from another tab changes the token. Only a form that suits whoever is signed in gets the new one.
addEventListener("submit", ({ target }) => {
  const field = target instanceof Element && target.querySelector("[data-any-account] [name=csrfmiddlewaretoken]");
  if (field instanceof HTMLInputElement) field.value = csrfToken() ?? field.value;
});

let isLeaving = false;
for (const type of ["pageshow", "submit"]) addEventListener(type, () => (isLeaving = false));

/**
 * For a page that moves on by itself. Only the first call counts, since another would restart the loading.
 * @param {string} address
 * @param {"assign" | "replace"} how
 */
export function leaveFor(address, how = "replace") {
  if (!isLeaving) location[how](address);
  isLeaving = true;
}
