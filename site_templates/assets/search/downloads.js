/** Hands the reader all hits of a search as one file. */
import { t } from "../core.js";
import { downloadWithStatus } from "../store.js";
import { CONNECTIONS, withIndex } from "./files.js";

/** @type {Record<string, string>} */
const TEX_NAMES = { "\\": "textbackslash", "{": "textbraceleft", "}": "textbraceright", "^": "textasciicircum", "~": "textasciitilde" };
/** @param {string} text */
const asTex = (text) => text.replace(/[\\{}^~%&#_$]/g, (sign) => (TEX_NAMES[sign] ? `\\${TEX_NAMES[sign]}{}` : `\\${sign}`));

/**
 * An entry with its abstract. The site holds each abstract once, for the hits, and not again in each format.
 * @type {Record<string, (entry: string, abstract: string) => string>}
 */
const WITH_ABSTRACT = {
  bibtex: (entry, abstract) => entry.replace(/,?\n\}\s*$/, () => `,\n  abstract = {${asTex(abstract)}},\n}\n`),
  ris: (entry, abstract) => entry.replace(/ER {2}- \n$/, (end) => `AB  - ${abstract}\n${end}`),
  // The abstract is the last column. The apostrophe keeps a spreadsheet from reading a formula.
  csv: (entry, abstract) =>
    entry.replace(/""\n$/, () => `"${abstract.replace(/^[=+\-@＝＋－＠]/, "'$&").replaceAll('"', '""')}"\n`),
};

/** By id. @param {import("./files.js").Index} index @param {number[]} rows */
async function abstractsOf(index, rows) {
  /** @type {Map<string, string>} */
  const abstracts = new Map();
  const queue = rows.values();
  async function work() {
    for (const row of queue) {
      const { id, abstract } = await index.paper(row);
      abstracts.set(id, abstract.replace(/\s+/g, " ").trim());
    }
  }
  // No more at a time, or a request would spend its time limit waiting in the browser's queue.
  await Promise.all(Array.from({ length: CONNECTIONS }, work));
  return abstracts;
}

/**
 * @param {HTMLButtonElement} button its value is the format
 * @param {HTMLElement} status
 * @param {(index: import("./files.js").Index) => Promise<number[]>} hits
 * @param {boolean} withAbstracts
 */
export async function downloadHits(button, status, hits, withAbstracts) {
  status.textContent = t("search.preparing");
  const { ids, abstracts } = await withIndex(async (index) => {
    const [rows, all] = await Promise.all([hits(index), index.file("ids")]);
    return { ids: rows.map((row) => all[row]), abstracts: await abstractsOf(index, withAbstracts ? rows : []) };
  });
  /** @param {string} entry @param {string} id */
  function complete(entry, id) {
    const abstract = abstracts.get(id);
    return abstract ? WITH_ABSTRACT[button.value](entry, abstract) : entry;
  }
  await downloadWithStatus(button, status, ids, button.value, "search", complete);
}
