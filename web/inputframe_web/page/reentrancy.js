// During a synchronous download, Firefox still runs `MessageChannel` handlers, finalizers and
// IndexedDB events, but no microtasks. Python is then inside an import or a system call, often
// without the GIL, so a callback must reach it through a microtask.

/**
 * Return a function that calls `callback` with its own arguments once no download blocks Python.
 * @template {unknown[]} Arguments
 * @param {(...values: Arguments) => void} callback
 * @returns {(...values: Arguments) => void}
 */
export function deferCallback(callback) {
  return (...values) => queueMicrotask(() => callback(...values));
}

/**
 * Call `createModule`, and defer Pyodide's finalizers and the callbacks of its event loop.
 * @param {(settings: object) => Promise<unknown>} createModule Emscripten's factory
 * @param {any} settings becomes the module
 */
export function createModuleWithDeferredCallbacks(createModule, settings) {
  const NativeRegistry = FinalizationRegistry;
  /** @extends {FinalizationRegistry<unknown>} */
  class DeferringRegistry extends FinalizationRegistry {
    /** @param {(heldValue: unknown) => void} finalize */
    constructor(finalize) {
      super(deferCallback(finalize));
    }
  }
  Reflect.set(globalThis, "FinalizationRegistry", DeferringRegistry);
  const modulePromise = createModule(settings);
  globalThis.FinalizationRegistry = NativeRegistry;
  const { scheduleCallback } = settings.API;
  /** @param {() => void} callback @param {number} [delayMs] */
  settings.API.scheduleCallback = (callback, delayMs) =>
    scheduleCallback(deferCallback(callback), delayMs);
  return modulePromise;
}
