/** The terms that count as a word of the query: its family, its other spellings, completions and corrections. */
import { entriesOfAll, filed } from "./postings.js";
import { completions, corrections, respellings } from "./spelling.js";

/** @typedef {import("./files.js").Index} Index */
/** @typedef {import("./query.js").Word} Word */

/**
 * A liberty taken with the query, which the reader is told of and can undo.
 * @typedef {object} Reading
 * @property {"corrected" | "completed" | "spelling" | "acronym" | "person" | "institution" | "spared"} kind
 * @property {string} typed
 * @property {string} term what it was taken for
 */

/**
 * @typedef {object} Liberties
 * @property {string[]} literal typed words, or runs of them, with which none are taken
 * @property {boolean} [brief] the query is short, so every word matters and is worth more requests
 * @property {boolean} [doubting] a rare word may be a typo that an author made too
 * @property {(concept: import("./concepts.js").Concept) => Promise<void>} [onRead] is told of each word as it arrives
 * @property {boolean} [excluding] nothing is left out on a guess
 */

/** A word in no more places than this may be unfinished, or a typo. */
export const RARE = 5;
const SHORTEST_STEM = 3;

/** @param {Index} index @param {string} term @returns {Promise<string[]>} nothing if no paper has it */
async function familyOf(index, term) {
  const { terms, families } = await index.shard(term);
  return families.find((family) => family.includes(term)) ?? (Object.hasOwn(terms, term) ? [term] : []);
}

/** The family of a word that no paper has, found by its ending: "pruned" for "pruning". @param {Index} index @param {string} term */
async function familyByEnding(index, term) {
  const endings = ["", ...index.manifest.endings];
  const stems = endings.filter((ending) => term.endsWith(ending)).map((ending) => term.slice(0, term.length - ending.length));
  for (const stem of stems.flatMap((each) => [each, each.replace(/(.)\1$/, "$1")])) {
    if (stem.length <= SHORTEST_STEM) continue;
    const { terms } = await index.shard(stem);
    const forms = endings.flatMap((ending) => [stem + ending, stem + stem.at(-1) + ending]);
    const known = forms.find((form) => Object.hasOwn(terms, form));
    if (known) return familyOf(index, known);
  }
  return [];
}

/**
 * @param {Index} index
 * @param {Word} word
 * @param {Liberties} liberties
 * @param {boolean} inflected false for a name, which has no other forms
 * @returns {Promise<{forms: string[], family: string[], reading?: Reading}>} `forms` are as good as the typed word
 */
export async function expand(index, word, liberties, inflected) {
  const { term, typed } = word;
  if (index.stopWords.has(term)) {
    const forms = filed(index, term);
    return { forms, family: forms };
  }
  const free = !liberties.literal.includes(typed);
  const spellings = [term, ...(free && inflected ? respellings(term) : [])];
  const families = await Promise.all(
    spellings.map(async (each) => {
      const known = await familyOf(index, each);
      return known.length || !inflected ? known : familyByEnding(index, each);
    }),
  );
  const forms = spellings.filter((each, at) => !at || families[at].includes(each));
  // A question does not wait another round trip for the odd form that is filed elsewhere, as "making" may be.
  const atHand = families.flatMap((kin, at) => kin.filter((other) => liberties.brief || index.shardOf(other) === index.shardOf(spellings[at])));
  const family = inflected ? [...new Set([term, ...atHand])] : [term];
  const respelt = spellings.find((_, at) => families[at].some((other) => !families[0].includes(other)));
  if (respelt) return { forms, family, reading: { kind: "spelling", typed, term: respelt } };
  if (!free || liberties.excluding || !liberties.brief) return { forms, family };

  const size = (await entriesOfAll(index, [...family, ...word.joined])).length;
  if (size > RARE) return { forms, family };
  const longer = word.open ? (await completions(index, term)).filter((other) => !family.includes(other)) : [];
  if (longer.length && !liberties.doubting) {
    const reading = /** @type {Reading} */ ({ kind: "completed", typed, term: longer[0] });
    return { forms: size ? forms : longer.slice(0, 1), family: [...family, ...longer], reading };
  }
  const near = !size || liberties.doubting ? await corrections(index, word, size + 1) : [];
  if (!near.length) return { forms, family: [...family, ...longer] };
  const kin = inflected ? await familyOf(index, near[0]) : [];
  const reading = /** @type {Reading} */ ({ kind: "corrected", typed, term: near[0] });
  return { forms: near.slice(0, 1), family: [...new Set([...family, ...longer, ...near, ...kin])], reading };
}
