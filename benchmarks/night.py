"""Measure the Python time of update and draw at night with 100 creatures, in each browser."""

import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path
from statistics import median

import driftlands
from benchmarks.browser import serve_game
from benchmarks.result import BenchmarkResult
from inputframe_web.testing import GamePage

_FRAME_MS = 1000 / 60
# Browsers reduce timer resolution, so each round averages many frames.
_ROUND_COUNT = 20
_FRAMES_PER_ROUND = 30


def run_benchmark() -> Iterator[BenchmarkResult]:
    """Yield each browser's minimum frame time, since machine load can only increase frame time."""
    with tempfile.TemporaryDirectory() as temporary_directory:
        game_directory = shutil.copytree(
            Path(__file__).with_name("night_game"), Path(temporary_directory, "game")
        )
        shutil.copytree(Path(driftlands.__file__).parent, game_directory / "driftlands")
        for browser in ("chromium", "firefox"):
            with serve_game(game_directory, browser) as served_game:
                game = GamePage(
                    served_game.browser.new_page(viewport={"width": 1280, "height": 720})
                )
                game.goto(f"{served_game.url}#seed=7")
                game.tap("Enter")
                round_ms = [_measure_frame_ms(game) for _ in range(_ROUND_COUNT)]
            label = f"Driftlands at night with 100 creatures, {browser.title()}"
            details = (
                f"{min(round_ms):.2f} ms at best, and {median(round_ms):.2f} ms in the median round"
            )
            yield BenchmarkResult(
                label, 0.25, min(round_ms) / _FRAME_MS, details, "of a 60 Hz frame"
            )


def _measure_frame_ms(game: GamePage) -> float:
    start_seconds: float = game.state()["seconds"]
    game.step(_FRAMES_PER_ROUND)
    end_seconds: float = game.state()["seconds"]
    if game.state()["screen"] != "world":
        raise RuntimeError(f"expected screen 'world', got {game.state()['screen']!r}")
    return (end_seconds - start_seconds) * 1000 / _FRAMES_PER_ROUND
