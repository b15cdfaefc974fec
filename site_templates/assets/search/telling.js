/** Which words a question can do without. search/telling.py learns them from the portal's papers. */

/** @typedef {import("./files.js").Index} Index */
/** @typedef {import("./query.js").Word} Word */

/** Thousands of occurrences of costly words that a question reads: about 20 KB, a tenth of a second on a phone. */
const BUDGET = 42;

/** @param {Index} index @param {Word[]} words */
export const fillersIn = (index, words) =>
  words.filter(({ term, joined, capitals }) => !joined.length && !capitals && index.manifest.fillers.includes(term));

/**
 * The costly words for which the more telling ones leave no room, and if there are any, the fillers too.
 * @param {Index} index @param {Word[]} words
 */
export function dispensable(index, words) {
  /** @type {Word[]} */
  const spared = [];
  let room = BUDGET;
  for (const [term, size] of Object.entries(index.manifest.costly)) {
    const own = words.filter((word) => word.term === term);
    if (own.length && size <= room) room -= size;
    else spared.push(...own);
  }
  if (spared.length) spared.push(...fillersIn(index, words));
  return words.filter((word) => spared.includes(word));
}
