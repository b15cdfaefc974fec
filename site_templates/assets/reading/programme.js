/** What the reader keeps beside their papers: sessions, events, and the slots as they last saw them. */
import { home } from "../strings.js";
import { savedIds, updateList } from "./list.js";

/**
 * @typedef {object} Stored docs/attending.md describes it
 * @property {number} format
 * @property {string[]} entries ids that start with "session:" or "event:"
 * @property {Record<string, import("./agenda.js").Slot[]>} seen by the id of a paper, a session or an event
 * @property {Record<string, import("./agenda.js").Slot>} cancelled by calendar id
 */

const FORMAT = 1;
// It starts with the list's key, so that the list's listeners hear of a change in another tab.
const KEY = `paperportal:${home.pathname}:saved:programme`;

/** @type {Stored | undefined} takes over while storage refuses, or holds what must not be overwritten */
let unstored;

/** @returns {Stored} */
export function stored() {
  const empty = { format: FORMAT, entries: [], seen: {}, cancelled: {} };
  if (unstored) return unstored;
  try {
    const value = { ...empty, ...JSON.parse(localStorage.getItem(KEY) ?? "{}") };
    if (value.format === FORMAT && Array.isArray(value.entries) && value.seen && value.cancelled) return value;
  } catch {
    // Blocked or damaged.
  }
  return (unstored = empty);
}

/** @param {Partial<Stored>} changes */
export function store(changes) {
  const value = { ...stored(), ...changes };
  try {
    if (unstored) unstored = value;
    else localStorage.setItem(KEY, JSON.stringify(value));
  } catch {
    unstored = value;
  }
}

/** @param {string} id */
export const isPaper = (id) => !id.includes(":");

/** @returns {string[]} the papers, and then the sessions and events */
export const savedEntries = () => [...savedIds(), ...stored().entries];

/** As `updateList`, for all three kinds. @param {(ids: string[]) => string[]} change */
export function updateEntries(change) {
  const ids = [...new Set(change(savedEntries()))];
  const seen = Object.fromEntries(Object.entries(stored().seen).filter(([id]) => ids.includes(id)));
  store({ entries: ids.filter((id) => !isPaper(id)), seen });
  updateList(() => ids.filter(isPaper));
}

/** Follows merged papers and renamed sessions to their new ids. @param {Map<string, string>} renamed */
export function renameSeen(renamed) {
  const seen = Object.entries(stored().seen).map(([id, slots]) => [renamed.get(id) ?? id, slots]);
  if (renamed.size) store({ seen: Object.fromEntries(seen) });
}
