// Downloads the site's files, verifies each against the manifest, and retries without the cache.
/** @import { SiteCache } from "./offline/site-cache.js" */
/** @import { SiteFile } from "./types.js" */
import { markTranslatable } from "../bridge/translation.js";
import { decompressParts } from "./archive.js";
import { readStream } from "./buffers.js";

const INITIAL_STALL_TIMEOUT_MS = 10_000;
const MAX_STALL_TIMEOUT_MS = 80_000;
const RETRY_DELAY_MS = 500;
const MAX_RETRY_DELAY_MS = 4000;
const ADLER_MODULUS = 65521;
/** Keeps both sums of Adler-32 within a signed 32-bit integer. */
const ADLER_BLOCK_BYTES = 3800;

const CONNECTION_ADVICE = markTranslatable("Check your connection, then reload.");
const SERVER_ADVICE = markTranslatable("The server is having trouble. Reload in a minute.");
const UPLOAD_ADVICE = markTranslatable(
  "Reload to try again. If that does not help, the game's author must upload every file of the " +
    "site again, to a host that serves them unchanged.",
);

/** A loading failure caused by the network, the host or the browser, not by the game's code. */
export class LoadError extends Error {
  /** @param {string} message the file and the cause @param {string} advice what to do next */
  constructor(message, advice) {
    super(message);
    this.advice = advice;
  }
}

/**
 * A stall is a timeout in which no download receives a byte. It is measured across all of them,
 * since on a slow connection one file may be queued behind the others.
 */
export class Downloader {
  /** @type {Set<AbortController>} */
  #activeAttempts = new Set();
  #timeoutMs = INITIAL_STALL_TIMEOUT_MS;
  #timerId = 0;
  #siteCache;
  #onProgress;
  #onStallChange;

  /**
   * @param {SiteCache} siteCache
   * @param {(file: SiteFile, byteCount: number) => void} onProgress
   * @param {(isStalled: boolean) => void} onStallChange
   */
  constructor(siteCache, onProgress, onStallChange) {
    this.#siteCache = siteCache;
    this.#onProgress = onProgress;
    this.#onStallChange = onStallChange;
  }

