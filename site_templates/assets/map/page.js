/** The page map/: the canvas, its search field, the chosen paper and the list beside it. */
import { el, fetchJson, language, siteUrl, t } from "../core.js";
import { paperItem } from "../reading/item.js";
import { onListChange } from "../reading/list.js";
import { loadPapers } from "../store.js";
import { painter, regionColours } from "./draw.js";
import { listen, ZOOM_STEP } from "./gestures.js";
import { Showing } from "./showing.js";
import { listenToThumb } from "./thumb.js";
import { View } from "./view.js";

const TYPING_PAUSE_MS = 200;
const LISTED_MATCHES = 30;

/** @param {HTMLElement} page */
export function mount(page) {
  const part = (name) => page.querySelector(`[data-part="${name}"]`);
  async function load() {
    part("failed").hidden = true;
    const atlas = await fetchJson("map/points.json", { cache: "no-cache" }).catch(() => undefined);
    part(atlas ? "body" : "failed").hidden = false;
    if (atlas) new PaperMap(page.querySelector("canvas"), part, atlas).start();
  }
  part("retry").addEventListener("click", load);
  load();
}

class PaperMap {
  /** @type {import("./draw.js").Marks} */
  marks = {};
  /** The rows that N and P go through, and the place in them. */
  tour = { rows: [], at: -1 };
  frame = 0;

  /** @param {import("./draw.js").Atlas} atlas */
  constructor(canvas, part, atlas) {
    Object.assign(this, { canvas, part, atlas });
    this.field = part("search").elements.highlight;
    this.rowOf = new Map(atlas.ids.map((id, row) => [id, row]));
    this.view = new View(atlas, () => {
      this.tour = { rows: [], at: -1 };
      this.redraw();
    });
    this.colours = regionColours(atlas.regions);
    this.paint = painter(canvas, atlas, this.view);
    // Near enough to show a paper among its neighbours, however many papers there are.
    this.closeZoom = Math.max(1, Math.sqrt(atlas.ids.length / 60));
  }

  start() {
    const { canvas, part, view, field } = this;
    listenToThumb(canvas, (factor, x, y) => view.zoomBy(factor, x, y));
    listen(canvas, view, this);
    this.showing = new Showing(this.atlas.sessions ?? [], this.rowOf, () => {
      view.reset();
      this.search();
    });
    field.after(this.showing.menu);
    onListChange(() => this.search());
    new ResizeObserver(() => this.resize()).observe(canvas);
    new MutationObserver(() => this.redraw()).observe(document.body, { attributeFilter: ["data-md-color-scheme"] });
    part("in").addEventListener("click", () => view.zoomBy(ZOOM_STEP));
    part("out").addEventListener("click", () => view.zoomBy(1 / ZOOM_STEP));
    part("all").addEventListener("click", () => view.reset());
    let pause;
    field.addEventListener("input", () => {
      clearTimeout(pause);
      pause = setTimeout(() => this.search(), TYPING_PAUSE_MS);
    });
    part("search").addEventListener("submit", async (event) => {
      event.preventDefault();
      clearTimeout(pause);
      await this.search();
      if (this.marks.matches?.size) view.frame(this.marks.matches, this.closeZoom);
    });
    field.value = new URLSearchParams(location.search).get("q") ?? "";
    this.search();
  }

  resize() {
    const { canvas, view } = this;
    [view.width, view.height] = [canvas.clientWidth, canvas.clientHeight];
    // A third pixel a side is more than twice the painting, and no eye sees it.
    const density = Math.min(2, devicePixelRatio);
    [canvas.width, canvas.height] = [view.width * density, view.height * density];
    this.paint(this.marks);
  }

  redraw() {
    this.frame ||= requestAnimationFrame(() => {
      this.frame = 0;
      this.paint(this.marks);
    });
  }

