"""Counts dropouts in a tone during slow frames, and failures when the mixer is reopened."""

from collections.abc import Iterator
from pathlib import Path

from playwright.sync_api import TimeoutError as PlaywrightTimeoutError

from benchmarks.browser import serve_game
from benchmarks.result import BenchmarkResult
from benchmarks.wheels import BROWSER_NAMES
from inputframe_web.testing import GamePage

_TONE_SECONDS = 30
_FRAME_MS = 30
_CYCLE_COUNT = 200
# Copies all output to a worklet. Each sample of a sine follows from the previous two, so a large
# prediction error is a gap or a click. An all-zero block counts too.
_DROPOUT_COUNTER_SCRIPT = """
const workletSource = `registerProcessor("counter", class extends AudioWorkletProcessor {
  previous = [0, 0]; sampleCount = 0; dropoutCount = 0; wasBroken = false;
  process([[samples = new Float32Array(128)]]) {
    if (!this.sampleCount && !samples.some(Boolean)) return true;
    const factor = 2 * Math.cos((2 * Math.PI * 441) / sampleRate);
    let isBroken = !samples.some(Boolean);
    for (const sample of samples) {
      isBroken ||= Math.abs(sample - factor * this.previous[1] + this.previous[0]) > 0.005;
      this.previous = [this.previous[1], sample];
    }
    if (isBroken && !this.wasBroken && this.sampleCount) this.dropoutCount++;
    this.wasBroken = isBroken;
    this.sampleCount += 128;
    if (this.sampleCount % 12800 === 0) {
      this.port.postMessage([this.sampleCount / sampleRate, this.dropoutCount]);
    }
    return true;
  }
});`;
const { connect } = AudioNode.prototype;
let counter, context;
AudioNode.prototype.connect = function (target) {
  context = this.context;
  return connect.call(this, counter?.context === context ? counter : target);
};
window.startCounter = async () => {
  const url = URL.createObjectURL(new Blob([workletSource], { type: "text/javascript" }));
  await context.audioWorklet.addModule(url);
  counter = new AudioWorkletNode(context, "counter");
  counter.port.onmessage = ({ data }) => (window.toneStatus = data);
  connect.call(counter, context.destination);
};
window.isOutputRunning = () => context?.state === "running";"""


def run_benchmark() -> Iterator[BenchmarkResult]:
    """Yield the dropout count and the count of failed mixer cycles, for each browser."""
    for browser_name in BROWSER_NAMES:
        with serve_game(Path(__file__).with_name("sound_game"), browser_name) as served_game:
            game = GamePage(served_game.browser.new_page(), paused=False)
            page = game.page
            page.add_init_script(_DROPOUT_COUNTER_SCRIPT)
            game.goto(served_game.url)
            page.mouse.click(100, 100)
            try:
                page.wait_for_function("isOutputRunning()", timeout=10_000)
            except PlaywrightTimeoutError:
                print(f"Sound is not measured in {browser_name}, which has no audio device.")
                continue
            page.evaluate("startCounter()")
            page.evaluate("(milliseconds) => playTone(milliseconds)", _FRAME_MS)
            page.wait_for_function(
                f"window.toneStatus?.[0] >= {_TONE_SECONDS}", timeout=_TONE_SECONDS * 3000
            )
            seconds, dropout_count = page.evaluate("toneStatus")
            label = f"Dropouts of a tone with {_FRAME_MS} ms frames, {browser_name.title()}"
            yield BenchmarkResult(label, 0, dropout_count, f"in {seconds:.0f} s", "dropouts")
            page.evaluate("(count) => startMixerCycles(count)", _CYCLE_COUNT)
            page.wait_for_function("inputframe.error || !countRemainingCycles()", timeout=120_000)
            label = f"Errors in {_CYCLE_COUNT} mixer restarts, {browser_name.title()}"
            details = "; ".join(game.console_errors) or "each after a 40 ms frame"
            yield BenchmarkResult(label, 0, len(game.console_errors), details, "errors")
