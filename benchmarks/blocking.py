"""Runs a blocking pygame loop for many frames, and measures its memory growth and its speed."""

import json
from collections.abc import Iterator
from pathlib import Path

from benchmarks.browser import serve_game
from benchmarks.result import BenchmarkResult
from benchmarks.wheels import BROWSER_NAMES
from inputframe_web.testing import GamePage

_FRAME_COUNT = 100_000
_FRAMES_PER_BATCH = 1000


def run_benchmark() -> Iterator[BenchmarkResult]:
    """Yield the growth over `_FRAME_COUNT` frames, and the speed at 144 Hz, for each browser."""
    for browser_name in BROWSER_NAMES:
        with serve_game(Path(__file__).with_name("blocking_game"), browser_name) as served_game:
            game = GamePage(served_game.browser.new_page())
            game.goto(served_game.url)
            _, *sizes_before = _step_and_measure(game, _FRAMES_PER_BATCH)
            for _ in range(_FRAME_COUNT // _FRAMES_PER_BATCH):
                start_count, *sizes_after = _step_and_measure(game, _FRAMES_PER_BATCH)
            count_at_60_hz = _step_and_measure(game, 600)[0] - start_count
            count_at_144_hz = (
                _step_and_measure(game, 1440, 1 / 144)[0] - start_count - count_at_60_hz
            )
        growth = max(
            after / before for before, after in zip(sizes_before, sizes_after, strict=True)
        )
        details = f"Python objects and heap bytes: {sizes_before} to {sizes_after}"
        label = f"A blocking loop in {browser_name.title()}"
        yield BenchmarkResult(
            f"{label}: memory after {_FRAME_COUNT:,} frames", 1.01, growth, details
        )
        yield BenchmarkResult(
            f"{label}: difference in speed at 144 Hz",
            0.01,
            abs(count_at_144_hz / count_at_60_hz - 1),
            f"{count_at_144_hz} iterations in 10 s, against {count_at_60_hz} at 60 Hz",
        )


def _step_and_measure(game: GamePage, frame_count: int, dt: float = 1 / 60) -> list[int]:
    game.step(frame_count, dt)
    values: list[int] = json.loads(game.page.evaluate("measureGame()"))
    return values
