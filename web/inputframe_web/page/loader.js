// Connects Python to the bridge, to the game's files and to its saves, and launches the game.
/** @import { Shell } from "./types.js" */
import { createBridge } from "../bridge/index.js";
import { decompressParts, readArchive, writeFiles } from "./archive.js";
import { ChunkStore } from "./deferred-files/chunk-store.js";
import { DeferredFiles } from "./deferred-files/index.js";
import { listOnDemandFiles, lockBuild, storeOfflineCopy } from "./offline/copy.js";
import { startPython } from "./python.js";
import { SavedFiles } from "./saved-files/index.js";

const STOCK_LIBRARY_PATH = "/tmp/python_stdlib.zip";

/** @param {Shell} shell */
export async function loadGame(shell) {
  const { manifest, canvas } = shell;
  const savedFiles = new SavedFiles(manifest, canvas, () => shell.cache.clear());
  const gameFiles = Promise.all(
    shell.gameArchives.splice(0).map((parts) => parts.then(readArchive)),
  );
  gameFiles.catch(() => {}); // It is awaited later.
  /** @param {unknown} error */
  function reportDownloadFailure(error) {
    savedFiles.handleDownloadFailure();
    shell.showLoadError(error);
  }
  const deferredFiles = openDeferredFiles(shell, reportDownloadFailure);
  deferredFiles.catch(() => {});
  const { hasDeferredAssets } = manifest;
  // Only a game that blocks, or that may wait for its assets, needs to switch stacks.
  const canSwitchStacks = "Suspending" in WebAssembly && (!!manifest.pygame || hasDeferredAssets);
  // Python imports these before they have any members.
  const jsModules = { inputframe_bridge: {}, inputframe_languages: {} };
  const pyodide = await startPython(shell, {
    canSwitchStacks,
    jsModules,
    addFiles: async (module) => (await deferredFiles).addFiles(module),
  });
  for (const archive of await gameFiles) writeFiles(pyodide.FS, archive);
  const launcher = pyodide.pyimport("inputframe_launcher");
  launcher.prepare_visit();
  // An `import` statement then finds these already loaded.
  for (const path of manifest.preloadedLibraries) await pyodide._api.loadDynlib(path);
  const linkOptions = await shell.linkOptions;
  Object.assign(jsModules.inputframe_languages, await shell.languageApi);
  await savedFiles.attach(pyodide, linkOptions.fragment, shell.isDevelopment);

  const pygame =
    manifest.pygame &&
    (await shell.pygameModule)?.createPygamePage(canvas, manifest.pygame, shell.showUnsupported);
  if (pygame) pyodide.canvas.setCanvas2D(canvas);
  const bridge = createBridge({
    canvas,
    gameId: manifest.gameId,
    storageIds: manifest.storageIds,
    ...linkOptions,
    wrapFrameCallback: pygame?.wrapFrameCallback,
    onFirstFrame: shell.showGame,
    onError: (/** @type {unknown} */ error) => shell.showCrash(String(error)),
  });
  Object.assign(jsModules.inputframe_bridge, bridge.pythonApi);
  shell.attachBridge({
    ...bridge,
    onFileChanged(path, bytes) {
      savedFiles.setPublishedContents(path, bytes);
      return bridge.onFileChanged(path, bytes);
    },
  });

  const files = await deferredFiles;
  /** @type {unknown} */
  let downloadError;
  const callbacks = {
    download_stock_library() {
      try {
        pyodide.FS.writeFile(STOCK_LIBRARY_PATH, shell.downloadStockLibrary());
        return STOCK_LIBRARY_PATH;
      } catch (error) {
        downloadError = error;
        return undefined;
      }
    },
    report_download_failure: () => reportDownloadFailure(downloadError),
    settings: manifest.launchSettings,
    pygame: pygame?.pythonApi,
    has_deferred_assets: hasDeferredAssets,
    needs_download: files.needsDownload.bind(files),
    download_file: files.downloadFile.bind(files),
    set_waiting(/** @type {boolean} */ isWaiting) {
      bridge.setWaitingForDownload(isWaiting);
      shell.assetNotice.setWaiting(isWaiting);
      savedFiles.setInterrupted(isWaiting);
    },
    report_crash: shell.showCrash,
    report_exit() {
      bridge.endGame();
      shell.showEnd();
    },
  };
  if (canSwitchStacks) await launcher.launch_game.callPromising(callbacks);
  else launcher.launch_game(callbacks);
}

/** @param {Shell} shell @param {(error: unknown) => void} onError */
async function openDeferredFiles(shell, onError) {
  const indexBytes = await decompressParts([await shell.deferredIndex]);
  /** @type {import("./types.js").DeferredIndex} */
  const index = JSON.parse(new TextDecoder().decode(indexBytes));
  const chunks = new ChunkStore(index, shell);
  startBackgroundDownloads(shell, chunks);
  // The game may request any of these synchronously.
  const files = [...listOnDemandFiles(shell.manifest), ...index.chunks];
  await Promise.all(files.map((file) => shell.cache.createBlobUrl(file.url)));
  return new DeferredFiles(index, chunks, onError);
}

/** @param {Shell} shell @param {ChunkStore} chunks */
function startBackgroundDownloads(shell, chunks) {
  const lockName = lockBuild(shell.manifest);
  const isSavingData = Reflect.get(navigator, "connection")?.saveData;
  shell.startupDownloads.then(() => isSavingData || chunks.prefetchChunks()).catch(() => {});
  window.inputframe.ready
    .then(() => !isSavingData && storeOfflineCopy(shell, chunks, lockName))
    .catch((error) => {
      // The game plays without the copy, and the next visit continues it.
      console.info(`No offline copy was stored. ${error}`);
      return false;
    })
    .then(shell.resolveOfflineReady);
}
