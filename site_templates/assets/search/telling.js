/** Which words a question can do without. search/telling.py learns them from the portal's papers. */

/** @typedef {import("./files.js").Index} Index */
/** @typedef {import("./query.js").Word} Word */

/**
 * What a question reads: this many words, which a browser fetches in two round trips, and among them this many
 * thousands of occurrences of costly ones, which are about 30 KB.
 */
const [MOST_WORDS, MOST_OCCURRENCES] = [12, 50];
/** A text with more words than this is allowed more in proportion. */
const LONGEST_QUESTION = 18;

/** Thousands of occurrences, or none for a word that is not costly. @param {Index} index @param {Word} word */
export const costOf = ({ manifest: { costly } }, { term }) => (Object.hasOwn(costly, term) ? costly[term] : 0);

/** @param {Index} index @param {Word[]} words */
export const fillersIn = (index, words) =>
  words.filter(({ term, joined, capitals }) => !joined.length && !capitals && index.manifest.fillers.includes(term));

/**
 * The costly words for which the more telling ones leave no room, and where room is short, the fillers too.
 * @param {Index} index @param {Word[]} words
 */
export function dispensable(index, words) {
  const { costly } = index.manifest;
  const fillers = fillersIn(index, words);
  const terms = new Set(words.filter((word) => !fillers.includes(word)).map(({ term }) => term));
  const common = Object.keys(costly).filter((term) => terms.has(term));
  const scale = Math.max(1, terms.size / LONGEST_QUESTION);
  let [places, room] = [scale * MOST_WORDS - (terms.size - common.length), scale * MOST_OCCURRENCES];
  /** @type {string[]} */
  const spared = [];
  for (const term of common) {
    if (places >= 1 && costly[term] <= room) [places, room] = [places - 1, room - costly[term]];
    else spared.push(term);
  }
  const isShort = spared.length > 0 || (common.length > 0 && fillers.length > places);
  return isShort ? words.filter((word) => fillers.includes(word) || spared.includes(word.term)) : [];
}
