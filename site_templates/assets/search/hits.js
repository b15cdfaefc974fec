/** A paper or a person as a hit, with the matches marked. */
import { el, siteUrl, t } from "../core.js";
import { analyse, UNSPACED } from "./analyzer.js";
import { tellingFacts } from "./readings.js";

const MOST_AUTHORS = 6;
const LETTERS = `(?:(?![${UNSPACED}])[\\p{L}\\p{N}\\p{M}])+`;
const WORD = new RegExp(`[${UNSPACED}]|${LETTERS}`, "gu");
const COMPOUND = new RegExp(`[${UNSPACED}]|${LETTERS}(?:[-'’.]${LETTERS})*(?:\\+\\+|#)?`, "gu");

/** Where the terms stand in a text. @returns {{start: number, end: number, term: string}[]} */
function matches(text, terms) {
  const found = [];
  for (const compound of terms.size ? text.matchAll(COMPOUND) : []) {
    const joined = /[-'’.+#]/.test(compound[0]) && analyse(compound[0])[0]?.joined[0];
    if (terms.has(joined)) {
      found.push({ start: compound.index, end: compound.index + compound[0].length, term: joined });
      continue;
    }
    for (const word of compound[0].matchAll(WORD)) {
      const term = analyse(word[0]).find((part) => terms.has(part.term))?.term;
      const start = compound.index + word.index;
      if (term) found.push({ start, end: start + word[0].length, term });
    }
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
  const anchor = found.reduce((best, match) => (variety(match) > variety(best) ? match : best), found[0]);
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

/** The first few authors, and any later one who matches. A name that was asked for is marked only as a whole. */
function byline({ authors }, terms, names) {
  const isAskedFor = (name) => {
    const own = analyse(name).map((word) => word.term);
    return names.some((wanted) => wanted.every((term) => own.includes(term)));
  };
  const all = authors.length <= MOST_AUTHORS + 1;
  const shown = authors.filter((name, at) => all || at < MOST_AUTHORS || isAskedFor(name) || matches(name, terms).length);
  const count = authors.length - shown.length;
  const pieces = shown.flatMap((name, at) => [at ? ", " : "", ...(isAskedFor(name) ? [el("mark", {}, name)] : marked(name, terms))]);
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
