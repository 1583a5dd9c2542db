// The page's UI: loading progress, error notices and the toolbar. It is included both inline, which
// works from file:// and with wrong MIME types, and as a file, for a CSP without inline scripts.
/** @import { SiteFile } from "./types.js" */
import { formatPageUrl, getFragment, stripTrailingPunctuation } from "../bridge/link-fragment.js";
import { markTranslatable, translate } from "../bridge/translation.js";
import { AssetNotice } from "./asset-notice.js";
import { Downloader, LoadError } from "./downloads.js";
import { PageLanguages } from "./languages.js";
import { SiteCache } from "./offline/site-cache.js";
import { importScript } from "./scripts.js";
import { compileWasm, createWasmError } from "./wasm.js";
import { startWatchdog } from "./watchdog.js";

const STARTUP_TIMEOUT_MS = 20_000;

/** @param {string} id */
const getElement = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {import("./types.js").Manifest} */
const manifest = JSON.parse(getElement("manifest").textContent ?? "");
const canvas = /** @type {HTMLCanvasElement} */ (getElement("canvas"));
const rootElement = document.documentElement;
// `play` serves one game again and again. The other commands' servers use a new port every time.
const isDevelopment = Boolean(getElement("live"));
const isTemporary = !isDevelopment && Boolean(getElement("local-server"));
const cache = new SiteCache(
  isTemporary ? null : `inputframe/${manifest.storageIds[0]}`,
  manifest.serviceWorkerUrl,
);
const downloader = new Downloader(cache, showProgress, (isStalled) => {
  getElement("stalled").hidden = !isStalled;
});
const assetNotice = new AssetNotice({
  banner: getElement("assets"),
  stalled: getElement("stalled"),
  status: getElement("status"),
  progress: getElement("progress"),
});
/** The bytes received of each file that the progress bar covers. */
const byteCounts = new Map(
  [manifest.wasm.compressed, manifest.runtime.archives, manifest.gameArchives]
    .flat(2)
    .map((file) => [file, 0]),
);

/** @type {import("./types.js").Bridge | undefined} */
let bridge;
let resolveReady = () => {};
/** @type {(error: Error) => void} */
let rejectReady = () => {};
/** @type {(isStored: boolean) => void} */
let resolveOfflineReady = () => {};
window.inputframe = {
  offlineReady: new Promise((resolve) => (resolveOfflineReady = resolve)),
  ready: new Promise((resolve, reject) => {
    resolveReady = resolve;
    rejectReady = reject;
  }),
  error: null,
};
window.inputframe.ready.catch(() => {}); // `showFatalError` displays the error.
const languages = new PageLanguages(
  manifest.languages,
  downloader,
  stripTrailingPunctuation(getFragment()),
);

/** @param {string} heading @param {string} advice @param {string} details */
function showNotice(heading, advice, details) {
  rootElement.dataset.state = "stopped";
  getElement("heading").textContent = translate(heading);
  getElement("advice").textContent = translate(advice);
  getElement("details").textContent = details;
  // The last line of a traceback is the exception.
  getElement("details").scrollTop = getElement("details").scrollHeight;
  getElement("notice").focus();
}

/**
 * Only the player's notice is translated. The author gets the English messages.
 * @param {string} heading @param {string} advice @param {string} details
 */
function showFatalError(heading, advice, details = "") {
  if (window.inputframe.error) return; // Later errors follow from the first.
  const error = `${heading}\n${details || advice}`;
  window.inputframe.error = error;
  showNotice(heading, advice, details);
  console.error(error);
  rejectReady(new Error(error));
  dispatchEvent(new CustomEvent("inputframe:error", { detail: error }));
}

/** @param {unknown} error */
function showLoadError(error) {
  bridge?.pause();
  assetNotice.setWaiting(false);
  const heading = markTranslatable("The game could not be loaded");
  if (error instanceof LoadError) return showFatalError(heading, error.advice, error.message);
  // Emscripten throws plain objects.
  const details = error instanceof Error ? String(error) : JSON.stringify(error);
  const advice = markTranslatable(
    "Close other tabs to free memory and reload, or use another browser.",
  );
  showFatalError(heading, advice, details);
}

/** @param {SiteFile} file @param {number} byteCount */
function showProgress(file, byteCount) {
  if (!byteCounts.has(file)) return;
  byteCounts.set(file, byteCount);
  let receivedBytes = 0;
  let totalBytes = 0;
  for (const [{ size }, count] of byteCounts) {
    receivedBytes += count;
    totalBytes += size;
  }
  showPercentage(Math.floor((100 * receivedBytes) / totalBytes));
}

/** @param {number} percent */
function showPercentage(percent) {
  /** @type {HTMLProgressElement} */ (getElement("progress")).value = percent;
  getElement("status").textContent =
    percent < 100 ? translate("Loading {percent}%", { percent }) : translate("Starting");
}

