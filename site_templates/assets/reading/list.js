/** The reader's saved papers, kept in this browser. docs/attending.md describes the stored form. */
import { home } from "../strings.js";

const FORMAT = 1;
// Portals that share a host, as those of one GitHub account do, share its storage.
const KEY = `paperportal:${home.pathname}:saved`;
// Takes over while KEY holds something that this version must not overwrite.
const SPARE_KEY = `${KEY}:${FORMAT}`;

const changes = new EventTarget();
/** @type {string[] | undefined} the list while this page lives, once storage has refused it */
let unstored;

/** @returns {string[] | undefined} undefined when `text` is of a newer format or damaged */
function parse(text) {
  if (text === null) return [];
  try {
    const { format, papers } = JSON.parse(text);
    return format === FORMAT && papers.every((id) => typeof id === "string") ? papers : undefined;
  } catch {
    return undefined;
  }
}

/** @returns {{key?: string, ids: string[]}} without a key when there is nowhere to write */
function read() {
  if (unstored) return { ids: unstored };
  try {
    for (const key of [KEY, SPARE_KEY]) {
      const ids = parse(localStorage.getItem(key));
      if (ids) return { key, ids };
    }
  } catch {
    // A browser that blocks storage throws on the mere mention of it.
  }
  return { ids: [] };
}

/** @returns {string[]} in the order of saving */
export const savedIds = () => read().ids;

/** @returns {"unavailable" | "foreign" | undefined} what the reader should know about their storage */
export function storageTrouble() {
  const { key } = read();
  if (!key) return "unavailable";
  return key === KEY ? undefined : "foreign";
}

/**
 * Changes the list as it is stored now, so that another tab's changes are kept.
 * @param {(ids: string[]) => string[]} change
 */
export function updateList(change) {
  const { key, ids } = read();
  const papers = [...new Set(change(ids))];
  try {
    if (key) localStorage.setItem(key, JSON.stringify({ format: FORMAT, papers }));
    else unstored = papers;
  } catch {
    unstored = papers;
  }
  changes.dispatchEvent(new Event("change"));
}

/** Calls `listener` after a change in this tab or another. */
export const onListChange = (listener) => changes.addEventListener("change", listener);

addEventListener("storage", ({ key }) => {
  if (key === null || key.startsWith(KEY)) changes.dispatchEvent(new Event("change"));
});
// A page that the Back button revives has missed the storage events since it was left.
addEventListener("pageshow", ({ persisted }) => persisted && changes.dispatchEvent(new Event("change")));
