// Starts Pyodide with the library imported, or restores that state from a snapshot.
/** @import { Shell } from "./types.js" */
/** @import { Snapshot } from "./snapshot.js" */
import { readArchive, writeFiles } from "./archive.js";
import { createModuleWithDeferredCallbacks } from "./reentrancy.js";
import { SnapshotStore, restoreSnapshot } from "./snapshot.js";

// Pyodide requires a standard library zip, but the build's library is unpacked from an archive.
const EMPTY_ZIP = Uint8Array.of(0x50, 0x4b, 5, 6, ...new Uint8Array(18));
const PYGAME_LIBRARY_PATH = "/assets/pygame/_extensions.so";

/**
 * @typedef {object} PythonOptions
 * @property {boolean} canSwitchStacks
 * @property {Record<string, object>} jsModules by the name that Python imports each with
 * @property {(emscriptenModule: any) => Promise<void>} addFiles called before Python runs
 */

/**
 * Return Pyodide. None of the game's modules are in its file system yet.
 * @param {Shell} shell
 * @param {PythonOptions} options
 */
export async function startPython(shell, options) {
  const { manifest, cache } = shell;
  const snapshots = new SnapshotStore(cache, manifest, options.canSwitchStacks);
  const archives = Promise.all(shell.runtimeArchives.splice(0).map(readAndCompileArchive));
  archives.catch(() => {}); // It is awaited later.
  const snapshot = await snapshots.read();
  const { ready } = window.inputframe;
  if (snapshot) {
    // Whatever the cause of a failure before the first frame, the next visit starts Python anew.
    ready.catch(() => snapshots.discard());
    try {
      return await loadRuntime(shell, options, archives, snapshot);
    } catch (error) {
      // A download error is thrown here, since a reload would repeat it.
      await Promise.all([archives, shell.startupDownloads]);
      if (!(await snapshots.discard())) throw error;
      console.warn(error);
      location.reload();
      return new Promise(() => {});
    }
  }
  const pyodide = await loadRuntime(shell, options, archives);
  for (const entry of Object.entries(options.jsModules)) pyodide.registerJsModule(...entry);
  pyodide.pyimport("inputframe_launcher").preload_modules(manifest.runtime.modules);
  if (await cache.isAvailable()) {
    const storeSnapshot = snapshots.capture(pyodide, listObjects(options));
    ready.then(storeSnapshot, () => {});
  }
  return pyodide;
}

/** @param {PythonOptions} options @returns {Record<string, object>} */
const listObjects = ({ jsModules }) => ({ ...jsModules, js: globalThis });

/**
 * Unpack `parts`, and compile pygame-ce on other threads while Python's module is instantiated.
 * @param {Promise<Uint8Array<ArrayBuffer>[]>} parts
 */
async function readAndCompileArchive(parts) {
  const files = await readArchive(await parts);
  const library = files.get(PYGAME_LIBRARY_PATH);
  return { files, library: library && (await WebAssembly.compile(library)) };
}

/**
 * @param {Shell} shell
 * @param {PythonOptions} pythonOptions
 * @param {Promise<Awaited<ReturnType<typeof readAndCompileArchive>>[]>} archives
 * @param {Snapshot} [snapshot]
 */
async function loadRuntime(shell, pythonOptions, archives, snapshot) {
  const { manifest } = shell;
  const indexURL = new URL(".", new URL(manifest.wasm.url, location.href)).href;
  const { loadPyodide, createPyodideModule } = await shell.pyodideModule;
  interceptFetch(
    new Map([
      [`${indexURL}python_stdlib.zip`, new Response(EMPTY_ZIP)],
      [`${indexURL}pyodide.asm.wasm`, new Response()],
    ]),
  );
  interceptInstantiation(shell.wasmModule, shell.showWasmError);
  /** @type {any} */
  let module;
  /** @type {(error: unknown) => void} */
  let rejectStart = () => {};
  // After an error in `fsInit`, Pyodide would still start Python.
  const failure = new Promise((_, reject) => (rejectStart = reject));
  async function prepareFileSystem() {
    for (const { files, library } of await archives) {
      writeFiles(module.FS, files);
      if (!library) continue;
      const flags = { loadAsync: true, nodelete: true };
      const exports = await module.loadWebAssemblyModule(library, flags, PYGAME_LIBRARY_PATH, {});
      module.preloadedWasm[PYGAME_LIBRARY_PATH] = exports;
      // `dlsym` would add those whose names Python also has, after the table has been measured.
      for (const value of Object.values(exports)) {
        if (typeof value === "function") module.addFunction(value);
      }
    }
    await pythonOptions.addFiles(module);
    // Pyodide's own format also holds the stack and the unused heap, which double its size.
    if (snapshot) module.API.restoreSnapshot = () => restoreSnapshot(module, snapshot);
  }
  const options = {
    indexURL,
    createPyodideModule: (/** @type {object} */ settings) =>
      createModuleWithDeferredCallbacks(createPyodideModule, (module = settings)),
    packageBaseUrl: indexURL,
    lockFileContents: manifest.lockFile,
    // A fixed hash seed gives a set of strings the same order in a replay.
    env: { PYTHONPATH: manifest.pythonPath, PYTHONHASHSEED: "0" },
    fsInit: () => new Promise((resolve) => prepareFileSystem().then(resolve, rejectStart)),
    _loadSnapshot: snapshot && new Uint8Array(),
    _snapshotDeserializer: (/** @type {string} */ name) => listObjects(pythonOptions)[name],
  };
  const load = () => Promise.race([loadPyodide(options), failure]);
  return pythonOptions.canSwitchStacks ? load() : runWithoutStackSwitching(load);
}

/**
 * Hide JSPI (WebAssembly stack switching) during `load`, or Pyodide would use it for callbacks.
 * @param {() => Promise<any>} load
 */
async function runWithoutStackSwitching(load) {
  const descriptor = Object.getOwnPropertyDescriptor(WebAssembly, "Suspending");
  Reflect.deleteProperty(WebAssembly, "Suspending");
  try {
    return await load();
  } finally {
    if (descriptor) Object.defineProperty(WebAssembly, "Suspending", descriptor);
  }
}

/**
 * Resolve the first `fetch` of each URL from `responses`. Pyodide has no option for that.
 * @param {Map<string, Response>} responses
 */
function interceptFetch(responses) {
  const originalFetch = window.fetch;
  window.fetch = async (resource, options) => {
    const response = responses.get(String(resource));
    responses.delete(String(resource));
    if (!responses.size) window.fetch = originalFetch;
    return response ?? originalFetch(resource, options);
  };
}

/**
 * Make Pyodide instantiate `wasmModule`. On a failure Pyodide would only log a warning.
 * @param {Promise<WebAssembly.Module>} wasmModule
 * @param {(error: unknown) => void} onError
 */
function interceptInstantiation(wasmModule, onError) {
  const { instantiateStreaming } = WebAssembly;
  WebAssembly.instantiateStreaming = async (_, imports) => {
    WebAssembly.instantiateStreaming = instantiateStreaming;
    const module = await wasmModule;
    try {
      return { module, instance: await WebAssembly.instantiate(module, imports) };
    } catch (error) {
      onError(error);
      throw error;
    }
  };
}
