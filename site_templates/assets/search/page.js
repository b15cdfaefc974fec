/** The results page. The address holds all of its state, and every change redraws the page from there. */
import { el, t } from "../core.js";
import { analyse } from "./analyzer.js";
import { rehearse, search } from "./engine.js";
import { withIndex } from "./files.js";
import { chips, fieldsets, loadFacets, narrow } from "./filters.js";
import { pageHit, paperHit, personHit } from "./hits.js";
import { institutionHit, reach, readingItems, reasons } from "./readings.js";

const FIRST_PAPERS = 10;
const MORE = 20;
const FIRST_PEOPLE = 3;
const FIRST_NAMESAKES = 24;
const INSTITUTIONS = 3;
const PAGES = 3;
const MOST_SHOWN = 1000;
const SNIPPET_LENGTH = 240;
const PAUSE_MS = 120;
const SLOW_MS = 600;

const currentState = () => new URLSearchParams(location.search);
const amount = (state, key, least) => Math.min(Math.max(parseInt(state.get(key), 10) || 0, least), MOST_SHOWN);

/** A row's place in the shuffle of one seed. Filtering does not reorder what remains. */
function shuffled(row, seed) {
  let hash = Math.imul(row + 1, 0x9e3779b1) ^ seed;
  hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35);
  return hash ^ (hash >>> 16);
}

async function sorted(index, rows, state) {
  const [sort, seed] = [state.get("sort"), parseInt(state.get("seed"), 10) || 0];
  if (sort === "date") return rows.sort((a, b) => a - b); // the index holds the newest first
  if (sort === "shuffle") return rows.sort((a, b) => shuffled(a, seed) - shuffled(b, seed));
  if (sort !== "title") return rows;
  const wanted = new Set(rows);
  return (await index.file("by-title")).filter((row) => wanted.has(row));
}

/** The hits of a state, from the files of one build. */
async function find(index, state) {
  const options = { literal: state.getAll("literal"), any: state.get("match") === "any", hits: state.size === 1 ? FIRST_PAPERS : 0 };
  const [found, facets] = await Promise.all([search(index, state.get("q") ?? "", options), loadFacets(index, state)]);
  const filtered = narrow(index, facets, state, found.papers);
  return { found, ...filtered, rows: await sorted(index, filtered.rows, state) };
}

/** Everything that a state shows. */
async function load(index, state) {
  const { found, narrowed, counted, rows } = await find(index, state);
  const unfiltered = (others) => (narrowed ? [] : others);
  const peopleRows = unfiltered(found.people);
  const shown = rows.slice(0, amount(state, "show", FIRST_PAPERS));
  const firstPeople = found.named ? FIRST_NAMESAKES : FIRST_PEOPLE;
  const entries = Promise.all([
    // Each hit is made as its record arrives, while the others are on their way.
    Promise.all(shown.map((row) => index.paper(row).then((paper) => [paperHit(paper, found.terms, SNIPPET_LENGTH, found.names), paper]))),
    Promise.all(peopleRows.slice(0, amount(state, "people", firstPeople)).map((row) => index.person(row))),
    Promise.all(unfiltered(found.institutions).slice(0, INSTITUTIONS).map((row) => index.institution(row))),
    Promise.all(unfiltered(found.pages).slice(0, PAGES).map((row) => index.page(row))),
  ]);
  const [why, filtered] = [reasons(index, found, shown), counted()];
  const [papers, people, institutions, pages] = await entries;
  return { state, found, filtered, rows, peopleRows, papers, people, institutions, pages, why };
}

/** Finds and marks a hit that nobody sees, so that the reader's first query meets compiled code. */
async function warmUp(index) {
  if (!(await rehearse(index))) return;
  const paper = await index.paper(0);
  paperHit(paper, new Set(analyse(paper.abstract).slice(0, 20).map(({ term }) => term)), SNIPPET_LENGTH);
}

const item = ({ href, title, details }, paper, why) =>
  el(
    "li",
    { class: "pp-hit" },
    el("a", { class: "pp-hit__title", href }, title),
    ...details,
    why?.textContent ? why : null,
    paper && el("button", { type: "button", class: "pp-button pp-hit__save", "data-paper": paper.id, hidden: true }),
  );

