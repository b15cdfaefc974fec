/** BM25, with Lunr's constants. Lunr ranks the best matches, in an index that holds only the query's terms. */
import lunr from "../../../search/lunr.js";

/** @typedef {{counts: import("./postings.js").Counts, boost: number}} Clause */

const K1 = 1.2;
const B = 0.75;
/** As in search/fields.py. */
const LENGTH_STEPS = 4;
/** Lunr is too slow on a phone for the thousands that a question matches. The rest keep the order of their sums. */
const SHORTLIST = 10;

/** @type {{lengths: string, dampers: Float64Array} | undefined} */
let known;

/** For each text, what its length adds below the line of BM25's fraction. @param {string} lengths */
function dampersOf(lengths) {
  if (known?.lengths !== lengths) {
    const sizes = Float64Array.from({ length: 128 }, (_, code) => 2 ** ((code - 48) / LENGTH_STEPS));
    const words = new Float64Array(lengths.length).map((_, row) => sizes[lengths.charCodeAt(row)]);
    const mean = words.reduce((sum, size) => sum + size, 0) / words.length;
    known = { lengths, dampers: words.map((size) => K1 * (1 - B + (B * size) / mean)) };
  }
  return known.dampers;
}

/** The greatest values, greatest first; zeros if there are too few. @param {ArrayLike<number>} values @param {number} most */
export function bestOf(values, most) {
  const best = new Float64Array(most);
  for (let at = 0; at < values.length; at++) {
    if (values[at] <= best[most - 1]) continue;
    let place = most - 1;
    for (; place && best[place - 1] < values[at]; place--) best[place] = best[place - 1];
    best[place] = values[at];
  }
  return best;
}

/**
 * @param {Clause[]} clauses
 * @param {string} lengths one character for each text
 * @returns {Float64Array} by row, the scores that a whole Lunr index would give
 */
export function score(clauses, lengths) {
  const dampers = dampersOf(lengths);
  const terms = clauses.filter(({ counts }) => counts.size).map(({ counts, boost }) => {
    const rarity = Math.log(1 + Math.abs((lengths.length - counts.size + 0.5) / (counts.size + 0.5)));
    /** Lunr keeps three decimals. @param {number} count @param {number} row */
    const weigh = (count, row) => Math.round((1000 * rarity * (K1 + 1) * count) / (dampers[row] + count)) / 1000;
    return { counts, boost, weigh };
  });
  const scores = new Float64Array(lengths.length);
  if (!terms.length) return scores;
  const magnitude = Math.hypot(...terms.map(({ boost }) => boost));
  for (const { counts, boost, weigh } of terms) {
    counts.forEach((count, row) => (scores[row] += (boost * weigh(count, row)) / magnitude));
  }

  const least = bestOf(scores, SHORTLIST + 1)[SHORTLIST];
  /** @type {Map<number, number[]>} */
  const vectors = new Map();
  for (let row = 0; row < scores.length; row++) if (scores[row] > least) vectors.set(row, []);
  // Each term goes by one letter, since Lunr's term graph confuses some terms that contain digits.
  const letter = (/** @type {number} */ at) => String.fromCharCode(0x100 + at);
  const invertedIndex = terms.map(({ counts, weigh }, at) => {
    /** @type {Record<number, object>} */
    const text = {};
    vectors.forEach((vector, row) => {
      const count = counts.get(row);
      if (!count) return;
      text[row] = {};
      vector.push(at, weigh(count, row));
    });
    return [letter(at), { _index: at, text }];
  });
  const fieldVectors = [...vectors].map(([row, vector]) => [`text/${row}`, vector]);
  const small = lunr.Index.load({ version: lunr.version, fields: ["text"], fieldVectors, invertedIndex, pipeline: [] });
  const results = small.query((query) => terms.forEach(({ boost }, at) => query.term(letter(at), { boost })));
  for (const result of results) scores[Number(result.ref)] = result.score;
  return scores;
}
