/** The index files of one build, each fetched once and only when it is needed. */
import { fetchJson } from "../core.js";

/** @typedef {{term: string, size: number, fields: Map<string, Map<number, number>>}} Posting counts by row */

export class Index {
  #files = new Map();

  constructor(manifest) {
    Object.assign(this, manifest);
    /** Papers have the first rows and people the rest. */
    this.rows = this.papers + this.people;
  }

  file(name) {
    if (!this.#files.has(name)) {
      const request = fetchJson(`search/${this.folder}/${name}.json`);
      request.catch(() => this.#files.delete(name));
      this.#files.set(name, request);
    }
    return this.#files.get(name);
  }

  /** The number of the shard that would hold a term. */
  shardOf(term) {
    return this.starts.findLastIndex((start) => start <= term);
  }

  /** @returns {Promise<Posting>} without fields if the term is unknown */
  async posting(term) {
    const shard = await this.file(`terms-${this.shardOf(term)}`);
    const digits = Object.hasOwn(shard, term) ? shard[term] : "";
    const names = Object.keys(this.fields);
    const posting = { term, size: 0, fields: new Map() };
    // search/shards.py describes the digits.
    for (let at = 0, place = 0, shift = 0, end = 0, counts; at < digits.length; at++) {
      const code = digits.charCodeAt(at);
      place += (code - (code < 93 ? 48 : 93)) << shift;
      shift = code < 93 ? 0 : shift + 5;
      if (shift) continue;
      if (place >= end) {
        const field = Math.floor(place / this.rows);
        posting.fields.set(names[field], (counts = new Map()));
        end = (field + 1) * this.rows;
      }
      const row = place % this.rows;
      const count = counts.get(row) ?? 0;
      counts.set(row, count + 1);
      if (!count) posting.size++;
    }
    return posting;
  }

  async paper(row) {
    const file = await this.file(`papers-${Math.floor(row / this.papersAFile)}`);
    const [id, titleHtml, authors, where, text, award, decision, marks] = file[row % this.papersAFile];
    return { id, titleHtml, authors, where, text, award, decision, marks };
  }

  async person(row) {
    const file = await this.file(`people-${Math.floor((row - this.papers) / this.peopleAFile)}`);
    const [id, name, count, affiliation] = file[(row - this.papers) % this.peopleAFile];
    return { id, name, count, affiliation };
  }
}

const fetchManifest = () => fetchJson("search/manifest.json", { cache: "no-cache" });

let current = fetchManifest().then((manifest) => new Index(manifest), () => null);

/**
 * Runs a task on the files of one build. A deploy removes the old build's folder, so after a failure the
 * manifest is read again, and if it has changed the task starts over.
 * @template T
 * @param {(index: Index) => Promise<T>} task
 */
export async function withIndex(task) {
  const index = await current;
  let failure;
  try {
    if (index) return await task(index);
  } catch (error) {
    failure = error;
  }
  const manifest = await fetchManifest();
  if (manifest.folder === index?.folder) throw failure;
  current = new Index(manifest);
  return task(current);
}