/** @param {HTMLElement} page */
export function mount(page) {
  const part = (name) => page.querySelector(`.pp-results__${name}`);
  const [input, sort, results] = ["input[name=q]", "select", "#results"].map((css) => page.querySelector(css));
  // Made here, so that an owner's copy of an earlier template has them too.
  part("saving").after(el("ul", { class: "pp-results__readings" }), el("p", { class: "pp-results__reach" }));
  let [latest, timer, typing] = [0, 0, false];

  /** Changes the address. One spell of typing is one step of the history, and showing more is none. */
  function go(changes, replace = false) {
    const state = currentState();
    if (changes.q) input.value = changes.q;
    if (input.value !== (state.get("q") ?? "")) for (const key of ["literal", "match"]) state.delete(key);
    for (const [key, value] of Object.entries({ q: input.value, show: "", people: "", ...changes })) {
      state.delete(key);
      for (const each of [value].flat()) if (each) state.append(key, each);
    }
    const address = Object.assign(new URL(location), { search: state });
    if (address.href !== location.href) history[replace ? "replaceState" : "pushState"](null, "", address);
    clearTimeout(timer);
    typing = false;
    return refresh();
  }

  function section(kind, key, items, total = 0, title = t(`nav.${kind}`)) {
    const onclick = async () => {
      const { show, people } = Object.fromEntries(currentState());
      await go({ show, people, [key]: items.length + MORE }, true);
      results.querySelectorAll(`.pp-hits--${kind} a`)[items.length]?.focus();
    };
    const more = items.length < Math.min(total, MOST_SHOWN);
    return el(
      "section",
      { class: `pp-hits pp-hits--${kind}`, hidden: !items.length },
      el("h2", {}, title),
      el("ol", {}, ...items),
      more && el("button", { type: "button", class: "pp-button", onclick }, t(`search.more_${kind}`)),
    );
  }

  function draw({ state, found, filtered, rows, peopleRows, papers, people, institutions, pages, why }) {
    const paperItems = papers.map(([hit, paper], at) => item(hit, paper, why[at]));
    const peopleItems = people.map((person) => item(personHit(person, found.terms)));
    const namesakes = people.length > 1 && people.every(({ name }) => name === people[0].name);
    const texts = [
      section("papers", "show", paperItems, rows.length),
      section("pages", "", pages.map((each) => item(pageHit(each, found.terms, SNIPPET_LENGTH))), 0, t("search.pages")),
    ];
    const names = [
      section("institutions", "", institutions.map((each) => item(institutionHit(each))), 0, t("search.institutions")),
      section("authors", "people", peopleItems, peopleRows.length, namesakes ? t("namesakes.title", { count: peopleRows.length }) : undefined),
    ];
    const sections = [found.pagesFirst ? texts.reverse() : texts, names];
    results.replaceChildren(...(found.namesFirst ? sections.reverse() : sections).flat().filter((each) => !each.hidden));

    const counts = [t("count.papers", { count: rows.length })];
    if (people.length) counts.push(t("count.authors", { count: peopleRows.length }));
    const nothing = t(found.papers.length ? "search.nothing_filtered" : "search.nothing");
    part("count").textContent = results.children.length ? counts.join(", ") : nothing;
    const focused = document.activeElement;
    part("readings").replaceChildren(...readingItems(found, state, go));
    part("reach").replaceChildren(...reach(found, rows, state, go));
    part("downloads").hidden = !rows.length;
    part("saving").textContent = "";

    const change = (key, slugs) => go({ [key]: slugs });
    part("facets").replaceChildren(...fieldsets(filtered.facets, change));
    part("filters").hidden = !part("facets").children.length;
    part("chosen").replaceChildren(...chips(filtered.chosen, change));
    if (!focused.isConnected) (document.getElementById(focused.id) ?? part("count")).focus({ preventScroll: true });

    // The hits stand without their save buttons, so those come after them.
    const buttons = results.querySelectorAll("[data-paper]");
    if (buttons.length) import("../saved.js").then((saved) => buttons.forEach(saved.mount), () => {});
  }

  async function refresh() {
    const [mine, state] = [++latest, currentState()];
    const order = state.get("sort");
    sort.value = [...sort.options].some((option) => option.value === order) ? order : "";
    part("reshuffle").hidden = order !== "shuffle";
    results.setAttribute("aria-busy", "true");
    const slow = setTimeout(() => mine === latest && (part("count").textContent = t("search.searching")), SLOW_MS);
    const view = await withIndex((index) => load(index, state)).catch(() => null);
    clearTimeout(slow);
    if (mine !== latest) return;
    results.setAttribute("aria-busy", "false");
    part("failure").hidden = Boolean(view);
    if (view) return draw(view);
    // The last hits would pass for the answer to this query.
    for (const stale of [results, part("count"), part("readings"), part("reach")]) stale.replaceChildren();
    part("downloads").hidden = true;
  }

  async function downloadHits(button) {
    try {
      const downloads = await import("./downloads.js");
      const hits = async (index) => (await find(index, currentState())).rows;
      await downloads.downloadHits(button, part("saving"), hits, Boolean(part("abstracts")?.checked));
    } catch {
      part("saving").textContent = t("store.failed");
    }
  }

  function reorder() {
    go({ sort: sort.value, seed: sort.value === "shuffle" && Math.ceil(Math.random() * 999999) });
  }

  function restore() {
    clearTimeout(timer);
    typing = false;
    input.value = currentState().get("q") ?? "";
    // The hits come too late for the browser to find the reader's place again by itself.
    const top = history.state?.top;
    return refresh().then(() => top && scrollTo({ top, behavior: "instant" }));
  }

  input.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(() => {
      go({}, typing);
      typing = true;
    }, PAUSE_MS);
  });
  input.form.addEventListener("submit", (event) => {
    event.preventDefault();
    go({}, typing);
  });
  page.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const stops = [input, ...results.querySelectorAll("a")];
    const at = stops.indexOf(event.target);
    const next = event.key === "Escape" ? input : stops[at + step];
    if (at < 0 || !next || next === event.target || event.isComposing) return;
    event.preventDefault();
    next.focus();
  });
  results.addEventListener("click", (event) => event.target.closest("a") && history.replaceState({ top: scrollY }, ""));
  sort.addEventListener("change", reorder);
  part("reshuffle").addEventListener("click", reorder);
  part("failure").querySelector("button").addEventListener("click", refresh);
  for (const button of part("downloads").querySelectorAll("button")) button.onclick = () => downloadHits(button);
  addEventListener("popstate", restore);

  part("filters").open = matchMedia("(min-width: 60rem)").matches;
  part("stalled").remove();
  part("body").hidden = false;
  if (input.value && !currentState().has("q")) go({}, true); // typed before this script arrived
  else restore().then(() => input.value || withIndex(warmUp).catch(() => {}));
}
