/** Times on the reader's own clock, for a reader who chose that. Pages come with the venue's (site/times.py). */
import { language } from "./core.js";
import { home } from "./strings.js";

const KEY = `paperportal:${home.pathname}:zone`;
const DAY_MS = 86400000;
/** @type {WeakMap<HTMLTimeElement, string>} */
const venueText = new WeakMap();

let own = false;
try {
  own = localStorage.getItem(KEY) === "own";
} catch {
  // Without storage, the choice lasts as long as the page.
}

export const usesOwnZone = () => own;

/** @param {boolean} choice true for the reader's zone, false for the venue's */
export function chooseOwnZone(choice) {
  own = choice;
  try {
    localStorage.setItem(KEY, own ? "own" : "venue");
  } catch {
    // As above.
  }
  for (const time of document.querySelectorAll("time")) if (venueText.has(time)) show(time);
}

const twoDigits = (number) => String(number).padStart(2, "0");
const clock = (date) => `${twoDigits(date.getHours())}:${twoDigits(date.getMinutes())}`;

/** @param {Date} date @returns {string} its day on the reader's calendar, as "2026-07-06" */
export const dayKey = (date) => `${date.getFullYear()}-${twoDigits(date.getMonth() + 1)}-${twoDigits(date.getDate())}`;

/** @param {Date} date */
export const dayText = (date) => date.toLocaleDateString(language, { dateStyle: "full" });

/** @param {Date} date */
export function zoneLabel(date) {
  const ahead = -date.getTimezoneOffset();
  const [hours, minutes] = [Math.floor(Math.abs(ahead) / 60), Math.abs(ahead) % 60];
  return `UTC${ahead ? `${ahead < 0 ? "−" : "+"}${hours}` : ""}${minutes ? `:${twoDigits(minutes)}` : ""}`;
}

function hoursText(start, end) {
  if (!end) return clock(start);
  const days = (Date.parse(dayKey(end)) - Date.parse(dayKey(start))) / DAY_MS;
  return `${clock(start)}–${clock(end)}${days ? ` (+${days})` : ""}`;
}

function ownText(time) {
  const start = new Date(time.dateTime);
  const hours = hoursText(start, time.dataset.end && new Date(time.dataset.end));
  return "hours" in time.dataset ? hours : `${dayText(start)}, ${hours} ${zoneLabel(start)}`;
}

function show(time) {
  time.textContent = own ? ownText(time) : venueText.get(time);
}

/** @param {HTMLTimeElement} time in UTC, with an optional `data-end`; `data-hours` leaves out day and zone */
export function mount(time) {
  venueText.set(time, time.textContent);
  show(time);
}
