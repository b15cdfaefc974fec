/** From a query to ranked rows of papers, pages, people and institutions. */
import { signature } from "./analyzer.js";
import { conceptsOf, contentOf } from "./concepts.js";
import { RARE } from "./expansion.js";
import { withIndex } from "./files.js";
import { count, entriesOf, inAll, inTexts } from "./postings.js";
import { isFree, parse, plainLeaf, spellOut } from "./query.js";
import { bestRows, score, Sums } from "./ranking.js";
import { costOf, dispensable, fillersIn } from "./telling.js";

/** @typedef {import("./concepts.js").Concept} Concept */
/** @typedef {import("./expansion.js").Liberties} Liberties */
/** @typedef {import("./files.js").Index} Index */
/** @typedef {import("./query.js").Leaf} Leaf */
/** @typedef {import("./query.js").Tree} Tree */
/** @typedef {import("./query.js").Word} Word */
/** @typedef {Awaited<ReturnType<typeof search>>} Found */

/** With more words than this, stop words aside, a query is a question: no one word decides it. */
const BRIEF = 8;
/** So is one with more than this in all, if any is costly, since a brief query also fetches its words' places. */
const WORDY = 16;
/** Words are passed over only if this many are left, or one where no paper has them all. */
const LEAST_KEPT = 2;
/** With fewer hits than this that have every word, the closest of the others are hits too. */
const ENOUGH = 10;
/** They fill up to ten. Where none has every word, so does any that scores this share of the best. */
const CLOSE = 0.7;
/** This share of a question's words tells its likely hits. */
const TELLING_SHARE = 0.5;

/** @param {Tree} tree @returns {Leaf[]} */
const leavesOf = (tree) => (tree.kind === "words" ? [tree] : tree.children.flatMap(leavesOf));

/** @param {Index} index @param {Leaf[]} leaves */
function isBrief(index, leaves) {
  const content = leaves.flatMap(({ words }) => contentOf(index, words));
  const isWordy = leaves.flatMap(({ words }) => words).length > WORDY;
  return content.length <= BRIEF && !(isWordy && content.some((word) => costOf(index, word)));
}

/** The papers whose whole title or identifier this is. @param {Index} index @param {string[]} terms */
async function exactly(index, terms) {
  return terms.length ? [...count(index, await entriesOf(index, signature(terms)), ["exact"]).keys()] : [];
}

/** Whether one of the rows has every concept in its title. @param {Index} index @param {Concept[]} concepts @param {number[]} rows */
function inOneTitle(index, concepts, rows) {
  return rows.some((row) => concepts.every(({ entries }) => entries.includes(index.fields.indexOf("title") * index.rows + row)));
}

/**
 * Marks some words as not to be looked up, unless the reader has undone that.
 * @param {Word[]} words @param {string[]} literal
 * @returns {import("./expansion.js").Reading[]}
 */
function spare(words, literal) {
  const typed = [...new Set(words.map((word) => word.typed))].join(", ");
  if (!words.length || literal.includes(typed)) return [];
  for (const word of words) word.spared = true;
  return [{ kind: "spared", typed, term: "" }];
}

/**
 * Works out what the parts of a query ask for.
 * @param {Index} index @param {Tree[]} parts @param {boolean} strict @param {Liberties} liberties
 */
async function understand(index, parts, strict, liberties) {
  /** @type {Map<Leaf, Awaited<ReturnType<typeof conceptsOf>> & {excluding: boolean}>} */
  const read = new Map();

  /** @param {Tree} tree @param {boolean} excluding @returns {Promise<(row: number) => boolean>} */
  async function test(tree, excluding) {
    if (tree.kind === "words") {
      const found = await conceptsOf(index, structuredClone(tree), { ...liberties, excluding });
      read.set(tree, { ...found, excluding });
      return (row) => found.concepts.every(({ counts }) => counts.has(row));
    }
    const tests = await Promise.all(tree.children.map((child) => test(child, excluding !== (tree.kind === "not"))));
    if (tree.kind === "and") return (row) => tests.every((holds) => holds(row));
    return (row) => tests.some((holds) => holds(row)) === (tree.kind === "or");
  }

  const tests = await Promise.all(parts.map((part) => test(part, false)));
  const isSoft = (/** @type {Tree} */ part) => !strict && isFree(part);
  const conditions = tests.filter((_, at) => !isSoft(parts[at]));
  const allows = (/** @type {number} */ row) => conditions.every((holds) => holds(row));
  const wanted = parts.flatMap(leavesOf).flatMap((leaf) => read.get(leaf) ?? []).filter((each) => !each.excluding);
  const soft = parts.filter(isSoft).flatMap(leavesOf).flatMap((leaf) => read.get(leaf)?.concepts ?? []);
  const candidates = soft.length ? inAll(soft.map(({ counts }) => counts)) : [...Array(index.texts).keys()];
  const concepts = wanted.flatMap((each) => each.concepts);
  const clauses = [...concepts, ...wanted].flatMap((each) => each.clauses);
  return { concepts, soft, clauses, allows, hard: conditions.length > 0, full: candidates.filter(allows) };
}

