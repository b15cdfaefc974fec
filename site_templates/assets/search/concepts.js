/** Reads a run of words as what it asks for: words, names, institutions, acronyms, a phrase or a filter. */
import { signature } from "./analyzer.js";
import { expand } from "./expansion.js";
import { count, entriesAt, entriesOf, entriesOfAll, fieldOf, filed, followed, inAll, inTexts, phraseEntries, placesOf, raise, TEXT } from "./postings.js";
import { wordsOf } from "./query.js";
import { respellings } from "./spelling.js";

/** @typedef {import("./files.js").Index} Index */
/** @typedef {import("./expansion.js").Liberties} Liberties */
/** @typedef {import("./expansion.js").Reading} Reading */
/** @typedef {import("./postings.js").Counts} Counts */
/** @typedef {import("./postings.js").Entries} Entries */
/** @typedef {import("./query.js").Leaf} Leaf */
/** @typedef {import("./query.js").Word} Word */
/** @typedef {import("./ranking.js").Clause} Clause */

/**
 * One thing that a paper has or lacks.
 * @typedef {object} Concept
 * @property {string} label
 * @property {Counts} counts of the papers and pages that have it
 * @property {Entries} entries where it stands
 * @property {string[]} fields where it may
 * @property {string[]} terms to mark in a hit
 * @property {Clause[]} clauses
 * @property {Reading} [reading]
 * @property {number[]} [named] the rows of the people or institutions that it names
 * @property {Counts} [naming] the rows of those that have this word in their name
 * @property {string} [reversed] the name in the other order, if someone else has that
 */

// How a word's weight is shared between its stem and the very form typed, and what a pair of words adds
// side by side or near each other. The last two are the usual weights of Metzler and Croft's dependence model.
const TYPED_FORM = 0.3;
const ADJACENT = 0.15;
const NEAR = 0.1;
const NEAR_WORDS = 7;
/** Among other words, a name must have this many times more papers than its words have as a subject. */
const CLEARLY_A_NAME = 10;
/** Up to this many words are taken for one technical term, stop words or not. */
const LONGEST_TERM = 3;
const LONGEST_SPAN = 12;
const LONGEST_PERSON = 5;
/** "Pre", "multi" and "data" are often written in one with the next word. */
const LONGEST_PREFIX = 5;
const MOST_YEARS = 200;

const ANYWHERE = [...TEXT, "author", "ids"];
/** @type {Record<string, string[]>} */
const FIELDS = { "": ANYWHERE, title: ["title"], author: ["author"], institution: [] };

const termsOf = (/** @type {{term: string}[]} */ words) => words.map((word) => word.term);
const capitalised = (/** @type {string} */ text) => text.replace(/(^| )./g, (start) => start.toUpperCase());
const typedOf = (/** @type {Word[]} */ words) => words.map((word) => word.typed).join(" ");

/**
 * @param {Index} index @param {string} label @param {Entries} entries @param {string[]} fields
 * @param {string[]} [terms] @returns {Concept}
 */
function concept(index, label, entries, fields, terms = []) {
  const counts = count(index, entries, fields);
  const named = [...counts.keys()].filter((row) => row >= index.texts);
  for (const row of named) counts.delete(row);
  return { label, counts, entries, fields, terms, named, clauses: terms.length ? [{ counts, boost: 1 }] : [] };
}

/** The words that say what is wanted: no stop words, initials or "find papers about". @param {Index} index @param {Word[]} words */
export function contentOf(index, words) {
  const isStop = (/** @type {Word | undefined} */ word) =>
    word && !word.capitals && (index.stopWords.has(word.term) || index.stopWords.has(word.joined[0]) || word.clitic);
  const isRequest = (/** @type {Word | undefined} */ word) => word && index.manifest.requestWords.includes(word.term);
  // A request opens its sentence. Later on, "lists of words" or "research on cancer" may be the subject.
  let opening = true;
  return words.filter((word, at) => {
    const next = words[at + 1];
    opening ||= word.offset > words[at - 1].offset + 1;
    if (opening && isRequest(word) && !word.joined.length && (isStop(next) || isRequest(next))) return false;
    opening &&= Boolean(isStop(word));
    // One letter is too little to complete, and should not empty the list while a word is begun.
    return !isStop(word) && !word.spared && !word.initial && !(at && word.open && !word.joined.length && /^[a-zа-я]$/.test(word.term));
  });
}

