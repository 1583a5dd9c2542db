// Carries saved files to and from IndexedDB. The format is in docs/formats.md.
import { runWithTimeout } from "../../bridge/storage.js";

const DATABASE_NAME = "inputframe-saved-files";
const FORMAT_VERSION = 1;
const STORE_NAMES = ["revisions", "entries", "chunks"];
const READ_TIMEOUT_SECONDS = 10;
const OPEN_TIMEOUT_SECONDS = 3;
const QUOTA_MARGIN_BYTES = 10_000_000;

/**
 * @typedef {object} Snapshot
 * @property {number | undefined} revision undefined if the current storage id has no files
 * @property {{ path: string, metadata: unknown, chunks: unknown[] }[]} entries
 */

/**
 * @typedef {object} Update
 * @property {string} path
 * @property {string | undefined} metadata undefined to remove the entry
 * @property {number} chunkCount
 * @property {[index: number, bytes: Uint8Array][]} chunks only those that changed
 */

export class SavedFileDatabase {
  /** @type {IDBDatabase | undefined} */
  #connection;
  #storageIds;
  /** A lower bound of the unused quota. */
  #freeBytes = 0;

  /** @param {string[]} storageIds the current storage id, then legacy ids */
  constructor(storageIds) {
    this.#storageIds = storageIds;
  }

  /** Open the database, or reopen it: iOS closes a background tab's connections. */
  async connect() {
    const request = indexedDB.open(DATABASE_NAME, FORMAT_VERSION);
    request.onupgradeneeded = () => {
      const [revisions] = STORE_NAMES.map((name) => request.result.createObjectStore(name));
      revisions.createIndex("id", "id", { unique: true });
    };
    const connection = await runWithTimeout(OPEN_TIMEOUT_SECONDS, waitForResult(request));
    connection.onversionchange = () => connection.close();
    this.#connection?.close();
    return (this.#connection = connection);
  }

  /** Return the files of the first storage id that has been written to. */
  async read() {
    this.#estimateFreeBytes();
    const transaction = (await this.connect()).transaction(STORE_NAMES);
    return runWithTimeout(READ_TIMEOUT_SECONDS, readSnapshot(transaction, this.#storageIds));
  }

  /**
   * Apply `updates` in one transaction. Reject with a ConstraintError, and change nothing, unless
   * the stored revision is `baseRevision`.
   * @param {Update[]} updates
   * @param {number | undefined} baseRevision
   * @param {number} revision
   */
  async write(updates, baseRevision, revision) {
    const [id] = this.#storageIds;
    const connection = /** @type {IDBDatabase} */ (this.#connection);
    const transaction = connection.transaction(STORE_NAMES, "readwrite");
    const [revisions, entries, chunks] = STORE_NAMES.map((name) => transaction.objectStore(name));
    try {
      for (const update of updates) {
        const key = [id, update.path];
        if (update.metadata === undefined) entries.delete(key);
        else entries.put(update.metadata, key);
        chunks.delete(IDBKeyRange.bound([...key, update.chunkCount], [...key, Infinity]));
        for (const [index, bytes] of update.chunks) {
          chunks.put(bytes, [...key, index]);
          this.#freeBytes -= bytes.length;
        }
      }
      // A closing page cannot wait for a read, so the unique index detects any other revision.
      if (baseRevision !== undefined) revisions.delete([id, baseRevision]);
      revisions.add({ id, revision }, [id, revision]);
    } catch (error) {
      transaction.abort();
      throw error;
    }
    // An explicit commit outlives the page. After one, Firefox aborts only if the last request
    // fails, so the revision is written last, and a write that may exceed the quota goes without.
    if (this.#freeBytes > QUOTA_MARGIN_BYTES) transaction.commit();
    else this.#estimateFreeBytes();
    await waitForCompletion(transaction);
  }

  async #estimateFreeBytes() {
    const estimate = await navigator.storage?.estimate?.().catch(() => undefined);
    this.#freeBytes = (estimate?.quota ?? 0) - (estimate?.usage ?? 0);
  }
}

/**
 * @param {IDBTransaction} transaction
 * @param {string[]} storageIds
 * @returns {Promise<Snapshot>}
 */
async function readSnapshot(transaction, storageIds) {
  const [revisions, entries, chunks] = STORE_NAMES.map((name) => transaction.objectStore(name));
  const requests = storageIds.map((id) => revisions.index("id").get(id));
  const records = await Promise.all(requests.map(waitForResult));
  const id = storageIds[records.findIndex(Boolean)];
  if (id === undefined) return { revision: undefined, entries: [] };
  const range = IDBKeyRange.bound([id], [id, []]);
  const [entryPairs, chunkPairs] = await Promise.all([
    readPairs(entries, range),
    readPairs(chunks, range),
  ]);
  /** @type {Map<string, Snapshot["entries"][number]>} */
  const entriesByPath = new Map();
  for (const [[, path], metadata] of entryPairs) {
    entriesByPath.set(path, { path, metadata, chunks: [] });
  }
  for (const [[, path], bytes] of chunkPairs) entriesByPath.get(path)?.chunks.push(bytes);
  return { revision: records[0]?.revision, entries: [...entriesByPath.values()] };
}

/**
 * @param {IDBObjectStore} store
 * @param {IDBKeyRange} range
 * @returns {Promise<[key: any, value: unknown][]>}
 */
async function readPairs(store, range) {
  const [keys, values] = await Promise.all([
    waitForResult(store.getAllKeys(range)),
    waitForResult(store.getAll(range)),
  ]);
  return keys.map((key, index) => [key, values[index]]);
}

/**
 * Reject with the error of the first request that failed, or else with the transaction's error.
 * @param {IDBTransaction} transaction
 * @returns {Promise<void>}
 */
function waitForCompletion(transaction) {
  return new Promise((resolve, reject) => {
    /** @type {DOMException | null} */
    let error = null;
    transaction.onerror = ({ target }) => {
      const requestError = /** @type {IDBRequest} */ (target).error;
      if (requestError?.name !== "AbortError") error ??= requestError;
    };
    transaction.oncomplete = () => (error ? reject(error) : resolve());
    transaction.onabort = () =>
      reject(error ?? transaction.error ?? new DOMException("", "AbortError"));
  });
}

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function waitForResult(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}
