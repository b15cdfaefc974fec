/** The page saved/: the reader's own list, or one that a link shares with them. */
import { download, siteUrl, t } from "../core.js";
import { distinct, downloadWithStatus, loadPapers } from "../store.js";
import { onZoneChange } from "../timetable/switch.js";
import { calendar } from "./calendar.js";
import { cancelledSlots } from "./changes.js";
import { countText, listItems } from "./days.js";
import { paperItem } from "./item.js";
import { onListChange, storageTrouble } from "./list.js";
import { isPaper, renameSeen, savedEntries, updateEntries } from "./programme.js";
import { suggest } from "./suggestions.js";

const FILE_STEM = "reading-list";

/** @returns {string[] | undefined} A fragment is never sent to the server, so its length has no limit there. */
function sharedIds() {
  const list = new URLSearchParams(location.hash.slice(1)).get("papers");
  return list?.split(",").filter((id) => /^(?:session:|event:)?[\w-]+$/.test(id));
}

/** Programme order, and then the order of saving. */
const byTime = (a, b) => !a.start - !b.start || (a.start ?? "").localeCompare(b.start ?? "", "en");

/** @param {HTMLElement} page */
export function mount(page) {
  const part = (name) => page.querySelector(`[data-part="${name}"]`);
  const say = (text) => (part("status").textContent = text);
  /** On show. One that the reader takes off stays until they leave, so that a slip is easy to undo. */
  let shown = [];
  let suggestions = [];
  let turn = 0;

  function chosen() {
    const saved = new Set(savedEntries());
    return sharedIds() ? shown : shown.filter((paper) => saved.has(paper.id));
  }

  function showSummary() {
    const [papers, shared, saved] = [chosen(), Boolean(sharedIds()), new Set(savedEntries())];
    const trouble = storageTrouble();
    part("trouble").hidden = !trouble;
    part("trouble").textContent = trouble ? t(`saved.${trouble}`) : "";
    part("shared").hidden = !shared;
    part("adopt").hidden = papers.every((paper) => paper.gone || saved.has(paper.id));
    part("empty").hidden = shared || shown.length > 0;
    part("list").hidden = !shared && shown.length === 0;
    part("count").textContent = countText(papers);
    part("share").hidden = papers.length === 0;
    for (const format of ["bibtex", "csv"]) part(format).hidden = !papers.some((paper) => paper[format]);
    part("calendar").hidden = !papers.some((paper) => paper.slots) && cancelledSlots(papers).length === 0;
    part("link").hidden = true;
  }

  /** Follows merged papers to their new ids in storage too, so that their pages show them as saved. */
  function renameMerged(ids, papers) {
    const renamed = new Map(ids.map((id, place) => [id, papers[place].id]).filter(([from, to]) => from !== to));
    renameSeen(renamed);
    if (savedEntries().some((id) => renamed.has(id))) updateEntries((all) => all.map((id) => renamed.get(id) ?? id));
  }

  function showSuggestions() {
    part("suggestions").replaceChildren(...suggestions.map(paperItem));
    part("more").hidden = suggestions.length === 0;
  }

  /** Draws both lists anew, and leaves the keyboard on the paper that it was on. */
  function showItems() {
    const focused = document.activeElement?.dataset.paper;
    const buttons = () => [...page.querySelectorAll(`[data-paper="${CSS.escape(focused)}"]`)];
    const place = buttons().indexOf(document.activeElement);
    part("papers").replaceChildren(...listItems(shown, chosen(), showItems));
    showSuggestions();
    (buttons()[place] ?? buttons()[0])?.focus({ preventScroll: true });
    showSummary();
  }

  async function load() {
    const mine = ++turn;
    const ids = sharedIds() ?? [...new Set([...shown.map((paper) => paper.id), ...savedEntries()])];
    try {
      const papers = await loadPapers(ids);
      if (mine !== turn) return;
      shown = distinct(papers).sort(byTime);
      suggestions = suggestions.filter((other) => !ids.includes(other.id));
      part("failed").hidden = true;
      renameMerged(ids, papers);
      showItems();
      // The list does not wait for its suggestions, which are not kept offline.
      const found = await suggest(papers).catch(() => []);
      if (mine !== turn) return;
      suggestions = found;
      showSuggestions();
    } catch {
      if (mine === turn) part("failed").hidden = false;
    }
  }

  const chosenIds = () => chosen().map((paper) => paper.id);
  const cite = (format) => downloadWithStatus(part(format), part("status"), chosenIds().filter(isPaper), format, FILE_STEM);
  const actions = {
    retry: load,
    print: () => print(),
    bibtex: () => cite("bibtex"),
    csv: () => cite("csv"),
    adopt() {
      updateEntries((ids) => [...ids, ...shown.filter((paper) => !paper.gone).map((paper) => paper.id)]);
      say(t("saved.adopted"));
      part("own").focus();
    },
    calendar() {
      const timed = chosen().filter((paper) => paper.slots);
      const count = chosen().filter((paper) => !paper.slots && isPaper(paper.id)).length;
      download(`${FILE_STEM}.ics`, "text/calendar", calendar(timed, cancelledSlots(chosen())));
      say(count ? t("saved.untimed", { count }) : "");
    },
    async share() {
      const field = part("link").querySelector("input");
      field.value = siteUrl(`saved/#papers=${chosenIds().join(",")}`);
      part("link").hidden = false;
      field.select();
      try {
        await navigator.clipboard.writeText(field.value);
        say(t("saved.copied"));
      } catch {
        say(t("saved.copy_by_hand"));
      }
    },
  };
  for (const [name, action] of Object.entries(actions)) part(name)?.addEventListener("click", action);
  onZoneChange(showItems);

  onListChange(() => {
    const onShow = new Set(shown.map((paper) => paper.id));
    if (sharedIds() || savedEntries().every((id) => onShow.has(id))) showItems();
    else load();
  });
  let lastShared = String(sharedIds());
  addEventListener("hashchange", () => {
    if (String(sharedIds()) === lastShared) return;
    lastShared = String(sharedIds());
    shown = [];
    say("");
    load();
  });
  load();
}
