/** Tells the reader how a query was understood and why a paper is a hit, and shows who or what it names. */
import { el, siteUrl, t } from "../core.js";
import { fieldOf } from "./postings.js";

/** @typedef {import("./engine.js").Found} Found */
/** @typedef {(changes: Record<string, unknown>) => void} Go */

/** In the order in which they are named. A filter that a paper passed needs no telling. */
const REASONS = ["title", "abstract", "keywords", "author", "person", "institution", "ids"];
const MOST_LACKING = 3;

/** @param {string} text @param {() => void} onclick @param {string} [label] */
const action = (text, onclick, label) =>
  el("button", { type: "button", class: "pp-reading__action", "aria-label": label, onclick }, text);

/** What the reader should know when the hits are not for the very words typed. @param {Found} found */
export function caveat({ readings, complete, papers }) {
  const corrected = readings.filter(({ kind }) => kind === "corrected").map(({ typed, term }) => t("search.corrected", { typed, term }));
  return [...(papers.length && !complete ? [t("search.relaxed")] : []), ...corrected].join(" ");
}

/**
 * A line for each liberty taken with the query, with a button that undoes it.
 * @param {Found} found
 * @param {URLSearchParams} state
 * @param {Go} go
 */
export function readingItems(found, state, go) {
  const literal = state.getAll("literal");
  /** @param {string} text @param {HTMLElement} [button] */
  const item = (text, button) => el("li", { class: "pp-reading" }, el("span", {}, text), " ", button ?? null);
  const readings = new Map(found.readings.map((reading) => [reading.typed, reading]));
  const items = [...readings.values()].map(({ kind, typed, term }) => {
    const undo = action(t("search.read.undo"), () => go({ literal: [...literal, typed] }), t("search.read.undo_for", { typed }));
    return item(t(kind === "corrected" ? "search.corrected" : `search.read.${kind}`, { typed, term }), undo);
  });
  for (const typed of literal) {
    const redo = () => go({ literal: literal.filter((other) => other !== typed) });
    items.push(item(t("search.read.literal", { typed }), action(t("search.read.redo"), redo)));
  }
  const reversed = found.concepts.length === 1 && found.concepts[0].reversed;
  if (reversed) items.push(item(t("search.read.reversed"), action(reversed, () => go({ q: reversed }))));
  if (found.logic) items.unshift(item(t("search.read.logic", { term: found.logic })));
  if (found.quoted && !found.papers.length) {
    const q = state.get("q")?.replace(/["“”«»]/g, "");
    items.push(item(t("search.read.no_phrase"), action(t("search.read.unquote"), () => go({ q }))));
  }
  return items;
}

/**
 * How many of the hits have every word, and the way to more or fewer of them.
 * @param {Found} found
 * @param {number[]} rows the hits that the filters leave
 * @param {URLSearchParams} state
 * @param {Go} go
 */
export function reach(found, rows, state, go) {
  const full = new Set(found.papers.slice(0, found.complete));
  const count = rows.filter((row) => full.has(row)).length;
  const told = count === rows.length ? t("search.reach.all") : count ? t("search.reach.some", { count }) : t("search.reach.none");
  if (!rows.length || (!found.further && found.complete === found.papers.length)) return [];
  const any = state.get("match") === "any";
  const change = action(t(any ? "search.reach.narrow" : "search.reach.widen"), () => go({ match: any ? "" : "any" }));
  return [el("span", {}, told), " ", ...(any || found.further ? [change] : [])];
}

/**
 * Where a paper has what was asked for, and what it lacks.
 * @param {import("./files.js").Index} index
 * @param {Found} found
 * @param {number[]} rows
 * @returns {HTMLElement[]} one for each row
 */
export function reasons(index, found, rows) {
  const places = new Map(rows.map((row) => [row, new Set()]));
  const [size, isShown] = [index.rows, new Uint8Array(index.rows)];
  for (const row of rows) isShown[row] = 1;
  for (const { entries, fields } of found.concepts) {
    for (const entry of entries.filter((each) => isShown[each % size])) {
      const field = fieldOf(index, entry);
      if (fields.includes(field)) places.get(entry % size)?.add(field === "person" ? "author" : field);
    }
  }
  return rows.map((row) => {
    const bodies = found.concepts.filter(({ reading, counts }) => reading?.kind === "institution" && counts.has(row));
    const where = REASONS.filter((field) => places.get(row)?.has(field)).map((field) => {
      const name = t(`search.why.${field}`);
      return field === "institution" && bodies.length ? `${name} (${bodies.map(({ label }) => label).join(", ")})` : name;
    });
    const lacking = [...new Set(found.soft.filter(({ counts }) => !counts.has(row)).map(({ label }) => label))];
    const told = lacking.length > MOST_LACKING ? [t("search.why.words", { count: lacking.length })] : lacking;
    const parts = [
      where.length ? t("search.why.found", { where: where.join(", ") }) : "",
      told.length && found.papers.indexOf(row) >= found.complete ? t("search.why.lacks", { words: told.join(", ") }) : "",
    ];
    return el("span", { class: "pp-hit__why" }, parts.filter(Boolean).join(" · "));
  });
}

/** What tells namesakes apart. @param {import("./files.js").Person} person */
export function tellingFacts({ institutions, coauthors, topics }) {
  return Object.entries({ institutions, coauthors, topics }).flatMap(([key, value]) =>
    value ? [el("span", { class: "pp-hit__fact" }, el("b", {}, t(`namesakes.${key}`)), " ", value)] : [],
  );
}

/** @param {import("./files.js").Institution} institution */
export function institutionHit({ id, name, count }) {
  const facts = `${t("search.institution")} · ${t("count.papers", { count })}`;
  return { href: siteUrl(`institutions/${id}/`), title: name, details: [el("span", { class: "pp-hit__where" }, facts)] };
}
