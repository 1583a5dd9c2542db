// A game's entries in Cache Storage. If that is unavailable or full, every entry is just missing.
/** @import { SiteFile } from "../types.js" */
import { createBlob } from "../buffers.js";
import { getFileKey } from "./cache-keys.js";

/** @type {Record<string, string>} */
const CONTENT_TYPES = { ".js": "text/javascript", ".wasm": "application/wasm" };

export class SiteCache {
  /** @type {Promise<Cache | undefined>} */
  #cache;
  /** @type {Map<string, Promise<boolean>>} */
  #pendingWrites = new Map();
  /** @type {Map<string, string>} */
  #blobUrls = new Map();

  #name;
  #workerUrl;

  /** @param {string | null} name null to store nothing @param {string} workerUrl */
  constructor(name, workerUrl) {
    this.#name = name ?? "";
    this.#workerUrl = new URL(workerUrl, location.href).href;
    // `caches` is undefined on plain HTTP, and throws in a sandboxed frame.
    const openCache = async () => (name ? caches.open(name) : undefined);
    this.#cache = openCache().catch(() => undefined);
  }

  /** Return whether service-worker.js answers this page's requests. Call it only if available. */
  isServedByWorker() {
    return navigator.serviceWorker?.controller?.scriptURL === this.#workerUrl;
  }

  /** Delete every entry and store no more, since saves need the same quota. */
  async clear() {
    const cache = await this.#cache;
    this.#cache = Promise.resolve(undefined);
    for (const url of this.#blobUrls.values()) URL.revokeObjectURL(url);
    this.#blobUrls.clear();
    await deleteEntries(cache, new Set()); // `caches.delete` frees nothing while it is open.
  }

  /** @param {Set<string>} keptKeys */
  async deleteOtherEntries(keptKeys) {
    await deleteEntries(await this.#cache, keptKeys);
  }

  /**
   * Delete the other caches that have `key`, such as that of the game's previous storage id.
   * @param {string} key
   */
  async deleteOtherCaches(key) {
    for (const cacheName of await caches.keys()) {
      if (cacheName !== this.#name && (await caches.match(key, { cacheName }))) {
        await caches.delete(cacheName);
      }
    }
  }

  async isAvailable() {
    return Boolean(await this.#cache);
  }

  /** @param {string} key */
  async read(key) {
    await this.#pendingWrites.get(key);
    return (await this.#cache)?.match(key, { ignoreVary: true }).catch(() => undefined);
  }

  /**
   * Return whether the result of `createResponse` was stored.
   * @param {string} key
   * @param {() => Response | Promise<Response>} createResponse is not called without a cache
   */
  write(key, createResponse) {
    const putResponse = async () => {
      const cache = await this.#cache;
      await cache?.put(key, await createResponse());
      return Boolean(cache);
    };
    const result = putResponse().catch(async (error) => {
      if (error?.name === "QuotaExceededError") await this.clear();
      return false;
    });
    this.#pendingWrites.set(key, result);
    return result;
  }

  /** @param {string} url */
  readFile(url) {
    return this.read(getFileKey(url));
  }

  /** @param {string} url @param {Uint8Array<ArrayBuffer>} bytes */
  writeFile(url, bytes) {
    const type = CONTENT_TYPES[url.slice(url.lastIndexOf("."))] ?? "application/octet-stream";
    const headers = { "Content-Type": type };
    return this.write(getFileKey(url), () => new Response(createBlob(bytes), { headers }));
  }

  /**
   * Give the stored file at `url` a blob: URL, since Chromium passes no synchronous request to a
   * service worker. Other browsers may copy a blob to memory, so they get none for a chunk.
   * @param {string} url
   */
  async createBlobUrl(url) {
    if (url.startsWith("chunk-") && !("userAgentData" in navigator)) return;
    const response = await this.readFile(url);
    const blob = await response?.blob().catch(() => undefined);
    if (blob) this.#blobUrls.set(url, URL.createObjectURL(blob));
  }

  /** @param {string} url */
  getBlobUrl(url) {
    return this.#blobUrls.get(url);
  }

  waitForWrites() {
    return Promise.all(this.#pendingWrites.values());
  }

  /** Return those of `files` that are not stored. @param {SiteFile[]} files */
  async selectMissingFiles(files) {
    const keys = new Set(await listKeys(await this.#cache));
    return files.filter((file) => !keys.has(getFileKey(file.url)));
  }

  /** Return whether there was such an entry. @param {string} key */
  async delete(key) {
    return (await this.#cache)?.delete(key);
  }
}

/** @param {Cache | undefined} cache */
async function listKeys(cache) {
  return ((await cache?.keys()) ?? []).map((request) => new URL(request.url).pathname);
}

/** @param {Cache | undefined} cache @param {Set<string>} keptKeys */
async function deleteEntries(cache, keptKeys) {
  const keys = (await listKeys(cache)).filter((key) => !keptKeys.has(key));
  // Pages sort after files and go first, so that none is ever left without its files.
  for (const key of keys.sort().reverse()) await cache?.delete(key);
}
