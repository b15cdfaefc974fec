/**
 * The service worker, which sw.js starts with `self.PORTAL` (site/browser/offline.py).
 *
 * It keeps one cache for each deploy, and answers from it only when the network fails or stalls.
 */

/**
 * @typedef {object} Portal
 * @property {boolean} [off] the owner has turned offline use off, and nothing else is given
 * @property {string} version
 * @property {string[]} pages
 * @property {string[]} assets
 * @property {string[]} search the scripts that only the search needs
 * @property {string} language
 * @property {{title: string, missing: string, open: string}} words
 */
/** @typedef {{ids: string[], search: boolean}} Wishes */
/** @typedef {{shards: string[], ending: string}} Store */

const worker = /** @type {ServiceWorkerGlobalScope & {PORTAL: Portal}} */ (/** @type {unknown} */ (self));
const portal = worker.PORTAL;
const { scope } = worker.registration;

// Portals on one host share its caches. The colon keeps /conf/ from claiming those of /conf/2025/.
const PREFIX = `paperportal:${new URL(scope).pathname}:`;
const [CURRENT, WISHES] = [PREFIX + portal.version, `${PREFIX}wishes`];
const STORE = "data/papers/";
const SEARCH_FILES = "search/files.json";
const OWN_PAGE = /^(?:$|(?:papers|authors|schedule|events|saved|search|sessions|topics|browse)\/)/;
const KEPT_ONCE_SEEN = /^(?:browse\/|data\/)?sessions\//;
const FRAME_FILE = /<(?:link rel="(?:stylesheet|icon)" href|script[^>]* src|img src)="([^"]+)"/g;
const PATIENCE_MS = 2500;
const RESPITE_MS = 30000; // after the network stalled, so that each file of a page does not wait for it again
const PARALLEL_REQUESTS = 6;

/** @type {Promise<Cache> | undefined} */
let opened;
const cache = () => (opened ??= caches.open(CURRENT));
let stalledAt = -Infinity;
/** Requests are met one after the other. */
let queue = Promise.resolve();

/** @param {string} path */
const urlOf = (path) => new URL(path, scope).href;

/** @param {string} path @returns {Promise<any>} undefined if it is not kept */
async function keptJson(path) {
  const blob = await (await (await cache()).match(urlOf(path)))?.blob();
  if (!blob) return undefined;
  const isPacked = (await blob.slice(0, 1).text()) === "\x1f"; // as in packed.js
  return new Response(isPacked ? blob.stream().pipeThrough(new DecompressionStream("gzip")) : blob).json();
}

/**
 * Fetches those of `paths` that are not kept yet. One that the site does not have is passed over.
 * @param {string[]} paths
 * @param {(share: number) => void} [onProgress]
 */
async function add(paths, onProgress) {
  const own = await cache();
  const kept = new Set((await own.keys()).map((request) => request.url));
  const missing = [...new Set(paths.map(urlOf))].filter((url) => !kept.has(url));
  const waiting = missing.entries();
  const work = async () => {
    for (const [place, url] of waiting) {
      const response = await fetch(url, { cache: "no-cache", signal: AbortSignal.timeout(RESPITE_MS) });
      if (response.ok && !response.redirected) await own.put(url, response);
      else if (response.status >= 500) throw new Error(`${response.status} for ${url}`);
      onProgress?.(place / missing.length);
    }
  };
  await Promise.all(Array.from({ length: PARALLEL_REQUESTS }, work));
}

/** @param {(path: string) => boolean} isUnwanted */
async function drop(isUnwanted) {
  const own = await cache();
  const unwanted = (await own.keys()).filter(({ url }) => url.startsWith(scope) && isUnwanted(url.slice(scope.length)));
  await Promise.all(unwanted.map((request) => own.delete(request)));
}

/** With the styles and scripts that they name, which a mounted portal shares with its host. @param {string[]} pages */
async function addPages(pages) {
  await add(pages);
  for (const page of pages.map(urlOf)) {
    const html = (await (await (await cache()).match(page))?.text()) ?? "";
    const files = [...html.matchAll(FRAME_FILE)].map(([, path]) => new URL(path, page));
    await add(files.filter((url) => url.origin === location.origin).map((url) => url.origin + url.pathname));
  }
}

/** As in store.js, which a classic worker cannot import. @param {string} id @param {Store} store */
function shardOf(id, { shards, ending }) {
  let crc = ~0;
  for (const byte of new TextEncoder().encode(id)) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  }
  const number = (~crc >>> 0) % shards.length;
  return `${STORE}${number}-${shards[number]}${ending}`;
}

