/** Papers as an iCalendar file (RFC 5545). */
import { siteUrl, t } from "../core.js";

const LINE_BYTES = 75;
const MINUTE_MS = 60000;
const encoder = new TextEncoder();

const escapeText = (text) =>
  text
    .replace(/[\\;,]/g, "\\$&")
    .replace(/\r\n|[\r\n\u2028\u2029]/g, "\\n")
    .replace(/\p{Cc}/gu, " ");

/** Breaks a long line between characters, never inside one. */
function fold(line) {
  let folded = "";
  let used = 0;
  for (const character of line) {
    const size = encoder.encode(character).length;
    if (used + size > LINE_BYTES) {
      folded += "\r\n ";
      used = 1;
    }
    folded += character;
    used += size;
  }
  return folded;
}

/** The stored time is rewritten as text and never passes through Date, so the browser's zone cannot enter. */
const moment = (name, iso) => `${name}${iso.includes("T") ? "" : ";VALUE=DATE"}:${iso.replace(/[-:]|\.\d+/g, "")}`;

/** @param {import("../store.js").Paper} paper */
function event(paper, now) {
  const url = siteUrl(paper.id?.includes(":") ? paper.address : paper.id ? `papers/${paper.id}/` : "saved/");
  const place = [paper.room, paper.board && `${t("schedule.board")} ${paper.board}`].filter(Boolean).join(", ");
  const description = [paper.authors?.join(", "), paper.session, url].filter(Boolean).join("\n");
  return [
    "BEGIN:VEVENT",
    `UID:${escapeText(paper.uid)}`,
    moment("DTSTAMP", now),
    // A calendar takes a changed event only with a higher number, whichever device the file came from.
    `SEQUENCE:${Math.floor(Date.parse(now) / MINUTE_MS)}`,
    moment("DTSTART", paper.start),
    paper.end && moment("DTEND", paper.end),
    `SUMMARY:${escapeText(paper.text)}`,
    place && `LOCATION:${escapeText(place)}`,
    `DESCRIPTION:${escapeText(description)}`,
    `URL:${url}`,
    paper.status && "STATUS:CANCELLED",
    "END:VEVENT",
  ].filter(Boolean);
}

/**
 * One event a slot.
 * @param {import("./agenda.js").Entry[]} papers each with `slots` or a `start`
 * @param {import("./agenda.js").Slot[]} [cancelled] slots that an earlier file may have had
 */
export function calendar(papers, cancelled = []) {
  const ofSlots = (paper) => paper.slots?.map((slot) => ({ ...paper, end: "", room: "", session: "", ...slot, address: paper.address }));
  const off = cancelled.map((slot) => ({ ...slot, text: t("saved.cancelled"), status: "cancelled" }));
  const slots = [...papers.flatMap((paper) => ofSlots(paper) ?? [paper]), ...off];
  const now = new Date().toISOString();
  const lines = [
    "BEGIN:VCALENDAR",
    "VERSION:2.0",
    "PRODID:-//paperportal//reading list//EN",
    ...slots.flatMap((slot) => event(slot, now)),
    "END:VCALENDAR",
  ];
  return lines.map((line) => `${fold(line)}\r\n`).join("");
}
