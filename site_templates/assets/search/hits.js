/** A paper or a person as a hit, with the matches marked. */
import { el, siteUrl, t } from "../core.js";
import { analyse, UNSPACED } from "./analyzer.js";
import { tellingFacts } from "./readings.js";

const MOST_AUTHORS = 6;
const LETTERS = `(?:(?![${UNSPACED}])[\\p{L}\\p{N}\\p{M}])+`;
const WORD = new RegExp(`[${UNSPACED}]|${LETTERS}`, "gu");
const COMPOUND = new RegExp(`[${UNSPACED}]|${LETTERS}(?:[-'’.]${LETTERS})*(?:\\+\\+|#)?`, "gu");

const markers = new WeakMap();

/** Finds the tokens that are worth analysing: those with the start of a term, or with more than ASCII. */
function candidates(terms) {
  const starts = [...terms].map((term) => [...term.match(/^[a-z0-9]{0,3}/)[0].replace(/(?<=..)y$/, "")].join("[-'.]?"));
  const start = `[^\\s!-~]|(?<![a-z0-9])(?:${[...new Set(starts.filter(Boolean))].join("|") || "(?!)"})`;
  return new RegExp(`(?<!\\S)\\S*?(?:${start})\\S*`, "gi");
}

function inToken(token, terms) {
  return [...token.matchAll(COMPOUND)].flatMap((compound) => {
    const joined = /[-'’.+#]/.test(compound[0]) && analyse(compound[0])[0]?.joined[0];
    if (terms.has(joined)) return { start: compound.index, end: compound.index + compound[0].length, term: joined };
    return [...compound[0].matchAll(WORD)].flatMap((word) => {
      const term = analyse(word[0]).find((part) => terms.has(part.term))?.term;
      const start = compound.index + word.index;
      return term ? { start, end: start + word[0].length, term } : [];
    });
  });
}

/** Where the terms stand in a text. @returns {{start: number, end: number, term: string}[]} */
function matches(text, terms) {
  const found = [];
  if (!markers.has(terms)) markers.set(terms, { pattern: candidates(terms), known: new Map() });
  const { pattern, known } = markers.get(terms);
  for (const { 0: token, index } of terms.size ? text.matchAll(pattern) : []) {
    if (!known.has(token)) known.set(token, inToken(token, terms));
    for (const { start, end, term } of known.get(token)) found.push({ start: index + start, end: index + end, term });
  }
  return found;
}

/** @returns {(string | Node)[]} */
function marked(text, terms) {
  const pieces = [];
  let at = 0;
  for (const { start, end } of matches(text, terms)) {
    if (at && /^[ -]?$/.test(text.slice(at, start))) pieces.at(-1).append(text.slice(at, end));
    else pieces.push(text.slice(at, start), el("mark", {}, text.slice(start, end)));
    at = end;
  }
  return [...pieces, text.slice(at)];
}

/** The stretch of about `length` characters that holds the most different terms. */
function snippet(text, terms, length) {
  const found = matches(text, terms);
  const lead = Math.round(length / 5);
  const variety = ({ start }) =>
    new Set(found.filter((m) => m.start >= start && m.end <= start + length - 2 * lead).map((m) => m.term)).size;
  const varieties = found.map(variety);
  const anchor = found[varieties.indexOf(Math.max(...varieties))];
  const atSpace = (at) => {
    const space = text.lastIndexOf(" ", at);
    return space >= 0 && at - space < lead ? space + 1 : at - /[\udc00-\udfff]/.test(text[at]);
  };
  const start = anchor?.start > 2 * lead ? atSpace(anchor.start - lead) : 0;
  const end = start + length < text.length ? atSpace(start + length) : text.length;
  return `${start ? "… " : ""}${text.slice(start, end).trim()}${end < text.length ? "\u00a0…" : ""}`;
}

/** The title's HTML was made safe when the site was built. Formulas are left unmarked. */
function title({ titleHtml }, terms) {
  const span = el("span");
  span.innerHTML = titleHtml;
  for (const node of [...span.childNodes]) if (node instanceof Text) node.replaceWith(...marked(node.data, terms));
  return span;
}

/** The first few authors, and any later one who is a member or matches. A name that was asked for is marked only as a whole. */
function byline({ authors, members }, terms, names) {
  const isAskedFor = (name) => names.some((wanted) => wanted.every((term) => analyse(name).some((word) => word.term === term)));
  const all = authors.length <= MOST_AUTHORS + 1;
  const shown = [...authors.entries()].filter(
    ([at, name]) => all || at < MOST_AUTHORS || members.includes(at) || isAskedFor(name) || matches(name, terms).length,
  );
  const count = authors.length - shown.length;
  const pieces = shown.flatMap(([at, name]) => {
    const own = isAskedFor(name) ? [el("mark", {}, name)] : marked(name, terms);
    return [at ? ", " : "", ...(members.includes(at) ? [el("b", { class: "pp-member" }, ...own)] : own)];
  });
  return [...pieces, count ? ` ${t("count.more", { count })}` : ""];
}

const badge = (text, kind) =>
  text ? [" ", el("span", { class: kind ? `pp-badge pp-badge--${kind}` : "pp-badge" }, text)] : [];

/**
 * The parts of a hit, for a list to arrange.
 * @param {Set<string>} terms
 * @param {number} length of the snippet
 * @param {string[][]} [names] the terms of each person asked for
 * @returns {{href: string, title: Node, details: Node[]}}
 */
export function paperHit(paper, terms, length, names = []) {
  const badges = [
    ...paper.marks.map((mark) => badge(t(`paper.${mark}`), mark === "working_title" ? "draft" : "alert")),
    badge(paper.award, "award"),
    badge(paper.decision),
  ];
  const text = [paper.abstract, ...paper.keywords].filter(Boolean).join(" · ");
  const line = (name, ...children) => children.some(Boolean) && el("span", { class: `pp-hit__${name}` }, ...children);
  return {
    href: siteUrl(`papers/${paper.id}/`),
    title: title(paper, terms),
    details: [
      line("authors", ...byline(paper, terms, names)),
      line("where", paper.where, ...badges.flat()),
      line("snippet", ...marked(snippet(text, terms, length), terms)),
    ].filter((part) => part && part.textContent),
  };
}

export function personHit(person, terms) {
  const { id, name, count, affiliation } = person;
  const facts = [t("author.label"), t("count.papers", { count }), affiliation].filter(Boolean).join(" · ");
  return {
    href: siteUrl(`authors/${id}/`),
    title: el("span", {}, ...marked(name, terms)),
    details: [el("span", { class: "pp-hit__where" }, facts), ...tellingFacts(person)],
  };
}

export const pageHit = ({ address, title, text }, terms, length) => ({
  href: siteUrl(address),
  title: el("span", {}, ...marked(title, terms)),
  details: [el("span", { class: "pp-hit__snippet" }, ...marked(snippet(text, terms, length), terms))],
});