/** @param {Index} index @param {Word} word @param {string} operator @param {Liberties} liberties @returns {Promise<Concept>} */
async function wordConcept(index, word, operator, liberties) {
  const fields = FIELDS[operator];
  const [{ forms, family, reading }, joined] = await Promise.all([
    expand(index, word, liberties, operator !== "author"),
    entriesOfAll(index, word.joined),
  ]);
  const [own, others] = await Promise.all([
    entriesOfAll(index, forms),
    entriesOfAll(index, family.filter((term) => !forms.includes(term))),
  ]);
  // Jane Long has not written on "longing".
  const guessed = reading && reading.kind !== "spelling";
  const entries = own.concat(guessed ? others : inTexts(index, others));
  const whole = count(index, joined, fields);
  const counts = raise(count(index, entries, fields), whole);
  const typed = entries.length > own.length ? raise(count(index, own, fields), whole) : counts;
  const found = {
    label: word.typed,
    counts,
    entries: entries.concat(joined),
    fields,
    terms: [...family, ...word.joined],
    clauses: [{ counts, boost: 1 - TYPED_FORM }, { counts: typed, boost: TYPED_FORM }],
    naming: raise(count(index, entries, ["name"]), count(index, joined, ["name"])),
    reading,
  };
  await liberties.onRead?.(found);
  return found;
}

/** A person by their whole name as typed, or else with the family name first. @param {Index} index @param {Word[]} words @param {boolean} inverted by a comma */
async function personConcept(index, words, inverted = false) {
  if (words.length > LONGEST_PERSON) return undefined;
  const turned = words.map((_, at) => [...words.slice(at), ...words.slice(0, at)]);
  const orders = inverted ? [...turned.slice(1), words] : turned;
  const all = await Promise.all(
    orders.map(async (order) => {
      const entries = await entriesOf(index, signature(termsOf(order)));
      return concept(index, capitalised(typedOf(order)), entries, ["person"], termsOf(order));
    }),
  );
  const [best, ...others] = all.filter((each) => each.counts.size);
  return best && { ...best, reversed: others.find((other) => other.label !== best.label)?.label };
}

/** @param {Index} index @param {Word[]} words */
async function institutionConcept(index, words) {
  const terms = termsOf(words).filter((term) => !index.stopWords.has(term));
  const found = concept(index, typedOf(words), terms.length ? await entriesOf(index, signature(terms)) : [], ["institution"], terms);
  return found.counts.size ? found : undefined;
}

/** The words as a person or an institution, unless they are more often a subject, as "Meta" is. @param {Index} index @param {Word[]} words @param {Leaf} leaf @param {boolean} whole */
async function nameConcept(index, words, leaf, whole) {
  const [person, institution] = await Promise.all([
    leaf.operator === "title" ? undefined : personConcept(index, words, whole && leaf.text.includes(",")),
    leaf.operator ? undefined : institutionConcept(index, words),
  ]);
  const found = (person?.counts.size ?? 0) >= (institution?.counts.size ?? 0) ? person : institution;
  if (!found) return undefined;
  const content = termsOf(words).filter((term) => found === person || !index.stopWords.has(term));
  const lists = await Promise.all(content.map((term) => entriesOf(index, term)));
  const rivalFields = leaf.operator ? [] : found === person ? TEXT : [...TEXT, "author"];
  const rivals = inAll(lists.map((list) => count(index, list, rivalFields))).filter((row) => !found.counts.has(row));
  if (found.counts.size < rivals.length * (whole ? 1 : CLEARLY_A_NAME)) return undefined;
  // "Amazon rainforest" is still found, and so are the owner's pages that mention the name.
  for (const row of rivals) if (!whole || row >= index.papers) found.counts.set(row, 1);
  const only = found === institution && found.named?.length === 1 && (await index.institution(found.named[0]));
  const term = only ? only.name : capitalised(found.label);
  const reading = /** @type {Reading} */ ({ kind: found === person ? "person" : "institution", typed: typedOf(words), term });
  return { ...found, label: term, reading, clauses: whole ? [] : found.clauses };
}

/**
 * The words as an acronym or its long form, with where the other of the two stands.
 * @param {Index} index @param {Word[]} words @param {string[]} fields
 */
