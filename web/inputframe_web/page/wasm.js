// Compiles Python's WebAssembly module while it downloads.
/** @import { Downloader } from "./downloads.js" */
/** @import { SiteCache } from "./offline/site-cache.js" */
/** @import { SiteFile } from "./types.js" */
import { markTranslatable } from "../bridge/translation.js";
import { LoadError } from "./downloads.js";
import { getFileKey } from "./offline/cache-keys.js";

const WASM_TYPE = "application/wasm";
const EMPTY_MODULE = Uint8Array.of(0, 0x61, 0x73, 0x6d, 1, 0, 0, 0);

/**
 * Return the compiled module once its bytes are verified, or reject with a `LoadError`.
 * @param {Required<SiteFile>} file
 * @param {Downloader} downloader
 * @param {SiteCache} cache
 */
export async function compileWasm(file, downloader, cache) {
  checkCompilationAllowed();
  const stored = await cache.readFile(file.url);
  if (stored) {
    // Chromium caches compiled code only for a response that it has fetched.
    const response = cache.isServedByWorker() ? fetch(file.url) : Promise.reject();
    const module = await WebAssembly.compileStreaming(response)
      .catch(() => WebAssembly.compileStreaming(stored))
      .catch(() => undefined);
    if (module) return module;
    await cache.delete(getFileKey(file.url)); // The offline copy stores it again.
  }
  /** @type {Promise<WebAssembly.Module> | undefined} */
  let compilation;
  const bytes = await downloader.download(file.compressed, {
    onResponse(response) {
      const responseClone = response.clone();
      compilation = compileCompressed(response);
      compilation.catch(() => {}); // Only the verified attempt's outcome matters.
      return responseClone;
    },
  });
  compilation ??= compileCompressed(new Response(bytes));
  return compilation.catch((error) => Promise.reject(createWasmError(file, error)));
}

/** @param {Response} response a zlib stream */
function compileCompressed(response) {
  const body = response.body?.pipeThrough(new DecompressionStream("deflate"));
  return WebAssembly.compileStreaming(
    new Response(body, { headers: { "Content-Type": WASM_TYPE } }),
  );
}

/** @param {SiteFile} file @param {unknown} error from compiling or instantiating verified bytes */
export function createWasmError(file, error) {
  return new LoadError(
    `${file.url}: ${error}`,
    markTranslatable(
      "This browser could not start Python. Close other tabs to free memory, then reload. If " +
        "that does not help, update the browser or use another.",
    ),
  );
}

function checkCompilationAllowed() {
  try {
    new WebAssembly.Module(EMPTY_MODULE);
  } catch (error) {
    throw new LoadError(
      String(error),
      markTranslatable(
        "The host's Content-Security-Policy forbids WebAssembly. The game's author must add " +
          "'wasm-unsafe-eval' to its script-src.",
      ),
    );
  }
}
