/** Papers as an iCalendar file (RFC 5545). */
import { siteUrl } from "../core.js";

const LINE_BYTES = 75;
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
  const url = siteUrl(`papers/${paper.id}/`);
  const description = [paper.authors?.join(", "), paper.session, url].filter(Boolean).join("\n");
  return [
    "BEGIN:VEVENT",
    `UID:${escapeText(paper.uid)}`,
    moment("DTSTAMP", now),
    moment("DTSTART", paper.start),
    paper.end && moment("DTEND", paper.end),
    `SUMMARY:${escapeText(paper.text)}`,
    paper.room && `LOCATION:${escapeText(paper.room)}`,
    `DESCRIPTION:${escapeText(description)}`,
    `URL:${url}`,
    paper.status && "STATUS:CANCELLED",
    "END:VEVENT",
  ].filter(Boolean);
}

/**
 * One event a paper.
 * @param {import("../store.js").Paper[]} papers each with a `start`
 */
export function calendar(papers) {
  const now = new Date().toISOString();
  const lines = [
    "BEGIN:VCALENDAR",
    "VERSION:2.0",
    "PRODID:-//paperportal//reading list//EN",
    ...papers.flatMap((paper) => event(paper, now)),
    "END:VCALENDAR",
  ];
  return lines.map((line) => `${fold(line)}\r\n`).join("");
}
