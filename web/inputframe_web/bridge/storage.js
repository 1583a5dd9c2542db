const DATABASE_NAME = "inputframe";
const STORE_NAME = "files";
const OPEN_TIMEOUT_SECONDS = 3;
const READ_TIMEOUT_SECONDS = 10;
const TICKS_PER_SECOND = 4;
/** Each synchronous download can cost one retry. If Python has crashed, none succeeds. */
const MAX_GIL_RETRY_COUNT = 1000;

/** Stores strings in IndexedDB. Failures reject with an Error whose message is the error's name. */
export class Database {
  /** @type {Promise<IDBDatabase> | undefined} */
  #connection;

  /**
   * Other tabs can block a transaction. Only reads time out, because start-up waits for them.
   * @param {string} key
   */
  read(key) {
    const runAttempt = () => this.#runTransaction(key, "readonly", () => undefined);
    return runWithTimeout(READ_TIMEOUT_SECONDS, retryOnce(runAttempt));
  }

  /**
   * @param {string} key
   * @param {(text: string | undefined) => string | undefined} transform
   */
  async update(key, transform) {
    await retryOnce(() => this.#runTransaction(key, "readwrite", transform));
  }

  /**
   * @param {string} key
   * @param {IDBTransactionMode} mode
   * @param {(text: string | undefined) => string | undefined} transform
   * @param {number} retryCount
   * @returns {Promise<string | undefined>} the previous text, after the transaction commits
   */
  async #runTransaction(key, mode, transform, retryCount = 0) {
    try {
      const database = await (this.#connection ??= this.#connect());
      const transaction = database.transaction(STORE_NAME, mode);
      const store = transaction.objectStore(STORE_NAME);
      const request = store.get(key);
      return await new Promise((resolve, reject) => {
        /** @type {string | undefined} */
        let text;
        request.onsuccess = () => {
          try {
            text = coerceToText(request.result);
            const newText = transform(text);
            if (newText !== undefined) store.put(newText, key);
          } catch (error) {
            reject(error);
            transaction.abort();
          }
        };
        transaction.oncomplete = () => resolve(text);
        transaction.onabort = () => reject(transaction.error);
      });
    } catch (error) {
      const errorName = error instanceof Error ? error.name : "AbortError";
      // Firefox delivered the event during a synchronous download, so `transform` has not run.
      if (errorName === "NoGilError" && retryCount < MAX_GIL_RETRY_COUNT) {
        return this.#runTransaction(key, mode, transform, retryCount + 1);
      }
      this.#disconnect();
      throw new Error(errorName);
    }
  }

  async #connect() {
    let database = await openDatabase();
    if (!database.objectStoreNames.contains(STORE_NAME)) {
      database.close();
      // Upgrading a database with a newer schema would break the games that use that schema.
      if (database.objectStoreNames.length) throw new DOMException("", "VersionError");
      database = await openDatabase(database.version + 1);
    }
    database.onversionchange = database.onclose = () => this.#disconnect();
    return database;
  }

  #disconnect() {
    this.#connection?.then((database) => database.close()).catch(() => undefined);
    this.#connection = undefined;
  }
}

/**
 * Open with a timeout: a pending upgrade blocks this until other tabs close their connections.
 * @param {number} [version]
 * @returns {Promise<IDBDatabase>}
 */
function openDatabase(version) {
  const request = indexedDB.open(DATABASE_NAME, version);
  const openPromise = new Promise((resolve, reject) => {
    request.onupgradeneeded = () => request.result.createObjectStore(STORE_NAME);
    request.onerror = () => reject(request.error);
    request.onsuccess = () => resolve(request.result);
  });
  return runWithTimeout(OPEN_TIMEOUT_SECONDS, openPromise).catch((error) => {
    request.onsuccess = () => request.result.close(); // The request cannot be cancelled.
    throw error;
  });
}

/**
 * Retry except after a timeout. iOS closes a background tab's connections, but reconnecting works.
 * @template T
 * @param {() => Promise<T>} runAttempt
 */
function retryOnce(runAttempt) {
  return runAttempt().catch((error) => {
    if (error.message === "TimeoutError") throw error;
    return runAttempt();
  });
}

/**
 * Counts interval ticks, so that a long frame or a suspended device does not cause a timeout.
 * @template T
 * @param {number} timeoutSeconds
 * @param {Promise<T>} promise
 * @returns {Promise<T>}
 */
export function runWithTimeout(timeoutSeconds, promise) {
  return new Promise((resolve, reject) => {
    let remainingTicks = timeoutSeconds * TICKS_PER_SECOND;
    const timer = setInterval(() => {
      remainingTicks--;
      if (remainingTicks > 0) return;
      clearInterval(timer);
      reject(new DOMException("TimeoutError", "TimeoutError"));
    }, 1000 / TICKS_PER_SECOND);
    promise.then(resolve, reject).finally(() => clearInterval(timer));
  });
}

/**
 * Convert `value` to a string. Another application on this origin may have stored any type.
 * @param {unknown} value
 */
function coerceToText(value) {
  if (value === undefined || typeof value === "string") return value;
  try {
    return JSON.stringify(value);
  } catch {
    return String(value);
  }
}
