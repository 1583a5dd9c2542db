"""Runs the benchmarks named on the command line, or all benchmarks, and prints a results table."""

import importlib
import os
import platform
import sys
from pathlib import Path

from rich.console import Console
from rich.table import Table

from benchmarks.result import BenchmarkResult
from inputframe._internal_api import has_entry_script

#: Modules of this package that define `run_benchmark() -> Iterable[BenchmarkResult]`.
BENCHMARKS = (
    "games",
    "recording",
    "controls",
    "drawing",
    "sound",
    "blocking",
    "startup",
    "large_games",
    "latency",
    "input_cost",
    "night",
    "replay",
    "memory",
    "rebuild",
    "cpython",
    "desktop",
    "features",
    "kit",
    "unchanged_games",
    "limits",
    "reports",
)

#: These take the directories of games.
_GAME_BENCHMARKS = ("games", "recording", "unchanged_games")


def main(arguments: list[str]) -> None:
    """Run the benchmarks that `arguments` name, or all if they name none, and print the results.

    An argument that is a directory with an entry script is a game for `_GAME_BENCHMARKS`. A
    missed goal does not change the exit status, since timings vary by machine.
    """
    directories = [
        Path(name) for name in arguments if Path(name).is_dir() and has_entry_script(Path(name))
    ]
    names = [name for name in arguments if Path(name) not in directories]
    if unknown := [name for name in names if name not in BENCHMARKS]:
        sys.exit(f"Unknown benchmark {unknown[0]!r}; expected one of: {', '.join(BENCHMARKS)}.")
    console = Console(markup=False, highlight=False, width=None if sys.stdout.isatty() else 160)
    machine = f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}"
    table = Table("What", "Goal", "Result", "Met", "Figures", caption=machine)
    for name in names or BENCHMARKS:
        console.print(f"Measuring {name}...")
        module = importlib.import_module(f"benchmarks.{name}")
        takes_games = name in _GAME_BENCHMARKS
        for row in module.run_benchmark(directories) if takes_games else module.run_benchmark():
            table.add_row(*_format_result(row))
    console.print(table)


def _format_result(row: BenchmarkResult) -> tuple[str, ...]:
    result = f"{row.result:.3g} {row.unit}"
    if row.goal is None:
        return row.label, "", result, "", row.details
    return (
        row.label,
        f"≤ {row.goal:g} {row.unit}",
        result,
        "yes" if row.is_goal_met else "NO",
        row.details,
    )


if __name__ == "__main__":
    main(sys.argv[1:])
