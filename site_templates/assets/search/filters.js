/** Filters with live counts. Choices within a facet add up, and facets narrow each other. */
import { el, language, t } from "../core.js";
import { analyse } from "./analyzer.js";

/** @typedef {[slug: string, name: string, parent: string, runs: number[]]} Group */
/** @typedef {{key: string, label: string, groups?: Group[]}} Facet a large one comes without its groups */

const SHOWN_AT_FIRST = 8;
const MOST_SHOWN = 50;
const unfolded = new Set();
const opened = new Set();

/** The facets. The groups of a large one are fetched once the reader has opened it, or the address names it. */
export async function loadFacets(index, state) {
  const withGroups = async (facet) =>
    !facet.groups && (opened.has(facet.key) || state.has(facet.key))
      ? { ...facet, groups: await index.file(`facet-${facet.key}`) }
      : facet;
  return Promise.all((await index.file("facets")).map(withGroups));
}

function eachRow(runs, visit) {
  for (let at = 0, row = 0; at < runs.length; at += 2) {
    row += runs[at];
    for (const end = row + runs[at + 1]; row < end; row++) visit(row);
  }
}

/**
 * Applies the filters in an address to rows of papers. A group's count ignores the choices in its own facet.
 * @param {Facet[]} facets
 * @param {URLSearchParams} state
 */
export function narrow(index, facets, state, rows) {
  // For each paper, one bit for each facet that rules it out, and the highest if the query does.
  const against = new Uint32Array(index.papers).fill(1 << 31);
  for (const row of rows) against[row] = 0;
  facets.forEach(({ key, groups }, bit) => {
    if (!state.has(key)) return;
    opened.add(key);
    for (const row of rows) against[row] |= 1 << bit;
    for (const [slug, , , runs] of groups) {
      if (state.getAll(key).includes(slug)) eachRow(runs, (row) => (against[row] &= ~(1 << bit)));
    }
  });
  const counted = () => countChoices(index, facets, state, against);
  return { rows: rows.filter((row) => !against[row]), narrowed: facets.some(({ key }) => state.has(key)), counted };
}

/** Apart from the narrowing, so that it can be done while the hits are fetched. */
function countChoices(index, facets, state, against) {
  const counted = facets.map(({ key, label, groups }, bit) => {
    if (!groups) return { key, label, choices: [], closed: true };
    const wanted = state.getAll(key);
    // A shared address may name a group that is gone. It matches nothing, and can be taken off.
    const gone = wanted.filter((slug) => !groups.some(([known]) => known === slug));
    const choices = [...groups, ...gone.map((slug) => [slug, slug, "", []])].map(([slug, name, parent, runs]) => {
      let [count, size] = [0, 0];
      eachRow(runs, (row) => {
        size++;
        if (!(against[row] & ~(1 << bit))) count++;
      });
      return { key, slug, name, parent, count, everyPaper: size === index.papers, on: wanted.includes(slug) };
    });
    return { key, label, choices };
  });
  const chosen = counted.flatMap(({ choices }) => choices.filter((choice) => choice.on));
  return { facets: counted, chosen };
}

/** The facet's slugs once a choice is flipped. A topic and its subtopics exclude each other. */
function flipped(choices, choice) {
  const parentOf = ({ parent }) => choices.find((other) => other.slug === parent);
  const isUnder = (low, high) => Boolean(low) && (low === high || isUnder(parentOf(low), high));
  const others = choices.filter((other) => other.on && !isUnder(other, choice) && !isUnder(choice, other));
  return [...others, ...(choice.on ? [] : [choice])].map((other) => other.slug);
}

function choiceList(choices, parent, change, sought = "") {
  const parents = new Set(choices.map((choice) => choice.parent));
  const inUse = (choice) =>
    choice.on || (parents.has(choice.slug) && choices.some((other) => other.parent === choice.slug && inUse(other)));
  const isSought = ({ name }) => !sought || bare(name).includes(sought);
  const offered = choices.filter((choice) => choice.parent === parent && ((choice.count && isSought(choice)) || inUse(choice)));
  const { key } = choices[0];
  const folded = !parent && !unfolded.has(key) && offered.length > SHOWN_AT_FIRST + 2;
  // Years and sessions have an order of their own.
  const ordered = ["year", "session"].includes(key);
  const ranked = ordered ? offered : [...offered].sort((a, b) => b.count - a.count);
  const long = !ordered && choices.length > MOST_SHOWN && parents.size === 1;
  const first = new Set(ranked.slice(0, folded ? SHOWN_AT_FIRST : long ? MOST_SHOWN : Infinity));
  const shown = (long ? ranked : offered).filter((choice) => inUse(choice) || first.has(choice));
  const items = shown.map((choice) => {
    const onchange = () => change(key, flipped(choices, choice));
    const box = el("input", { type: "checkbox", id: `pp-${key}-${choice.slug}`, checked: choice.on, onchange });
    const count = el("span", { class: "pp-filter__count" }, choice.count.toLocaleString(language));
    const label = el("label", {}, box, el("span", {}, choice.name), " ", count);
    return el("li", {}, label, inUse(choice) && choiceList(choices, choice.slug, change));
  });
  const list = el("ul", {}, ...items);
  const onclick = () => {
    unfolded.add(key);
    const whole = choiceList(choices, parent, change, sought);
    list.replaceWith(whole);
    whole.querySelector("input").focus();
  };
  const more = long && offered.length > MOST_SHOWN ? t("search.more_choices") : t("search.all_choices", { count: offered.length });
  if (folded) list.append(el("li", {}, el("button", { type: "button", class: "pp-filter__more", onclick }, more)));
  return items.length ? list : null;
}

const bare = (name) => analyse(name).map((word) => word.typed).join(" ");

/** A box that narrows a list too long to show. */
function finder(label, choices, change, holder) {
  const oninput = ({ target }) => holder.replaceChildren(choiceList(choices, "", change, bare(target.value)) ?? "");
  const attributes = { type: "search", id: `pp-${choices[0].key}`, placeholder: t("search.find_choice"), oninput };
  return el("input", { ...attributes, "aria-label": `${label}: ${t("search.find_choice")}` });
}

/** @param {(key: string, slugs: string[]) => void} change */
export function fieldsets(facets, change) {
  return facets.flatMap(({ key, label, choices, closed }) => {
    const fieldset = (...children) => [el("fieldset", { class: "pp-filter" }, el("legend", {}, label), ...children)];
    if (closed) {
      const onclick = () => opened.add(key) && change(key, []);
      return fieldset(el("button", { type: "button", id: `pp-${key}`, class: "pp-filter__more", onclick }, t("search.open_filter")));
    }
    const list = choices.some((choice) => choice.on || !choice.everyPaper) && choiceList(choices, "", change);
    if (!list) return [];
    const holder = el("div", {}, list);
    const long = choices.length > MOST_SHOWN && choices.every((choice) => !choice.parent);
    return fieldset(long && finder(label, choices, change, holder), holder);
  });
}

/** The choices in force, each as a button that takes it off. */
export function chips(chosen, change) {
  return chosen.map((choice) => {
    const rest = chosen.filter((other) => other.key === choice.key && other !== choice).map((other) => other.slug);
    const attributes = { type: "button", class: "pp-chip", "aria-label": t("search.remove", { name: choice.name }) };
    return el("button", { ...attributes, onclick: () => change(choice.key, rest) }, `${choice.name} ×`);
  });
}
