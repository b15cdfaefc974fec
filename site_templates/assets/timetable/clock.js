/** The programme's times on the clock that the reader chose: the venue's or their own. */
import { el, language } from "../core.js";
import { dayKey, mount as mountTime, usesOwnZone, zoneLabel } from "../zone.js";

/**
 * @typedef {object} Span
 * @property {string} start ISO 8601: in UTC, or without a zone when the site knows none, or a bare date
 * @property {string} [end]
 * @property {string} day on the venue's calendar, as "2026-07-06"
 * @property {string} [hours] on the venue's clock, as "11:00–12:30"
 * @property {string} [zone] the venue's offset then, as "UTC+2"
 */

export const MINUTE_MS = 60000;
const DAY_MINUTES = 24 * 60;

/** @param {Span} span */
export const isAllDay = (span) => !span.start.includes("T");

/** @param {Span} span */
const isConverted = (span) => usesOwnZone() && span.start.endsWith("Z");

/**
 * Start and end in milliseconds. A time without a zone is taken as the reader's, who is then at the venue.
 * @param {Span} span
 * @param {number} minutes how long one without an end lasts
 * @returns {[number, number]}
 */
export function bounds(span, minutes = 1) {
  const start = Date.parse(isAllDay(span) ? `${span.start}T00:00` : span.start);
  return [start, span.end ? Date.parse(span.end) : start + (isAllDay(span) ? DAY_MINUTES : minutes) * MINUTE_MS];
}

/** @param {Span} one @param {Span} other */
export const byStart = (one, other) => bounds(one)[0] - bounds(other)[0];

/** @param {Span} one @param {Span} other */
export const overlap = (one, other) => bounds(one)[0] < bounds(other)[1] && bounds(other)[0] < bounds(one)[1];

/** @param {Span} span */
export const shownDay = (span) => (isConverted(span) ? dayKey(new Date(span.start)) : span.day);

/** @param {Span} span */
export const shownZone = (span) => (isConverted(span) ? zoneLabel(new Date(span.start)) : (span.zone ?? ""));

/** @param {Span} span */
export const shownStart = (span) =>
  (isConverted(span) ? new Date(span.start).toTimeString() : (span.hours ?? "")).slice(0, "11:00".length);

/**
 * @param {string} day as "2026-07-06"
 * @param {Intl.DateTimeFormatOptions} [style]
 */
export const dayLabel = (day, style = { dateStyle: "full" }) =>
  new Date(day).toLocaleDateString(language, { ...style, timeZone: "UTC" });

/** @param {Span} span @returns {HTMLElement} its hours */
export function hoursElement(span) {
  const time = el("time", { datetime: span.start, "data-end": span.end, "data-hours": true }, span.hours ?? "");
  if (span.start.endsWith("Z")) mountTime(/** @type {HTMLTimeElement} */ (time));
  return time;
}

/**
 * Items under their keys, in the order in which the keys first occur.
 * @template Item
 * @param {Item[]} items
 * @param {(item: Item) => string} keyOf
 */
export function grouped(items, keyOf) {
  /** @type {Map<string, Item[]>} */
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

/**
 * A day's heading, which names the zone of the times below it.
 * @param {string} day
 * @param {Span[]} spans
 */
export function dayHeading(day, spans) {
  const zones = [...new Set(spans.map(shownZone))].filter(Boolean).join(", ");
  return el("h2", { class: "pp-day__name" }, dayLabel(day), zones ? " " : null, zones ? el("small", {}, zones) : null);
}
