import { AudioPlayer } from "./audio.js";
import { chooseFile, downloadFile, canChooseFile } from "./files.js";
import { createShellApi } from "./game-shell.js";
import { trackLastPicture } from "./last-picture.js";
import { formatPageUrl } from "./link-fragment.js";
import { FrameLoop } from "./loop.js";
import { Overlay } from "./overlay.js";
import { createAnnouncer, reducedMotionQuery } from "./page.js";
import { patchPathLookup } from "./path-lookup.js";
import { Screen } from "./screen.js";
import { Session } from "./session.js";
import { Database } from "./storage.js";
import { openTextField } from "./text-field.js";
import { View } from "./view.js";

/** @typedef {import("./types.js").PythonBuffer} PythonBuffer */
/** @typedef {{isPlayback: boolean, getSeconds(): number, serializeEvents(): string}} GameRun */

/**
 * Create the JavaScript side of `BrowserPlatform`. Register `pythonApi` as `inputframe_bridge`.
 * @param {object} options
 * @param {HTMLCanvasElement} options.canvas
 * @param {string} options.gameId
 * @param {string[]} options.storageIds the current storage id, then legacy ids
 * @param {string} [options.url] the base URL of the game's links
 * @param {string} [options.fragment] the link, or its fragment, that the game is opened with
 * @param {() => void} [options.onShare] called after a frame that requests the Share dialog
 * @param {(loop: FrameLoop, runFrame: (seconds: number) => boolean) => (seconds: number) => void}
 *   [options.wrapFrameCallback] returns the frame callback of a game that limits its frame rate
 * @param {() => void} options.onFirstFrame
 * @param {(error: unknown) => void} options.onError
 */
