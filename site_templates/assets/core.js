/** What every script needs: the site's address, its words, elements, requests and downloads. */
import { language, strings, wording } from "./strings.js";

export { language };

/** The site's home page, under whatever sub-path it lives. */
export const root = new URL("../../", import.meta.url);

/** @param {string} path from the home page, as "papers/some-id/" */
export const siteUrl = (path) => new URL(path, root).href;

/**
 * A translated text. `{name}` is filled from `values`, and `values.count` chooses the plural form.
 * @param {string} key as "search.no_hits"
 * @param {Record<string, string | number>} [values]
 */
export function t(key, values = {}) {
  let text = strings[key] ?? key;
  if (typeof text !== "string") text = text[new Intl.PluralRules(wording).select(values.count)] ?? text.other;
  return text.replace(/\{(\w+)\}/g, (_, name) =>
    name === "count" ? values.count.toLocaleString(language) : String(values[name]),
  );
}

/**
 * A new element. Strings among the children stay text; null and false are passed over.
 * @param {string} tag
 * @param {Record<string, unknown>} [attributes] a function under "onclick" and the like becomes a listener
 * @param {...(Node | string | null | false)} children
 */
export function el(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value != null && value !== false) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...children.filter((child) => child != null && child !== false));
  return element;
}

const TIMEOUT_MS = 15000;

/**
 * A JSON file of the site. Rejects on a failed or stalled request.
 * @param {string} path
 * @param {RequestInit} [options]
 */
export async function fetchJson(path, options = {}) {
  const response = await fetch(siteUrl(path), { signal: AbortSignal.timeout(TIMEOUT_MS), ...options });
  if (!response.ok) throw new Error(`${response.status} for ${path}`);
  return path.includes(".json.gz") ? (await import("./packed.js")).unpack(response) : response.json();
}

/** Hands `text` to the reader as a file. */
export function download(name, type, text) {
  const href = URL.createObjectURL(new Blob([text], { type: `${type};charset=utf-8` }));
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}