async function acronymConcept(index, words, fields) {
  const terms = termsOf(words).filter((term) => !index.stopWords.has(term));
  const oneTerm = words.length === 1 ? terms[0] : words.every((word) => word.joined[0] === words[0].joined[0]) && words[0].joined[0];
  if (!terms.length) return undefined;
  const respelt = terms.flatMap((term, at) => respellings(term).map((other) => terms.with(at, other)));
  const keys = [...[terms, ...respelt].map(signature), ...(oneTerm ? [oneTerm] : [])];
  const tables = await Promise.all(keys.map(async (key) => (await index.shard(key)).acronyms));
  const [acronym, long] = keys.flatMap((key, at) => (Object.hasOwn(tables[at], key) ? [tables[at][key]] : []))[0] ?? [];
  if (!acronym) return undefined;
  const [{ term, joined }] = wordsOf(acronym);
  const short = joined[0] ?? term;
  const longWords = wordsOf(long).filter((word) => !index.stopWords.has(word.term));
  const isLong = [terms, ...respelt].some((each) => each.join() === termsOf(longWords).join());
  const [own, spelt] = await Promise.all([entriesOf(index, short), isLong ? [] : phraseEntries(index, longWords)]);
  const found = concept(index, acronym, own.concat(spelt), fields.filter((field) => TEXT.includes(field)), [short, ...termsOf(longWords)]);
  const reading = /** @type {Reading} */ ({ kind: "acronym", typed: typedOf(words), term: `${long} (${acronym})` });
  return { ...found, reading, isLong };
}

/** What it adds when neighbours in the query are neighbours in a paper. @param {Index} index @param {Word[]} words @param {Map<Word, Concept>} concepts */
async function closeness(index, words, concepts) {
  const read = words.filter((word) => concepts.has(word));
  if (read.length < 2) return [];
  const places = await Promise.all(read.map((word) => placesOf(index, concepts.get(word)?.terms.filter((term) => !word.joined.includes(term)) ?? [])));
  return read.slice(1).flatMap((word, at) => {
    const gap = words.indexOf(word) - words.indexOf(read[at]);
    if (gap > 1 && read.length > LONGEST_TERM) return []; // a sentence, whose parts need not stand together
    /** @param {number} least @param {number} most */
    const within = (least, most) => count(index, entriesAt(followed(places[at], places[at + 1], least, most)), TEXT);
    return [{ counts: within(1, gap), boost: ADJACENT }, { counts: within(-NEAR_WORDS, NEAR_WORDS), boost: NEAR }];
  });
}

/** Every run of the words that is a name or an acronym; where two overlap, the longer. @param {Index} index @param {Leaf} leaf @param {Word[]} content @param {Liberties} liberties */
async function spansOf(index, leaf, content, liberties) {
  const { words } = leaf;
  const runs = words.flatMap((_, start) => words.slice(start, start + LONGEST_SPAN).map((_, more) => words.slice(start, start + more + 1)));
  const found = await Promise.all(
    runs.map(async (run) => {
      const inside = content.filter((word) => run.includes(word));
      if (!inside.length || liberties.literal.includes(typedOf(run))) return [];
      const whole = inside.length === content.length;
      const trimmed = inside.includes(run[0]) && inside.includes(run[run.length - 1]);
      const [name, acronym] = await Promise.all([
        trimmed || run.length <= LONGEST_PERSON ? nameConcept(index, run, leaf, whole) : undefined,
        trimmed && leaf.operator !== "author" ? acronymConcept(index, run, FIELDS[leaf.operator]) : undefined,
      ]);
      const meant = name && (trimmed || name.reading.kind === "person") ? name : acronym;
      return meant ? [{ run, meant, isLong: meant === acronym && acronym.isLong }] : [];
    }),
  );
  /** @type {Set<Word>} */
  const taken = new Set();
  // With "Li Yang Li", or "Ida Noor" after "by", the longer run is the better guess.
  const longestFirst = found.flat().sort((a, b) => b.run.length - a.run.length);
  const untaken = longestFirst.filter(({ run }) => !run.some((word) => taken.has(word)) && run.map((word) => taken.add(word)));
  // A word that was refused as a part of a name is not then read as a name of its own.
  return untaken.filter(({ run }) => !liberties.literal.some((typed) => ` ${typed} `.includes(` ${typedOf(run)} `)));
}

