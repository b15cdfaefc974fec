/** The schedule's switch between the venue's clock and the reader's, on which a session may fall on another day. */
import { el, language } from "./core.js";
import { chooseOwnZone, dayKey, dayText, mount as mountTime, usesOwnZone, zoneLabel } from "./zone.js";

/** @typedef {{item: HTMLElement, start?: Date, day: string, label: string}} Slot day and label are the venue's */

/** @returns {Slot} */
function readSlot(item) {
  const heading = item.parentElement.previousElementSibling;
  const start = item.dataset.start.endsWith("Z") ? new Date(item.dataset.start) : undefined;
  return { item, start, day: heading.id.replace("day-", ""), label: heading.textContent };
}

/** @param {Slot[]} slots @returns {{id: string, label: string, items: HTMLElement[]}[]} */
function byDay(slots) {
  const days = new Map();
  const ordered = usesOwnZone() && slots.every((slot) => slot.start) ? [...slots].sort((a, b) => a.start - b.start) : slots;
  for (const slot of ordered) {
    const [day, label] = usesOwnZone() && slot.start ? [dayKey(slot.start), dayText(slot.start)] : [slot.day, slot.label];
    if (!days.has(day)) days.set(day, { id: `day-${day}`, label, items: [] });
    days.get(day).items.push(slot.item);
  }
  return [...days.keys()].sort().map((day) => days.get(day));
}

/** @param {HTMLElement} page */
export function mount(page) {
  const part = (name) => page.querySelector(`[data-part="${name}"]`);
  if (!part("zones")) return;
  const slots = [...page.querySelectorAll(".pp-slot")].map(readSlot);
  page.querySelectorAll("time[data-hours]").forEach(mountTime);

  function show() {
    const days = byDay(slots);
    page.classList.toggle("pp-schedule--own", usesOwnZone());
    part("days").hidden = days.length < 2;
    part("days").replaceChildren(...days.map(({ id, label }) => el("a", { class: "pp-chip", href: `#${id}` }, label)));
    part("programme").replaceChildren(
      ...days.flatMap(({ id, label, items }) => [el("h2", { id }, label), el("ul", { class: "pp-slots" }, ...items)]),
    );
  }

  const name = new Intl.DateTimeFormat(language).resolvedOptions().timeZone?.replaceAll("_", " ");
  const offsets = slots.filter((slot) => slot.start).map((slot) => zoneLabel(slot.start));
  part("own").textContent = `(${[...new Set([name, ...offsets])].filter(Boolean).join(", ")})`;
  part("note").hidden = true;
  part("zones").hidden = false;
  part("zones").querySelector(`[value="${usesOwnZone() ? "own" : "venue"}"]`).checked = true;
  part("zones").addEventListener("change", ({ target }) => {
    chooseOwnZone(target.value === "own");
    show();
  });
  if (usesOwnZone()) show();
}
