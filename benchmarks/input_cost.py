"""Measure per-frame input cost in the browser: bridge, library and Driftlands' adapter."""

import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

import driftlands
from benchmarks.browser import serve_game
from benchmarks.result import BenchmarkResult
from inputframe_web.testing import GamePage

# Measurements are interleaved and the minimum is kept, since machine load only adds time.
_MEASURE = """() => {
  const buttons = Array.from({ length: 17 }, () => ({ value: 0 }));
  const pad = { id: "xinput", mapping: "standard", connected: true, buttons, axes: [0, 0, 0, 0] };
  Object.defineProperty(navigator, "getGamepads", { value: () => [pad, null, null, null] });
  let callback;
  let time = 0;
  window.requestAnimationFrame = (next) => ((callback = next), 1);
  inputframe.resume();
  const measureMicros = (runFrame, frames = 500) => {
    const start = performance.now();
    for (let frame = 0; frame < frames; frame++) {
      pad.axes = [0.8 * Math.cos(frame / 20), 0.8 * Math.sin(frame / 20), 0, 0];
      runFrame();
    }
    return (1000 * (performance.now() - start)) / frames;
  };
  const best = [Infinity, Infinity, Infinity, Infinity];
  for (let round = 0; round < 40; round++) {
    best[0] = Math.min(best[0], measureMicros(() => callback((time += 16))));
    best[1] = Math.min(best[1], measureMicros(pollThroughProxies));
    best[2] = Math.min(best[2], measureMicros(() => recordFrames(1200, false), 1) / 1200);
    best[3] = Math.min(best[3], measureMicros(() => recordFrames(1200, true), 1) / 1200);
  }
  if (!inputframe.frame().move[0]) throw new Error("frame.move is zero: no pad input arrived");
  return best;
}"""


def run_benchmark() -> Iterator[BenchmarkResult]:
    """Yield the input and recording costs, with one pad's stick moving in every frame."""
    with tempfile.TemporaryDirectory() as temporary_directory:
        game_directory = shutil.copytree(
            Path(__file__).with_name("input_cost_game"), Path(temporary_directory, "game")
        )
        shutil.copytree(Path(driftlands.__file__).parent, game_directory / "driftlands")
        with serve_game(game_directory) as served_game:
            game = GamePage(served_game.browser.new_page())
            game.goto(served_game.url)
            input_us, polling_us, event_log_us, recording_us = game.page.evaluate(_MEASURE)
    details = (
        f"{input_us:.1f} µs against {polling_us:.1f} µs to poll the pad and keys through proxies"
    )
    yield BenchmarkResult(
        "Input cost in the browser, one pad moving", 0.6, input_us / polling_us, details
    )
    checksum_us = recording_us - event_log_us
    details = f"{recording_us:.1f} µs, of which {checksum_us:.1f} are checksums of the state"
    yield BenchmarkResult(
        "What recording adds to it", 0.2, recording_us / (input_us - event_log_us), details
    )
