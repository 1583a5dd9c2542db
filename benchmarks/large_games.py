"""Measures how the size of a game's assets affects its first frame, memory and updates."""

import os
import random
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from statistics import median

from benchmarks.browser import open_profile_page, serve_game
from benchmarks.result import BenchmarkResult
from benchmarks.startup import measure_throttled_load
from inputframe_web.site.assemble import build_site
from inputframe_web.site.output_directory import write_site
from inputframe_web.source.game import read_game
from inputframe_web.testing.launch_options import get_launch_options

_FILE_BYTES = 100_000
_FILES_PER_DIRECTORY = 50
_LARGE_FILE_COUNT, _SMALL_FILE_COUNT = 2000, 20
_STARTUP_FILE_COUNT = 5
_OPENED_FILE_COUNT = 1000
_LOAD_COUNT = 3
_MAIN_SOURCE = """import pathlib, pygame
pygame.init()
screen = pygame.display.set_mode((640, 360))
assets = [path.read_bytes() for path in sorted(pathlib.Path().glob("levels/*/*"))[:{count}]]
while True:
    pygame.event.pump()
    screen.fill("navy")
    pygame.display.flip()
"""
_STORED_MESSAGE = "The game is stored"
_LOG_WHEN_STORED = f"""<script type="module">
await inputframe.ready;
await inputframe.offlineReady;
console.log("{_STORED_MESSAGE}");
</script>"""


def run_benchmark() -> Iterator[BenchmarkResult]:
    """Yield the results for a pygame game with 200 MB of incompressible files."""
    with tempfile.TemporaryDirectory() as temporary_directory:
        empty, small, large = (
            _create_game(Path(temporary_directory, f"game-{count}"), count)
            for count in (0, _SMALL_FILE_COUNT, _LARGE_FILE_COUNT)
        )
        small_seconds, large_seconds = map(_time_first_frame, (small, large))
        details = f"{large_seconds:.2f} s against {small_seconds:.2f} s; both first open 0.5 MB"
        ratio = large_seconds / small_seconds
        yield BenchmarkResult("200 MB against 2 MB at 10 Mbit/s", 1.25, ratio, details)
        yield _measure_update(large)
        if sys.platform == "linux":
            (large / "main.py").write_text(_MAIN_SOURCE.format(count=_OPENED_FILE_COUNT))
            yield _compare_peak_memory(empty, large)


def _create_game(directory: Path, file_count: int) -> Path:
    directory.mkdir()
    (directory / "main.py").write_text(_MAIN_SOURCE.format(count=_STARTUP_FILE_COUNT))
    generator = random.Random(0)
    for index in range(file_count):
        path = directory / f"levels/{index // _FILES_PER_DIRECTORY:02}/{index:04}.dat"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(generator.randbytes(_FILE_BYTES))
    return directory


def _time_first_frame(game_directory: Path) -> float:
    times = []
    with serve_game(game_directory) as served_game:
        for _ in range(_LOAD_COUNT):
            with served_game.browser.new_page() as page:
                times.append(measure_throttled_load(page, served_game.url))
    return median(times)


def _measure_update(game_directory: Path) -> BenchmarkResult:
    """Return what a returning player downloads after an edit of one file, less that file."""
    with serve_game(game_directory) as served_game, open_profile_page(served_game) as page:
        for is_update in (False, True):
            if is_update:
                (game_directory / "levels/20/1000.dat").write_bytes(random.randbytes(_FILE_BYTES))
                write_site(build_site(read_game(game_directory)).files, served_game.site_directory)
                served_game.response_sizes.clear()
                page.reload()
            else:
                page.goto(served_game.url)
            page.evaluate("inputframe.ready.then(() => inputframe.offlineReady)")
        sizes = served_game.response_sizes
    details = f"{len(sizes)} responses, until the new build is stored whole"
    megabytes = (sum(sizes) - _FILE_BYTES) / 1e6
    return BenchmarkResult("A one-file update, less that file", 1, megabytes, details, "MB")


def _compare_peak_memory(empty_game: Path, large_game: Path) -> BenchmarkResult:
    empty_peak, large_peak = map(_measure_peak_memory, (empty_game, large_game))
    opened_bytes = _OPENED_FILE_COUNT * _FILE_BYTES
    details = (
        f"{large_peak / 1e6:.0f} MB against an empty game's {empty_peak / 1e6:.0f} MB; "
        f"the game keeps the {opened_bytes / 1e6:.0f} MB that it reads"
    )
    ratio = (large_peak - empty_peak) / opened_bytes
    return BenchmarkResult("Peak memory for each byte opened", 1.5, ratio, details)


def _measure_peak_memory(game_directory: Path) -> int:
    """Return the peak resident bytes of the page's process, until the whole game is stored.

    Chromium runs without Playwright, whose network inspector keeps a copy of every response.
    """
    with serve_game(game_directory) as served_game, tempfile.TemporaryDirectory() as profile:
        with (served_game.site_directory / "index.html").open("a") as page_file:
            page_file.write(_LOG_WHEN_STORED)
        options = get_launch_options(served_game.browser.browser_type)
        command = [options["executable_path"], *options["args"], "--headless"]
        command += ["--no-sandbox"] if os.geteuid() == 0 else []
        command += ["--enable-logging=stderr", f"--user-data-dir={profile}", served_game.url]
        with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
            assert process.stderr
            try:
                next(line for line in process.stderr if _STORED_MESSAGE in line)
                return max(_iterate_renderer_peaks(profile))
            finally:
                process.terminate()
                process.communicate()


def _iterate_renderer_peaks(profile_directory: str) -> Iterator[int]:
    for process in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):  # The process has exited.
            command = (process / "cmdline").read_text()
            if profile_directory in command and "--type=renderer" in command:
                status = (process / "status").read_text()
                yield 1024 * int(re.findall(r"VmHWM:\s*(\d+) kB", status)[0])
