/** Where terms stand: in which rows, and at which word of them. search/shards.py describes the digits. */

/** @typedef {import("./files.js").Index} Index */
/** @typedef {number[]} Entries `field × rows + row` for each occurrence, in order */
/** @typedef {Float64Array} Places `entry × PLACES + place in the text` for each occurrence, in order */
/** @typedef {Map<number, number>} Counts by row, with the fields' weights */

export const TEXT = ["title", "abstract", "keywords"];
const PLACES = 2 ** 16;
/** Before a stop word of an abstract, as in search/fields.py. */
const STOP_MARK = "!";

/** @param {Record<string, string>} table @param {string} term */
function numbers(table, term) {
  const digits = Object.hasOwn(table, term) ? table[term] : "";
  const found = [];
  for (let at = 0, value = 0, shift = 0; at < digits.length; at++) {
    const code = digits.charCodeAt(at);
    value += (code - (code < 93 ? 48 : 93)) << shift;
    shift += 5;
    if (code >= 93) continue;
    found.push(value);
    value = shift = 0;
  }
  return found;
}

/** @param {Index} index @param {string} term @returns {Promise<Entries>} */
export async function entriesOf(index, term) {
  const severalWords = / ./.test(term); // their signature
  const entries = numbers(severalWords ? await index.places(term) : (await index.shard(term)).terms, term);
  for (let at = 1; at < entries.length; at++) entries[at] += entries[at - 1];
  return entries;
}

/** @param {Index} index @param {string[]} terms */
export async function entriesOfAll(index, terms) {
  return /** @type {Entries} */ ([]).concat(...(await Promise.all(terms.map((term) => entriesOf(index, term)))));
}

/** Those in a title, an abstract or keywords, which are the first fields. @param {Index} index @param {Entries} entries */
export function inTexts(index, entries) {
  const end = TEXT.length * index.rows;
  return entries.filter((entry) => entry < end);
}

/** @param {Index} index @param {number} entry */
export const fieldOf = (index, entry) => index.fields[Math.floor(entry / index.rows)];

/** The terms that a word is filed under. @param {Index} index @param {string} term */
export const filed = (index, term) => (index.stopWords.has(term) ? [term, STOP_MARK + term] : [term]);

/** @param {Index} index @param {Entries} entries @param {string[]} fields @returns {Counts} */
export function count(index, entries, fields) {
  const weights = index.fields.map((field) => (fields.includes(field) ? index.manifest.fields[field] : 0));
  const counts = new Map();
  const { rows } = index;
  for (let at = 0; at < entries.length; at++) {
    const weight = weights[Math.floor(entries[at] / rows)];
    const row = entries[at] % rows;
    if (weight) counts.set(row, (counts.get(row) ?? 0) + weight);
  }
  return counts;
}

/** Adds to `counts` each row's greater count. @param {Counts} counts @param {Counts} others */
export function raise(counts, others) {
  others.forEach((value, row) => value > (counts.get(row) ?? 0) && counts.set(row, value));
  return counts;
}

/** @param {Counts[]} all @returns {number[]} the rows that are in every one */
export function inAll(all) {
  const [least, ...others] = all.toSorted((a, b) => a.size - b.size);
  return [...(least?.keys() ?? [])].filter((row) => others.every((counts) => counts.has(row)));
}

/** @param {Index} index @param {string[]} terms @returns {Promise<Places>} where any of them stands in a text */
export async function placesOf(index, terms) {
  const lists = terms.map(async (term) => {
    const [entries, table] = await Promise.all([entriesOf(index, term), index.places(term)]);
    const places = numbers(table, term);
    for (let at = 0; at < places.length; at++) {
      places[at] += entries[at] === entries[at - 1] ? places[at - 1] : entries[at] * PLACES;
    }
    return places;
  });
  const all = new Float64Array(/** @type {number[]} */ ([]).concat(...(await Promise.all(lists))));
  return terms.length > 1 ? all.sort() : all;
}

/**
 * The places of `first` that have one of `second` between `least` and `most` words after them.
 * @param {Places} first @param {Places} second @param {number} least @param {number} most
 */
export function followed(first, second, least, most) {
  let at = 0;
  return first.filter((place) => {
    while (second[at] < place + least) at++;
    return second[at] <= place + most;
  });
}

/** @param {Places} places @returns {Entries} */
export const entriesAt = (places) => Array.from(places, (place) => Math.floor(place / PLACES));

/**
 * Where the terms stand in a row, each at its offset from the first.
 * @param {Index} index @param {{term: string, offset: number}[]} words
 */
export async function phraseEntries(index, words) {
  const lists = await Promise.all(words.map(({ term }) => placesOf(index, filed(index, term))));
  const distance = (/** @type {number} */ at) => words[at].offset - words[0].offset;
  return lists.length ? entriesAt(lists.reduce((kept, next, at) => followed(kept, next, distance(at), distance(at)))) : [];
}
