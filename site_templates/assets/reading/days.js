/** The reader's programme by day: talks with their clashes, posters as rounds, and what has changed. */
import { el, siteUrl, t } from "../core.js";
import { dayHeading, dayLabel, grouped, hoursElement, isAllDay, shownDay, shownZone } from "../timetable/clock.js";
import { everyMinute, isOn } from "../timetable/now.js";
import { appointments, clashes } from "./agenda.js";
import { changesIn, markSeen } from "./changes.js";
import { paperItem } from "./item.js";
import { saveMark } from "./mark.js";
import { isPaper } from "./programme.js";

/** @typedef {import("./agenda.js").Appointment} Appointment */
/** @typedef {import("./agenda.js").Entry} Entry */
/** @typedef {import("./agenda.js").Slot} Slot */

const SHOWN_AUTHORS = 6;

/** @type {Map<HTMLElement, Slot>} the cards on show */
const shown = new Map();
const markNow = () => shown.forEach((slot, card) => card.toggleAttribute("data-now", isOn(slot, Date.now())));
everyMinute(markNow);

/** @param {Slot} slot */
const boardText = (slot) => (slot.board ? `${t("schedule.board")} ${slot.board}` : "");

/** @param {Slot} slot @returns {(Node | string)[]} day, hours, zone and place */
function inFull(slot) {
  const place = [shownZone(slot), slot.room, boardText(slot)].filter(Boolean).join(", ");
  return [`${dayLabel(shownDay(slot), { weekday: "short", day: "numeric", month: "short" })}, `, hoursElement(slot), ` ${place}`];
}

/** @param {Entry} entry */
function title(entry) {
  const href = siteUrl(entry.address ?? `papers/${entry.id}/`);
  const link = el("a", { class: "pp-reading__title", href }, entry.text ?? "");
  if (entry.html) link.innerHTML = entry.html;
  return link;
}

/** @param {Appointment} one @param {Set<string | undefined>} moved calendar ids */
function summary({ entry, uid }, moved) {
  const { authors = [], status } = entry;
  const byline = authors.slice(0, SHOWN_AUTHORS).join(", ") + (authors.length > SHOWN_AUTHORS ? ", …" : "");
  const alert = status ? t(`paper.${status}`) : moved.has(uid) && t("saved.moved");
  const badge = alert ? el("span", { class: "pp-badge pp-badge--alert" }, alert) : null;
  return [title(entry), " ", badge, byline ? el("span", { class: "pp-reading__authors" }, byline) : null];
}

/** @param {Slot} slot @param {string} kind @param {...(Node | null)} parts */
function card(slot, kind, ...parts) {
  const time = el("div", { class: "pp-slot__time" }, isAllDay(slot) ? t("schedule.all_day") : hoursElement(slot));
  const label = el("span", { class: "pp-kind" }, t(`schedule.kind.${kind}`));
  const item = el("li", { class: "pp-slot", "data-kind": kind }, time, label, ...parts);
  shown.set(item, slot);
  return item;
}

/** @param {Slot} slot @param {Node | string | null} [more] */
function facts(slot, more = null) {
  const room = slot.room ? el("span", { class: "pp-room" }, slot.room) : null;
  return el("p", { class: "pp-facts-line" }, room, more && el("span", {}, more));
}

/** @param {Slot} slot */
const sessionLink = (slot) => (slot.session ? el("a", { href: siteUrl(slot.address ?? "") }, slot.session) : null);

/** @param {Appointment} one @param {Appointment[]} rivals @param {Set<string | undefined>} moved */
function single(one, rivals, moved) {
  const { entry } = one;
  const more = entry.papers ? t("count.papers", { count: entry.papers }) : sessionLink(one);
  const body = el("div", {}, ...summary(one, moved), facts(one, more));
  for (const rival of rivals) {
    const words = [el("strong", {}, t("saved.clash")), ` ${rival.entry.text} (`, hoursElement(rival), ")"];
    body.append(el("p", { class: "pp-clash" }, ...words));
  }
  return card(one, entry.kind ?? "talk", body, saveMark(entry.id, entry.text ?? ""));
}

