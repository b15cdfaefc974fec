/** The choice of which papers the map picks out: all, the saved ones, or a session's. */
import { el, t } from "../core.js";
import { savedIds } from "../reading/list.js";

/** @typedef {[id: string, label: string, rows: number[]]} Session */

const SAVED = "saved";
const SESSION = "session:";

export class Showing {
  /**
   * @param {Session[]} sessions
   * @param {Map<string, number>} rowOf by paper id
   * @param {() => void} onChange
   */
  constructor(sessions, rowOf, onChange) {
    this.sessions = new Map(sessions.map(([id, , rows]) => [SESSION + id, rows]));
    this.rowOf = rowOf;
    const options = sessions.map(([id, label]) => new Option(label, SESSION + id));
    this.menu = /** @type {HTMLSelectElement} */ (
      el(
        "select",
        { class: "pp-map__show", "aria-label": t("map.show"), onchange: onChange },
        new Option(t("map.everything"), ""),
        new Option(t("map.saved"), SAVED),
        options.length > 0 && el("optgroup", { label: t("map.sessions") }, ...options),
      )
    );
    const asked = new URLSearchParams(location.search).get("show") ?? "";
    this.menu.value = asked === SAVED || this.sessions.has(asked) ? asked : "";
  }

  /**
   * @param {number[] | undefined} hits of the search field, if it holds anything
   * @returns {number[] | undefined} undefined when nothing is to be picked out
   */
  narrow(hits) {
    const { value } = this.menu;
    const rows = value === SAVED ? savedIds().flatMap((id) => this.rowOf.get(id) ?? []) : this.sessions.get(value);
    if (!rows || !hits) return rows ?? hits;
    const chosen = new Set(rows);
    return hits.filter((row) => chosen.has(row));
  }
}
