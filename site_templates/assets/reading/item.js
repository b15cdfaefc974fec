/** A paper from the store as an item of a list. */
import { el, siteUrl, t } from "../core.js";
import { mount as mountSave } from "../saved.js";
import { mount as mountTime } from "../zone.js";

const SHOWN_AUTHORS = 8;

function title(paper, id) {
  if (paper.gone) return el("span", { id, class: "pp-reading__title" }, paper.text ?? paper.id);
  const link = el("a", { id, class: "pp-reading__title", href: siteUrl(`papers/${paper.id}/`) }, paper.text);
  if (paper.html) link.innerHTML = paper.html;
  return link;
}

function badges({ status, inferred, gone }) {
  const badge = (kind, key) => [" ", el("span", { class: `pp-badge pp-badge--${kind}` }, t(key))];
  return [
    ...(status ? badge("alert", `paper.${status}`) : []),
    ...(inferred ? badge("draft", "paper.working_title") : []),
    ...(gone ? badge("draft", "saved.gone") : []),
  ];
}

function byline({ authors }) {
  if (!authors) return null;
  const more = authors.length > SHOWN_AUTHORS ? ", …" : "";
  return el("div", { class: "pp-reading__authors" }, authors.slice(0, SHOWN_AUTHORS).join(", ") + more);
}

function whenAndWhere(paper) {
  const time = paper.start && el("time", { datetime: paper.start, "data-end": paper.end }, paper.when);
  if (paper.start?.endsWith("Z")) mountTime(time);
  const parts = [paper.session, time, paper.room].filter(Boolean);
  return parts.length > 0 && el("small", {}, ...parts.flatMap((part) => [" · ", part]).slice(1));
}

/** @param {import("../store.js").Paper} paper */
export function paperItem(paper) {
  const titleId = `title-${paper.id}`;
  const save = el("button", { type: "button", class: "pp-button", "data-paper": paper.id, "aria-describedby": titleId });
  mountSave(save);
  const text = el("div", {}, title(paper, titleId), ...badges(paper), byline(paper), whenAndWhere(paper));
  return el("li", { class: "pp-reading__item" }, text, save);
}
