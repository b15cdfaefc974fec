/** Words of the collection that are near a mistyped word, or that start with a short one. */
import { checksum } from "./analyzer.js";

const SHORTEST_TYPO = 3;
const TWO_EDITS_FROM = 8;
const MOST_SUGGESTIONS = 6;

/** Edits between two words, where swapping neighbours is one. Any answer above `limit` means "too far". */
function distance(a, b, limit) {
  if (Math.abs(a.length - b.length) > limit) return limit + 1;
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  if (at === a.length || at === b.length) return Math.abs(a.length - b.length);
  if (!limit) return 1;
  const rest = (skipA, skipB) => distance(a.slice(at + skipA), b.slice(at + skipB), limit - 1);
  const swapped = a[at] === b[at + 1] && a[at + 1] === b[at];
  return 1 + Math.min(rest(1, 1), rest(1, 0), rest(0, 1), swapped ? rest(2, 2) : limit);
}

/** The words, with their counts, that are filed under any of these pairs of letters. */
async function lexicon(index, pairs) {
  const numbers = new Set(pairs.map((pair) => checksum(pair.join("")) % index.lexicons));
  const files = await Promise.all([...numbers].map((number) => index.file(`words-${number}`)));
  return files.flatMap(Object.entries);
}

const commonest = (entries) =>
  [...new Map(entries.sort((a, b) => b[1] - a[1])).keys()].slice(0, MOST_SUGGESTIONS);

/** The commonest terms that start with `prefix` and stand in at least `least` places. */
export async function commonCompletions(index, prefix, least) {
  const words = await lexicon(index, [[...prefix].slice(0, 2)]);
  return commonest(words.filter(([term, count]) => term.startsWith(prefix) && count >= least));
}

/** The nearest terms to a word, commonest first. A number is never a typo. */
export async function corrections(index, { term, typed }) {
  const letters = [...term];
  if (letters.length < SHORTEST_TYPO || term.includes(":") || !/\p{L}/u.test(term)) return [];
  const pairs = [letters.slice(0, 2), letters.slice(-2)];
  if (letters.length < 6) pairs.push([letters[0], letters[2]]); // one slip can spoil both ends of a short word
  const words = await lexicon(index, pairs);
  for (const limit of typed.length < TWO_EDITS_FROM ? [1] : [1, 2]) {
    const isNear = (other) =>
      distance(term, other, limit) <= limit ||
      distance(typed, other.endsWith("y") ? `${other.slice(0, -1)}ies` : `${other}s`, limit) <= limit;
    const near = words.filter(([other]) => other !== term && Math.abs(other.length - term.length) < 4 && isNear(other));
    if (near.length) return commonest(near);
  }
  return [];
}
