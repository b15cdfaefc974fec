/** Finds the saved slots that have moved or been cancelled since the reader last saw them. */
import { loadPapers } from "../store.js";
import { slotsOf } from "./agenda.js";
import { isPaper, savedEntries, store, stored } from "./programme.js";

/** @typedef {import("./agenda.js").Entry} Entry */
/** @typedef {import("./agenda.js").Slot} Slot */
/** @typedef {{entry: Entry, before: Slot, now?: Slot}} Change without `now`, it is cancelled */

/** @param {Entry} entry */
const standing = (entry) => (entry.status ? [] : slotsOf(entry).map((slot) => (isPaper(entry.id) ? slot : { ...slot, title: entry.text })));

/** A room or a board that was not known before is no move. @param {Slot} before @param {Slot} now */
const isSame = (before, now) =>
  before.start === now.start && /** @type {const} */ (["end", "room", "board"]).every((key) => !before[key] || before[key] === now[key]);

/** @param {Entry[]} entries @returns {Change[]} */
export function changesIn(entries) {
  const { seen } = stored();
  return entries.flatMap((entry) => {
    const [was, is] = [Object.hasOwn(seen, entry.id) ? seen[entry.id] : [], standing(entry)];
    const fresh = is.filter((now) => !was.some((before) => isSame(before, now)));
    return was
      .filter((before) => !is.some((now) => isSame(before, now)))
      .map((before) => {
        const alike = fresh.findIndex((now) => now.session === before.session);
        return { entry, before, now: fresh.splice(Math.max(alike, 0), 1)[0] };
      });
  });
}

/** Takes the saved ones among `entries` as seen. @param {Entry[]} entries */
export function markSeen(entries) {
  const [{ seen, cancelled }, saved] = [stored(), new Set(savedEntries())];
  for (const entry of entries.filter(({ id }) => saved.has(id))) {
    for (const slot of lapsed(entry)) cancelled[String(slot.uid)] = slot;
    for (const slot of slotsOf(entry)) delete cancelled[String(slot.uid)];
    if (standing(entry).length) seen[entry.id] = standing(entry);
    else delete seen[entry.id];
  }
  store({ seen, cancelled });
}

/** @param {Entry} entry @returns {Slot[]} those seen before, whose calendar ids it no longer has */
function lapsed(entry) {
  const [{ seen }, uids] = [stored(), slotsOf(entry).map((slot) => slot.uid)];
  return Object.hasOwn(seen, entry.id) ? seen[entry.id].filter((slot) => !uids.includes(slot.uid)) : [];
}

/** The slots that a calendar may still hold, and must be told are off. @param {Entry[]} entries */
export function cancelledSlots(entries) {
  const slots = new Map([...Object.values(stored().cancelled), ...entries.flatMap(lapsed)].map((slot) => [slot.uid, slot]));
  for (const slot of entries.flatMap(slotsOf)) slots.delete(slot.uid);
  return [...slots.values()];
}

/** Notes the slots of what was just saved. @param {string} id */
export const remember = async (id) => markSeen(await loadPapers([id]));