function showSlowStartup() {
  if (assetNotice.isWaiting) return void setTimeout(showSlowStartup, STARTUP_TIMEOUT_MS);
  getElement("status").textContent = translate(
    "The game has downloaded, but has not drawn its first frame. If nothing changes, reload.",
  );
}

function showGame() {
  if (rootElement.dataset.state !== "loading") return;
  rootElement.dataset.state = "playing";
  canvas.focus({ preventScroll: true });
  resolveReady();
}

/** @param {string} traceback */
function showCrash(traceback) {
  if (window.inputframe.error) return;
  window.inputframe.traceback = traceback;
  showFatalError(
    markTranslatable("The game stopped with an error"),
    markTranslatable("Its author will want to see this."),
    traceback,
  );
  showReportButton();
}

function showReportButton() {
  getElement("report").hidden = Boolean(bridge?.isPlayback());
}

function showUnsupported() {
  showFatalError(
    markTranslatable("This browser cannot run this game"),
    markTranslatable(
      "It needs WebAssembly stack switching. Use Chrome or Edge 137, Firefox 153, Safari 27 or a " +
        "later version.",
    ),
  );
}

function showEnd() {
  if (rootElement.dataset.state === "playing") {
    showNotice(markTranslatable("The game has ended"), markTranslatable("Thanks for playing."), "");
  } else {
    showFatalError(
      markTranslatable("The game ended before its first frame"),
      markTranslatable("Its entry script must start the game's loop."),
    );
  }
  showReportButton();
}

async function loadPage() {
  const { scripts, wasm } = manifest;
  const languageApi = languages.downloadCatalog().then(() => languages.pythonApi);
  /** @type {Promise<typeof import("./loader.js")>} */
  const loaderModule = importScript(scripts.loader, downloader);
  const pyodideModule = Promise.all([
    importScript(scripts.pyodide, downloader),
    importScript(scripts.emscripten, downloader),
  ]).then(([api, emscripten]) => ({ ...api, createPyodideModule: emscripten.default }));
  const wasmModule = compileWasm(wasm, downloader, cache);
  /** @param {SiteFile[]} parts */
  const downloadParts = (parts) => Promise.all(parts.map((part) => downloader.download(part)));
  const runtimeArchives = manifest.runtime.archives.map(downloadParts);
  const gameArchives = manifest.gameArchives.map(downloadParts);
  const pygameModule = scripts.pygame && importScript(scripts.pygame, downloader);
  const deferredIndex = downloader.download(manifest.deferredIndex);
  const downloads = [loaderModule, pyodideModule, wasmModule, pygameModule, deferredIndex];
  const startupDownloads = Promise.all([...downloads, ...runtimeArchives, ...gameArchives]).then(
    () => {
      showPercentage(100);
      setTimeout(showSlowStartup, STARTUP_TIMEOUT_MS);
    },
  );
  startupDownloads.catch(showLoadError);
  const { loadGame } = await loaderModule;
  await loadGame({
    manifest,
    canvas,
    pyodideModule,
    pygameModule,
    wasmModule,
    runtimeArchives,
    gameArchives,
    deferredIndex,
    startupDownloads,
    cache,
    isDevelopment,
    assetNotice,
    resolveOfflineReady,
    createDownloader: (onProgress = () => {}, onStallChange = () => {}) =>
      new Downloader(cache, onProgress, onStallChange),
    languageApi,
    attachBridge,
    showGame,
    showCrash,
    showEnd,
    showUnsupported,
    showLoadError,
    linkOptions: resolveLinkOptions(),
    downloadStockLibrary: () => downloader.downloadSynchronously(manifest.stockLibrary),
    showWasmError: (error) => showLoadError(createWasmError(wasm, error)),
  });
}

/** @type {Promise<typeof import("./share/dialog.js")> | undefined} */
let shareImport;
function importShareModule() {
  shareImport ??= importScript(manifest.scripts.share, downloader).catch((error) => {
    shareImport = undefined; // The next use downloads it again.
    throw error;
  });
  return shareImport;
}

function importDialogsOrAlert() {
  return importShareModule().catch((error) => {
    const advice = translate("Share could not be loaded. Check your connection, then try again.");
    alert(`${advice}\n${error.message}`);
  });
}

/** @param {Error} [openError] why a link or a replay could not be opened */
async function showShareDialog(openError) {
  (await importDialogsOrAlert())?.showDialog(manifest, bridge, openError?.message ?? "");
}

async function showReportDialog() {
  (await importDialogsOrAlert())?.showReportDialog(manifest, bridge);
}