  hover(row) {
    if (row === this.marks.hovered) return;
    const { atlas, view } = this;
    const tip = this.part("tip");
    this.marks.hovered = row;
    tip.hidden = row === undefined;
    this.canvas.style.cursor = tip.hidden ? "" : "pointer";
    if (!tip.hidden) {
      tip.textContent = atlas.titles[row];
      const [x, y] = [view.screenX(atlas.x[row]), view.screenY(atlas.y[row])];
      const left = Math.max(4, Math.min(view.width - tip.offsetWidth - 4, x - tip.offsetWidth / 2));
      tip.style.translate = `${left}px ${y > view.height / 2 ? y - tip.offsetHeight - 14 : y + 14}px`;
    }
    this.redraw();
  }

  async select(row) {
    const card = this.part("card");
    this.marks.selected = row;
    this.redraw();
    if (row === undefined) return card.replaceChildren();
    // The map knows enough for a link, should the rest not come.
    const known = { id: this.atlas.ids[row], text: this.atlas.titles[row] };
    const [paper] = await loadPapers([known.id]).catch(() => [known]);
    if (this.marks.selected === row) card.replaceChildren(paperItem(paper));
  }

  /** Goes through the highlighted papers, or else all, outwards from the middle of the view. */
  step(by) {
    const { atlas, view } = this;
    let { rows, at } = this.tour;
    if (!rows.length) {
      const distance = (row) => Math.hypot(atlas.x[row] - view.x, atlas.y[row] - view.y);
      rows = [...(this.marks.matches ?? atlas.ids.keys())].sort((a, b) => distance(a) - distance(b));
    }
    if (!rows.length) return;
    at = at < 0 ? 0 : (at + by + rows.length) % rows.length;
    view.moveTo(atlas.x[rows[at]], atlas.y[rows[at]]);
    this.tour = { rows, at };
    this.select(rows[at]);
  }

  open() {
    if (this.marks.selected === undefined) this.step(1);
    else location.assign(siteUrl(`papers/${this.atlas.ids[this.marks.selected]}/`));
  }

  async search() {
    const query = this.field.value.trim();
    let [rows, status] = [undefined, ""];
    try {
      if (query) {
        const { matchingIds } = await import("../search/engine.js");
        rows = (await matchingIds(query)).map((id) => this.rowOf.get(id)).filter((row) => row !== undefined);
      }
      rows = this.showing.narrow(rows);
      if (rows) status = rows.length ? t("map.matches", { count: rows.length }) : t("map.no_match");
    } catch {
      status = t("store.failed");
    }
    if (query !== this.field.value.trim()) return;
    const asked = Object.entries({ q: query, show: this.showing.menu.value }).filter(([, value]) => value);
    history.replaceState(null, "", asked.length ? `?${new URLSearchParams(asked)}` : location.pathname);
    this.marks.matches = rows && new Set(rows);
    this.tour = { rows: [], at: -1 };
    this.part("status").textContent = status;
    this.part("heading").textContent = t(!rows?.length ? "map.regions" : query ? "map.best" : "map.shown");
    this.part("places").replaceChildren(...(rows?.length ? this.matchItems(rows) : this.regionItems()));
    this.redraw();
  }

  /** A line of the list beside the map, which takes the view somewhere. */
  item(region, label, count, go) {
    const onclick = () => {
      go();
      this.canvas.scrollIntoView({ block: "nearest" });
    };
    const dot = el("span", { class: "pp-map__dot", style: `background: ${this.colours[region]}` });
    const size = count && el("span", { class: "pp-muted" }, count.toLocaleString(language));
    return el("li", {}, el("button", { type: "button", onclick }, dot, el("span", {}, label), size));
  }

  regionItems() {
    const { atlas, view } = this;
    const rowsIn = (region) => [...atlas.ids.keys()].filter((row) => atlas.region[row] === region);
    return [...atlas.regions.entries()]
      .sort(([, a], [, b]) => b.size - a.size)
      .map(([region, { name, size }]) =>
        this.item(region, name || t("map.other"), size, () => view.frame(rowsIn(region), 2 * this.closeZoom)),
      );
  }

  matchItems(rows) {
    return rows.slice(0, LISTED_MATCHES).map((row) =>
      this.item(this.atlas.region[row], this.atlas.titles[row], null, () => {
        this.view.frame([row], this.closeZoom);
        this.select(row);
      }),
    );
  }
}
