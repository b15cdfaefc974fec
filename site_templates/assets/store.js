/** The papers' data, fetched a shard at a time (site/store.py writes it), and downloads made from it. */
import { download, el, fetchJson, root, t } from "./core.js";

/**
 * @typedef {object} Paper
 * @property {string} id today's id, which differs from the one asked for when the paper was merged
 * @property {boolean} [gone] it is in no listing any more, or never was
 * @property {string} [text] the title as plain text
 * @property {string} [html] the title as safe HTML, where that differs
 * @property {boolean} [inferred] the title is a working title, so there is no citation
 * @property {string[]} [authors]
 * @property {"withdrawn" | "retracted"} [status]
 * @property {string} [session]
 * @property {string} [room]
 * @property {string} [start] ISO 8601: in UTC, or without a zone when the site knows none, or a bare date
 * @property {string} [end]
 * @property {string} [when] start and end in words, on the venue's clock
 * @property {string} [uid] never changes
 * @property {string[]} [related] ids, most alike first
 * @property {string} [bibtex]
 * @property {string} [ris]
 * @property {string} [csv] one row
 */

/** @typedef {{shards: string[], csv_header: string, loaded: Map<number, Promise<object>>}} Edition */

const FOLDER = "data/papers/";
const FORMAT = 1;
// Few enough that no request spends its time limit waiting in the browser's queue.
const PARALLEL_REQUESTS = 6;

/** @type {Promise<Edition> | undefined} */
let current;

async function fetchEdition() {
  const index = await fetchJson(`${FOLDER}index.json`, { cache: "no-cache" });
  if (index.format !== FORMAT) throw new Error("The site is newer than this page.");
  return { ...index, loaded: new Map() };
}

/** Runs `job` on one deploy's files. A failure may mean that a new deploy removed them, so it starts over once. */
async function withEdition(job, retry = true) {
  const edition = (current ??= fetchEdition());
  try {
    return await job(await edition);
  } catch (error) {
    if (current === edition) current = undefined;
    if (retry) return withEdition(job, false);
    throw error;
  }
}

/** The same as Python's zlib.crc32. */
function crc32(text) {
  let crc = ~0;
  for (const byte of new TextEncoder().encode(text)) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  }
  return ~crc >>> 0;
}

/** @returns {Promise<Paper>} */
async function find(edition, id, passed = []) {
  const number = crc32(id) % edition.shards.length;
  if (!edition.loaded.has(number)) {
    edition.loaded.set(number, fetchJson(`${FOLDER}${number}-${edition.shards[number]}${edition.ending}`));
  }
  const shard = await edition.loaded.get(number);
  if (!Object.hasOwn(shard, id) || passed.includes(id)) return { id, gone: true };
  return shard[id].moved ? find(edition, shard[id].moved, [...passed, id]) : { id, ...shard[id] };
}

async function findAll(edition, ids) {
  const papers = new Array(ids.length);
  const queue = ids.entries();
  const work = async () => {
    for (const [place, id] of queue) papers[place] = await find(edition, id);
  };
  await Promise.all(Array.from({ length: PARALLEL_REQUESTS }, work));
  return papers;
}

/**
 * One paper for each id, in the same order. Rejects when the site cannot be reached.
 * @param {string[]} ids
 * @returns {Promise<Paper[]>}
 */
export const loadPapers = async (ids) => (ids.length ? withEdition((edition) => findAll(edition, ids)) : []);

/** @param {Paper[]} papers @returns {Paper[]} each paper once, where it first stood */
export const distinct = (papers) => [...new Map(papers.map((paper) => [paper.id, paper])).values()];

/**
 * Hands the reader the citations of `ids`. A gone paper has none, and one with a working title no BibTeX.
 * Rejects when the site cannot be reached; gives no file when nothing can be cited.
 * @param {string[]} ids
 * @param {"bibtex" | "ris" | "csv"} format
 * @param {string} fileStem
 * @param {(entry: string, id: string) => string} [complete] may add to each entry
 * @returns {Promise<{cited: number, skipped: number}>}
 */
export async function downloadPapers(ids, format, fileStem, complete = (entry) => entry) {
  const [header, papers] = await withEdition(async (edition) => [
    edition.csv_header,
    distinct(await findAll(edition, ids)),
  ]);
  const entries = papers.filter((paper) => paper[format]).map((paper) => complete(paper[format], paper.id));
  if (entries.length) {
    // Without the byte-order mark, Excel garbles every accent.
    if (format === "csv") download(`${fileStem}.csv`, "text/csv", `\ufeff${header}${entries.join("")}`);
    else if (format === "ris") download(`${fileStem}.ris`, "application/x-research-info-systems", entries.join("\n"));
    else download(`${fileStem}.bib`, "application/x-bibtex", entries.join("\n"));
  }
  return { cited: entries.length, skipped: papers.length - entries.length };
}

/**
 * `downloadPapers` for a button: says in `status` what was left out or went wrong.
 * @param {HTMLButtonElement} button
 * @param {HTMLElement} status
 */
export async function downloadWithStatus(button, status, ids, format, fileStem, complete) {
  // Not `disabled`, which would take the keyboard's focus away.
  if (button.ariaBusy === "true") return;
  button.ariaBusy = "true";
  status.textContent = "";
  try {
    const { skipped } = await downloadPapers(ids, format, fileStem, complete);
    if (skipped) status.textContent = t("store.skipped", { count: skipped });
  } catch {
    status.textContent = t("store.failed");
  }
  button.ariaBusy = null;
}

function listedIds() {
  const prefix = `${root.href}papers/`;
  const links = [...document.querySelectorAll(".pp-papers a[href]")].filter((a) => a.href.startsWith(prefix));
  return links.map((link) => /^([^/?#]+)\/(?:index\.html)?$/.exec(link.href.slice(prefix.length))?.[1]).filter(Boolean);
}

/** @param {HTMLButtonElement} button downloads every paper in the page's lists */
export function mount(button) {
  const status = el("span", { class: "pp-status", role: "status" });
  button.after(status);
  button.hidden = false;
  button.addEventListener("click", () => {
    const { format = "bibtex", name = "papers" } = button.dataset;
    downloadWithStatus(button, status, listedIds(), format, name);
  });
}
