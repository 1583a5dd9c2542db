"""Times each command and each fixture on unchanged pygame games."""

import os
import shutil
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from pathlib import Path

from benchmarks.browser import serve_game
from benchmarks.result import BenchmarkResult
from benchmarks.timing import INPUTFRAME, create_command_runner, measure_min_seconds
from inputframe_web.source.game import read_game
from inputframe_web.testing import GamePage
from inputframe_web.testing.headless_pygame import HeadlessPygame

_DEFAULT_GAME = Path(__file__).parents[1] / "examples/starter-pygame"
_FRAME_COUNT = 600


def run_benchmark(directories: Sequence[Path] = ()) -> Iterator[BenchmarkResult]:
    """Yield the seconds of each operation, on a copy of each game in `directories`."""
    for directory in directories or [_DEFAULT_GAME]:
        with tempfile.TemporaryDirectory() as temporary_directory:
            os.environ["INPUTFRAME_BUILD_HISTORY"] = f"{temporary_directory}/history"
            copy = shutil.copytree(directory, Path(temporary_directory, "game"))
            for measure in (_time_commands, _time_headless_fixture, _time_browser_fixture):
                for label, seconds in measure(copy):
                    yield BenchmarkResult(label, None, seconds, directory.name, "s")


def _time_once(function: Callable[[], object]) -> float:
    return measure_min_seconds(function, 1)


def _create_runner(game_directory: Path, *arguments: object) -> Callable[[], object]:
    return create_command_runner(INPUTFRAME, *arguments, cwd=game_directory)


def _time_commands(game_directory: Path) -> Iterator[tuple[str, float]]:
    build = _create_runner(game_directory, "build", ".", "--out", game_directory.with_name("site"))
    yield "build, the first of this game", _time_once(build)
    yield "build, unchanged", _time_once(build)
    with read_game(game_directory).layout.script.open("a") as script:
        script.write(f"\n# {time.time()}\n")
    yield "build, after an edit", _time_once(build)
    for arguments in (
        ("controls", "."),
        ("translations", ".", "fr"),
        ("check", ".", "--seconds=1"),
    ):
        yield (
            " ".join(arguments).replace(" .", ""),
            _time_once(_create_runner(game_directory, *arguments)),
        )


def _time_headless_fixture(game_directory: Path) -> Iterator[tuple[str, float]]:
    start_time = time.perf_counter()
    with closing(HeadlessPygame(read_game(game_directory), "", (1280, 720), 30)) as game:
        yield "`headless`: the first frame", time.perf_counter() - start_time
        yield f"`headless`: {_FRAME_COUNT} frames", _time_once(lambda: game.step(_FRAME_COUNT))
        yield "`headless`: a screenshot", _time_once(game.screenshot)
        yield "`headless`: a reset", _time_once(game.reset)


def _time_browser_fixture(game_directory: Path) -> Iterator[tuple[str, float]]:
    replay_path = game_directory.with_name("run.replay")
    with serve_game(game_directory) as served_game:
        game = GamePage(served_game.browser.new_page())
        yield "`game`: the first frame", _time_once(lambda: game.goto(served_game.url))
        game.page.evaluate("inputframe.offlineReady")
        yield f"`game`: {_FRAME_COUNT} frames", _time_once(lambda: game.step(_FRAME_COUNT))
        yield "`game`: a screenshot", _time_once(game.screenshot)
        replay_path.write_bytes(game.replay())
    yield (
        "replay, of those frames",
        _time_once(_create_runner(game_directory, "replay", replay_path)),
    )