/** @param {Appointment[]} all one session's posters by board, with the session itself if that is saved */
function round(all, /** @type {Set<string | undefined>} */ moved) {
  const [posters, session] = [all.filter((one) => isPaper(one.entry.id)), all.find((one) => !isPaper(one.entry.id))];
  const stops = posters.map((one) => {
    const board = one.board ? el("span", { class: "pp-board", title: boardText(one) }, one.board) : null;
    return el("li", {}, board, el("span", {}, ...summary(one, moved)), saveMark(one.entry.id, one.entry.text ?? ""));
  });
  const link = sessionLink(all[0]);
  const body = el(
    "div",
    {},
    link && el("h3", {}, link),
    facts(posters[0], t("saved.round", { count: posters.length })),
    el("ol", { class: "pp-slot__talks" }, ...stops),
  );
  return card(all[0], "posters", body, session ? saveMark(session.entry.id, session.entry.text ?? "") : null);
}

/** @param {import("./changes.js").Change[]} changes @param {() => void} redraw */
function notice(changes, redraw) {
  const lines = changes.map(({ entry, before, now }) => {
    const what = el("strong", {}, `${t(now ? "saved.moved" : "saved.cancelled")} · `);
    const times = el("small", {}, el("del", {}, ...inFull(before)), ...(now ? [" → ", ...inFull(now)] : []));
    return el("li", {}, what, entry.text ?? before.title ?? t("saved.gone"), times);
  });
  const onclick = () => {
    markSeen(changes.map((change) => change.entry));
    redraw();
  };
  const button = el("button", { type: "button", class: "pp-button", onclick }, t("saved.noted"));
  const foot = el("p", {}, button, el("small", {}, t("saved.update_calendar")));
  return el("li", { class: "pp-changes" }, el("h2", {}, t("saved.changed")), el("ul", {}, ...lines), foot);
}

/**
 * The items of the reader's list. One with no time in it stays a plain list of papers.
 * @param {Entry[]} entries on show
 * @param {Entry[]} chosen those that are still saved: only they can clash
 * @param {() => void} redraw
 */
export function listItems(entries, chosen, redraw) {
  shown.clear();
  const [all, changes] = [appointments(entries), changesIn(chosen)];
  const changed = new Set(changes.map((change) => change.entry));
  markSeen(chosen.filter((entry) => !changed.has(entry)));
  const [moved, rivals] = [new Set(changes.map(({ now }) => now?.uid)), clashes(all.filter((one) => chosen.includes(one.entry)))];
  const days = [...grouped(all, shownDay)].map(([day, own]) => {
    const groups = grouped(own, (one) => (one.poster ? (one.sitting ?? `${one.start} ${one.room}`) : `${one.uid} ${one.start}`));
    const cards = [...groups.values()].map((group) =>
      group[0].poster && group.some((one) => isPaper(one.entry.id)) ? round(group, moved) : single(group[0], rivals.get(group[0]) ?? [], moved),
    );
    return el("li", { class: "pp-agenda" }, dayHeading(day, own), el("ul", { class: "pp-slots" }, ...cards));
  });
  markNow();
  const untimed = entries.filter((entry) => !entry.slots && isPaper(entry.id)).map(paperItem);
  const heading = days.length && untimed.length ? [el("li", { class: "pp-agenda" }, el("h2", { class: "pp-day__name" }, t("saved.no_time")))] : [];
  return [...(changes.length ? [notice(changes, redraw)] : []), ...days, ...heading, ...untimed];
}

/** As "5 papers · 1 clash". @param {Entry[]} chosen */
export function countText(chosen) {
  const pairs = [...clashes(appointments(chosen)).values()].flat().length / 2;
  const listed = chosen.filter((entry) => isPaper(entry.id) || !entry.gone);
  const count = t(listed.every(({ id }) => isPaper(id)) ? "count.papers" : "saved.items", { count: listed.length });
  return pairs ? `${count} · ${t("saved.clashes", { count: pairs })}` : count;
}
