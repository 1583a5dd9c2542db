// Keeps Python's memory, as it is after start-up and before any of the game has run, in the site's
// cache. A return visit restores it instead of starting Python and importing the library again.
// This uses Pyodide's private snapshot functions, and Emscripten's dynamic linker.
/** @import { Manifest } from "./types.js" */
/** @import { SiteCache } from "./offline/site-cache.js" */
import { SNAPSHOT_KEY } from "./offline/cache-keys.js";

const METADATA_HEADER = "Inputframe-Snapshot";

/**
 * @typedef {object} Snapshot
 * @property {ArrayBuffer} memory the contents of `ranges`
 * @property {[start: number, end: number][]} ranges the static data and the heap
 * @property {object} references Pyodide's record of the JavaScript objects that Python holds
 * @property {[handle: string, path: string][]} libraries those that Python has opened
 * @property {number} tableLength the number of function pointers
 */

export class SnapshotStore {
  #cache;
  #version;

  /** @param {SiteCache} cache @param {Manifest} manifest @param {boolean} canSwitchStacks */
  constructor(cache, manifest, canSwitchStacks) {
    this.#cache = cache;
    const year = new Date().getFullYear();
    const timeZone = [0, 6].map((month) => new Date(year, month).getTimezoneOffset());
    // Python reads each of these once, when it starts.
    const environment = [navigator.userAgent, navigator.language, timeZone, canSwitchStacks];
    this.#version = encodeURI(JSON.stringify([manifest.runtime.digest, ...environment]));
  }

  /** @returns {Promise<Snapshot | undefined>} the stored snapshot, if it is of this runtime */
  async read() {
    try {
      const response = await this.#cache.read(SNAPSHOT_KEY);
      const { version, size, ...layout } = JSON.parse(response?.headers.get(METADATA_HEADER) ?? "");
      if (version !== this.#version) return undefined;
      const memory = await response?.arrayBuffer();
      return memory?.byteLength === size ? { ...layout, memory } : undefined;
    } catch {
      return undefined; // Python then starts as on a first visit.
    }
  }

  /**
   * Copy the memory of `pyodide`, and return a function that stores the copy.
   * @param {any} pyodide
   * @param {Record<string, object>} objects all that Python may refer to in JavaScript, by name
   */
  capture(pyodide, objects) {
    const { _api: api, _module: module } = pyodide;
    const libraries = Object.entries(module.LDSO.loadedLibsByHandle)
      .filter(([handle]) => Number(handle))
      .map(([handle, { name }]) => [handle, name]);
    // Only a library that is loaded before Python starts has the same address at every visit.
    if (libraries.some(([, path]) => !module.preloadedWasm[path])) return undefined;
    const references = api.serializeHiwireState((/** @type {object} */ value) => {
      const name = Object.keys(objects).find((key) => objects[key] === value);
      if (!name) throw new Error(`A preloaded module refers to the JavaScript object ${value}.`);
      return name;
    });
    const ranges = [
      [0, module._emscripten_stack_get_end()],
      [module._emscripten_stack_get_base(), module._sbrk(0)],
    ];
    const memory = new Blob(ranges.map(([start, end]) => module.HEAPU8.subarray(start, end)));
    const tableLength = module.wasmTable.length;
    const layout = { size: memory.size, ranges, references, libraries, tableLength };
    const headers = { [METADATA_HEADER]: JSON.stringify({ version: this.#version, ...layout }) };
    return () => this.#cache.write(SNAPSHOT_KEY, () => new Response(memory, { headers }));
  }

  discard() {
    return this.#cache.delete(SNAPSHOT_KEY);
  }
}

/**
 * Copy `snapshot` into the memory of `module`, and return what Pyodide restores itself.
 * @param {any} module Emscripten's, initialized but without Python
 * @param {Snapshot} snapshot
 */
export function restoreSnapshot(module, { memory, ranges, references, libraries, tableLength }) {
  if (module.wasmTable.length !== tableLength) {
    throw new Error("The snapshot of Python's memory does not match this browser.");
  }
  let offset = 0;
  for (const [start, end] of ranges) {
    if (end > module.HEAPU8.length) module.growMemory(end);
    module.HEAPU8.set(new Uint8Array(memory, offset, end - start), start);
    offset += end - start;
  }
  for (const [handle, path] of libraries) {
    module.loadDynamicLibrary(path, { global: false, nodelete: true }, {}, Number(handle));
  }
  return references;
}
