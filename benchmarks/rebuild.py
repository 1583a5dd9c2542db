"""Time `build` and `play` on a copy of Driftlands, with an empty cache and after one edit."""

import os
import shutil
import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from benchmarks.result import BenchmarkResult
from benchmarks.timing import INPUTFRAME
from inputframe_web import runtime
from inputframe_web.site.build_history import HISTORY_VARIABLE
from inputframe_web.site.esbuild import fetch_tarball
from inputframe_web.source.game import read_game

_EDIT_COUNT = 5


def run_benchmark() -> Iterator[BenchmarkResult]:
    """Yield the ratio of rebuild time to first build time, with Pyodide already cached."""
    with tempfile.TemporaryDirectory() as name:
        temporary_directory = Path(name)
        shutil.copytree(
            runtime.get_runtime_directory(), temporary_directory / "cache" / runtime.DIRECTORY_NAME
        )
        shutil.copy(fetch_tarball(), temporary_directory / "cache")
        for path, source in read_game(None).selection.files.items():
            (temporary_directory / "game" / path).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, temporary_directory / "game" / path)
        first_seconds = _measure_build(temporary_directory)
        rebuild_times = []
        for _ in range(_EDIT_COUNT):
            _edit_game(temporary_directory)
            rebuild_times.append(_measure_build(temporary_directory))
        play_seconds = median(_measure_play_rebuilds(temporary_directory))
    for label, seconds in (
        ("Rebuild after one edit", median(rebuild_times)),
        ("The same in `play`, from the save", play_seconds),
    ):
        details = f"{seconds:.2f} s against a first build's {first_seconds:.2f} s"
        yield BenchmarkResult(label, 0.2, seconds / first_seconds, details)


def _edit_game(working_directory: Path) -> None:
    with (working_directory / "game" / "main.py").open("a") as main_file:
        main_file.write(f"EDIT = {time.time_ns()}\n")


def _get_environment(working_directory: Path) -> dict[str, str]:
    return os.environ | {
        "INPUTFRAME_CACHE": str(working_directory / "cache"),
        HISTORY_VARIABLE: str(working_directory / "history"),
    }


def _measure_play_rebuilds(working_directory: Path) -> Iterator[float]:
    command = [str(INPUTFRAME), "play", "game", "--port=0"]
    environment = _get_environment(working_directory)
    with subprocess.Popen(
        command, cwd=working_directory, env=environment, stdout=subprocess.PIPE, text=True
    ) as process:

        def wait_for_line(text: str) -> None:
            next(line for line in process.stdout or () if text in line)

        try:
            wait_for_line("Saving a file")
            for _ in range(_EDIT_COUNT):
                time.sleep(1)  # `play` stores each build after it has served it.
                start_time = time.perf_counter()
                _edit_game(working_directory)
                wait_for_line("Rebuilt")
                yield time.perf_counter() - start_time
        finally:
            process.terminate()


def _measure_build(working_directory: Path) -> float:
    command = [str(INPUTFRAME), "build", "game"]
    environment = _get_environment(working_directory)
    start_time = time.perf_counter()
    subprocess.run(
        command, cwd=working_directory, env=environment, check=True, stdout=subprocess.DEVNULL
    )
    return time.perf_counter() - start_time
