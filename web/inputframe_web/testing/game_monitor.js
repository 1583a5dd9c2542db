// Reports a page's events to game_monitor.py as console messages, which need no reply from a page
// that may be blocked.
(() => {
  const MAX_FRAME_SECONDS = 0.1;
  /** @param {string} kind @param {unknown} value */
  const report = (kind, value) => console.debug(`inputframe-monitor ${JSON.stringify([kind, value])}`);
  /** @type {any} */
  const page = window;
  page.inputframePaused = true;
  page.addEventListener("inputframe:error", (/** @type {CustomEvent} */ event) =>
    report("error", event.detail),
  );
  page.addEventListener("inputframe:missing-file", (/** @type {CustomEvent} */ event) =>
    report("missing-file", event.detail),
  );
  const timer = setInterval(() => {
    if (!page.inputframe) return;
    clearInterval(timer);
    page.inputframe.ready.then(
      () => report("frames", []),
      () => {},
    );
  }, 10);

  /** @type {number | undefined} */
  let lastTimeMs;
  /** @param {number} frameCount */
  page.runMonitoredFrames = async (frameCount) => {
    const durations = [];
    try {
      while (durations.length < frameCount) {
        const timeMs = await new Promise(requestAnimationFrame);
        const seconds = Math.max((timeMs - (lastTimeMs ?? timeMs)) / 1000, 1 / 60);
        lastTimeMs = timeMs;
        const startTimeMs = performance.now();
        await page.inputframe.step(1, Math.min(seconds, MAX_FRAME_SECONDS));
        durations.push(performance.now() - startTimeMs);
      }
      report("frames", durations);
    } catch {
      if (!page.inputframe.error) report("end", null);
    }
  };
})();
