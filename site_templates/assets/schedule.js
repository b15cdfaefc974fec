/** The schedule as an app: a tab for each day, a jump to each hour, rooms side by side, and now and next. */
import { el, t } from "./core.js";
import { bounds, byStart, dayHeading, dayLabel, grouped, shownDay } from "./timetable/clock.js";
import { layOut } from "./timetable/layout.js";
import { everyMinute, showNow } from "./timetable/now.js";
import { mount as mountSwitch, onZoneChange } from "./timetable/switch.js";
import { dayKey, mount as mountTime, usesOwnZone } from "./zone.js";

/** @typedef {import("./timetable/layout.js").Card} Card */

/** @param {HTMLElement} item in a list under its day's heading @returns {Card} */
function readCard(item) {
  const { start = "", end, zone, room = "" } = item.dataset;
  const day = item.parentElement?.previousElementSibling?.id.replace("day-", "") ?? "";
  const time = item.querySelector("time");
  return { item, start, end: end ?? time?.dataset.end, day, zone, room, hours: time?.textContent ?? "" };
}

/** @param {string} day @param {Record<string, unknown>} attributes */
function tab(day, attributes) {
  const [weekday, date] = [dayLabel(day, { weekday: "short" }), dayLabel(day, { day: "numeric", month: "short" })];
  return el("a", { class: "pp-day-tab", "data-day": day, ...attributes }, el("small", {}, weekday), " ", date);
}

/** @param {HTMLElement} target */
function goTo(target) {
  target.scrollIntoView({ block: "start" });
  target.tabIndex = -1;
  target.focus({ preventScroll: true });
}

/** @param {HTMLElement} section @returns {HTMLElement[]} a button for the first start in each hour */
function hourButtons(section) {
  const labels = /** @type {HTMLElement[]} */ ([...section.querySelectorAll(".pp-band__hour")]);
  return [...grouped(labels, (label) => label.textContent?.slice(0, 2) ?? "").values()].map(([label]) =>
    el("button", { type: "button", onclick: () => goTo(label) }, label.textContent),
  );
}

/** @param {HTMLElement} page */
export function mount(page) {
  const part = (/** @type {string} */ name) => /** @type {HTMLElement} */ (page.querySelector(`[data-part="${name}"]`));
  const [tabs, programme] = [part("days"), part("programme")];
  const cards = /** @type {HTMLElement[]} */ ([...page.querySelectorAll(".pp-slot")]).map(readCard).sort(byStart);
  for (const time of page.querySelectorAll("time")) if ("hours" in time.dataset) mountTime(time);
  // A long programme has some of its days on other pages.
  const elsewhere = [...tabs.querySelectorAll("a")].filter((link) => !link.getAttribute("href")?.startsWith("#"));
  const hours = el("div", { class: "pp-schedule__hours", role: "group", "aria-label": t("schedule.jump") });
  const panel = el("section", { class: "pp-now", "aria-label": t("schedule.now_and_next"), hidden: true });
  const bar = el("div", { class: "pp-schedule__bar" });
  tabs.before(panel, bar);
  bar.append(tabs, hours);
  tabs.hidden = false;
  /** One on the day that is shown: it keeps its place when the other clock moves it to another day. */
  let anchor = cards.find((card) => bounds(card)[1] > Date.now()) ?? cards[0];

  /** @param {Card} card */
  function showDayOf(card) {
    anchor = card;
    for (const section of /** @type {HTMLCollectionOf<HTMLElement>} */ (programme.children)) {
      if (section.toggleAttribute("data-shown", section.contains(card.item))) hours.replaceChildren(...hourButtons(section));
    }
    for (const link of tabs.querySelectorAll("a")) {
      link.ariaCurrent = link.dataset.day === shownDay(card) ? "true" : null;
      if (link.ariaCurrent) tabs.scrollLeft = link.offsetLeft - (tabs.clientWidth - link.clientWidth) / 2;
    }
  }

  /** @param {Card} card */
  function reveal(card) {
    showDayOf(card);
    goTo(card.item);
  }

  /** @param {string} day @param {Card} first @returns {(event: Event) => void} */
  const choose = (day, first) => (event) => {
    event.preventDefault();
    history.replaceState(history.state, "", `#day-${day}`);
    showDayOf(first);
    if (programme.getBoundingClientRect().top < bar.getBoundingClientRect().bottom) {
      programme.scrollIntoView({ behavior: "instant" });
    }
  };

  function draw() {
    const days = [...grouped(cards, shownDay)].sort(([one], [other]) => one.localeCompare(other));
    const links = new Map(elsewhere.map(({ hash, href }) => [hash.replace("#day-", ""), { href }]));
    for (const [day, [first]] of days) links.set(day, Object.assign({ href: `#day-${day}` }, { onclick: choose(day, first) }));
    tabs.replaceChildren(...[...links].sort().map(([day, attributes]) => tab(day, attributes)));
    tabs.querySelector(`[data-day="${dayKey(new Date())}"]`)?.setAttribute("title", t("schedule.today"));
    programme.replaceChildren(
      ...days.map(([day, own]) => el("section", { class: "pp-day" }, dayHeading(day, own), ...layOut(own))),
    );
    page.classList.toggle("pp-schedule--own", usesOwnZone());
    showDayOf(anchor);
    showNow(panel, cards, reveal);
  }

  function followAddress() {
    const id = location.hash.slice(1);
    const named = cards.find((card) => id && card.item.id === id);
    const [shown, listed] = [shownDay, (/** @type {Card} */ card) => card.day].map((dayOf) =>
      cards.find((card) => `day-${dayOf(card)}` === id),
    );
    if (named) reveal(named);
    else showDayOf(shown ?? listed ?? anchor);
  }

  mountSwitch(page);
  onZoneChange(draw);
  addEventListener("hashchange", followAddress);
  draw();
  followAddress();
  everyMinute(() => showNow(panel, cards, reveal));
}