export function createBridge({
  canvas,
  gameId,
  storageIds,
  url = formatPageUrl(),
  fragment = location.hash,
  onShare = () => {},
  wrapFrameCallback = (_, runFrame) => runFrame,
  onFirstFrame,
  onError,
}) {
  const view = new View(canvas);
  const getLastPicture = trackLastPicture(canvas);
  /** @type {FrameLoop} */
  const loop = new FrameLoop((seconds) => runWrappedFrame(seconds), onFirstFrame, reportError);
  const runWrappedFrame = wrapFrameCallback(loop, runFrame);
  /** @type {Session | undefined} */
  let session;
  /** @type {Screen} */
  let screen;
  /** @type {Overlay | undefined} */
  let overlay;
  /** @type {{replay: Uint8Array<ArrayBuffer>, link: string, personalText: string} | undefined} */
  let crash;
  /** @type {ReturnType<typeof readRecording>} The recording of a game that ended with no crash. */
  let finalRecording;
  /** @type {GameRun | undefined} */
  let run;
  /** Python's link validator. Returns an error message, or "" if the link is valid. */
  let findLinkError = (/** @type {string} */ _link) => "";

  /** @param {unknown} error a failure in JavaScript, which the replay must record as a crash */
  function reportError(error) {
    try {
      callHook("reportCrash");
    } catch {
      // The Python runtime itself may have failed.
    }
    onError(error);
  }

  /** @param {number} seconds */
  function runFrame(seconds) {
    if (!session) return false;
    const { events, pads, game } = session;
    if (view.updateSize()) {
      events.push(events.kinds.RESIZE, 0, 0, 0, view.width, view.height);
      events.push(events.kinds.SAFE_AREA, 0, 0, 0, ...view.insets);
      if (overlay) {
        overlay.updateSize();
        events.push(events.kinds.PAGE_RESIZE, 0, 0, 0, overlay.width, overlay.height);
        events.push(events.kinds.CANVAS_BOUNDS, 0, 0, 0, ...overlay.gameBounds);
      }
    }
    pads.poll();
    const commandLength = game.runFrame(events.takeCount(), seconds);
    if (commandLength >= 0) presentFrame(commandLength);
    return true;
  }

  /** @param {number} commandLength */
  function presentFrame(commandLength) {
    const paintPromise = screen.paintWhenReady(commandLength);
    if (!paintPromise) return loop.onFrameShown();
    paintPromise.then(
      () => loop.onFrameShown(),
      (error) => loop.stopWithError(error),
    );
  }

  /** @param {string} name */
  const callHook = (name) => (session ? JSON.parse(session.game.callHook(name)) : null);

  /** @returns {{replay: Uint8Array<ArrayBuffer>, personalText: string} | undefined} */
  function readRecording() {
    const replay = session?.game.getReplay();
    return replay && { replay, personalText: callHook("personalText") ?? "" };
  }

  const pythonApi = {
    patchPathLookup,
    gameId,
    fragment,
    url,
    shell: createShellApi(canvas, view),
    database: new Database(),
    audioPlayer: new AudioPlayer(canvas),
    announceText: createAnnouncer(canvas),
    downloadFile,
    canChooseFile,
    presentFrame,
    requestShareDialog: () => queueMicrotask(onShare),

    /**
     * @param {Uint8Array<ArrayBuffer>} replay
     * @param {string} link
     * @param {string} personalText
     */
    saveCrashReplay(replay, link, personalText) {
      crash ??= { replay, link, personalText };
    },

    /** @type {typeof chooseFile} */
    chooseFile(accept, maxBytes) {
      loop.frameTimes.excludeInterval();
      return chooseFile(accept, maxBytes);
    },

    /**
     * @param {boolean} isPlayback
     * @param {GameRun["getSeconds"]} getSeconds
     * @param {GameRun["serializeEvents"]} serializeEvents
     */
    attachRun(isPlayback, getSeconds, serializeEvents) {
      run = { isPlayback, getSeconds, serializeEvents };
      loop.frameTimes.getSeconds = getSeconds;
      document.documentElement.toggleAttribute("data-playback", isPlayback);
    },

    /** @param {typeof findLinkError} checker */
    setLinkChecker(checker) {
      findLinkError = checker;
    },

    /** @param {string} request as JSON */
    promptForText(request) {
      session?.events.push(session.events.kinds.COVERED);
      loop.frameTimes.excludeInterval();
      return openTextField(canvas, JSON.parse(request));
    },

    /** Return the page's current size, URL and settings as JSON. */
    describePage() {
      view.updateSize();
      return JSON.stringify({
        size: [view.width, view.height],
        safeArea: view.insets,
        url,
        fragment,
        storageIds,
        platform: navigator.platform,
        reducedMotion: reducedMotionQuery.matches,
      });
    },

    /** Add an overlay to the page. It is the target of the next `createScreen`. */
    createOverlay: () => (overlay = new Overlay(canvas, view)),

    /**
     * @param {string} commandNames the names of the drawing commands, as JSON
     * @param {PythonBuffer} buffer
     */
    createScreen: (commandNames, buffer) =>
      (screen = new Screen(canvas, view, JSON.parse(commandNames), buffer, overlay)),

    /**
     * @param {string} tables as JSON
     * @param {PythonBuffer} buffer
     * @param {import("./types.js").GameCallbacks["runFrame"]} runFrame
     * @param {import("./types.js").GameCallbacks["drainEvents"]} drainEvents
     * @param {import("./types.js").GameCallbacks["callHook"]} callHook
     * @param {import("./types.js").GameCallbacks["getReplay"]} getReplay
     * @param {import("./types.js").GameCallbacks["onFileChanged"]} onFileChanged
     */
    attachGame(tables, buffer, runFrame, drainEvents, callHook, getReplay, onFileChanged) {
      const game = { runFrame, drainEvents, callHook, getReplay, onFileChanged };
      session = new Session(canvas, JSON.parse(tables), buffer, game, overlay?.margin);
      crash = finalRecording = undefined;
      loop.start();
      return session;
    },

    /** @param {string} names as JSON */
    setCancelledDefaults(names) {
      if (session) session.events.cancelledDefaults = new Set(JSON.parse(names));
    },

    /** @param {number} commandLength of the final frame, which stays on the canvas */
    detachGame(commandLength) {
      screen.paintNow(commandLength);
      if (!crash && !run?.isPlayback) finalRecording = readRecording();
      loop.stop(new Error("The game has ended."));
      session?.close();
      session = undefined;
      screen.close();
      overlay?.close();
      overlay = undefined;
    },
  };

  return {
    pythonApi,
    frame: () => callHook("frame"),
    state: () => callHook("state"),
    /** @returns {string | null} a playtest link, while the game runs */
    link: () => callHook("link"),
    /** Return the crash replay if there is one, and otherwise the current session's replay. */
    getReplay: () => crash?.replay ?? session?.game.getReplay() ?? null,
    /** @returns {string | null} that replay as a link, with no length limit */
    replayLink: () => crash?.link ?? callHook("replayLink"),
    /** @returns {string} the saved and imported text in that replay */
    getPersonalText: () => crash?.personalText ?? callHook("personalText") ?? "",
    /** Return the replay and its personal text, even after the game has crashed or ended. */
    getLastRecording: () => crash ?? readRecording() ?? finalRecording,
    isPlayback: () => run?.isPlayback ?? /(^|[#&])replay=/.test(fragment),
    /** Return the replay time, in seconds. */
    getSeconds: () => loop.frameTimes.getSeconds(),
    /** @returns {{name: string, seconds: number, fields: object}[]} the game's logged events */
    getEvents: () => JSON.parse(run?.serializeEvents() ?? "[]"),
    getFrameTimes: () => loop.frameTimes.createSummary(),
    /** Return a canvas with the game's latest picture, or null before the first frame. */
    getPicture: () => (loop.hasShownFrame ? getLastPicture() : null),
    /** @param {string} link */
    findLinkError: (link) => findLinkError(link),
    /** @returns {string[]} the paths of the controls that the game binds by default */
    getBoundControls: () => callHook("boundControls") ?? [],
    /** @returns {string[]} the hot-reloadable files, as absolute paths in Pyodide's file system */
    getWatchedFiles: () => callHook("watchedFiles") ?? [],
    /**
     * @param {string} path one of `getWatchedFiles()`
     * @param {Uint8Array} bytes
     */
    onFileChanged: (path, bytes) => session?.game.onFileChanged(path, bytes),
    /** Notify the game that a page dialog is about to cover it. */
    notifyDialogOpened: () => session?.events.push(session.events.kinds.MENU_OPENED),
    /** Stop running frames, and reject any pending `step`. */
    endGame: () => loop.stop(new Error("The game has ended.")),
    setWaitingForDownload: loop.setWaitingForDownload.bind(loop),
    pause: () => loop.pause(),
    resume: () => loop.resume(),
    /** Run exactly `frames` frames of `dt` seconds each. */
    async step(frames = 1, dt = 1 / 60) {
      view.isStale = true;
      for (let frame = 0; frame < frames; frame++) await loop.step(dt);
    },
  };
}