/** Return the bridge's link options. The game still starts if a `#watch=` replay fails to load. */
async function resolveLinkOptions() {
  let fragment = getFragment();
  if (/[#&]watch=/.test(location.hash)) {
    const replayFragment = importShareModule().then((shareModule) =>
      shareModule.fetchHostedReplay(manifest.share),
    );
    const link = fragment; // Its other fields, such as `t`, still apply.
    fragment = await replayFragment.then(
      (replayField) => `${stripTrailingPunctuation(link)}&${replayField}`,
      () => link,
    );
    window.inputframe.ready.then(
      () => replayFragment.catch(showShareDialog),
      () => {},
    );
  }
  const url = manifest.url || formatPageUrl();
  return { url, fragment, onShare: () => showShareDialog() };
}

/** A pygame game may handle other fragments, and other dropped files, itself. */
const LINK_FIELD = /[#&](seed|settings|replay|watch|lang|tune\.\w+)=/;
const REPLAY_FILE_NAME = /\.(replay|report.*\.json)$/;
const initialFragment = history.state?.fragment ? "#replay=" : location.hash;
const isLinkChange = () =>
  !manifest.pygame || history.state?.fragment || LINK_FIELD.test(initialFragment + location.hash);

/** @param {import("./types.js").Bridge} newBridge */
function attachBridge(newBridge) {
  bridge = newBridge;
  const { pythonApi, ...pageApi } = newBridge;
  const { database } = pythonApi;
  Object.assign(window.inputframe, pageApi, {
    /** @param {string} name */
    async readStoredText(name) {
      const texts = manifest.storageIds.map((id) => database.read(`${id}/${name}`));
      return (await Promise.all(texts)).reduce((newer, older) => newer ?? older);
    },
    /** @param {string} name @param {string} text */
    writeStoredText: (name, text) =>
      database.update(`${manifest.storageIds[0]}/${name}`, () => text),
  });
}

/** A Content-Security-Policy that blocks a style element does not cover a constructed sheet. */
function applyBlockedStyles() {
  const style = /** @type {HTMLStyleElement} */ (getElement("page-style"));
  if (style.sheet) return;
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(style.textContent ?? "");
  document.adoptedStyleSheets = [sheet];
}

/**
 * Report a `fetch` that `connect-src` blocked, which would otherwise look like a network error.
 * @param {SecurityPolicyViolationEvent} violation
 */
function reportBlockedDownload({ effectiveDirective, disposition, blockedURI }) {
  const isSiteFile = blockedURI === new URL(manifest.wasm.compressed.url, location.href).href;
  if (!isSiteFile || effectiveDirective !== "connect-src" || disposition !== "enforce") return;
  const advice = markTranslatable(
    "The host's Content-Security-Policy forbids downloads. The game's author must add 'self' to " +
      "its connect-src.",
  );
  showLoadError(new LoadError(`${manifest.wasm.url}: blocked by connect-src`, advice));
}

applyBlockedStyles();
getElement("no-script").remove();
getElement("status").textContent = translate("Loading");
const description = getElement("description").textContent ?? "";
getElement("description").textContent = translate(description);
getElement("unresponsive").dataset.message = translate(
  "The game is not responding, and may be waiting for a download. If nothing changes, check " +
    "your connection, close this tab and open the game again.",
);
getElement("notice").hidden = getElement("toolbar").hidden = false;
addEventListener("securitypolicyviolation", reportBlockedDownload);
getElement("reload").addEventListener("click", () => location.reload());
getElement("fullscreen").hidden = !document.fullscreenEnabled;
getElement("fullscreen").addEventListener("click", () => {
  if (document.fullscreenElement) document.exitFullscreen();
  else rootElement.requestFullscreen();
  canvas.focus(); // Otherwise Space would press this button again.
});
getElement("share").addEventListener("click", () => showShareDialog());
for (const id of ["feedback", "report"]) getElement(id).addEventListener("click", showReportDialog);
// This also fires when only the fragment changes, which does not load the page by itself.
addEventListener("popstate", () => isLinkChange() && location.reload());
addEventListener("dragover", (event) => {
  if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
});
addEventListener("drop", (event) => {
  const file = event.dataTransfer?.files[0];
  if (!file) return;
  event.preventDefault();
  if (manifest.pygame && !REPLAY_FILE_NAME.test(file.name)) return;
  importShareModule()
    .then((shareModule) => shareModule.openFile(file, manifest.share))
    .catch(showShareDialog);
});
addEventListener("inputframe:build-error", ({ detail }) => {
  showNotice(
    markTranslatable("This edit does not work"),
    markTranslatable("Fix it and save, and the page will reload."),
    detail,
  );
});

if (location.protocol === "file:") {
  showFatalError(
    markTranslatable("This game needs a web server"),
    markTranslatable(
      "Browsers do not run it from a file:// address. Upload its folder to any static host, or " +
        "run “python3 -m http.server” in that folder and open the address that it prints.",
    ),
  );
} else if (!("WebAssembly" in window && "DecompressionStream" in window)) {
  showFatalError(
    markTranslatable("This browser cannot run the game"),
    markTranslatable("It needs a recent browser, with WebAssembly on."),
  );
} else {
  loadPage().catch(showLoadError);
  startWatchdog(getElement("unresponsive"));
}
