/** Searches and filters the papers of a large session, over all of its pages. */
import { el, fetchJson, language, siteUrl, t } from "../core.js";
import { savedIds } from "../reading/list.js";
import { saveMark } from "../reading/mark.js";

/**
 * @typedef {object} Row as site/pages/sessions.py writes them, in order of time and board
 * @property {string} id
 * @property {string} text the title
 * @property {string} [html] the title as safe HTML, where that differs
 * @property {string[]} [authors]
 * @property {string} [board]
 * @property {string} [topic]
 * @property {string} [badge]
 * @property {string} [status] in words
 */

const ROWS_AT_ONCE = 50;
const SHOWN_AUTHORS = 8;

/** @param {string} text @returns {string} its words, each after a space, without case or accents */
const folded = (text) =>
  ` ${text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().replace(/[^\p{L}\p{N}]+/gu, " ").trim()}`;

/** @param {Row} row */
function item({ id, text, html, authors = [], board, topic = "", badge, status }) {
  const title = el("a", { class: "pp-boards__title", href: siteUrl(`papers/${id}/`) }, text);
  if (html) title.innerHTML = html;
  const byline = authors.slice(0, SHOWN_AUTHORS).join(", ") + (authors.length > SHOWN_AUTHORS ? ", …" : "");
  const facts = el("small", {}, `${topic.replaceAll(" > ", " › ")} `);
  if (badge) facts.append(el("span", { class: "pp-badge" }, badge));
  if (status) facts.append(el("span", { class: "pp-badge pp-badge--alert" }, status));
  const label = el("span", { class: "pp-visually-hidden" }, `${t("schedule.board")} `);
  const number = board ? el("span", { class: "pp-board" }, label, board) : null;
  return el("li", {}, number, el("div", {}, title, el("span", {}, byline), facts), saveMark(id, text));
}

/** @param {string} source */
async function load(source) {
  const rows = /** @type {Row[]} */ (await fetchJson(source, { cache: "no-cache" }));
  return rows.map((row) => ({ row, words: folded([row.text, row.board, row.topic, ...(row.authors ?? [])].join(" ")) }));
}

/** @param {HTMLElement} page with the address of its rows in `data-source` */
export function mount(page) {
  const form = /** @type {HTMLFormElement} */ (page.querySelector("form"));
  const status = /** @type {HTMLElement} */ (page.querySelector('[role="status"]'));
  const list = /** @type {HTMLElement} */ (page.querySelector("ul"));
  const [fields, unfiltered] = [[...form.querySelectorAll("input"), ...form.querySelectorAll("select")], [...list.children]];
  const more = el("button", { type: "button", class: "pp-button", hidden: true }, t("schedule.show_more"));
  list.after(more);
  /** @type {ReturnType<typeof load> | undefined} */
  let loading;
  /** @type {Row[]} */
  let waiting = [];

  const chosen = () => new URLSearchParams([...new FormData(form)].flatMap(([key, value]) => (value ? [[key, String(value)]] : [])));

  function showMore() {
    list.append(...waiting.splice(0, ROWS_AT_ONCE).map(item));
    more.hidden = waiting.length === 0;
  }

  async function filter() {
    const all = await (loading ??= load(page.dataset.source ?? "")).catch(() => (loading = undefined));
    const choice = chosen();
    const active = Boolean(String(choice));
    history.replaceState(history.state, "", active ? `#${choice}` : location.pathname);
    page.toggleAttribute("data-filtered", active && Boolean(all));
    if (!all || !active) {
      more.hidden = true;
      status.textContent = active ? t("store.failed") : "";
      return list.replaceChildren(...unfiltered);
    }
    // Scripts without spaces have no start of a word to match.
    const words = folded(choice.get("q") ?? "").split(" ").map((word) => (/^\w/.test(word) ? ` ${word}` : word));
    const [topic, saved] = [choice.get("topic"), choice.has("saved") && new Set(savedIds())];
    waiting = all
      .filter((one) => words.every((word) => one.words.includes(word)))
      .map((one) => one.row)
      .filter((row) => (!topic || row.topic?.split(" > ")[0] === topic) && (!saved || saved.has(row.id)));
    status.textContent = t("schedule.found", { count: waiting.length, total: all.length.toLocaleString(language) });
    list.replaceChildren();
    showMore();
  }

  for (const [name, value] of new URLSearchParams(location.hash.slice(1))) {
    const field = fields.find((one) => one.name === name);
    if (field instanceof HTMLInputElement && field.type === "checkbox") field.checked = true;
    else if (field) field.value = value;
  }
  more.addEventListener("click", showMore);
  form.addEventListener("input", filter);
  form.addEventListener("submit", (event) => event.preventDefault());
  if (String(chosen())) filter();
}
