/** Runs ESLint on every script that is not exempt, and tsc on those that are not tests either. */
import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

import { checked, exempt, root, scripts } from "./files.js";

const HERE = join(root, ".ci/js");
const COPY = join(HERE, ".copy");

// What a build writes beside the scripts, at the paths by which they import it.
const GENERATED = {
  "site_templates/assets/strings.d.ts": `export const language: string, wording: string;
    export const home: URL;
    export const strings: Record<string, string | Record<string, string>>;`,
  "search/lunr.d.ts": `import lunr from "lunr"; export default lunr;`,
};

const ENVIRONMENTS = /** @type {const} */ ([
  ["page", { lib: ["es2023", "dom"], types: [] }],
  ["worker", { lib: ["es2023", "webworker"], types: [] }],
  ["node", { lib: ["es2023", "dom"], types: ["node"] }],
]);

/**
 * @param {string} program below node_modules/
 * @param {string[]} args
 * @param {string} cwd
 */
function run(program, args, cwd) {
  const command = [join(HERE, "node_modules", program), ...args];
  if (spawnSync(process.execPath, command, { cwd, stdio: "inherit" }).status !== 0) process.exitCode = 1;
}

/**
 * @param {string} path
 * @param {string} text
 */
function writeCopy(path, text) {
  mkdirSync(dirname(join(COPY, path)), { recursive: true });
  writeFileSync(join(COPY, path), text);
}

function lint() {
  const files = scripts.filter((path) => !exempt.has(path) && !path.endsWith(".d.ts"));
  run("eslint/bin/eslint.js", ["--config", join(HERE, "eslint.config.js"), "--max-warnings=0", ...files], root);
}

/** tsc checks whatever a file imports, unless a comment in it says not to. So it reads a copy that has those. */
function checkTypes() {
  rmSync(COPY, { recursive: true, force: true });
  for (const path of scripts) {
    writeCopy(path, (exempt.has(path) ? "// @ts-nocheck\n" : "") + readFileSync(join(root, path), "utf8"));
  }
  for (const [path, text] of Object.entries(GENERATED)) writeCopy(path, text);
  for (const [kind, compilerOptions] of ENVIRONMENTS) {
    const files = checked(kind);
    if (!files.length) continue;
    writeCopy(`${kind}.json`, JSON.stringify({ extends: "../tsconfig.json", compilerOptions, files }));
    run("typescript/bin/tsc", ["--project", `${kind}.json`], COPY);
  }
}

lint();
checkTypes();
