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

/** The rows with the greatest values above zero, best first. @param {Float64Array} values @param {number} most */
export function bestRows(values, most) {
  /** @type {number[]} */
  const best = [];
  for (let row = 0, least = 0; row < values.length; row++) {
    if (values[row] <= least) continue;
    let place = Math.min(best.length, most - 1);
    for (; place && values[best[place - 1]] < values[row]; place--) best[place] = best[place - 1];
    best[place] = row;
    if (best.length === most) least = values[best[most - 1]];
  }
  return best;
}

/** Lunr keeps three decimals. @param {number} rarity @param {number} count @param {number} damper */
const weigh = (rarity, count, damper) => Math.round((1000 * rarity * (K1 + 1) * count) / (damper + count)) / 1000;

/** @param {Clause} clause @param {number} texts */
const rarityOf = ({ counts }, texts) => Math.log(1 + Math.abs((texts - counts.size + 0.5) / (counts.size + 0.5)));

/** The weights of a query's clauses, summed by row as the clauses become known. */
export class Sums {
  /** @type {Set<Clause>} */
  #added = new Set();

  /** @param {string} lengths one character for each text */
  constructor(lengths) {
    this.dampers = dampersOf(lengths);
    this.byRow = new Float64Array(lengths.length);
  }

  /** Each counts once, however often it is added. @param {Clause[]} clauses */
  add(clauses) {
    const { byRow, dampers } = this;
    for (const clause of clauses.filter((each) => !this.#added.has(each))) {
      const [rarity, { boost }] = [rarityOf(clause, byRow.length), clause];
      clause.counts.forEach((count, row) => (byRow[row] += boost * weigh(rarity, count, dampers[row])));
      this.#added.add(clause);
    }
  }
}

/**
 * @param {Clause[]} clauses
 * @param {Sums} sums which may hold some of them already
 * @returns {Float64Array} by row, the scores that a whole Lunr index would give, times the length of the query's vector
 */
export function score(clauses, sums) {
  sums.add(clauses);
  const { byRow: scores, dampers } = sums;
  const terms = clauses.filter(({ counts }) => counts.size);
  if (!terms.length) return scores;
  const best = bestRows(scores, SHORTLIST + 1);
  const least = scores[best[SHORTLIST]] ?? 0; // papers that tie are all scored in one way
  /** @type {Map<number, number[]>} */
  const vectors = new Map(best.filter((row) => scores[row] > least).map((row) => [row, []]));
  // Each term goes by one letter, since Lunr's term graph confuses some terms that contain digits.
  const letter = (/** @type {number} */ at) => String.fromCharCode(0x100 + at);
  const invertedIndex = terms.map((clause, at) => {
    /** @type {Record<number, object>} */
    const text = {};
    vectors.forEach((vector, row) => {
      const count = clause.counts.get(row);
      if (!count) return;
      text[row] = {};
      vector.push(at, weigh(rarityOf(clause, scores.length), count, dampers[row]));
    });
    return [letter(at), { _index: at, text }];
  });
  const fieldVectors = [...vectors].map(([row, vector]) => [`text/${row}`, vector]);
  const small = lunr.Index.load({ version: lunr.version, fields: ["text"], fieldVectors, invertedIndex, pipeline: [] });
  const results = small.query((query) => terms.forEach(({ boost }, at) => query.term(letter(at), { boost })));
  const magnitude = Math.hypot(...terms.map(({ boost }) => boost));
  for (const result of results) scores[Number(result.ref)] = result.score * magnitude;
  return scores;
}
