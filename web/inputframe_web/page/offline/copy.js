// Stores a whole build for offline visits. Its page is stored last, and names only that build's
// files, so the service worker serves either the previous build or this one.
/** @import { Manifest, Shell, SiteFile } from "../types.js" */
/** @import { ChunkStore } from "../deferred-files/chunk-store.js" */
import { formatPageUrl } from "../../bridge/link-fragment.js";
import { SNAPSHOT_KEY, getFileKey, getPageKey } from "./cache-keys.js";

/**
 * Mark this build as running, so that a tab with another build keeps its files.
 * @param {Manifest} manifest
 */
export function lockBuild({ storageIds, siteDigest }) {
  const name = `inputframe-cache/${storageIds[0]}/${siteDigest}`;
  navigator.locks?.request(name, { mode: "shared" }, () => new Promise(() => {})).catch(() => {});
  return name;
}

/**
 * Download the rest of the build, and delete earlier builds. Return whether it now starts offline.
 * @param {Shell} shell
 * @param {ChunkStore} chunks
 * @param {string} lockName the result of `lockBuild`
 */
export async function storeOfflineCopy(shell, chunks, lockName) {
  const { manifest, cache } = shell;
  if (!(await cache.isAvailable())) return false;
  const files = [...listFiles(manifest), ...chunks.otherChunks];
  const pageKey = getPageKey(new URL(".", location.href).href);
  const hasWorker =
    !shell.isDevelopment && (cache.isServedByWorker() || (await registerWorker(manifest)));
  const downloader = shell.createDownloader();
  /** @param {SiteFile[]} expectedFiles */
  async function storeFiles(expectedFiles) {
    for (const file of await cache.selectMissingFiles(expectedFiles)) {
      await downloader.download(file, { isBackground: true });
      if (!(await cache.readFile(file.url))) throw new Error("The browser's storage is full.");
    }
  }
  async function storePage() {
    const storedText = await (await cache.read(pageKey))?.text();
    if (storedText?.includes(manifest.siteDigest)) return true;
    const isStored = await cache.write(pageKey, () => fetchPage(manifest));
    if (isStored) await cache.deleteOtherCaches(pageKey);
    return isStored;
  }

  await storeFiles([manifest.wasm]); // Decompressed, it starts sooner even without a worker.
  if (hasWorker) {
    addInstallationLinks(manifest);
    await storeFiles(files);
    // Without an earlier build, a partial one is stored, which starts with the assets that it has.
    if (!(await cache.read(pageKey))) await storePage();
    await chunks.prefetchChunks();
    await storeFiles(chunks.assetChunks);
    if (!(await storePage())) return false;
  }
  await cache.waitForWrites();
  const keptKeys = [...files, ...chunks.assetChunks].map((file) => getFileKey(file.url));
  keptKeys.push(SNAPSHOT_KEY, ...(hasWorker ? [pageKey] : []));
  if (!(await isOtherBuildRunning(lockName))) await cache.deleteOtherEntries(new Set(keptKeys));
  return hasWorker;
}

/** @param {Manifest} manifest */
function listFiles(manifest) {
  const { scripts, wasm, runtime, gameArchives, deferredIndex } = manifest;
  const startupFiles = [
    Object.values(scripts),
    wasm,
    runtime.archives,
    gameArchives,
    deferredIndex,
  ];
  return [...startupFiles.flat(2), ...listOnDemandFiles(manifest), ...manifest.icons];
}

/** @param {Manifest} manifest */
export function listOnDemandFiles({ languages, stockLibrary }) {
  return [...Object.values(languages.catalogs).map((catalog) => catalog.file), stockLibrary];
}

/** These links are added late, so that they do not delay the first frame. @param {Manifest} manifest */
function addInstallationLinks({ app }) {
  const links = { manifest: app.manifestUrl, "apple-touch-icon": app.iconUrl };
  for (const [rel, href] of Object.entries(links)) {
    document.head.append(Object.assign(document.createElement("link"), { rel, href }));
  }
}

/** Return whether the service worker is active. @param {Manifest} manifest */
async function registerWorker(manifest) {
  try {
    const url = new URL(manifest.serviceWorkerUrl, location.href).href;
    const existing = await navigator.serviceWorker.getRegistration();
    const isForeign = existing?.active && existing.active.scriptURL !== url;
    // Registering would replace the author's own worker for this directory.
    if (isForeign && existing.scope === new URL(".", url).href) return false;
    if (!(await navigator.serviceWorker.register(url))) return false;
    await navigator.serviceWorker.ready;
    return true;
  } catch {
    return false; // The browser, the host or the embedding page refuses it.
  }
}

/**
 * Return this page with its headers. Throws if the host now has another build.
 * @param {Manifest} manifest
 */
async function fetchPage(manifest) {
  const response = await fetch(formatPageUrl(), { cache: "force-cache" });
  const text = await response.text();
  if (!text.includes(manifest.siteDigest)) throw new Error("The host has another build.");
  const headers = [...response.headers].filter(([name]) => !/^content-(enc|len)|^vary/.test(name));
  return new Response(text, { headers });
}

/** @param {string} lockName */
async function isOtherBuildRunning(lockName) {
  const prefix = lockName.slice(0, lockName.lastIndexOf("/") + 1);
  const { held = [] } = await navigator.locks.query();
  return held.some(({ name }) => name !== lockName && name?.startsWith(prefix));
}
