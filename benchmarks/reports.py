"""Kill the report receiver under load, and time `inputframe report` on 100 and 1,000 reports."""

import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from tests.reports.processes import post_reports_across_kill
from tests.reports.samples import GAME_ID, create_playtest_report, write_reports

from benchmarks.result import BenchmarkResult
from benchmarks.timing import INPUTFRAME, create_command_runner, measure_min_seconds

_CLIENT_COUNT = 50
_PROJECT = f'[tool.inputframe]\nid = "{GAME_ID}"\nurl = "https://example.org/game/"\n'


def run_benchmark() -> Iterator[BenchmarkResult]:
    """Yield the reports lost in a kill, and the time and scaling of the summary."""
    reports = [create_playtest_report(index) for index in range(1000)]
    with tempfile.TemporaryDirectory() as name:
        game_directory = Path(name)
        start_time = time.perf_counter()
        result = post_reports_across_kill(game_directory / "all", reports, _CLIENT_COUNT)
        details = (
            f"{result.acknowledged_count} acknowledged before the kill; {result.intact_count} of "
            f"{result.file_count} files intact after a restart, "
            f"in {time.perf_counter() - start_time:.1f} s"
        )
        lost_count = result.lost_count + len(reports) - result.intact_count
        label = f"Lost of 1,000 reports from {_CLIENT_COUNT} clients, with a kill"
        yield BenchmarkResult(label, 0, lost_count, details, "reports")

        write_reports(game_directory / "tenth", reports[:100])
        (game_directory / "main.py").touch()
        (game_directory / "pyproject.toml").write_text(_PROJECT)
        small_seconds, large_seconds = (
            measure_min_seconds(
                create_command_runner(INPUTFRAME, "report", "--reports", each, cwd=game_directory),
                3,
            )
            for each in ("tenth", "all")
        )
    details = f"{large_seconds:.2f} s against {small_seconds:.2f} s"
    yield BenchmarkResult("Summary of 1,000 reports", 10, large_seconds, "90 kB each", "s")
    yield BenchmarkResult("The same, against 100", 10, large_seconds / small_seconds, details)
