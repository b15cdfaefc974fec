/** What a reader typed, as a tree of words and operators. Nothing is a syntax error. */
import { analyse } from "./analyzer.js";

/**
 * @typedef {object} Word
 * @property {string} term
 * @property {string} typed
 * @property {string[]} joined the longer terms that it is a part of
 * @property {number} offset its place in a phrase
 * @property {boolean} initial as in "M. Stone"
 * @property {boolean} capitals as in "IT", which is then no stop word
 * @property {boolean} clitic what is left of "would" in "I'd"
 * @property {boolean} [open] the reader may not have finished it
 * @property {boolean} [spared] it says too little to be looked up
 */

/** @typedef {{kind: "words", words: Word[], text: string, quoted: boolean, operator: string}} Leaf */
/** @typedef {{kind: "and" | "or" | "not", children: Tree[]}} Branch */
/** @typedef {Leaf | Branch} Tree */
/** @typedef {Leaf | "(" | ")" | "AND" | "OR" | "NOT"} Token */

const MOST_CHARACTERS = 1000;
const MOST_WORDS = 120;
/** @type {Record<string, Token>} */
const CONNECTIVES = { AND: "AND", OR: "OR", NOT: "NOT", ET: "AND", OU: "OR", SAUF: "NOT" };
// Without a connective, brackets are punctuation, as in "Time Sharing System (TSS)".
const LOGICAL = /(?:^|[\s()])(?:AND|OR|NOT|ET|OU|SAUF)(?=[\s("])|(?:^|\s)-\(/;
const OPERATOR = String.raw`(?:(author|title|venue|institution|year(?=:\d{4})):(?=\S))?`;
const piece = (/** @type {string} */ bare) =>
  new RegExp(String.raw`(-(?=[\p{L}\p{N}"“«(]))?${OPERATOR}(?:["“«]([^"”»]*)["”»]?|(${bare}))`, "giu");
const PIECE = piece(String.raw`\S+`);
const LOGICAL_PIECE = piece(String.raw`[()]|[^\s()]+`);

/** A pasted DOI or arXiv address is cut down to its id. @param {string} text */
const bareIds = (text) =>
  text
    .replace(/(?:https?:\/\/)?(?:dx\.|www\.)?doi(?:\.org\/|:\s*)(?=10\.)/gi, "")
    .replace(/(?:https?:\/\/)?(?:www\.)?arxiv(?:\.org\/(?:abs|pdf|html)\/|:\s*)(?=[\w.-]*\/?\d{4})/gi, "")
    .replace(/(\d{4}\.\d{4,5}|\/\d{7})(?:v\d+)?(?:\.pdf)?\b/g, "$1");

/** As in the index, the end of a sentence takes a place. @param {string} text @returns {Word[]} */
export function wordsOf(text) {
  let offset = 0;
  return text.split(/\s+/).flatMap((token) => {
    const [initial, capitals] = [/^(\p{Lu}\.-?)+,?$/u.test(token), /^\p{Lu}{2,3}$/u.test(token)];
    const contracted = /\p{L}['’](?:d|m|t|ll|re|ve)\P{L}*$/u.test(token);
    const words = analyse(token).map((word, at) => ({ ...word, initial, capitals, clitic: contracted && at > 0, offset: offset++ }));
    if (token.endsWith(".")) offset++;
    return words;
  });
}

/** @param {string} text @returns {Leaf} with no operators, whatever the text holds */
export function plainLeaf(text) {
  const words = wordsOf(bareIds(text.slice(0, MOST_CHARACTERS))).slice(0, MOST_WORDS);
  return { kind: "words", words, text, quoted: false, operator: "" };
}

/** @param {string} text @returns {Token[]} */
function tokenise(text) {
  const logical = LOGICAL.test(text);
  const shouting = !/\p{Ll}/u.test(text);
  /** @type {Token[]} */
  const tokens = [];
  let room = MOST_WORDS;
  /** @type {string[]} the operator of each open bracket, as in "title:(a OR b)" */
  const scopes = [];
  for (const [, minus, name, quoted, bare] of text.matchAll(logical ? LOGICAL_PIECE : PIECE)) {
    const operator = name?.toLowerCase() ?? scopes.at(-1) ?? "";
    if (logical && bare === "(") {
      scopes.push(operator);
      if (minus) tokens.push("NOT");
      tokens.push("(");
    } else if (logical && bare === ")") {
      if (scopes.pop() !== undefined) tokens.push(bare);
    } else if (logical && !name && Object.hasOwn(CONNECTIVES, bare)) {
      tokens.push(CONNECTIVES[bare]);
    } else {
      const words = wordsOf(quoted ?? bare).slice(0, room);
      if (shouting && /\s\S+\s/.test(text)) for (const word of words) word.capitals = false;
      room -= words.length;
      if (!words.length) continue;
      if (minus) tokens.push("NOT");
      tokens.push({ kind: "words", words, text: quoted ?? bare, quoted: quoted !== undefined, operator });
    }
  }
  return tokens;
}

/** @param {Tree | undefined} tree @returns {tree is Leaf} */
export const isFree = (tree) => tree?.kind === "words" && !tree.quoted && !tree.operator;

/** @param {Branch["kind"]} kind @param {Tree[]} children @returns {Tree[]} */
const branch = (kind, children) => (children.length > Number(kind !== "not") ? [{ kind, children }] : children);

/** NOT binds tightest, then AND, then OR. It takes the tokens that it reads. @param {Token[]} tokens */
function alternatives(tokens) {
  /** @returns {Tree[]} */
  function operand() {
    if (tokens[0] === ")" || tokens[0] === "OR") return [];
    const token = tokens.shift();
    if (token === "NOT") return branch("not", operand());
    if (token === "(") return alternatives(tokens);
    return typeof token === "object" ? [token] : [];
  }

  /** @type {Tree[][]} */
  const groups = [[]];
  for (let adjoining = false; tokens.length && tokens[0] !== ")"; ) {
    const [token, group] = [tokens[0], groups[groups.length - 1]];
    const [last, free] = [group.at(-1), typeof token === "object" && isFree(token) ? token : undefined];
    if (token === "OR") groups.push([]);
    if (token === "OR" || token === "AND") tokens.shift();
    else if (adjoining && free && isFree(last)) {
      // Words side by side are read together, since they may be a name or a long form.
      const after = last.words[last.words.length - 1].offset + (/[.?]$/.test(last.text) ? 2 : 1);
      last.words.push(...free.words.map((word) => ({ ...word, offset: word.offset + after })));
      last.text += ` ${free.text}`;
      tokens.shift();
    } else group.push(...operand());
    adjoining = Boolean(free);
  }
  tokens.shift();
  return branch("or", groups.flatMap((group) => branch("and", group)));
}

/**
 * @param {string} query
 * @returns {{parts: Tree[], strict: boolean}} every part must hold; unless `strict`, free words need not all
 */
export function parse(query) {
  const text = bareIds(query.slice(0, MOST_CHARACTERS));
  const tokens = tokenise(text);
  const strict = tokens.includes("AND") || tokens.includes("OR");
  const last = tokens.at(-1);
  if (typeof last === "object" && !last.quoted && tokens.at(-2) !== "NOT" && /[\p{L}\p{N}]$/u.test(text)) {
    last.words[last.words.length - 1].open = true;
  }
  const [tree] = alternatives(tokens);
  return { parts: tree?.kind === "and" ? tree.children : tree ? [tree] : [], strict };
}

/** The tree as a query with every bracket written. @param {Tree} tree @returns {string} */
export function spellOut(tree) {
  if (tree.kind === "words") return `${tree.operator && `${tree.operator}:`}${tree.quoted ? `"${tree.text}"` : tree.text}`;
  const parts = tree.children.map((child) => {
    const bare = child.kind === "words" ? child.quoted || !child.text.includes(" ") : child.kind === "not";
    return bare ? spellOut(child) : `(${spellOut(child)})`;
  });
  return tree.kind === "not" ? `NOT ${parts[0]}` : parts.join(` ${tree.kind.toUpperCase()} `);
}
