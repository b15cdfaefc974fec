/** The page saved/: the reader's own list, or one that a link shares with them. */
import { download, siteUrl, t } from "../core.js";
import { distinct, downloadWithStatus, loadPapers } from "../store.js";
import { calendar } from "./calendar.js";
import { paperItem } from "./item.js";
import { onListChange, savedIds, storageTrouble, updateList } from "./list.js";
import { suggest } from "./suggestions.js";

const FILE_STEM = "reading-list";

/** @returns {string[] | undefined} A fragment is never sent to the server, so its length has no limit there. */
function sharedIds() {
  const list = new URLSearchParams(location.hash.slice(1)).get("papers");
  return list?.split(",").filter((id) => /^[\w-]+$/.test(id));
}

/** Programme order, and then the order of saving. */
const byTime = (a, b) => !a.start - !b.start || (a.start ?? "").localeCompare(b.start ?? "", "en");

/** @param {HTMLElement} page */
export function mount(page) {
  const part = (name) => page.querySelector(`[data-part="${name}"]`);
  const say = (text) => (part("status").textContent = text);
  /** On show. One that the reader takes off stays until they leave, so that a slip is easy to undo. */
  let shown = [];
  let turn = 0;

  function chosen() {
    const saved = new Set(savedIds());
    return sharedIds() ? shown : shown.filter((paper) => saved.has(paper.id));
  }

  function showSummary() {
    const [papers, shared, saved] = [chosen(), Boolean(sharedIds()), new Set(savedIds())];
    const trouble = storageTrouble();
    part("trouble").hidden = !trouble;
    part("trouble").textContent = trouble ? t(`saved.${trouble}`) : "";
    part("shared").hidden = !shared;
    part("adopt").hidden = papers.every((paper) => paper.gone || saved.has(paper.id));
    part("empty").hidden = shared || shown.length > 0;
    part("list").hidden = !shared && shown.length === 0;
    part("count").textContent = t("count.papers", { count: papers.length });
    part("share").hidden = papers.length === 0;
    for (const format of ["bibtex", "csv"]) part(format).hidden = !papers.some((paper) => paper[format]);
    part("calendar").hidden = !papers.some((paper) => paper.start);
    part("link").hidden = true;
  }

  /** Follows merged papers to their new ids in storage too, so that their pages show them as saved. */
  function renameMerged(ids, papers) {
    const renamed = new Map(ids.map((id, place) => [id, papers[place].id]).filter(([from, to]) => from !== to));
    if (savedIds().some((id) => renamed.has(id))) updateList((all) => all.map((id) => renamed.get(id) ?? id));
  }

  /** Draws both lists anew, and leaves the keyboard on the paper that it was on. */
  function showItems(suggestions) {
    const focused = document.activeElement?.dataset.paper;
    part("papers").replaceChildren(...shown.map(paperItem));
    part("suggestions").replaceChildren(...suggestions.map(paperItem));
    part("more").hidden = suggestions.length === 0;
    if (focused) page.querySelector(`[data-paper="${CSS.escape(focused)}"]`)?.focus({ preventScroll: true });
  }

  async function load() {
    const mine = ++turn;
    const ids = sharedIds() ?? [...new Set([...shown.map((paper) => paper.id), ...savedIds()])];
    try {
      const papers = await loadPapers(ids);
      // The list is worth showing without its suggestions.
      const suggestions = await suggest(papers).catch(() => []);
      if (mine !== turn) return;
      shown = distinct(papers).sort(byTime);
      part("failed").hidden = true;
      showItems(suggestions);
      showSummary();
      renameMerged(ids, papers);
    } catch {
      if (mine === turn) part("failed").hidden = false;
    }
  }

  const chosenIds = () => chosen().map((paper) => paper.id);
  const cite = (format) => downloadWithStatus(part(format), part("status"), chosenIds(), format, FILE_STEM);
  const actions = {
    retry: load,
    bibtex: () => cite("bibtex"),
    csv: () => cite("csv"),
    adopt() {
      updateList((ids) => [...ids, ...shown.filter((paper) => !paper.gone).map((paper) => paper.id)]);
      say(t("saved.adopted"));
      part("own").focus();
    },
    calendar() {
      const timed = chosen().filter((paper) => paper.start);
      const count = chosen().length - timed.length;
      download(`${FILE_STEM}.ics`, "text/calendar", calendar(timed));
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
  for (const [name, action] of Object.entries(actions)) part(name).addEventListener("click", action);

  onListChange(() => {
    const onShow = new Set(shown.map((paper) => paper.id));
    if (sharedIds() || savedIds().every((id) => onShow.has(id))) showSummary();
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
