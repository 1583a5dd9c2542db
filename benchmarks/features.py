"""Time each feature through the Python API and the CLI, on a small and a large input."""

import json
import random
import tempfile
from collections.abc import Iterator
from itertools import cycle
from pathlib import Path

from benchmarks.result import BenchmarkResult
from benchmarks.timing import INPUTFRAME, create_command_runner, measure_min_seconds
from inputframe import (
    Headless,
    Input,
    InputFrame,
    Players,
    StepReader,
    connect,
    load_asset,
    play_replay,
)
from inputframe._model.keys import KEYS

_ACTION_COUNTS = (20, 1000)
_SMALL_GAME = Path(__file__).parents[1] / "examples" / "movement-yard"


def run_benchmark() -> Iterator[BenchmarkResult]:
    with tempfile.TemporaryDirectory() as name:
        temporary_directory = Path(name)
        small_times, large_times = (
            _measure_features(_write_asset(temporary_directory, action_count))
            for action_count in _ACTION_COUNTS
        )
        for label in small_times:
            details = f"{small_times[label] * 1000:.3g} ms for {_ACTION_COUNTS[0]} actions"
            yield BenchmarkResult(
                f"{label}, {_ACTION_COUNTS[1]:,} actions",
                None,
                large_times[label] * 1000,
                details,
                "ms",
            )
        yield from _measure_long_replay(
            temporary_directory / f"Game{_ACTION_COUNTS[0]}.inputactions"
        )
        yield from _measure_large_build(temporary_directory)


def _write_asset(directory: Path, action_count: int) -> Path:
    """Write an asset of `action_count` buttons to `directory`, and return the file's path.

    Each map has 20 actions, each bound to a key and a pad button.
    """
    rng = random.Random(action_count)
    maps = []
    for first_index in range(0, action_count, 20):
        names = [f"Action{index}" for index in range(first_index, first_index + 20)]
        keys = [f"<Keyboard>/{key}" for key in rng.sample(sorted(KEYS), 20)]
        pad = [f"<Gamepad>/{rng.choice(('south', 'east', 'west', 'north'))}" for _ in names]
        bindings = [
            {"action": name, "path": path} for name, path in zip(names * 2, keys + pad, strict=True)
        ]
        actions = [{"name": name, "type": "Button"} for name in names]
        maps.append({"name": f"Map{first_index}", "actions": actions, "bindings": bindings})
    file = directory / f"Game{action_count}.inputactions"
    file.write_text(json.dumps({"maps": maps}))
    return file


def _measure_features(file: Path) -> dict[str, float]:
    asset = load_asset(file)
    controls, multiplayer_controls = Input(asset), Input(asset)
    for instance in (controls, multiplayer_controls):
        instance.disable(*list(asset.maps)[1:])
    players = Players(multiplayer_controls, limit=8)
    for pad in range(2, 9):
        players.add(pad=pad)
    values, keys = cycle((1.0, 0.0)), cycle(("<Keyboard>/f1", "<Keyboard>/f2"))
    reader = StepReader(controls.frame)

    def run_frame(instance: Input[InputFrame], pad_count: int) -> None:
        value = next(values)
        for pad in range(1, pad_count + 1):
            instance.submit(f"<Gamepad>{pad}/buttonSouth", value)
        instance.update(1 / 60)

    def run_fixed_steps() -> None:
        reader.push(controls.update(1 / 60))
        reader.take(), reader.take()

    def rebind_action() -> None:
        controls.bindings.override("Action0", next(keys))
        controls.update(0)

    times = {
        "load_asset": measure_min_seconds(lambda: load_asset(file)),
        "Input(asset)": measure_min_seconds(lambda: Input(asset)),
        "A frame with a press": measure_min_seconds(lambda: run_frame(controls, 1), 50),
        "The same for eight players": measure_min_seconds(
            lambda: run_frame(multiplayer_controls, 8), 50
        ),
        "A frame and two fixed steps": measure_min_seconds(run_fixed_steps, 50),
        "A rebind": measure_min_seconds(rebind_action),
        "inputframe check": measure_min_seconds(
            create_command_runner(INPUTFRAME, "check", file), 3
        ),
        "inputframe generate": measure_min_seconds(
            create_command_runner(INPUTFRAME, "generate", file), 3
        ),
    }
    entries = [
        {"id": key, "path": "<Mouse>/leftButton"} for key in asset.bindings if ":key:" in key
    ]
    saved = json.dumps({"bindings": entries})
    return times | {
        "Loading an override of each": measure_min_seconds(lambda: controls.load_bindings(saved))
    }


def _measure_long_replay(file: Path) -> Iterator[BenchmarkResult]:
    """Yield the encoding and playback durations of a one-hour replay of the asset in `file`.

    The game loop only awaits `next_frame`, at 60 Hz, and every frame has a mouse motion event.
    """

    async def main() -> None:
        async with connect(load_asset(file)) as host:
            while True:
                await host.next_frame()

    rng = random.Random(0)
    x, y = 640, 360
    with Headless(main) as game:
        for _ in range(60 * 60 * 60):
            dx, dy = rng.randint(-6, 6), rng.randint(-6, 6)
            x, y = x + dx, y + dy
            game.submit("<Mouse>/position", (x, y))
            game.submit("<Mouse>/delta", (dx, dy))
            game.step(dt=rng.choice((0.0166, 0.0167, 0.0167)))
        replay = game.replay()
        yield BenchmarkResult(
            "Writing an hour's replay",
            None,
            measure_min_seconds(game.replay, 1),
            f"{len(replay):,} bytes",
            "s",
        )
    seconds = measure_min_seconds(lambda: play_replay(main, replay), 1)
    yield BenchmarkResult(
        "Playing it", None, seconds, f"{3600 / seconds:,.0f} times real time", "s"
    )


def _measure_large_build(temporary_directory: Path) -> Iterator[BenchmarkResult]:
    game_directory = temporary_directory / "large"
    rng = random.Random(0)
    (game_directory / "assets").mkdir(parents=True)
    for source in _SMALL_GAME.glob("*.py"):
        (game_directory / source.name).write_bytes(source.read_bytes())
    run_build = create_command_runner(
        INPUTFRAME, "build", game_directory, "--out", temporary_directory / "site"
    )
    run_build()
    small_build_seconds = measure_min_seconds(run_build, 3)
    for index in range(2000):
        (game_directory / "assets" / f"{index}.png").write_bytes(rng.randbytes(100_000))
    first_build_seconds = measure_min_seconds(run_build, 1)
    with (game_directory / "yard.py").open("a") as module:
        module.write("EDIT = 1\n")
    rebuild_seconds = measure_min_seconds(run_build, 1)
    details = f"{rebuild_seconds:.1f} s after an edit; {small_build_seconds:.1f} s for three files"
    yield BenchmarkResult(
        "Building 2,000 files and 200 MB", None, first_build_seconds, details, "s"
    )
