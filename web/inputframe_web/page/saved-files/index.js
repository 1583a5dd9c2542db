// Connects the file system, the rules in launcher/inputframe_saved_files.py and the database.
/** @import { Snapshot, Update } from "./database.js" */
import { deferCallback } from "../reentrancy.js";
import { SavedFileDatabase } from "./database.js";
import { StorageNotice } from "./notice.js";
import { FileSystemObserver } from "./observer.js";

const FLUSH_INTERVAL_MS = 1000;
const RETRY_DELAY_MS = 3000;
/** Beyond this, changes accumulate for a later transaction, so a slow disk causes no backlog. */
const MAX_PENDING_TRANSACTIONS = 4;

export class SavedFiles {
  #manifest;
  #database;
  #notice;
  /** @type {Promise<Snapshot | Error> | undefined} */
  #snapshot;
  /** @type {any} The `SavedFiles` object in Python. */
  #rules;
  /** @type {FileSystemObserver | undefined} */
  #observer;
  /** @type {number | undefined} */
  #committedRevision;
  /** @type {number | undefined} The revision after all pending transactions. */
  #latestRevision;
  #pendingCount = 0;
  #isScheduled = false;
  #isWaitingToRetry = false;
  #hasRequestedPersistence = false;
  #isInMidSave = false;
  #hasAbortedSave = false;
  #onStorageFull;

  /**
   * Start to read the saved files.
   * @param {import("../types.js").Manifest} manifest
   * @param {HTMLCanvasElement} canvas
   * @param {() => void} onStorageFull frees what it can, before the retry
   */
  constructor(manifest, canvas, onStorageFull) {
    this.#onStorageFull = onStorageFull;
    this.#manifest = manifest;
    this.#notice = new StorageNotice(canvas);
    this.#database = new SavedFileDatabase(manifest.storageIds);
    this.#snapshot = this.#database.read().catch((error) => error ?? new Error());
  }

  /**
   * Restore the saved files, and store every later change.
   * @param {any} pyodide
   * @param {string} fragment the link that the game is opened with
   * @param {boolean} isDevelopment whether `inputframe play` serves the page
   */
  async attach(pyodide, fragment, isDevelopment) {
    const snapshot = /** @type {Snapshot | Error} */ (await this.#snapshot);
    this.#snapshot = undefined;
    const module = pyodide.pyimport("inputframe_saved_files");
    this.#rules = module.SavedFiles(this.#manifest.gameRoot, fragment, {
      show_notice: this.#notice.show.bind(this.#notice),
      clear_notice: this.#notice.clear.bind(this.#notice),
      get_published_checksum: (/** @type {string} */ path) =>
        pyodide.FS.analyzePath(path).object?.publishedChecksum,
      start_flush_timer: () => setInterval(() => this.#storeWhenIdle(), FLUSH_INTERVAL_MS),
    });
    if ("entries" in snapshot) {
      this.#committedRevision = this.#latestRevision = snapshot.revision;
      this.#rules.restore_files(snapshot.entries, snapshot.revision === undefined, isDevelopment);
    } else {
      this.#rules.handle_read_failure(snapshot.name);
    }
    this.#observer = new FileSystemObserver(pyodide.FS, module.CHUNK_BYTES, () => this.#schedule());
    this.#rules.watch_reads(this.#observer.watchReads.bind(this.#observer));
    addEventListener("pagehide", deferCallback(() => this.#storeChanges()));
    const storeIfHidden = deferCallback(() => document.hidden && this.#storeChanges());
    document.addEventListener("visibilitychange", storeIfHidden);
  }

  /**
   * Treat `bytes` as the published contents of `path`, so that a hot reload is not a save.
   * @param {string} path
   * @param {Uint8Array} bytes
   */
  setPublishedContents(path, bytes) {
    this.#rules.set_published_contents(path, bytes);
  }

  /**
   * Store nothing while a download interrupts a game that has a file open for writing.
   * @param {boolean} isInterrupted
   */
  setInterrupted(isInterrupted) {
    this.#isInMidSave = isInterrupted && Boolean(this.#observer?.hasWritableStream());
    if (!isInterrupted) this.#schedule();
  }

  /**
   * Store nothing more if a file is open for writing, since the failed download raises an
   * exception that closes the file unfinished.
   */
  handleDownloadFailure() {
    this.#hasAbortedSave ||= Boolean(this.#observer?.hasWritableStream());
  }

  /** Flush Python's open files, and store all changes so far in one transaction. */
  #storeChanges() {
    if (this.#isInMidSave || this.#hasAbortedSave) return;
    // The paths of a transaction that is about to fail must be in the same retry.
    if (this.#isWaitingToRetry && this.#pendingCount) return;
    this.#rules.flush_open_files();
    const result = this.#rules.create_updates(this.#observer?.takeChanges());
    /** @type {Update[]} */
    const updates = result.toJs({ dict_converter: Object.fromEntries });
    result.destroy();
    if (updates.length) this.#writeUpdates(updates);
  }

  /** A microtask runs once the game waits, exits or crashes, so never inside a frame's changes. */
  #schedule() {
    if (this.#isScheduled) return;
    this.#isScheduled = true;
    queueMicrotask(() => {
      try {
        this.#storeWhenIdle();
      } finally {
        this.#isScheduled = false;
      }
    });
  }

  #storeWhenIdle() {
    if (this.#isWaitingToRetry || this.#pendingCount >= MAX_PENDING_TRANSACTIONS) return;
    this.#storeChanges();
  }

  /** @param {Update[]} updates */
  async #writeUpdates(updates) {
    const baseRevision = this.#latestRevision;
    const [revision] = crypto.getRandomValues(new Uint32Array(1));
    this.#latestRevision = revision;
    this.#pendingCount++;
    try {
      await this.#database.write(updates, baseRevision, revision);
      this.#committedRevision = revision;
      this.#rules.handle_write_success();
      if (updates.some((update) => update.chunkCount)) this.#requestPersistence();
    } catch (error) {
      // A failure also fails the pending transactions that are based on its revision.
      const isFirstFailure = baseRevision === this.#committedRevision;
      const paths = updates.map((update) => update.path);
      const errorName = isFirstFailure ? /** @type {Error} */ (error).name : "";
      if (errorName === "QuotaExceededError") this.#onStorageFull();
      this.#rules.handle_write_failure(paths, errorName);
      this.#scheduleRetry();
    }
    this.#pendingCount--;
    if (!this.#pendingCount) this.#latestRevision = this.#committedRevision;
    if (!this.#pendingCount || this.#pendingCount === MAX_PENDING_TRANSACTIONS - 1) {
      this.#schedule();
    }
  }

  #scheduleRetry() {
    if (this.#isWaitingToRetry) return;
    this.#isWaitingToRetry = true;
    setTimeout(async () => {
      await this.#database.connect().catch(() => {}); // The retry then fails and reports it.
      this.#isWaitingToRetry = false;
      this.#schedule();
    }, RETRY_DELAY_MS);
  }

  /** Firefox shows a permission prompt, so only a game that has saved a file asks. */
  #requestPersistence() {
    if (this.#hasRequestedPersistence) return;
    this.#hasRequestedPersistence = true;
    navigator.storage?.persist?.().catch(() => {}); // Files are stored without the permission too.
  }
}
