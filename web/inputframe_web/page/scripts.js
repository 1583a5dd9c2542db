// Imports the site's JavaScript modules, recovering from a corrupt cache entry or MIME type.
/** @import { Downloader } from "./downloads.js" */
/** @import { ScriptFile } from "./types.js" */
import { markTranslatable } from "../bridge/translation.js";
import { LoadError, createUncachedUrl } from "./downloads.js";

/**
 * Return the module's exports, or reject with a `LoadError`. The browser's loader is tried first,
 * since it caches compiled code; but it reports no progress and no cause, and never retries. A
 * large script that is not stored yet is fetched compressed, since a host may compress nothing.
 * @param {ScriptFile} file
 * @param {Downloader} downloader
 * @returns {Promise<any>}
 */
export async function importScript(file, downloader) {
  /** @param {string} url */
  const importUntilStalled = (url) =>
    downloader.runUntilStalled(() => importVerified(url, file.integrity));

  const isCompressed = file.compressed && !(await downloader.isServedByWorker(file));
  let exports = isCompressed ? await importBytes(await downloader.download(file), file) : undefined;
  exports ??= await importUntilStalled(file.url).catch(() => undefined);
  exports ??= await importBytes(await downloader.download(file), file);
  while (!exports) exports = await importUntilStalled(createUncachedUrl(file));
  return exports;
}

/**
 * Return the exports, or undefined if the host's Content-Security-Policy forbids blob: scripts.
 * @param {Uint8Array<ArrayBuffer>} bytes
 * @param {ScriptFile} file
 */
async function importBytes(bytes, file) {
  const blobUrl = URL.createObjectURL(new Blob([bytes], { type: "text/javascript" }));
  try {
    return await importVerified(blobUrl, file.integrity);
  } catch (error) {
    if (!(error instanceof LoadError)) throw error;
  } finally {
    URL.revokeObjectURL(blobUrl);
  }
}

/**
 * `import()` takes no integrity, so an element loads the module first.
 * @param {string} url
 * @param {string} integrity
 */
async function importVerified(url, integrity) {
  const script = document.createElement("script");
  Object.assign(script, { type: "module", src: url, integrity });
  const event = await new Promise((resolve) => {
    script.onload = script.onerror = resolve;
    document.head.append(script);
  });
  if (event.type === "load") return import(script.src);
  throw new LoadError(
    `${url.split("?")[0]}: the browser refused to run this script`,
    markTranslatable(
      "Reload to try again. If that does not help, the game's author must have the host serve " +
        ".js files as text/javascript, and allow 'self' in script-src of its " +
        "Content-Security-Policy.",
    ),
  );
}
