/**
 * Asks a built site's own search modules, without a browser: `node search_site.js SITE < queries.json`.
 * Prints, for each query, the ids of its hits and how it was read.
 */
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { pathToFileURL } from "node:url";

globalThis.fetch = async (address) => new Response(await readFile(new URL(String(address)), "utf8"));

const load = (/** @type {string} */ name) => import(pathToFileURL(join(process.argv[2], "assets/portal/search", name)).href);
const [{ search }, { withIndex }] = await Promise.all([load("engine.js"), load("files.js")]);

const answers = [];
for (const query of JSON.parse(await text(process.stdin))) {
  const answer = await withIndex(async (/** @type {any} */ index) => {
    const [found, ids] = await Promise.all([search(index, query), index.file("ids")]);
    const { papers, complete, readings } = found;
    return { ids: papers.map((/** @type {number} */ row) => ids[row]), complete, readings };
  });
  answers.push(answer);
}
console.log(JSON.stringify(answers));
