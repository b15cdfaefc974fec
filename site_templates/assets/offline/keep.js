/** Starts the service worker, and tells it what the reader has saved. offline/worker.js answers. */
import { root, siteUrl } from "../core.js";
import { savedEntries } from "../reading/programme.js";

/** @typedef {{complete?: boolean, search?: boolean, bytes?: number, share?: number}} Answer `share` while it works */

// Only a portal that is to work offline links its manifest. A preview must always show the files as they are.
const isWanted = () =>
  "serviceWorker" in navigator &&
  document.querySelector("link[data-offline]") !== null &&
  !("livereload" in window || document.querySelector('script[src*="/reload.js"]'));

/** @returns {Promise<ServiceWorker | null>} */
async function start() {
  if (!isWanted()) return null;
  const known = await navigator.serviceWorker.getRegistration(root);
  const own = known?.scope === root.href && known.active ? known : undefined;
  const registration = own ?? (await navigator.serviceWorker.register(siteUrl("sw.js"), { updateViaCache: "none" }));
  const coming = registration.active ? null : (registration.installing ?? registration.waiting);
  while (coming && !["activated", "redundant"].includes(coming.state)) {
    await new Promise((resolve) => coming.addEventListener("statechange", resolve, { once: true }));
  }
  return registration.active;
}

/**
 * Has the saved entries kept, and the search if the reader chose it.
 * @param {{search?: boolean, measure?: boolean}} [request] a new choice; whether to give the search's size
 * @param {(share: number) => void} [onProgress]
 * @returns {Promise<Answer | undefined>} undefined where this browser or portal keeps nothing
 */
export async function keep(request = {}, onProgress = () => {}) {
  const worker = await start().catch(() => null);
  if (!worker) return undefined;
  const { port1, port2 } = new MessageChannel();
  worker.postMessage({ ids: savedEntries(), ...request }, [port2]);
  return new Promise((resolve) => {
    port1.onmessage = ({ data }) => ("share" in data ? onProgress(data.share) : resolve(data));
  });
}

if (isWanted()) navigator.serviceWorker.addEventListener("controllerchange", () => keep());
