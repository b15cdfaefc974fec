/** What is on now, and what comes next. */
import { el, t } from "../core.js";
import { bounds, dayLabel, hoursElement, isAllDay, MINUTE_MS, shownDay } from "./clock.js";

/** @typedef {import("./layout.js").Card} Card */

const OPEN_ENDED_MINUTES = 15;
const LOOK_AHEAD_MS = 18 * 60 * MINUTE_MS; // over a night, but not from the week before
const MOST_SHOWN = 4;

/** @param {import("./clock.js").Span} span @param {number} now */
export function isOn(span, now) {
  const [start, end] = bounds(span, OPEN_ENDED_MINUTES);
  return start <= now && now < end;
}

/** Calls `listener` now, at each minute, and when the reader comes back to the page. @param {() => void} listener */
export function everyMinute(listener) {
  const tick = () => {
    listener();
    setTimeout(tick, MINUTE_MS - (Date.now() % MINUTE_MS));
  };
  tick();
  document.addEventListener("visibilitychange", listener);
}

/** @param {Card} card @param {number} now @returns {HTMLElement | undefined} the talk that is being given */
function markTalks(card, now) {
  let current;
  for (const talk of card.item.querySelectorAll("li")) {
    const time = talk.querySelector("time");
    const on = time !== null && isOn({ start: time.dateTime, end: time.dataset.end, day: card.day }, now);
    if (talk.toggleAttribute("data-now", on)) current = talk.querySelector("a") ?? undefined;
  }
  return current;
}

/** @param {Card} card @param {number} now @param {(card: Card) => void} go */
function line(card, now, go) {
  const name = card.item.querySelector("h3, a")?.textContent ?? "";
  const talk = markTalks(card, now)?.textContent;
  const far = bounds(card)[0] - now > LOOK_AHEAD_MS / 3;
  const day = far ? `${dayLabel(shownDay(card), { weekday: "short" })} ` : "";
  const facts = el("small", {}, day, hoursElement(card), card.room ? ` · ${card.room}` : null);
  const said = talk && talk !== name ? el("span", {}, talk) : null;
  return el("li", {}, el("button", { type: "button", onclick: () => go(card) }, el("strong", {}, name), said, facts));
}

/**
 * Marks the cards that are on, and fills the panel. It is hidden outside the days of the meeting.
 * @param {HTMLElement} panel
 * @param {Card[]} cards by start
 * @param {(card: Card) => void} go shows a card
 */
export function showNow(panel, cards, go) {
  const now = Date.now();
  for (const card of cards) {
    if (card.item.hasAttribute("data-now")) markTalks(card, now);
    card.item.toggleAttribute("data-now", isOn(card, now));
  }
  const timed = cards.filter((card) => !isAllDay(card));
  const later = timed
    .filter((card) => card.item.dataset.kind !== "break")
    .filter((card) => bounds(card)[0] > now && bounds(card)[0] < now + LOOK_AHEAD_MS);
  const lists = {
    now: timed.filter((card) => isOn(card, now)),
    next: later.filter((card) => card.start === later[0].start),
  };
  const columns = Object.entries(lists)
    .filter(([, own]) => own.length)
    .map(([key, own]) => {
      const count = own.length - MOST_SHOWN;
      const more = count > 0 ? el("li", {}, el("small", {}, t("schedule.more", { count }))) : null;
      const lines = own.slice(0, MOST_SHOWN).map((card) => line(card, now, go));
      return el("div", { "data-part": key }, el("h2", {}, t(`schedule.${key}`)), el("ul", {}, ...lines, more));
    });
  panel.hidden = columns.length === 0;
  // Drawn anew only on a change, which would take the keyboard's focus away.
  if (columns.map((column) => column.textContent).join("") !== panel.textContent) panel.replaceChildren(...columns);
}
