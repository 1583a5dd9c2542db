import { FrameTimes } from "./frame-times.js";

const DEFAULT_FRAME_SECONDS = 1 / 60;

/** Runs one game frame per animation frame, or per call of `step`. */
export class FrameLoop {
  /** While true, `onFrameShown` is ignored. */
  isHeld = false;
  frameTimes = new FrameTimes();
  #runFrame;
  #onFirstFrame;
  #onError;
  #requestId = 0;
  #isPaused = false;
  #hasStarted = false;
  #hasShownFrame = false;
  /** Whether the game is awaiting a frame and its previous frame has been painted. */
  #isReady = false;
  #isWaitingForDownload = false;
  /** @type {number | undefined} */
  #lastTimeMs;
  /** @type {Error | undefined} */
  #stopReason;
  /** @type {(() => void)[]} */
  #waiters = [];

  /**
   * @param {(seconds: number) => void} runFrame must eventually cause a call of `onFrameShown`
   * @param {() => void} onFirstFrame
   * @param {(error: unknown) => void} onError
   */
  constructor(runFrame, onFirstFrame, onError) {
    this.#runFrame = runFrame;
    this.#onFirstFrame = onFirstFrame;
    this.#onError = onError;
    document.addEventListener("visibilitychange", () => (this.#lastTimeMs = undefined));
  }

  get isPaused() {
    return this.#isPaused;
  }

  get hasShownFrame() {
    return this.#hasShownFrame;
  }

  start() {
    this.#stopReason = undefined;
    this.#scheduleFrame();
  }

  /** @param {Error} reason the error with which later calls of `step` reject */
  stop(reason) {
    this.#stopReason ??= reason;
    this.#isReady = false;
    this.#cancelFrame();
    this.#notifyWaiters();
  }

  /** @param {unknown} error */
  stopWithError(error) {
    this.stop(error instanceof Error ? error : new Error(String(error)));
    this.#onError(error);
  }

  /** Call when the game awaits its next frame and the current one has been painted. */
  onFrameShown() {
    if (this.isHeld) return;
    this.#isReady = true;
    if (this.#hasStarted && !this.#hasShownFrame) {
      this.#hasShownFrame = true;
      if (Reflect.get(window, "inputframePaused")) this.pause();
      this.#onFirstFrame();
    }
    if (this.#waiters.length) this.#notifyWaiters();
  }

  /** @param {() => void} callback draws a part of the frame, after which the game's part follows */
  runUnreported(callback) {
    this.isHeld = true;
    try {
      callback();
    } finally {
      this.isHeld = false;
    }
  }

  /**
   * While the game waits for a download, no frame runs, and that time is not part of any frame.
   * @param {boolean} isWaiting
   */
  setWaitingForDownload(isWaiting) {
    this.#isWaitingForDownload = isWaiting;
    this.#lastTimeMs = undefined;
    this.#notifyWaiters();
  }

  /** Stop requesting animation frames. Return whether the loop was running. */
  pause() {
    const wasRunning = !this.#isPaused;
    this.#isPaused = true;
    this.#cancelFrame();
    return wasRunning;
  }

  resume() {
    this.#isPaused = false;
    this.#scheduleFrame();
  }

  /**
   * Run one frame of `seconds`. Resolves once the game awaits the next frame.
   * @param {number} seconds
   */
  async step(seconds) {
    while (!this.#canRunFrame()) await this.#waitForStateChange();
    this.#executeFrame(seconds);
    while (!this.#canRunFrame()) await this.#waitForStateChange();
  }

  #canRunFrame() {
    return this.#isReady && !this.#isWaitingForDownload;
  }

  #waitForStateChange() {
    if (this.#stopReason) throw this.#stopReason;
    return new Promise((resolve) => this.#waiters.push(() => resolve(undefined)));
  }

  #notifyWaiters() {
    for (const notify of this.#waiters.splice(0)) notify();
  }

  #scheduleFrame() {
    if (this.#requestId || this.#isPaused || this.#stopReason) return;
    this.#requestId = requestAnimationFrame(this.#onAnimationFrame);
  }

  #cancelFrame() {
    cancelAnimationFrame(this.#requestId);
    this.#requestId = 0;
    this.#lastTimeMs = undefined;
  }

  #onAnimationFrame = (/** @type {number} */ timeMs) => {
    this.#requestId = requestAnimationFrame(this.#onAnimationFrame);
    if (!this.#canRunFrame() || document.hidden) return;
    const seconds =
      this.#lastTimeMs === undefined ? DEFAULT_FRAME_SECONDS : (timeMs - this.#lastTimeMs) / 1000;
    if (this.#lastTimeMs !== undefined) this.frameTimes.recordInterval(1000 * seconds);
    this.#lastTimeMs = timeMs;
    this.#executeFrame(seconds);
  };

  /** @param {number} seconds */
  #executeFrame(seconds) {
    this.#isReady = false;
    this.#hasStarted = true;
    this.frameTimes.elapsedSeconds += seconds;
    try {
      this.#runFrame(seconds);
    } catch (error) {
      this.stopWithError(error);
    }
  }
}