/** @param {Index} index @param {Leaf} leaf @param {Liberties} liberties */
async function wordConcepts(index, leaf, liberties) {
  const { words, operator } = leaf;
  const some = contentOf(index, words);
  const content = some.length ? some : words;
  if (liberties.brief) {
    for (const [at, word] of words.entries()) {
      const next = words[at + 1];
      if (!next || word.joined.length || word.term.length > LONGEST_PREFIX || !content.includes(next)) continue;
      if (!content.includes(word) && !index.stopWords.has(word.term)) continue;
      const joined = word.typed + next.term;
      [word.joined, next.joined] = [[joined], next.joined.length ? next.joined : [joined]];
    }
    // Asked for now, so that they arrive with the terms.
    if (content.length > 1) for (const { term } of content) index.places(term);
  }
  const [spans, read] = await Promise.all([
    liberties.brief ? spansOf(index, leaf, content, liberties) : [],
    Promise.all(content.map((word) => wordConcept(index, word, operator, liberties))),
  ]);
  const ofWord = new Map(content.map((word, at) => [word, read[at]]));
  /** @type {Concept[]} */
  const concepts = [];
  /** @type {Clause[]} */
  const clauses = [];
  for (const { run, meant, isLong } of spans) {
    const parts = run.flatMap((word) => ofWord.get(word) ?? []);
    if (!isLong) {
      concepts.push(meant);
      for (const word of run) ofWord.delete(word);
      continue;
    }
    // A paper with only the acronym has each of the words, and the words still count one by one.
    for (const part of parts) {
      for (const { counts } of part.clauses) raise(counts, meant.counts);
      part.entries = part.entries.concat(inTexts(index, meant.entries));
    }
    concepts.push({ ...meant, counts: parts[0].counts, entries: [], clauses: [{ counts: meant.counts, boost: ADJACENT }], label: parts[0].label });
  }
  // "On-policy" and "in context" are more than their one word that is no stop word.
  const joining = (/** @type {boolean} */ inside) => words.filter((word) => content.includes(word) === inside).flatMap((word) => word.joined);
  const compounds = new Set(joining(false).filter((term) => joining(true).includes(term)));
  for (const term of compounds) clauses.push({ counts: count(index, await entriesOf(index, term), TEXT), boost: 1 });
  if (liberties.brief && operator !== "author") clauses.push(...(await closeness(index, words, ofWord)));
  return { concepts: [...concepts, ...ofWord.values()], clauses };
}

/** In quotes, the words must stand in a row, or be a whole name or identifier. @param {Index} index @param {Leaf} leaf */
async function phraseConcept(index, { words, text, operator }) {
  const [terms, label] = [termsOf(words), `“${text}”`];
  if (words.length === 1 && operator !== "institution") {
    const entries = await entriesOfAll(index, [...filed(index, terms[0]), ...words[0].joined]);
    return concept(index, label, entries, FIELDS[operator], terms);
  }
  const [inText, exact, person, institution] = await Promise.all([
    operator === "author" ? [] : phraseEntries(index, words),
    entriesOf(index, signature(terms)),
    personConcept(index, words, text.includes(",")),
    institutionConcept(index, words),
  ]);
  const fields = { title: ["title"], author: ["person"] }[operator] ?? [...TEXT, "exact", "person", "institution"];
  const identified = exact.filter((entry) => fieldOf(index, entry) === "exact");
  const entries = [inText, identified, person?.entries ?? [], institution?.entries ?? []].flat();
  return concept(index, label, entries, fields, terms.filter((term) => !index.stopWords.has(term)));
}

/**
 * @param {Index} index @param {Leaf} leaf @param {Liberties} liberties
 * @returns {Promise<{concepts: Concept[], clauses: Clause[]}>} the clauses are those that no concept has
 */
export async function conceptsOf(index, leaf, liberties) {
  const { operator, text, words } = leaf;
  const only = (/** @type {Concept[]} */ ...concepts) => ({ concepts, clauses: [] });
  const filter = async (/** @type {string[]} */ terms) => concept(index, text, await entriesOfAll(index, terms), ["filter"]);
  if (operator === "year") {
    const [first = 0, last = first] = text.match(/\d{4}/g)?.map(Number) ?? [];
    const length = Math.min(Math.abs(last - first) + 1, MOST_YEARS);
    return only(await filter(Array.from({ length }, (_, step) => `year:${Math.max(first, last) - step}`)));
  }
  if (operator === "venue") {
    return only(...(await Promise.all(words.map((word) => filter([word.term, ...word.joined].map((term) => `venue:${term}`))))));
  }
  if (operator === "institution") return only((await institutionConcept(index, words)) ?? (await filter([])));
  if (leaf.quoted) {
    const phrase = await phraseConcept(index, leaf);
    if (phrase.counts.size || operator !== "author") return only(phrase);
  }
  return wordConcepts(index, leaf, liberties);
}
