/** The saved papers, sessions and events as appointments, and which of them clash. */
import { byStart, isAllDay, overlap } from "../timetable/clock.js";

/**
 * @typedef {object} Place as site/browser/programme.py writes it
 * @property {string} [uid] its calendar id, where that is not its entry's
 * @property {string} [session]
 * @property {string} [address] of its session's page
 * @property {string} [sitting] the id under which its session is saved
 * @property {string} [room]
 * @property {string} [board]
 * @property {boolean} [poster]
 * @property {string} [title] an event's, kept by the reader to name it if it is cancelled
 */
/** @typedef {import("../timetable/clock.js").Span & Place} Slot */
/** @typedef {import("../store.js").Paper & {slots?: Slot[], address?: string, kind?: string, papers?: number}} Entry */
/** @typedef {Slot & {entry: Entry}} Appointment */

/** @param {Entry} entry @returns {Slot[]} each with its calendar id */
export const slotsOf = (entry) => (entry.slots ?? []).map((slot) => ({ uid: entry.uid, ...slot }));

/** @param {Slot} one @param {Slot} other */
const byBoard = ({ board: one = "" }, { board: other = "" }) =>
  Number(!one) - Number(!other) || one.localeCompare(other, "en", { numeric: true });

/** @param {Entry[]} entries @returns {Appointment[]} in order of time, and then of board */
export const appointments = (entries) =>
  entries
    .flatMap((entry) => slotsOf(entry).map((slot) => ({ ...slot, entry })))
    .sort((one, other) => byStart(one, other) || byBoard(one, other));

/**
 * For each appointment, those that the reader cannot attend as well. Posters can be seen at any time of
 * their session, and the talks of one session follow each other whatever times they carry.
 * @param {Appointment[]} all
 */
export function clashes(all) {
  const fixed = all.filter((one) => !one.poster && !isAllDay(one) && !one.entry.status);
  /** @param {Appointment} one @param {Appointment} other */
  const together = (one, other) => (one.sitting ?? one.room ?? one) === (other.sitting ?? other.room ?? other);
  return new Map(fixed.map((one) => [one, fixed.filter((other) => overlap(one, other) && !together(one, other))]));
}
