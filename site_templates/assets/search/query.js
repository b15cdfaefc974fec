/** What a reader typed, as words and operators. Nothing is a syntax error. */
import { analyse, STOP_WORDS } from "./analyzer.js";

/**
 * @typedef {object} Word
 * @property {string} term
 * @property {string} typed
 * @property {string[]} joined other terms that count as this word
 * @property {string[]} fields where it may stand
 * @property {string} [operator]
 * @property {boolean} [optional] it ranks but is not required
 * @property {boolean} [open] the reader may not have finished it
 */

const MOST_CHARACTERS = 600;
const MOST_WORDS = 48;
const MOST_YEARS = 200;
const ANYWHERE = ["title", "author", "name", "abstract", "keywords", "ids"];
const FIELDS = { title: ["title"], author: ["author", "name"], venue: ["filter"] };
// A minus, an operator, and a quoted or a bare text.
const PIECE =
  /(-(?=[\p{L}\p{N}"“]))?(?:(author|title|venue|year(?=:\d{4})):(?=\S))?(?:["“]([^"”]*)["”]?|(\S+))/giu;

/** A pasted DOI or arXiv address is cut down to its id. */
const bareIds = (text) =>
  text
    .replace(/(?:https?:\/\/)?(?:dx\.|www\.)?doi(?:\.org\/|:\s*)(?=10\.)/gi, "")
    .replace(/(?:https?:\/\/)?(?:www\.)?arxiv(?:\.org\/(?:abs|pdf|html)\/|:\s*)(?=[\w.-]*\/?\d{4})/gi, "")
    .replace(/(\d{4}\.\d{4,5}|\/\d{7})(?:v\d+)?(?:\.pdf)?\b/g, "$1");

/** @returns {Word[]} */
function wordsOf(text, operator) {
  if (operator === "year") {
    const [first, last = first] = text.match(/\d{4}/g).map(Number);
    const length = Math.min(Math.abs(last - first) + 1, MOST_YEARS);
    const [term, ...joined] = Array.from({ length }, (_, step) => `year:${Math.max(first, last) - step}`);
    return [{ term, typed: text, joined, operator, fields: ["filter"] }];
  }
  const prefix = operator === "venue" ? "venue:" : "";
  return analyse(text).map(({ term, typed, joined }) => ({
    term: prefix + term,
    typed,
    joined: joined.map((other) => prefix + other),
    operator,
    fields: FIELDS[operator] ?? ANYWHERE,
    optional: !operator && (STOP_WORDS.has(term) || /^(\p{Lu}\.-?)+,?$/u.test(text)), // or initials
  }));
}

/**
 * @param {string} query
 * @returns {{words: Word[], excluded: Word[][], names: string[][]}} `names` are the quoted authors' terms
 */
export function parse(query) {
  const text = bareIds(query.slice(0, MOST_CHARACTERS));
  const parsed = { words: [], excluded: [], names: [] };
  let room = MOST_WORDS;
  for (const [, minus, name, quoted, bare] of text.matchAll(PIECE)) {
    const operator = name?.toLowerCase();
    const words = wordsOf(quoted ?? bare, operator).slice(0, room);
    room -= words.length;
    if (!words.length) continue;
    if (minus) parsed.excluded.push(words);
    else parsed.words.push(...words);
    if (!minus && quoted && operator === "author") parsed.names.push(words.map((word) => word.term));
  }
  const last = parsed.words.at(-1);
  if (last && last.operator !== "year" && /[\p{L}\p{N}]$/u.test(text) && !/(^|\s)-\S+$/.test(text)) {
    last.open = true;
    // One letter is too little to complete, and should not empty the list while a word is begun.
    last.optional ||= !last.operator && /\s[a-zа-я]$/i.test(text);
  }
  if (parsed.words.every((word) => word.optional)) for (const word of parsed.words) word.optional = false;
  return parsed;
}
