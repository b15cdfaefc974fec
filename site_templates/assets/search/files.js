/** The index files of one build, each fetched once and only when it is needed. site/pages/search.py writes them. */
import { fetchJson } from "../core.js";
import { checksum } from "./analyzer.js";

/**
 * @typedef {object} Manifest
 * @property {string} folder the same while the rows stand for the same things
 * @property {string} version changes with any file
 * @property {string} ending of the files' names
 * @property {number} papers
 * @property {number} pages
 * @property {number} people
 * @property {number} institutions
 * @property {number} papersAFile
 * @property {number} namesAFile
 * @property {number} lexicons
 * @property {Record<string, number>} fields how many times a word counts in each
 * @property {string[]} stopWords
 * @property {string[]} requestWords
 * @property {string[]} endings
 * @property {string[]} fillers words that abstracts use in passing
 * @property {Record<string, number>} costly thousands of occurrences, the most telling word first
 * @property {string[]} starts the least term of each shard
 * @property {string} stamps four characters for each shard, which change with its contents
 */

/**
 * @typedef {object} Shard
 * @property {Record<string, string>} terms
 * @property {string[][]} families words with one stem
 * @property {Record<string, [acronym: string, long: string]>} acronyms by term, and by the long form's signature
 */

/** @typedef {Awaited<ReturnType<Index["person"]>>} Person */
/** @typedef {Awaited<ReturnType<Index["institution"]>>} Institution */

/** A browser opens this many to a host that speaks HTTP/1.1. */
export const CONNECTIONS = 6;

/** The rows are the papers, the owner's pages, the people and the institutions, in that order. */
export class Index {
  /** @type {Map<string, Promise<any>>} */
  #files = new Map();
  #travelling = 0;

  /** @param {Manifest} manifest */
  constructor(manifest) {
    this.manifest = manifest;
    this.papers = manifest.papers;
    this.texts = this.papers + manifest.pages;
    this.firstInstitution = this.texts + manifest.people;
    this.rows = this.firstInstitution + manifest.institutions;
    this.fields = Object.keys(manifest.fields);
    this.stopWords = new Set(manifest.stopWords);
  }

  /** Whether a request would leave at once. */
  get idle() {
    return this.#travelling < CONNECTIONS;
  }

  /** @param {string} name */
  file(name) {
    let request = this.#files.get(name);
    if (!request) {
      this.#travelling++;
      request = fetchJson(this.#path(name)).finally(() => this.#travelling--);
      request.catch(() => this.#files.delete(name));
      this.#files.set(name, request);
    }
    return request;
  }

  /** A shard is stored under its start and its stamp, so its two halves are always of one build. @param {string} name */
  #path(name) {
    const { folder, ending, version, starts, stamps } = this.manifest;
    const stored = name.replace(/^(terms|places)-(\d+)$/, (_, kind, number) => {
      const start = (checksum(starts[number]) & 0xffffff).toString(16);
      return `${kind}-${start}-${stamps.slice(4 * number, 4 * number + 4)}`;
    });
    return `search/${folder}/${stored}${ending}?v=${version}`;
  }

  /** The number of the shard that would hold a term. @param {string} term */
  shardOf(term) {
    const { starts } = this.manifest;
    let [low, high] = [0, starts.length];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if (starts[middle] <= term) low = middle;
      else high = middle;
    }
    return low;
  }

  /** @param {string} term @returns {Promise<Shard>} */
  shard(term) {
    return this.file(`terms-${this.shardOf(term)}`);
  }

  /** The other half of its shard. @param {string} term @returns {Promise<Record<string, string>>} */
  places(term) {
    return this.file(`places-${this.shardOf(term)}`);
  }

  /** @param {string} kind @param {number} number @param {number} aFile @returns {Promise<any>} */
  async #entry(kind, number, aFile) {
    return (await this.file(`${kind}-${Math.floor(number / aFile)}`))[number % aFile];
  }

  /** @param {number} row */
  async paper(row) {
    /** @type {[string, string, string[]?, string?, string?, string[]?, string?, string?, string[]?, number[]?]} */
    const entry = await this.#entry("papers", row, this.manifest.papersAFile);
    const [id, titleHtml, authors = [], where = "", abstract = "", keywords = [], award = "", decision = "", marks = [], members = []] = entry;
    return { row, id, titleHtml, authors, where, abstract, keywords, award, decision, marks, members };
  }

  /** @param {number} row */
  async page(row) {
    /** @type {string[]} */
    const [address, title, text] = await this.#entry("pages", row - this.papers, 1);
    return { address, title, text };
  }

  /** Only someone with namesakes has the facts after the affiliation. @param {number} row */
  async person(row) {
    /** @type {[string, string, number, string?, string?, string?, string?]} */
    const entry = await this.#entry("people", row - this.texts, this.manifest.namesAFile);
    const [id, name, count, affiliation, institutions, coauthors, topics] = entry;
    return { id, name, count, affiliation, institutions, coauthors, topics };
  }

  /** @param {number} row */
  async institution(row) {
    /** @type {[string, string, number]} */
    const [id, name, count] = await this.#entry("institutions", row - this.firstInstitution, this.manifest.namesAFile);
    return { id, name, count };
  }
}

const fetchIndex = async () => new Index(await fetchJson("search/manifest.json", { cache: "no-cache" }));

/** @type {Index | Promise<Index | null>} */
let current = fetchIndex().catch(() => null);

/**
 * Runs a task on the files of one build. A deploy removes the files that no longer fit, so after a failure the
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
  const newer = await fetchIndex();
  if (newer.manifest.version === index?.manifest.version) throw failure;
  current = newer;
  return task(newer);
}
