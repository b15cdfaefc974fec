/** Filters with live counts. Choices within a facet add up, and facets narrow each other. */
import { el, language, t } from "../core.js";

/** @typedef {[slug: string, name: string, parent: string, runs: number[]]} Group */
/** @typedef {{key: string, label: string, groups: Group[]}} Facet */

const SHOWN_AT_FIRST = 8;
const unfolded = new Set();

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
    for (const row of rows) against[row] |= 1 << bit;
    for (const [slug, , , runs] of groups) {
      if (state.getAll(key).includes(slug)) eachRow(runs, (row) => (against[row] &= ~(1 << bit)));
    }
  });
  const counted = facets.map(({ key, label, groups }, bit) => {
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
    return { label, choices };
  });
  const chosen = counted.flatMap(({ choices }) => choices.filter((choice) => choice.on));
  return { rows: rows.filter((row) => !against[row]), facets: counted, chosen };
}

/** The facet's slugs once a choice is flipped. A topic and its subtopics exclude each other. */
function flipped(choices, choice) {
  const parentOf = ({ parent }) => choices.find((other) => other.slug === parent);
  const isUnder = (low, high) => Boolean(low) && (low === high || isUnder(parentOf(low), high));
  const others = choices.filter((other) => other.on && !isUnder(other, choice) && !isUnder(choice, other));
  return [...others, ...(choice.on ? [] : [choice])].map((other) => other.slug);
}

function choiceList(choices, parent, change) {
  const inUse = (choice) => choice.on || choices.some((other) => other.parent === choice.slug && inUse(other));
  const offered = choices.filter((choice) => choice.parent === parent && (choice.count || inUse(choice)));
  const { key } = choices[0];
  const folded = !parent && !unfolded.has(key) && offered.length > SHOWN_AT_FIRST + 2;
  // Years and sessions have an order of their own.
  const ranked = ["year", "session"].includes(key) ? offered : [...offered].sort((a, b) => b.count - a.count);
  const shown = offered.filter((choice) => !folded || inUse(choice) || ranked.indexOf(choice) < SHOWN_AT_FIRST);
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
    const whole = choiceList(choices, parent, change);
    list.replaceWith(whole);
    whole.querySelector("input").focus();
  };
  const more = t("search.all_choices", { count: offered.length });
  if (folded) list.append(el("li", {}, el("button", { type: "button", class: "pp-filter__more", onclick }, more)));
  return items.length ? list : null;
}

/** @param {(key: string, slugs: string[]) => void} change */
export function fieldsets(facets, change) {
  return facets.flatMap(({ label, choices }) => {
    const list = choices.some((choice) => choice.on || !choice.everyPaper) && choiceList(choices, "", change);
    return list ? [el("fieldset", { class: "pp-filter" }, el("legend", {}, label), list)] : [];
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
