const SLOW_FRAME_MS = 50;
/** The histogram has steps of 0.1 ms up to 100 ms, then of 5 ms up to about 5 s. */
const FINE_BUCKET_COUNT = 1000;
const FINE_STEP_MS = 0.1;
const COARSE_STEP_MS = 5;
const FINE_LIMIT_MS = FINE_BUCKET_COUNT * FINE_STEP_MS;

/** A histogram of the intervals between frames, in constant memory. */
export class FrameTimes {
  /** The sum of all frames' durations, excluded ones included. */
  elapsedSeconds = 0;
  /** Returns the replay time. A run that has a clock of its own replaces it. */
  getSeconds = () => this.elapsedSeconds;
  #buckets = new Uint32Array(2 * FINE_BUCKET_COUNT);
  #count = 0;
  #slowCount = 0;
  #maxMs = 0;
  #slowestAt = 0;
  #isIntervalExcluded = false;

  /** Leave out the current interval, in which the game may wait for the player. */
  excludeInterval() {
    this.#isIntervalExcluded = true;
  }

  /** @param {number} durationMs */
  recordInterval(durationMs) {
    if (this.#isIntervalExcluded) {
      this.#isIntervalExcluded = false;
      return;
    }
    const index =
      durationMs < FINE_LIMIT_MS
        ? durationMs / FINE_STEP_MS
        : FINE_BUCKET_COUNT + (durationMs - FINE_LIMIT_MS) / COARSE_STEP_MS;
    this.#buckets[Math.min(Math.round(index), this.#buckets.length - 1)]++;
    this.#count++;
    if (durationMs > SLOW_FRAME_MS) this.#slowCount++;
    if (durationMs > this.#maxMs) {
      this.#maxMs = durationMs;
      this.#slowestAt = this.getSeconds();
    }
  }

  /** Return the `frame_times` of a report. */
  createSummary() {
    return {
      count: this.#count,
      median_ms: this.#getQuantileMs(0.5),
      p95_ms: this.#getQuantileMs(0.95),
      max_ms: Number(this.#maxMs.toFixed(1)),
      slow_count: this.#slowCount,
      slowest_at: Number(this.#slowestAt.toFixed(3)),
    };
  }

  /** @param {number} fraction from 0 to 1 */
  #getQuantileMs(fraction) {
    let remainingCount = Math.ceil(fraction * this.#count);
    const index = this.#buckets.findIndex((count) => (remainingCount -= count) <= 0);
    const durationMs =
      index < FINE_BUCKET_COUNT
        ? index * FINE_STEP_MS
        : FINE_LIMIT_MS + (index - FINE_BUCKET_COUNT) * COARSE_STEP_MS;
    return Number(Math.min(durationMs, this.#maxMs).toFixed(1));
  }
}
