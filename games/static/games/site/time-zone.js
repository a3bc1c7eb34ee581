/** Tells the server the reader's time zone, and corrects the dates of a page that was made without it. */

const YEAR_SECONDS = 365 * 24 * 3600;
/** @type {Record<string, Intl.DateTimeFormatOptions>} */
const FORMATS = {
  day: { dateStyle: "medium" },
  minute: { year: "numeric", month: "short", day: "numeric", hour: "numeric", minute: "2-digit", timeZoneName: "short" },
};

const { lang, dataset } = document.documentElement;
const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;

if (zone && zone !== dataset.zone) {
  document.cookie = `time_zone=${zone}; path=/; max-age=${YEAR_SECONDS}; samesite=lax`;
  for (const label of document.querySelectorAll("[data-zone-name]")) label.textContent = zone;
  for (const element of document.querySelectorAll("[data-local]")) {
    const moment = new Date(element.getAttribute("datetime") ?? element.getAttribute("data-moment") ?? "");
    const words = moment.toLocaleString(lang, FORMATS[element.getAttribute("data-local") ?? ""]);
    if (element.hasAttribute("title")) element.setAttribute("title", words);
    else element.textContent = words;
  }
}

export {};
