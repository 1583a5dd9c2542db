// Passes animation frames to launcher/inputframe_pygame/scheduler.py.
/** @import { FrameLoop } from "../../bridge/loop.js" */

/**
 * @param {boolean} hasAwait whether the game's source contains an `await`
 * @param {() => void} onUnsupported
 */
export function createFrameApi(hasAwait, onUnsupported) {
  /** @type {FrameLoop} */
  let loop;
  /** @type {(seconds: number, isStepping: boolean) => number} */
  let advanceTime = (seconds) => seconds;
  /** Whether the game resumes in a microtask, and so reports the end of its frame itself. */
  let isResuming = false;
  /** Whether the library runs beside the game. Its frame comes first, to remap the game's input. */
  let hasControls = false;

  /**
   * Return a frame callback that skips frames for `Clock.tick`, and works without a `Host`.
   * @param {FrameLoop} frameLoop
   * @param {(seconds: number) => boolean} runHostFrame
   */
  function wrapFrameCallback(frameLoop, runHostFrame) {
    loop = frameLoop;
    return (/** @type {number} */ seconds) => {
      isResuming = false;
      if (hasControls) loop.runUnreported(() => runHostFrame(seconds));
      const elapsedSeconds = advanceTime(seconds, loop.isPaused);
      const hasHostRun = !hasControls && elapsedSeconds > 0 && runHostFrame(elapsedSeconds);
      if (!hasHostRun && !isResuming) loop.onFrameShown();
    };
  }

  const pythonApi = {
    hasAwait,
    canSuspend: "Suspending" in WebAssembly,
    reportUnsupported: onUnsupported,

    /** @param {typeof advanceTime} advanceGameTime */
    attachScheduler(advanceGameTime) {
      advanceTime = advanceGameTime;
    },

    /** Run no frame until `releaseFrames`, while the controls start. */
    holdFrames() {
      loop.isHeld = true;
    },

    releaseFrames() {
      hasControls = true;
      loop.isHeld = false;
      loop.onFrameShown();
    },

    expectReport() {
      isResuming = true;
    },

    reportWaiting() {
      loop.start();
      loop.onFrameShown();
    },
  };

  return { wrapFrameCallback, pythonApi };
}
