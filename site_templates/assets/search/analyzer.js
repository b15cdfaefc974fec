/** Text to terms, exactly as search/analyzer.py makes them. The reasons are given there. */

const LETTERS = { ø: "o", ł: "l", đ: "d", ð: "d", þ: "th", æ: "ae", œ: "oe", ħ: "h", ŧ: "t", ς: "σ" };
const GREEK_NAMES = `alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho sigma
  sigma tau upsilon phi chi psi omega`.split(/\s+/);
export const UNSPACED = "\u0e01-\u0e30\u3041-\u3096\u30a1-\u30fa\u30fc\u3400-\u9fff\uac00-\ud7a3\u{20000}-\u{323af}";
const WORD = `(?:(?![${UNSPACED}])[\\p{L}\\p{N}])+`;
const COMPOUND = new RegExp(`([${UNSPACED}]+)|(${WORD}(?:[-'^_.]${WORD})*)(\\+\\+|#)?`, "gu");
const LONGEST_TERM = 40;

function singular(word) {
  const length = [...word].length;
  if (length < 4 || !/[^sui]s$/.test(word)) return word;
  if (length > 4 && word.endsWith("ies")) return `${word.slice(0, -3)}y`;
  return word.slice(0, /(ss|ch|sh|x)es$/.test(word) ? -2 : -1);
}

const termOf = (word) => singular([...word].slice(0, LONGEST_TERM).join(""));

function normalise(text) {
  return text
    .normalize("NFKD")
    .toLowerCase()
    .toUpperCase() // with the next step, the nearest thing to Python's casefold
    .toLowerCase()
    .replace(/[\u0300-\u036f]/g, "")
    .normalize("NFC")
    .replace(/[øłđðþæœħŧς]/g, (letter) => LETTERS[letter])
    .replace(/[‘’ʼʻ]/g, "'")
    .replace(/[\u2010-\u2013\u2212]/g, "-")
    .replace(/(?<![α-ω])[α-ω](?![α-ω])/g, (letter) => ` ${GREEK_NAMES[letter.charCodeAt(0) - 0x3b1]} `)
    .replace(/\\(?:(?:math|text)[a-z]*|boldsymbol|bm|rm|bf|operatorname|var(?=[eprst]))/g, " ")
    .replace(/[{}*\u00ad\u200b-\u200d]/g, "")
    .replace(/'s(?![\p{L}\p{N}])/gu, "");
}

/**
 * The words in order. `typed` still has its plural ending; `joined` are the longer terms it is part of.
 * @param {string} text
 * @returns {{term: string, typed: string, joined: string[]}[]}
 */
export function analyse(text) {
  return [...normalise(text).matchAll(COMPOUND)].flatMap(([, unspaced, compound, sign = ""]) => {
    if (unspaced) {
      return [...unspaced].map((term, at, all) => ({ term, typed: term, joined: at ? [all[at - 1] + term] : [] }));
    }
    const parts = compound.split(/[-'^_.]/);
    const joined = sign || parts.length > 1 ? [termOf(parts.join("") + sign)] : [];
    return parts.map((typed) => ({ term: termOf(typed), typed, joined }));
  });
}

/** CRC-32 of the text's UTF-8. */
export function checksum(text) {
  let crc = -1;
  for (const byte of new TextEncoder().encode(text)) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  }
  return ~crc >>> 0;
}

/** One term for a whole title, name or identifier. @param {string[]} terms */
export function signature(terms) {
  if (terms.length === 1) return `${terms[0]} `;
  const longest = terms.reduce((best, term) => ([...term].length > [...best].length ? term : best), "");
  return `${longest} ${(checksum(terms.join(" ")) & 0xffffff).toString(16)}`;
}
