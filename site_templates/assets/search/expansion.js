/** The terms that count as a word of the query: itself, its other endings, completions and corrections. */
import lunr from "../../../search/lunr.js";
import { idf } from "./ranking.js";
import { commonCompletions, corrections } from "./spelling.js";

/** @typedef {import("./files.js").Posting & {boost: number}} Choice */

const ENDING_BOOST = 0.3;
const COMPLETION_BOOST = 0.1;
const MOST_COMPLETIONS = 150;
/** A completion in a shard of its own is fetched if it is at least this common beside the typed word. */
const WORTH_FETCHING = 0.2;

const stem = (term) => lunr.stemmer(new lunr.Token(term)).toString();

/** "Trained" and "training" for "train". Porter's stemmer alone would also give "general" for "generate". */
function inflections(term) {
  if (!/^[a-z]{4,}$/.test(term)) return [];
  const base = term.replace(/(?<=...)(ing|ed|e)$/, "");
  const bases = [base, /(.)\1$/.test(base) ? base.slice(0, -1) : base + base.at(-1)];
  const forms = bases.flatMap((start) => ["", "e", "ed", "ing"].map((ending) => start + ending));
  return forms.filter((form) => form !== term && stem(form) === stem(term));
}

async function completions(index, prefix) {
  if (prefix.length < 2) return [];
  const [first, last] = [index.shardOf(prefix), index.shardOf(`${prefix}\uffff`)];
  let [numbers, common] = [[first, last], []];
  if (last - first > 1) {
    numbers = [first];
    common = await commonCompletions(index, prefix, (await index.posting(prefix)).size * WORTH_FETCHING);
  }
  numbers = new Set([...numbers, ...common.map((term) => index.shardOf(term))]);
  const shards = await Promise.all([...numbers].map((number) => index.file(`terms-${number}`)));
  return shards
    .flatMap(Object.entries)
    .filter(([term]) => term.startsWith(prefix) && !term.includes(" "))
    .sort((a, b) => b[1].length - a[1].length)
    .slice(0, MOST_COMPLETIONS)
    .map(([term]) => term);
}

/** The postings of those terms that stand where the word may. */
export async function lookUp(index, word, terms) {
  const postings = await Promise.all(terms.map((term) => index.posting(term)));
  return postings.filter((posting) => word.fields.some((field) => posting.fields.has(field)));
}

/** Boosts such that being rare does not lift a guess above the word it stands in for. */
function guesses(index, postings, boost, reference = Math.max(...postings.map((posting) => posting.size))) {
  const most = idf(index, reference);
  return postings.map((posting) => ({ ...posting, boost: boost * Math.min(1, most / idf(index, posting.size)) }));
}

/** @returns {Promise<Choice[]>} */
export async function expand(index, word) {
  const [exact, endings, longer] = await Promise.all([
    lookUp(index, word, [word.term, ...word.joined]),
    lookUp(index, word, word.operator === "author" ? [] : inflections(word.term)),
    word.open && !word.optional ? completions(index, word.term).then((terms) => lookUp(index, word, terms)) : [],
  ]);
  const size = exact[0]?.size;
  const choices = [
    ...exact.map((posting) => ({ ...posting, boost: 1 })),
    ...guesses(index, endings, size ? ENDING_BOOST : 1, size),
    ...guesses(index, longer, size ? COMPLETION_BOOST : 1, size),
  ];
  return choices.filter((choice, at) => choices.findIndex((other) => other.term === choice.term) === at);
}

/** @returns {Promise<Choice[]>} what the word may be a typo of, among terms in more than `size` places */
export async function correct(index, word, size = 0) {
  const near = await lookUp(index, word, await corrections(index, word));
  return guesses(index, near.filter((posting) => posting.size > size), 1);
}
