/** The header's box: a combobox that lists the best hits as the reader types. */
import { el, siteUrl, t } from "../core.js";
import { search } from "./engine.js";
import { withIndex } from "./files.js";
import { pageHit, paperHit, personHit } from "./hits.js";
import { caveat, institutionHit } from "./readings.js";

const PAPERS = 5;
const PEOPLE = 2;
const INSTITUTIONS = 2;
const PAGES = 1;
const SNIPPET_LENGTH = 90;
const PAUSE_MS = 90;
const SLOW_MS = 600;

async function bestHits(index, query) {
  const found = await search(index, query, { hits: PAPERS });
  const [papers, pages, people, institutions] = await Promise.all([
    Promise.all(found.papers.slice(0, PAPERS).map((row) => index.paper(row))),
    Promise.all(found.pages.slice(0, PAGES).map((row) => index.page(row))),
    Promise.all(found.people.slice(0, PEOPLE).map((row) => index.person(row))),
    Promise.all(found.institutions.slice(0, INSTITUTIONS).map((row) => index.institution(row))),
  ]);
  const texts = [
    papers.map((paper) => paperHit(paper, found.terms, SNIPPET_LENGTH, found.names)),
    pages.map((page) => pageHit(page, found.terms, SNIPPET_LENGTH)),
  ];
  const groups = [
    (found.pagesFirst ? texts.reverse() : texts).flat(),
    [...institutions.map(institutionHit), ...people.map((person) => personHit(person, found.terms))],
  ];
  return { found, hits: found.blank ? [] : (found.namesFirst ? groups.reverse() : groups).flat() };
}

/** @param {HTMLFormElement} form */
export function attach(form) {
  const input = form.querySelector("input[name=q]");
  const id = `pp-suggestions-${[...document.forms].indexOf(form)}`; // the home page has a second box
  const list = el("div", { id, role: "listbox", tabindex: -1, "aria-label": t("search.suggestions") });
  const message = el("p", { class: "pp-suggest__message" });
  const panel = el("div", { class: "pp-suggest", hidden: true }, message, list);
  const status = el("span", { class: "pp-visually-hidden", role: "status" });
  form.append(panel, status);
  Object.assign(input, { role: "combobox", ariaAutoComplete: "list", ariaExpanded: "false", autocomplete: "off" });
  input.setAttribute("aria-controls", id);

  let [latest, timer, active] = [0, 0, -1];

  function choose(at) {
    active = at;
    [...list.children].forEach((option, place) => option.setAttribute("aria-selected", place === at));
    list.children[at]?.scrollIntoView({ block: "nearest" });
    if (at < 0) input.removeAttribute("aria-activedescendant");
    else input.setAttribute("aria-activedescendant", list.children[at].id);
  }

  function show(text, options = [], spoken = text) {
    options.forEach((option, at) => (option.id = `${id}-${at}`));
    list.replaceChildren(...options);
    message.textContent = text;
    status.textContent = spoken;
    [message.hidden, list.hidden, panel.hidden] = [!text, !options.length, !text && !options.length];
    input.ariaExpanded = String(options.length > 0);
    choose(-1);
  }

  /** Also disowns the replies that are still on their way. */
  function close() {
    latest++;
    clearTimeout(timer);
    show("");
  }

  const option = (attributes, ...children) =>
    el("a", { role: "option", tabindex: -1, class: "pp-hit", ...attributes }, ...children);

  async function suggest() {
    const query = input.value;
    if (!query.trim()) return close();
    const mine = ++latest;
    const slow = setTimeout(() => mine === latest && show(t("search.searching")), SLOW_MS);
    const reply = await withIndex((index) => bestHits(index, query)).catch(() => null);
    clearTimeout(slow);
    if (mine !== latest) return;
    if (!reply) {
      return show(t("search.failed"), [option({ class: "pp-suggest__all", onclick: suggest }, t("search.retry"))]);
    }
    if (!reply.hits.length) return show(t("search.nothing"));
    const options = reply.hits.map(({ href, title, details }) =>
      option({ href }, el("span", { class: "pp-hit__title" }, title), ...details),
    );
    const count = reply.found.papers.length;
    const href = siteUrl(`search/?${new URLSearchParams({ q: query })}`);
    options.push(option({ href, class: "pp-suggest__all" }, t("search.see_all", { count })));
    show(caveat(reply.found), options, `${t("count.papers", { count })}. ${caveat(reply.found)}`);
  }

  input.addEventListener("input", () => {
    latest++;
    choose(-1);
    clearTimeout(timer);
    timer = setTimeout(suggest, PAUSE_MS);
  });
  input.addEventListener("focus", suggest);
  input.addEventListener("keydown", (event) => {
    if (event.isComposing) return;
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const places = list.children.length + 1; // the box itself is one
    if (step && panel.hidden) suggest();
    else if (step) choose(((active + 1 + step + places) % places) - 1);
    else if (event.key === "Enter" && active >= 0) list.children[active].click();
    else if (event.key === "Escape" && (!panel.hidden || !input.value)) panel.hidden ? input.blur() : close();
    else return;
    event.preventDefault();
  });
  // A press on the list must not take the focus, or the list would close before the click.
  panel.addEventListener("mousedown", (event) => event.preventDefault());
  form.addEventListener("focusout", (event) => form.contains(event.relatedTarget) || close());
  if (document.activeElement === input) suggest();
}
