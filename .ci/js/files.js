/** Which JavaScript files there are, where each runs, and which are exempt. Paths are from the repository's root. */
import { readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../../", import.meta.url));

const NOT_OURS = /^(?:site|dist)$|(?:^|\/)(?:node_modules|\.(?!ci$)[^/]*)$/;

/**
 * @param {string} folder empty, or ending in a slash
 * @returns {string[]}
 */
function scriptsIn(folder) {
  return readdirSync(root + folder, { withFileTypes: true }).flatMap((entry) => {
    const path = folder + entry.name;
    if (NOT_OURS.test(path)) return [];
    if (entry.isDirectory()) return scriptsIn(`${path}/`);
    return /\.(?:[cm]?js|d\.ts)$/.test(path) ? [path] : [];
  });
}

export const scripts = scriptsIn("");

export const exempt = new Set(
  readFileSync(new URL("exempt.txt", import.meta.url), "utf8")
    .split(/\r?\n/)
    .filter((line) => line && !line.startsWith("#")),
);

/**
 * @param {string} path
 * @returns {"test" | "node" | "worker" | "page"}
 */
export function kindOf(path) {
  if (path.startsWith("tests/")) return "test";
  if (!path.startsWith("site_templates/")) return "node";
  return /worker\.js$/.test(path) ? "worker" : "page";
}

/** @param {ReturnType<typeof kindOf>} kind */
export const checked = (kind) => scripts.filter((path) => !exempt.has(path) && kindOf(path) === kind);
