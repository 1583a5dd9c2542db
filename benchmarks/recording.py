"""Measures what the recording of an unchanged pygame game adds to its frames."""

import shutil
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import fmean, median

from benchmarks.browser import serve_game
from benchmarks.games import DEFAULT_GAME, inject_module, read_menu_input
from benchmarks.result import BenchmarkResult
from inputframe_web.testing import GamePage
from inputframe_web.testing.input_notation import send_input

#: Each block has one check of the display and about one encoded chunk, as any 120 frames do.
_BLOCK_FRAMES = 120
_PAIR_COUNT = 30
# Short alternating runs give both settings the same scenes. The pointer moves in every frame.
_MEASURE_SCRIPT = """async (blockFrames) => {
  const totals = [0, 0], runFrames = 10;
  for (let run = 0; run < (2 * blockFrames) / runFrames; run++) {
    setRecording(run % 2 === 1);
    for (let frame = 0; frame < runFrames; frame++) {
      const position = { clientX: 600 + frame, clientY: 300, bubbles: true };
      canvas.dispatchEvent(new MouseEvent("mousemove", position));
      const startTime = performance.now();
      await inputframe.step();
      totals[run % 2] += performance.now() - startTime;
    }
  }
  return totals.map((total) => total / blockFrames);
}"""


def run_benchmark(directories: Sequence[Path] = ()) -> Iterator[BenchmarkResult]:
    """Yield the added share of a frame for each of `directories`, and their median."""
    results = [_measure_game(directory.resolve()) for directory in directories or [DEFAULT_GAME]]
    yield from results
    percent = median(result.result for result in results)
    yield BenchmarkResult(f"Recording, median of {len(results)} games", 2, percent, "", "%")


def _measure_game(directory: Path) -> BenchmarkResult:
    with tempfile.TemporaryDirectory() as temporary_directory:
        copy = shutil.copytree(directory, Path(temporary_directory, directory.name))
        inject_module(copy, "recording_switch")
        with serve_game(copy, is_isolated=True) as served_game:
            page = served_game.browser.new_page(viewport={"width": 1280, "height": 720})
            game = GamePage(page)
            game.goto(served_game.url)
            for word in read_menu_input(directory):
                send_input(page, word, lambda frame_count: game.step(frame_count))
            pairs = [page.evaluate(_MEASURE_SCRIPT, _BLOCK_FRAMES) for _ in range(_PAIR_COUNT)]
    frame_ms = fmean(off_ms for off_ms, _ in pairs)
    added_ms = median(on_ms - off_ms for off_ms, on_ms in pairs)
    details = f"{added_ms * 1000:.0f} µs on a frame of {frame_ms:.2f} ms"
    label = f"Recording {directory.name}"
    return BenchmarkResult(label, None, 100 * added_ms / frame_ms, details, "%")
