"""Time each CLI command on a new game, and the test fixtures."""

import itertools
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from benchmarks.browser import serve_game
from benchmarks.result import BenchmarkResult
from benchmarks.timing import INPUTFRAME, create_command_runner, measure_min_seconds
from inputframe_web.testing import GameDriver, GamePage
from inputframe_web.testing.headless_game import HeadlessGame


def run_benchmark() -> Iterator[BenchmarkResult]:
    with tempfile.TemporaryDirectory() as name:
        game_directories = (Path(name, f"game{index}") for index in itertools.count())
        game_directory, replay_path = next(game_directories), Path(name, "minute.replay")
        create_command_runner(INPUTFRAME, "new", game_directory)()
        with closing(HeadlessGame(game_directory, "", (1280, 720))) as headless:
            headless.step(3600)
            replay_path.write_bytes(headless.replay())
            yield _measure_fixture("headless", headless)
        with serve_game(game_directory) as served_game:
            page = GamePage(served_game.browser.new_page())
            page.goto(served_game.url)
            yield _measure_fixture("game", page)

        pytest_command = (sys.executable, "-m", "pytest", "-k")
        commands = {
            "inputframe --help": create_command_runner(INPUTFRAME, "--help"),
            "inputframe new": lambda: create_command_runner(
                INPUTFRAME, "new", next(game_directories)
            )(),
            "inputframe build, unchanged": create_command_runner(
                INPUTFRAME, "build", ".", cwd=game_directory
            ),
            "inputframe replay, of a minute": create_command_runner(
                INPUTFRAME, "replay", replay_path, cwd=game_directory
            ),
            "pytest, two headless tests": create_command_runner(
                *pytest_command, "not browser", cwd=game_directory
            ),
            "pytest, one browser test": create_command_runner(
                *pytest_command, "browser", cwd=game_directory
            ),
        }
        for label, command in commands.items():
            yield BenchmarkResult(
                label, None, measure_min_seconds(command, 3), "on a new game", "s"
            )
        startup_seconds = min(_measure_play_startup(game_directory) for _ in range(3))
        yield BenchmarkResult(
            "inputframe play, until its link", None, startup_seconds, "on a new game", "s"
        )


def _measure_fixture(fixture: str, game: GameDriver) -> BenchmarkResult:
    tap_seconds = measure_min_seconds(lambda: game.tap("KeyD"), 20)
    step_seconds = measure_min_seconds(lambda: game.step(1000), 3)
    details = f"{step_seconds * 1000:.3g} ms to step 1,000 frames"
    return BenchmarkResult(
        f"A tap through the `{fixture}` fixture", None, tap_seconds * 1000, details, "ms"
    )


def _measure_play_startup(game_directory: Path) -> float:
    start_time = time.perf_counter()
    command = [str(INPUTFRAME), "play", str(game_directory), "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as server:
        assert server.stdout
        has_link = any("http://" in line for line in server.stdout)
        seconds = time.perf_counter() - start_time
        server.terminate()
    if not has_link:
        raise RuntimeError("`inputframe play` exited without printing a URL")
    return seconds
