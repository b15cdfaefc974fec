/** Lunr ranks the matches, in an index that holds only the query's terms. */
import lunr from "../../../search/lunr.js";

/** Lunr's default. Its other parameter, b, is 0 here, so that a weight needs no field lengths. */
const K1 = 1.2;

/** Lunr's inverse document frequency, for a term that stands in `size` fields of documents. */
export const idf = (index, size) => Math.log(1 + Math.abs((index.rows - size + 0.5) / (size + 0.5)));

/**
 * Scores rows as a whole Lunr index would.
 * @param {{posting: import("./files.js").Posting, fields: string[], boost: number}[]} clauses
 * @param {number[]} rows
 * @returns {Float64Array} by row
 */
export function score(index, clauses, rows) {
  const postings = [...new Map(clauses.map(({ posting }) => [posting.term, posting])).values()];

  // Rows with the same counts of the same terms score alike, so Lunr is shown one row of each kind.
  const kinds = new Int32Array(index.rows);
  for (const row of rows) kinds[row] = 1;
  let lastKind = 1;
  for (const counts of postings.flatMap((posting) => [...posting.fields.values()])) {
    const split = new Map();
    counts.forEach((count, row) => {
      if (!kinds[row]) return;
      const key = kinds[row] + count / 0x10000;
      if (!split.has(key)) split.set(key, ++lastKind);
      kinds[row] = split.get(key);
    });
  }
  const sample = new Int32Array(lastKind + 1);
  for (const row of rows) sample[kinds[row]] = row;

  // Each term goes by one letter, since Lunr's term graph confuses some terms that contain digits.
  const letters = new Map(postings.map(({ term }, at) => [term, String.fromCharCode(0x100 + at)]));
  const fields = Object.keys(index.fields);
  const vectors = {};
  const invertedIndex = postings.map((posting, at) => {
    const entry = { _index: at };
    const rarity = idf(index, posting.size);
    for (const field of fields) {
      entry[field] = {};
      posting.fields.get(field)?.forEach((count, row) => {
        if (!kinds[row] || sample[kinds[row]] !== row) return;
        const weight = ((rarity * ((K1 + 1) * count)) / (K1 + count)) * index.fields[field];
        entry[field][kinds[row]] = {};
        (vectors[`${field}/${kinds[row]}`] ??= []).push(at, Math.round(weight * 1000) / 1000);
      });
    }
    return [letters.get(posting.term), entry];
  });

  const fieldVectors = Object.entries(vectors);
  const small = lunr.Index.load({ version: lunr.version, fields, fieldVectors, invertedIndex, pipeline: [] });
  const results = small.query((query) => {
    for (const { posting, ...options } of clauses) query.term(letters.get(posting.term), options);
  });
  const ofKind = new Map(results.map((result) => [Number(result.ref), result.score]));
  const scores = new Float64Array(index.rows);
  for (const row of rows) scores[row] = ofKind.get(kinds[row]) ?? 0;
  return scores;
}
