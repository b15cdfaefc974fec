/** From a query to ranked rows of papers and people. */
import { signature } from "./analyzer.js";
import { correct, expand, lookUp } from "./expansion.js";
import { withIndex } from "./files.js";
import { parse } from "./query.js";
import { score } from "./ranking.js";

/** A word in no more places than this may be a typo that an author made too. */
const RARE = 5;
const MOST_DOUBTED = 4;
const MOST_NAME_WORDS = 4;
const EXACT = { fields: ["exact"] };

/** For each row, how many of the words it has. */
function tally(index, words) {
  const counts = new Uint8Array(index.rows);
  const lastWord = new Uint8Array(index.rows);
  words.forEach(({ choices, fields }, at) => {
    for (const rows of choices.flatMap((choice) => fields.map((field) => choice.fields.get(field)))) {
      rows?.forEach((_, row) => {
        if (lastWord[row] !== at + 1) counts[row]++;
        lastWord[row] = at + 1;
      });
    }
  });
  return counts;
}

/** The rows that the operators allow and that have the most of the other words, and how many they lack. */
function match(index, words, excluded) {
  const required = words.filter((word) => !word.optional);
  const [narrowing, free] = [required.filter((w) => w.operator), required.filter((w) => !w.operator)];
  const [allowed, counts] = [tally(index, narrowing), tally(index, free)];
  const bans = excluded.map((group) => [tally(index, group), group.length]);
  let [rows, best] = [[], Math.min(1, free.length)];
  for (let row = 0; row < (required.length ? index.rows : index.papers); row++) {
    if (counts[row] < best || allowed[row] < narrowing.length) continue;
    if (row >= index.papers && counts[row] < free.length) continue;
    if (bans.some(([banned, all]) => banned[row] === all)) continue;
    if (counts[row] > best) [rows, best] = [[], counts[row]];
    rows.push(row);
  }
  return { rows, lacking: rows.length ? free.length - best : Infinity };
}

/** The signature under which the words are a whole title, identifier or name, the family name first or last. */
async function whole(index, terms) {
  const orders = terms.length > MOST_NAME_WORDS ? [terms] : [terms, [...terms.slice(1), terms[0]]];
  return terms.length ? (await lookUp(index, EXACT, orders.map(signature))).slice(0, 1) : [];
}

const spelt = (words) => words.filter((word) => word.fields[0] !== "filter").map((word) => word.fix ?? word.term);

async function withChoices(index, word) {
  const choices = await expand(index, word);
  return choices.length || word.optional ? { ...word, choices } : withCorrections(index, { ...word, choices });
}

async function withCorrections(index, word) {
  const near = await correct(index, word, word.choices.find((choice) => choice.term === word.term)?.size);
  return { ...word, near, choices: [...word.choices, ...near] };
}

/** The correction of a word that stands in the most matching rows. */
function likeliest({ near = [], fields }, rows) {
  const uses = (choice) => rows.filter((row) => fields.some((field) => choice.fields.get(field)?.has(row))).length;
  return near.map((choice) => [uses(choice), choice.term]).sort((a, b) => b[0] - a[0]).find(([count]) => count)?.[1];
}

/**
 * @param {import("./files.js").Index} index
 * @param {string} text
 * @returns papers and people as rows, best first; `terms` to mark; `fixes` as pairs of typed and corrected;
 *   `relaxed` if no hit has every word; `blank` if the text asks for nothing
 */
export async function search(index, text) {
  const query = parse(text);
  const asTyped = async (word) => ({ ...word, choices: await lookUp(index, word, [word.term, ...word.joined]) });
  const asName = async (terms) => ({ ...EXACT, operator: "author", choices: await whole(index, terms) });
  let [words, excluded, names] = await Promise.all([
    Promise.all(query.words.map((word) => withChoices(index, word))),
    Promise.all(query.excluded.map((group) => Promise.all(group.map(asTyped)))),
    Promise.all(query.names.map(asName)),
    whole(index, spelt(query.words)), // its shard is then fetched beside the others
  ]);
  names = names.filter((name) => name.choices.length);

  let found = match(index, [...words, ...names], excluded);
  if (found.lacking && excluded.length) {
    // A pasted title may have a stray space before a hyphen, as in "f -Divergences".
    const plain = text.replace(/(^|\s)-+/g, "$1");
    if (plain !== text && (await whole(index, spelt(parse(plain).words))).length) return search(index, plain);
  }
  if (found.lacking) {
    const isRare = (word) => !word.choices.some((choice) => choice.term === word.term && choice.size > RARE);
    const doubted = words.filter((word) => !word.near && !word.optional && isRare(word)).slice(0, MOST_DOUBTED);
    const wider = await Promise.all(words.map((w) => (doubted.includes(w) ? withCorrections(index, w) : w)));
    const again = match(index, [...wider, ...names], excluded);
    if (!again.lacking) [words, found] = [wider, again];
  }
  for (const word of words) word.fix = likeliest(word, found.rows);

  const exact = await whole(index, spelt(words));
  const clauses = [
    ...words.flatMap(({ choices, fields }) => choices.map((posting) => ({ posting, fields, boost: posting.boost }))),
    ...exact.map((posting) => ({ posting, ...EXACT, boost: 1 })),
  ];
  const scores = clauses.length ? score(index, clauses, found.rows) : new Float64Array(index.rows);
  const rows = found.rows.sort((a, b) => scores[b] - scores[a] || a - b);
  const [papers, people] = [rows.filter((row) => row < index.papers), rows.filter((row) => row >= index.papers)];
  return {
    papers,
    people,
    peopleFirst: rows[0] === people[0] || Boolean(exact[0]?.fields.get("exact").has(people[0])),
    terms: new Set(words.flatMap((word) => (word.optional ? [] : word.choices.map((choice) => choice.term)))),
    fixes: words.filter((word) => word.fix).map((word) => [word.typed, word.fix]),
    relaxed: rows.length > 0 && found.lacking > 0,
    blank: !words.length && !excluded.length,
    scores,
  };
}

/** The ids of all papers that match, best first. @returns {Promise<string[]>} */
export function matchingIds(text) {
  return withIndex(async (index) => {
    const [{ papers }, ids] = await Promise.all([search(index, text), index.file("ids")]);
    return papers.map((row) => ids[row]);
  });
}
