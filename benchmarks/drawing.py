"""Compares drawing calls on the tuned wheel with the scalar wheel and with the desktop."""

import json
import os
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import geometric_mean

from benchmarks.drawing_game.workloads import measure_workloads
from benchmarks.result import BenchmarkResult
from benchmarks.wheels import BROWSER_NAMES, VARIANT_NAMES, serve_variants
from inputframe_web.testing import GamePage

_ROUND_COUNT = 6
#: The desktop's dummy display presents nothing.
_NO_DESKTOP_EQUIVALENT = "flip"


def run_benchmark() -> Iterator[BenchmarkResult]:
    """Yield the ratios of each workload and their summary, for each browser."""
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    for browser_name in BROWSER_NAMES:
        milliseconds = _measure_columns(browser_name)
        scalar, tuned, desktop = (milliseconds[name] for name in (*VARIANT_NAMES, "desktop"))
        scalar_ratios = {name: tuned[name] / scalar[name] for name in tuned}
        desktop_ratios = {
            name: tuned[name] / desktop[name] for name in tuned if name != _NO_DESKTOP_EQUIVALENT
        }
        prefix = f"Drawing in {browser_name.title()}"
        for name, ratio in scalar_ratios.items():
            details = ", ".join(f"{key} {row[name]:.2f} ms" for key, row in milliseconds.items())
            yield BenchmarkResult(f"{prefix}: {name}, against scalar", 1, ratio, details)
        mean_ratio = geometric_mean(scalar_ratios.values())
        details = f"{1 / mean_ratio:.1f} times as fast"
        yield BenchmarkResult(f"{prefix}: geometric mean", 0.25, mean_ratio, details)
        slowest = max(desktop_ratios, key=desktop_ratios.__getitem__)
        yield BenchmarkResult(
            f"{prefix}: worst against the desktop", 3, desktop_ratios[slowest], slowest
        )


def _measure_columns(browser_name: str) -> dict[str, dict[str, float]]:
    """Return the minimum milliseconds of each workload, by wheel in `browser_name` or "desktop"."""
    with serve_variants(Path(__file__).with_name("drawing_game"), browser_name) as served_game:
        columns: dict[str, Callable[[], str]] = {}
        for name in VARIANT_NAMES:
            game = GamePage(served_game.browser.new_page())
            game.goto(f"{served_game.url}{name}/")
            columns[name] = partial(game.page.evaluate, "measureWorkloads()")
        columns["desktop"] = measure_workloads
        rounds = [
            {name: json.loads(measure()) for name, measure in columns.items()}
            for _ in range(_ROUND_COUNT)
        ]
    return {
        name: {workload: min(row[name][workload] for row in rounds) for workload in workloads}
        for name, workloads in rounds[0].items()
    }
