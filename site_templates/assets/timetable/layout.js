/** Lays a day's cards out: what runs at once stands side by side, a room to a column. A phone stacks them. */
import { el, t } from "../core.js";
import { bounds, grouped, isAllDay, overlap, shownStart } from "./clock.js";

/** @typedef {import("./clock.js").Span & {item: HTMLElement, room: string}} Card */

// More columns than this are too narrow for a title, so the cards wrap instead.
const MOST_COLUMNS = 4;

/** @param {Card} card */
const startLabel = (card) => (isAllDay(card) ? t("schedule.all_day") : shownStart(card));

/** @param {Card[]} cards by start @returns {Card[][]} the runs of cards that overlap */
function bands(cards) {
  /** @type {Card[][]} */
  const found = [];
  let until = -Infinity;
  for (const card of cards) {
    const [start, end] = bounds(card);
    if (start >= until) found.push([]);
    found[found.length - 1].push(card);
    until = Math.max(until, end);
  }
  return found;
}

/** @param {Card[]} band @returns {Card[][]} a column for each room, and more where a room's cards overlap */
function columns(band) {
  const rooms = [...grouped(band, (card) => card.room)];
  rooms.sort(([one], [other]) => Number(!one) - Number(!other) || one.localeCompare(other, "en", { numeric: true }));
  return rooms.flatMap(([, cards]) => {
    /** @type {Card[][]} */
    const own = [];
    for (const card of cards) {
      const free = own.find((column) => !overlap(column[column.length - 1], card));
      if (free) free.push(card);
      else own.push([card]);
    }
    return own;
  });
}

/** @param {Card[]} band @param {Card[][]} [placed] its columns; without them, its cards wrap */
function bandElement(band, placed) {
  const steps = [...grouped(band, (card) => String(bounds(card)[0])).values()];
  const starts = steps.map(([card]) => bounds(card)[0]);
  const parts = steps.flatMap((cards, row) => {
    for (const card of cards) {
      const rows = starts.slice(row).filter((start) => start < bounds(card)[1]).length;
      const column = placed?.findIndex((own) => own.includes(card)) ?? 0;
      card.item.style.setProperty("--pp-area", `${row + 1} / ${column + 2} / span ${rows}`);
    }
    const label = { class: "pp-band__hour", tabindex: -1, style: `--pp-row: ${row + 1}` };
    return [el("p", label, startLabel(cards[0])), el("ul", { class: "pp-slots" }, ...cards.map((card) => card.item))];
  });
  const attributes = placed ? { class: "pp-band", style: `--pp-columns: ${placed.length}` } : { class: "pp-band pp-band--wrapped" };
  return el("div", attributes, ...parts);
}

/** @param {Card[]} cards one day's, by start @returns {HTMLElement[]} */
export function layOut(cards) {
  const whole = cards.filter(isAllDay);
  return [...(whole.length ? [whole] : []), ...bands(cards.filter((card) => !isAllDay(card)))].flatMap((band) => {
    const placed = columns(band);
    if (placed.length <= MOST_COLUMNS) return [bandElement(band, placed)];
    return [...grouped(band, (card) => card.start).values()].map((step) => bandElement(step));
  });
}