const isNamed = (/** @type {Concept} */ { reading }) => reading?.kind === "person" || reading?.kind === "institution";

/** The people and institutions that the query names, or else those with all of its words in their names. @param {Concept[]} concepts */
function namedBy(concepts) {
  const named = concepts.flatMap((each) => (each.reading?.kind === "acronym" ? [] : (each.named ?? [])));
  if (named.length) return [...new Set(named)];
  return inAll(concepts.map((each) => each.naming ?? new Map())).sort((a, b) => a - b);
}

/**
 * The papers with only some of the words that are hits too, best first, and whether there are others.
 * @param {Index} index
 * @param {Awaited<ReturnType<typeof understand>>} query
 * @param {Float64Array} scores
 * @param {number[]} full the papers that have every word
 * @param {{brief: boolean, any: boolean, wanted: boolean}} options
 */
function closest(index, { soft, allows, hard }, scores, full, { brief, any, wanted }) {
  const words = new Set(soft.map(({ counts }) => counts));
  if (words.size < 2) return { close: [], further: false };
  const worth = scores.slice(0, index.papers);
  if (brief || hard) {
    // In a short query every word is meant, so repeating one does not make up for lacking another.
    const had = new Uint8Array(index.papers);
    for (const counts of words) counts.forEach((_, row) => had[row]++);
    for (let row = 0; row < worth.length; row++) worth[row] *= had[row] && allows(row) ? (brief ? had[row] : 1) : 0;
  }
  for (const row of full) worth[row] = 0;
  let least = any ? 0 : Infinity;
  if (!any && wanted && full.length < ENOUGH) {
    const best = bestRows(worth, ENOUGH - full.length).map((row) => worth[row]);
    least = Math.min(best.at(-1) ?? 0, full.length ? Infinity : CLOSE * (best[0] ?? 0));
  }
  const close = [];
  let further = false;
  for (let row = 0; row < worth.length; row++) {
    if (worth[row] && worth[row] >= least) close.push(row);
    else if (worth[row]) further = true;
  }
  return { close: close.sort((a, b) => worth[b] - worth[a] || a - b), further };
}

/**
 * Sums a question's words as they arrive. A browser sends six requests at a time, so ten hits would take two more
 * round trips. Instead each connection that the words leave idle fetches the paper that leads so far.
 * With the last word it asks for all the others, which then travel while Lunr ranks them.
 * @param {Index} index @param {Word[]} words @param {Promise<Sums>} pending @param {number} hits how many will be shown
 */
function lookAhead(index, words, pending, hits) {
  for (const { term } of words.toSorted((a, b) => costOf(index, a) - costOf(index, b))) index.shard(term);
  let arrived = 0;
  return async (/** @type {Concept} */ { clauses }) => {
    const sums = await pending;
    sums.add(clauses);
    const share = ++arrived / words.length;
    const isWanted = () => share === 1 || (index.idle && share >= TELLING_SHARE);
    if (!hits || !isWanted()) return;
    for (const row of bestRows(sums.byRow.subarray(0, index.papers), hits)) if (isWanted()) index.paper(row).catch(() => {});
  };
}

/**
 * @param {Index} index
 * @param {string} text
 * @param {{literal?: string[], any?: boolean, hits?: number}} [options] `any` makes a hit of every paper with one of
 *   the words; `hits` is how many of the first are about to be shown
 */
