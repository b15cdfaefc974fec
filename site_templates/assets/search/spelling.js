/** Other spellings of a word: British or American, mistyped, or unfinished. */
import { checksum } from "./analyzer.js";

/** @typedef {import("./files.js").Index} Index */

const SHORTEST_TYPO = 3;
const TWO_EDITS_FROM = 8;
const MOST_SUGGESTIONS = 6;

/** What comes before, the British and the American letters, and what follows. Terms have no plural. */
const DIFFERENCES = [
  ["[a-z]{3}[iy]", "s", "z", "(?:e[dr]?|ing|ation(?:al)?|able|ability)$"],
  ["[a-z]{3}|od", "our", "or", "(?:$|a[bl]|ed|ing|hood|ite|ful|less)"],
  ["cent|met|lit|fib|theat|calib|spect", "re", "er", "$"],
  ["[aeiou][a-z]{1,3}[ae]", "ll", "l", "(?:ed|ing|er)$"],
  ["[a-z]{3}", "ogue", "og", "$"],
  ["defen|offen|licen", "c", "s", "e$"],
  ["^h|^p|an|isch|leuk|arch|gyn|orthop", "ae", "e", "(?:m[aio]|di|sth|olog|colog)"],
  ["^gr", "e", "a", "y"],
  ["^art", "e", "i", "fact"],
  ["^program", "me", "", "$"],
].flatMap(([before, british, american, after]) =>
  [[british, american], [american, british]].map(([from, to]) => ({
    pattern: new RegExp(`(?<=${before})${from}(?=${after})`),
    to,
  })),
);

/** How the word might be spelt across the Atlantic. Only the index can say which are words. @param {string} term */
export const respellings = (term) =>
  DIFFERENCES.map(({ pattern, to }) => term.replace(pattern, to)).filter((other) => other !== term);

/**
 * Edits between two words, where swapping neighbours is one. Any answer above `limit` means "too far".
 * @param {string} a @param {string} b @param {number} limit @returns {number}
 */
function distance(a, b, limit) {
  if (Math.abs(a.length - b.length) > limit) return limit + 1;
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  if (at === a.length || at === b.length) return Math.abs(a.length - b.length);
  if (!limit) return 1;
  /** @param {number} skipA @param {number} skipB */
  const rest = (skipA, skipB) => distance(a.slice(at + skipA), b.slice(at + skipB), limit - 1);
  const swapped = a[at] === b[at + 1] && a[at + 1] === b[at];
  return 1 + Math.min(rest(1, 1), rest(1, 0), rest(0, 1), swapped ? rest(2, 2) : limit);
}

/**
 * The words, with their counts, that are filed under any of these pairs of letters.
 * @param {Index} index @param {string[][]} pairs @returns {Promise<[string, number][]>}
 */
async function lexicon(index, pairs) {
  const numbers = new Set(pairs.map((pair) => checksum(pair.join("")) % index.manifest.lexicons));
  const files = await Promise.all([...numbers].map((number) => index.file(`words-${number}`)));
  return files.flatMap(Object.entries);
}

/** @param {[string, number][]} entries */
const commonest = (entries, most = MOST_SUGGESTIONS) =>
  [...new Map(entries.sort((a, b) => b[1] - a[1])).keys()].slice(0, most);

const MOST_COMPLETIONS = 50;

/** The commonest terms that start with `prefix`. @param {Index} index @param {string} prefix */
export async function completions(index, prefix) {
  if (prefix.length < 2) return [];
  const [first, last] = [index.shardOf(prefix), index.shardOf(`${prefix}\uffff`)];
  const isLonger = (/** @type {[string, unknown]} */ [term]) => term.startsWith(prefix) && !term.includes(" ");
  if (last - first > 1) return commonest((await lexicon(index, [[...prefix].slice(0, 2)])).filter(isLonger));
  const shards = await Promise.all([prefix, `${prefix}\uffff`].map((term) => index.shard(term)));
  const found = shards.flatMap(({ terms }) => Object.entries(terms)).filter(isLonger);
  return commonest(found.map(([term, digits]) => [term, digits.length]), MOST_COMPLETIONS);
}

/**
 * The nearest terms to a word, commonest first. A number is never a typo.
 * @param {Index} index @param {{term: string, typed: string}} word @param {number} least how common they must be
 */
export async function corrections(index, { term, typed }, least) {
  const letters = [...term];
  if (letters.length < SHORTEST_TYPO || !/\p{L}/u.test(term)) return [];
  const pairs = [letters.slice(0, 2), letters.slice(-2)];
  if (letters.length < 6) pairs.push([letters[0], letters[2]]); // one slip can spoil both ends of a short word
  const words = (await lexicon(index, pairs)).filter(
    ([other, count]) => count >= least && other !== term && Math.abs(other.length - term.length) < 4,
  );
  // A word that some paper has may be an author's slip too, but hardly two.
  for (const limit of typed.length < TWO_EDITS_FROM || least > 1 ? [1] : [1, 2]) {
    const near = words.filter(
      ([other]) =>
        distance(term, other, limit) <= limit ||
        distance(typed, other.endsWith("y") ? `${other.slice(0, -1)}ies` : `${other}s`, limit) <= limit,
    );
    if (near.length) return commonest(near);
  }
  return [];
}
