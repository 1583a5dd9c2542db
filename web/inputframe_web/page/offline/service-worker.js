// Answers requests from the copy that copy.js has stored. It is the same for every build, and
// ignores the other URLs below the site's directory.
import { getFileKey, getPageKey } from "./cache-keys.js";

/** After this, a visit plays the stored build. */
const NAVIGATION_TIMEOUT_MS = 3000;
/** Matches the URLs that change with their contents. */
const IMMUTABLE_URL = /^(pyodide-[\d.]+\/|[\w-]+-[0-9a-f]{16}[./])[^?]*$/;

/** @type {any} The DOM library has no types for a service worker. */
const worker = self;
const { scope } = worker.registration;

worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("activate", (/** @type {any} */ event) =>
  event.waitUntil(worker.clients.claim()),
);
worker.addEventListener("fetch", (/** @type {any} */ event) => {
  /** @type {Request} */
  const request = event.request;
  if (request.method !== "GET" || !request.url.startsWith(scope)) return;
  const url = request.url.slice(scope.length);
  if (request.mode === "navigate") {
    if (/^(index\.html)?([?#]|$)/.test(url)) event.respondWith(fetchPage(request));
  } else if (IMMUTABLE_URL.test(url) && !["force-cache", "reload"].includes(request.cache)) {
    // With those two modes, downloads.js has already looked in the cache.
    event.respondWith(readCache(getFileKey(url)).then((response) => response ?? fetch(request)));
  }
});

/** @param {string} key */
const readCache = (key) => caches.match(key, { ignoreVary: true }).catch(() => undefined);

/**
 * Return the host's page, so that a new build is played at once, or else the stored page.
 * @param {Request} request
 */
async function fetchPage(request) {
  const hostResponse = fetch(request);
  /** @type {Response | undefined} */
  const response = await Promise.race([
    hostResponse.catch(() => undefined),
    new Promise((resolve) => setTimeout(resolve, NAVIGATION_TIMEOUT_MS)),
  ]);
  if (response && response.status < 500) return response;
  return (await readCache(getPageKey(scope))) ?? hostResponse;
}