export async function search(index, text, { literal = [], any = false, hits = 0 } = {}) {
  const sums = index.file("lengths").then((lengths) => new Sums(lengths));
  sums.catch(() => {}); // it is awaited below, unless another request fails first
  let { parts, strict } = parse(text);
  const plain = plainLeaf(text);
  const whole = () => exactly(index, plain.words.map((word) => word.term));
  // A pasted title may hold quotes, a NOT, or a stray space before a hyphen, as in "f -Divergences".
  const pasted = parts.length > 1 || (parts.length === 1 && parts[0].kind !== "words");
  if (pasted && (await whole()).length) [parts, strict] = [[plain], false];

  const free = parts.flatMap(leavesOf).filter(isFree);
  const brief = strict ? free.every((leaf) => isBrief(index, [leaf])) : isBrief(index, free);
  if (!brief && !strict) {
    // In a question, quotes are as often a way to mention a word as a demand for it.
    parts = parts.map((part) => (part.kind === "words" && !part.operator ? { ...part, quoted: false } : part));
  }
  const content = strict ? [] : parts.filter(isFree).flatMap((leaf) => contentOf(index, leaf.words));
  const without = (/** @type {Word[]} */ words, least = LEAST_KEPT) => (content.length - words.length < least ? [] : spare(words, literal));
  let spared = brief ? [] : without(dispensable(index, content));
  const isPlain = !brief && parts.every(isFree) && !strict;
  const onRead = isPlain ? lookAhead(index, content.filter((word) => !word.spared), sums, hits) : undefined;
  let [query, titled] = await Promise.all([understand(index, parts, strict, { literal, brief, onRead }), brief ? whole() : []]);
  if (!brief && inOneTitle(index, query.soft, query.full)) titled = await whole();
  if (!query.full.length && brief && query.concepts.some(({ counts }) => counts.size <= RARE)) {
    const doubted = await understand(index, parts, strict, { literal, brief, doubting: true });
    if (doubted.full.length) query = doubted;
  }
  // Few papers have every word of "what is known about tides", and only by chance.
  const isSentence = brief && content.length > 0 && content[0].offset > 1 && !titled.length && !query.concepts.some(isNamed);
  if (isSentence && query.full.length < ENOUGH) {
    spared = without(fillersIn(index, content), query.full.length ? LEAST_KEPT : 1);
    if (spared.length) query = await understand(index, parts, strict, { literal, brief });
  }
  const { concepts, soft, allows } = query;
  const readings = [...concepts.flatMap(({ reading }) => reading ?? []), ...spared];

  const fixes = new Map(readings.filter(({ kind }) => kind === "corrected").map(({ typed, term }) => [typed, term]));
  const mended = fixes.size ? await exactly(index, plain.words.map(({ typed, term }) => fixes.get(typed) ?? term)) : [];
  const exact = [...new Set([...titled, ...mended])].filter(allows);
  const scores = score(query.clauses, await sums);
  const byScore = (/** @type {number} */ a, /** @type {number} */ b) => scores[b] - scores[a] || a - b;
  const full = [...new Set([...exact, ...query.full.sort(byScore)])];
  const papers = full.filter((row) => row < index.papers);

  // Whoever gives a title, or a name with a subject, wants no others.
  const wanted = !exact.length && !(papers.length && concepts.some(isNamed));
  const { close, further } = closest(index, query, scores, papers, { brief, any, wanted });
  const names = parts.some((part) => part.kind === "not") ? [] : namedBy(concepts);
  const isName = concepts.length > 0 && concepts.every(({ named, naming }) => named?.length || naming?.size);
  return {
    /** Best first: a whole title, then those with every word, then the closest of the others. */
    papers: papers.concat(close),
    /** How many of them have every word, and whether more papers have at least one. */
    complete: papers.length,
    further,
    pages: concepts.some(({ terms }) => terms.length) ? full.filter((row) => row >= index.papers) : [],
    pagesFirst: full[0] >= index.papers,
    people: names.filter((row) => row < index.firstInstitution),
    institutions: names.filter((row) => row >= index.firstInstitution),
    /** The query is a name more than it is a subject. */
    namesFirst: isName && !exact.length && concepts.every(({ entries }) => 2 * inTexts(index, entries).length <= entries.length),
    /** It is a whole name, so everyone who bears that is shown. */
    named: concepts.some(({ named }) => named?.length),
    concepts,
    soft,
    readings,
    logic: strict ? spellOut(parts.length > 1 ? { kind: "and", children: parts } : parts[0] ?? plain) : "",
    quoted: parts.flatMap(leavesOf).some((leaf) => leaf.quoted),
    /** What to mark in a hit. */
    terms: new Set(concepts.flatMap((each) => (isNamed(each) ? [] : each.terms))),
    names: concepts.filter(({ reading }) => reading?.kind === "person").map((each) => each.terms),
    blank: !parts.length,
    scores,
  };
}

/**
 * Asks a question of one repeated word, so that the browser compiles this code while the reader types.
 * That is a sixth of a first question's work. A portal with no costly word is too small to need it.
 * @param {Index} index @returns {Promise<boolean>} whether it did
 */
export async function rehearse(index) {
  const word = Object.keys(index.manifest.costly).find((term) => !index.stopWords.has(term));
  if (word) await search(index, `${word} `.repeat(BRIEF + 1));
  return Boolean(word);
}

/** The ids of all papers that match, best first. @param {string} text @returns {Promise<string[]>} */
export function matchingIds(text) {
  return withIndex(async (index) => {
    const [{ papers }, ids] = await Promise.all([search(index, text), index.file("ids")]);
    return papers.map((row) => ids[row]);
  });
}
