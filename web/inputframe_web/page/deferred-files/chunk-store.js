// Downloads the chunks of site/deferred_files.py, and keeps the recently used ones in memory.
/** @import { DeferredIndex, Shell, SiteFile } from "../types.js" */
import { freeBytes } from "../buffers.js";

/** A game with at most this many bytes of chunks keeps them all in memory. */
const MAX_RESIDENT_BYTES = 16_000_000;
/** A larger game keeps this many, and reads the others from the browser's caches. */
const MAX_RECENT_BYTES = 2_000_000;
const PREFETCH_CONCURRENCY = 2;

export class ChunkStore {
  /** @type {Map<SiteFile, Uint8Array>} In the order of their last use. */
  #loadedChunks = new Map();
  /** @type {Map<SiteFile, Promise<Uint8Array>>} */
  #pendingDownloads = new Map();
  /** @type {Set<SiteFile>} The chunks that no download has been started for. */
  #unrequestedChunks;
  /** @type {Map<SiteFile, number>} */
  #receivedByteCounts = new Map();
  /** @type {Promise<unknown> | undefined} */
  #prefetch;
  /** Settles when the game has the chunks that it last requested. */
  #pendingDemandLoad = Promise.resolve();
  #nextPrefetchIndex = 0;
  #isResident;
  #downloader;
  #shell;

  /** @param {DeferredIndex} index @param {Shell} shell */
  constructor({ chunks, assetChunkCount }, shell) {
    this.assetChunks = chunks.slice(0, assetChunkCount);
    /** These are of the library's source and of Python's tables, which few games need. */
    this.otherChunks = chunks.slice(assetChunkCount);
    const totalBytes = sumValues(this.assetChunks.map((chunk) => chunk.size));
    this.#unrequestedChunks = new Set(this.assetChunks);
    this.#isResident = totalBytes <= MAX_RESIDENT_BYTES;
    this.#shell = shell;
    this.#downloader = shell.createDownloader(
      (chunk, byteCount) => {
        this.#receivedByteCounts.set(chunk, byteCount);
        shell.assetNotice.setProgress(sumValues(this.#receivedByteCounts.values()), totalBytes);
      },
      (isStalled) => shell.assetNotice.setStalled(isStalled),
    );
  }

  /** @param {SiteFile} chunk */
  isLoaded(chunk) {
    return this.#loadedChunks.has(chunk);
  }

  /**
   * Load `chunks` ahead of any prefetch. Rejects with a `LoadError` unless the cause is transient.
   * @param {SiteFile[]} chunks
   */
  loadChunks(chunks) {
    const missingChunks = chunks.filter((chunk) => !this.isLoaded(chunk));
    const result = Promise.all(
      missingChunks.map(async (chunk) =>
        this.#loadedChunks.set(chunk, await this.#download(chunk)),
      ),
    );
    // Games tend to open the files of a directory in order.
    this.#nextPrefetchIndex = this.assetChunks.indexOf(chunks[0]) + 1;
    this.#pendingDemandLoad = result.then(
      () => {},
      () => {},
    );
    return result;
  }

  /**
   * Return the bytes of `chunk`. Unless it is loaded, this blocks and may throw a `LoadError`.
   * @param {SiteFile} chunk
   */
  readChunk(chunk) {
    const bytes = this.#loadedChunks.get(chunk) ?? this.#downloader.downloadSynchronously(chunk);
    this.#loadedChunks.delete(chunk);
    this.#loadedChunks.set(chunk, bytes);
    return bytes;
  }

  /** Free `chunk` now, since the garbage collector would let many accumulate. @param {SiteFile} chunk */
  unloadChunk(chunk) {
    if (this.#isResident) return;
    freeBytes(this.#loadedChunks.get(chunk));
    this.#loadedChunks.delete(chunk);
  }

  /** Unload the least recently used chunks over `MAX_RECENT_BYTES`. */
  trimChunks() {
    let byteCount = 0;
    for (const chunk of [...this.#loadedChunks.keys()].reverse()) {
      if (byteCount + chunk.size > MAX_RECENT_BYTES && byteCount) this.unloadChunk(chunk);
      else byteCount += chunk.size;
    }
  }

  /** Download every asset in the background. Later calls return the same promise. */
  prefetchChunks() {
    const runWorkers = async () => {
      if (!this.#isResident) {
        const chunks = [...this.#unrequestedChunks];
        const missingChunks = new Set(await this.#shell.cache.selectMissingFiles(chunks));
        for (const chunk of chunks.filter((chunk) => !missingChunks.has(chunk))) {
          this.#unrequestedChunks.delete(chunk);
          this.#receivedByteCounts.set(chunk, chunk.size);
        }
      }
      const workers = Array.from({ length: PREFETCH_CONCURRENCY }, () => this.#runPrefetchWorker());
      await Promise.all(workers);
    };
    return (this.#prefetch ??= runWorkers());
  }

  async #runPrefetchWorker() {
    while (this.#unrequestedChunks.size) {
      const chunk = this.assetChunks[this.#nextPrefetchIndex++ % this.assetChunks.length];
      if (!this.#unrequestedChunks.has(chunk)) continue;
      // After a failure, the game gets the error if it ever opens one of the chunk's files.
      const bytes = await this.#download(chunk).catch(() => undefined);
      if (bytes && this.#isResident) this.#loadedChunks.set(chunk, bytes);
      await this.#pendingDemandLoad;
      if (bytes !== this.#loadedChunks.get(chunk)) freeBytes(bytes);
    }
  }

  /** @param {SiteFile} chunk */
  #download(chunk) {
    this.#unrequestedChunks.delete(chunk);
    const download =
      this.#pendingDownloads.get(chunk) ??
      this.#downloader
        .download(chunk, { isBackground: true })
        .finally(() => this.#pendingDownloads.delete(chunk));
    this.#pendingDownloads.set(chunk, download);
    return download;
  }
}

/** @param {Iterable<number>} values */
const sumValues = (values) => [...values].reduce((sum, value) => sum + value, 0);