  /**
   * Return the verified bytes of `file`, and keep them in the site's cache. Stalls are retried
   * without limit. Any other failure is retried once, bypassing the browser's cache, and then
   * rejects with a `LoadError`.
   * @param {SiteFile} file
   * @param {object} [options]
   * @param {boolean} [options.isBackground] whether to retry a network or server error without
   *   limit, and to resolve only once the file is stored and can be read synchronously
   * @param {(response: Response) => Response} [options.onResponse] receives each response from the
   *   network, and returns the one to verify
   * @returns {Promise<Uint8Array<ArrayBuffer>>}
   */
  async download(file, options = {}) {
    const stored = await this.#siteCache.readFile(file.url);
    const storedBytes = stored && (await this.#readBody(file, stored).catch(() => undefined));
    if (storedBytes) return storedBytes;
    const bytes = file.compressed
      ? await decompressParts([await this.download(file.compressed, options)])
      : await this.#fetchFile(file, options);
    // Assets must not arrive faster than they are stored. Other files must not delay the start.
    if (options.isBackground) {
      await this.#siteCache.writeFile(file.url, bytes);
      await this.#siteCache.createBlobUrl(file.url);
    } else {
      window.inputframe.ready.then(
        () => this.#siteCache.writeFile(file.url, bytes),
        () => {},
      );
    }
    return bytes;
  }

  /** Return whether the service worker has a copy of `file`. @param {SiteFile} file */
  async isServedByWorker(file) {
    return Boolean(await this.#siteCache.readFile(file.url)) && this.#siteCache.isServedByWorker();
  }

  /** @param {SiteFile} file @param {NonNullable<Parameters<Downloader["download"]>[1]>} options */
  async #fetchFile(file, { isBackground, onResponse }) {
    /** @type {RequestCache} A URL changes with its contents, so a cached response is never stale. */
    let cache = "force-cache";
    for (let failureCount = 0; ; cache = "reload") {
      try {
        const bytes = await this.runUntilStalled(async (signal) => {
          const response = await fetch(file.url, { cache, signal });
          checkStatus(file, response.status);
          return this.#readBody(file, onResponse?.(response) ?? response);
        });
        if (bytes) return bytes;
      } catch (error) {
        const loadError = toLoadError(file, error);
        const isTransient = loadError.advice !== UPLOAD_ADVICE;
        if (++failureCount > 1 && !(isBackground && isTransient)) throw loadError;
        if (failureCount > 1) this.#onStallChange(true);
        const delayMs = Math.min(failureCount * RETRY_DELAY_MS, MAX_RETRY_DELAY_MS);
        await new Promise((resolve) => setTimeout(resolve, delayMs));
      }
    }
  }

  /**
   * Return the result of `runAttempt`, or abort it and return undefined if downloads stall first.
   * @template Result
   * @param {(signal: AbortSignal) => Promise<Result>} runAttempt
   * @returns {Promise<Result | undefined>}
   */
  async runUntilStalled(runAttempt) {
    const controller = new AbortController();
    const stalled = new Promise(
      (resolve) => (controller.signal.onabort = () => resolve(undefined)),
    );
    this.#activeAttempts.add(controller);
    this.#restartTimer();
    try {
      const result = await Promise.race([stalled, runAttempt(controller.signal)]);
      // Progress alone does not end a stall, since a retry may stop at the same byte.
      if (!controller.signal.aborted && this.#activeAttempts.size === 1) this.#onStallChange(false);
      return result;
    } finally {
      this.#activeAttempts.delete(controller);
      this.#restartTimer();
    }
  }

  /** @param {SiteFile} file @param {Response} response */
  async #readBody(file, response) {
    const bytes = new Uint8Array(file.size);
    let byteCount = 0;
    let checksum = 1;
    await readStream(response.body ?? new Blob().stream(), (chunk) => {
      if (byteCount + chunk.length <= file.size) bytes.set(chunk, byteCount);
      byteCount += chunk.length;
      checksum = updateAdler32(checksum, chunk);
      this.#restartTimer();
      this.#onProgress(file, Math.min(byteCount, file.size));
    });
    checkContents(file, byteCount, checksum, response.headers.get("Content-Type"));
    return bytes;
  }

  #restartTimer() {
    clearTimeout(this.#timerId);
    if (!this.#activeAttempts.size) return;
    this.#timerId = window.setTimeout(() => {
      // A connection with long pauses succeeds once the timeout exceeds them.
      this.#timeoutMs = Math.min(2 * this.#timeoutMs, MAX_STALL_TIMEOUT_MS);
      this.#onStallChange(true);
      for (const controller of this.#activeAttempts) controller.abort();
    }, this.#timeoutMs);
  }

  /**
   * Return the verified bytes of `file` or throw a `LoadError`. A synchronous request on the main
   * thread cannot have a timeout, so watchdog.js reports a stall.
   * @param {SiteFile} file
   */
  downloadSynchronously(file) {
    for (const url of [this.#siteCache.getBlobUrl(file.url), file.url]) {
      try {
        if (url) return requestSynchronously(file, url);
      } catch {
        // The copy is corrupt or missing, or the host's Content-Security-Policy forbids blob: URLs.
      }
    }
    return requestSynchronously(file, createUncachedUrl(file));
  }
}

/**
 * Return a cache-busting URL, for requests that have no `cache` option.
 * @param {SiteFile} file
 */
export function createUncachedUrl(file) {
  return `${file.url}?retry=${Date.now()}`;
}

/** @param {SiteFile} file @param {string} url */
function requestSynchronously(file, url) {
  const request = new XMLHttpRequest();
  request.open("GET", url, false);
  // A synchronous request returns only text. This charset maps each byte to one character.
  request.overrideMimeType("text/plain; charset=x-user-defined");
  try {
    request.send();
  } catch (error) {
    throw toLoadError(file, error);
  }
  checkStatus(file, request.status);
  const text = request.responseText;
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  const contentType = request.getResponseHeader("Content-Type");
  checkContents(file, bytes.length, updateAdler32(1, bytes), contentType);
  return bytes;
}

/** @param {SiteFile} file @param {unknown} error */
function toLoadError(file, error) {
  if (error instanceof LoadError) return error;
  return new LoadError(`${file.url}: the download failed (${error})`, CONNECTION_ADVICE);
}

/** @param {SiteFile} file @param {number} status */
function checkStatus(file, status) {
  if (status === 200) return;
  const isTransient = status === 429 || status >= 500;
  const advice = isTransient ? SERVER_ADVICE : UPLOAD_ADVICE;
  throw new LoadError(`${file.url}: the server answered ${status}`, advice);
}

/**
 * @param {SiteFile} file
 * @param {number} byteCount
 * @param {number} checksum
 * @param {string | null} contentType
 */
function checkContents(file, byteCount, checksum, contentType) {
  if (byteCount === file.size && checksum === file.checksum) return;
  let cause = "the contents differ from those that the build wrote";
  if (byteCount !== file.size) cause = `${byteCount} bytes arrived, not ${file.size}`;
  if (contentType?.startsWith("text/html")) cause = "the server sent an HTML page instead";
  throw new LoadError(`${file.url}: ${cause}`, UPLOAD_ADVICE);
}

/** @param {number} checksum @param {Uint8Array} bytes */
function updateAdler32(checksum, bytes) {
  let low = checksum & 0xffff;
  let high = checksum >>> 16;
  for (let index = 0; index < bytes.length;) {
    const end = Math.min(index + ADLER_BLOCK_BYTES, bytes.length);
    for (; index < end; index++) {
      low = (low + bytes[index]) | 0;
      high = (high + low) | 0;
    }
    low %= ADLER_MODULUS;
    high %= ADLER_MODULUS;
  }
  return ((high << 16) | low) >>> 0;
}