/** Keeps the entries' data. @param {string[]} ids @returns {Promise<string[]>} their pages and their sessions' */
async function pagesOf(ids) {
  const store = await keptJson(`${STORE}index.json`);
  await add(ids.map((id) => shardOf(id, store)));
  const [pages, moved] = /** @type {string[][]} */ ([[], []]);
  for (const id of ids) {
    const entry = (await keptJson(shardOf(id, store)))?.[id];
    if (entry?.moved) moved.push(entry.moved);
    else if (entry && !id.includes(":")) pages.push(`papers/${id}/`);
    for (const { address } of entry?.slots ?? []) if (address) pages.push(address);
  }
  return moved.length ? [...pages, ...(await pagesOf(moved))] : pages;
}

/** @param {string[]} ids */
async function keepSaved(ids) {
  const pages = await pagesOf(ids);
  await addPages(pages);
  await drop((path) => path.startsWith("papers/") && !pages.includes(path));
}

/** @param {boolean} wanted @param {(share: number) => void} onProgress */
async function keepSearch(wanted, onProgress) {
  if (!wanted) return drop((path) => path.startsWith("search/") && path !== SEARCH_FILES);
  await add([SEARCH_FILES]);
  await addPages(["search/"]);
  await add([...portal.search, ...(await keptJson(SEARCH_FILES)).files], onProgress);
}

/** They outlast a deploy, so that the next worker keeps the same things. @returns {Promise<Wishes>} */
const wishes = async () => (await (await caches.match(scope, { cacheName: WISHES }))?.json()) ?? { ids: [], search: false };

async function install() {
  await add([...portal.assets, `${STORE}index.json`]);
  await addPages(portal.pages);
  await keepSaved((await wishes()).ids);
}

async function activate() {
  const stale = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && (portal.off || ![CURRENT, WISHES].includes(name)));
  await Promise.all(stale.map((name) => caches.delete(name)));
  await (portal.off ? worker.registration.unregister() : worker.clients.claim());
}

/** @param {{ids: string[], search?: boolean, measure?: boolean}} request @param {MessagePort} port */
async function answer({ ids, search, measure }, port) {
  let complete = true;
  let told = 0;
  try {
    search ??= (await wishes()).search;
    await (await caches.open(WISHES)).put(scope, new Response(JSON.stringify({ ids, search })));
    await keepSaved(ids);
    await keepSearch(search, (share) => share > told + 0.02 && port.postMessage({ share: (told = share) }));
  } catch {
    complete = false;
  }
  if (measure) await add([SEARCH_FILES]).catch(() => {});
  port.postMessage({ complete, search, bytes: (await keptJson(SEARCH_FILES))?.bytes });
}

function missingPage() {
  const [title, missing, open] = [portal.words.title, portal.words.missing, portal.words.open].map((text) =>
    text.replace(/[&<]/g, (sign) => `&#${sign.charCodeAt(0)};`),
  );
  const html = `<!doctype html><html lang="${portal.language}"><meta name="viewport" content="width=device-width">
    <meta name="color-scheme" content="light dark"><title>${title}</title>
    <main style="font: 1rem/1.6 system-ui; max-width: 30rem; margin: 20vh auto; padding: 1rem">
    <h1>${title}</h1><p>${missing}</p><p><a href="${urlOf("saved/")}">${open}</a></p></main>`;
  return new Response(html, { status: 503, headers: { "Content-Type": "text/html; charset=utf-8" } });
}

/** @param {FetchEvent} event @param {string} url the request's, as it is kept */
async function respond(event, url) {
  const own = await cache();
  const kept = await own.match(url, { ignoreVary: true });
  if (kept && Date.now() - stalledAt < RESPITE_MS) return kept;
  const fetched = fetch(event.request).then((response) => {
    if (response.status === 404) event.waitUntil(own.delete(url));
    else if (!kept && response.status === 200 && KEPT_ONCE_SEEN.test(url.slice(scope.length))) {
      event.waitUntil(own.put(url, response.clone()));
    }
    return response;
  });
  if (!kept) return fetched.catch(() => (event.request.mode === "navigate" ? missingPage() : Response.error()));
  /** @type {Promise<undefined>} */
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  const response = await Promise.race([fetched.catch(() => kept), late]);
  if (!response) stalledAt = Date.now();
  return response && response.status < 500 ? response : kept;
}

worker.addEventListener("install", (event) => {
  event.waitUntil((portal.off ? Promise.resolve() : install()).then(() => worker.skipWaiting()));
});
worker.addEventListener("activate", (event) => event.waitUntil(activate()));

if (!portal.off) {
  worker.addEventListener("message", (event) => {
    const work = () => answer(event.data, event.ports[0]);
    event.waitUntil((queue = queue.then(work, work)));
  });
  worker.addEventListener("fetch", (event) => {
    const { request } = event;
    const url = request.url.replace(/(?:index\.html)?(?:[?#].*)?$/, "");
    const isPage = url.startsWith(scope) && url.endsWith("/") && OWN_PAGE.test(url.slice(scope.length));
    const isFile = url.startsWith(`${location.origin}/`) && !request.headers.has("range");
    if (request.method === "GET" && (request.mode === "navigate" ? isPage : isFile)) event.respondWith(respond(event, url));
  });
}
