/** Fits a name into its seat: on several lines, then in smaller print, and shortened only as a last resort. */

const SMALLEST_PX = 9;
const WHOLE_WORDS_SCALE = 0.7; // below this, breaking a word reads better than smaller print
const SHORTEST = 4; // letters

/** @param {string} name */
const lettersOf = (name) =>
  Intl.Segmenter ? Array.from(new Intl.Segmenter().segment(name), ({ segment }) => segment) : [...name];

/**
 * Keeps the start of a name, and the part where it differs from the most similar other name, or else its end.
 * @param {string} name @param {string[]} others @param {number} length how many letters to keep
 */
function shorten(name, others, length) {
  const letters = lettersOf(name);
  const head = Math.ceil(length / 2);
  const tail = length - head;
  const partings = others.map(lettersOf).map((other) => letters.findIndex((each, at) => each !== other[at]));
  const parting = Math.max(0, ...partings);
  const end = letters.length - tail;
  const from = parting < head ? end : Math.min(parting, end);
  const kept = [letters.slice(0, head), from > head ? "…" : "", letters.slice(from, from + tail)];
  return kept.flat().join("") + (from < end ? "…" : "");
}

/** @param {HTMLElement} box */
const fits = (box) => box.scrollWidth <= box.clientWidth && box.scrollHeight <= box.clientHeight + 1;

/** Returns whether some size in the range fits. @param {HTMLElement} box @param {number} from @param {number} to */
function shrink(box, from, to) {
  for (let size = from; ; size = Math.max(to, size - 1)) {
    box.style.fontSize = `${size}px`;
    if (fits(box)) return true;
    if (size <= to) return false;
  }
}

/**
 * The whole name stays in the page for screen readers. A shortened one is drawn from `data-short`.
 * @param {HTMLElement} box @param {string} name @param {string[]} others
 */
export function fitName(box, name, others) {
  box.style.fontSize = "";
  box.classList.remove("is-broken");
  delete box.dataset.short;
  const usual = parseFloat(getComputedStyle(box).fontSize);
  if (shrink(box, usual, Math.max(SMALLEST_PX, usual * WHOLE_WORDS_SCALE))) return;
  box.classList.add("is-broken");
  if (shrink(box, usual, SMALLEST_PX)) return;
  for (let length = lettersOf(name).length - 2; !fits(box) && length >= SHORTEST; length--) {
    box.dataset.short = shorten(name, others, length);
  }
}
