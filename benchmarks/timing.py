"""Helpers for timing functions and subprocesses."""

import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

INPUTFRAME = Path(sys.executable).with_name("inputframe")


def measure_min_seconds(function: Callable[[], object], run_count: int = 5) -> float:
    """Return the minimum duration in seconds of `run_count` calls to `function`.

    Machine load can only increase a duration.
    """
    durations = []
    for _ in range(run_count):
        start_time = time.perf_counter()
        function()
        durations.append(time.perf_counter() - start_time)
    return min(durations)


def create_command_runner(*arguments: object, cwd: Path | None = None) -> Callable[[], object]:
    """Return a function that runs `arguments` as a subprocess in `cwd` and raises on failure."""
    command = [str(argument) for argument in arguments]
    return lambda: subprocess.run(command, cwd=cwd, check=True, capture_output=True)
