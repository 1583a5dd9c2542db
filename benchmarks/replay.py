"""Measure Driftlands' replay size, headless playback speed, and the bot's win rate."""

from collections.abc import Iterator
from pathlib import Path
from random import Random
from time import process_time

from tests.driftlands import bot
from tests.driftlands.harness import GameHarness

from benchmarks.result import BenchmarkResult
from inputframe import play_replay

_GAME_DIRECTORY = Path(__file__).parents[1] / "game"
_RECORDING_MINUTES = 3
_SEEDS = range(20)


def run_benchmark() -> Iterator[BenchmarkResult]:
    """Yield the results for replays recorded at 60 Hz with browser-like frame time jitter."""
    for name, driver_class in (
        ("keys", bot.KeyboardDriver),
        ("keys and mouse", bot.KeyboardMouseDriver),
        ("pad", bot.GamepadDriver),
    ):
        replay, seconds = _record_replay(driver_class)
        details = f"{len(replay):,} bytes for {seconds:.0f} s"
        yield BenchmarkResult(
            f"A minute of replay, {name}", 10, len(replay) / seconds * 0.06, details, "kB"
        )
    start_time = process_time()
    result = play_replay(_GAME_DIRECTORY, replay)
    time_ratio = (process_time() - start_time) / result.seconds
    if result.mismatch:
        raise RuntimeError(result.mismatch)
    details = f"{1 / time_ratio:.0f} times real time, over {result.frames:,} frames"
    yield BenchmarkResult(
        "Headless replay of Driftlands", 1 / 50, time_ratio, details, "of real time"
    )
    for name, driver_class in (
        ("keys and mouse", bot.KeyboardMouseDriver),
        ("pad", bot.GamepadDriver),
    ):
        win_seconds = [
            time for seed in _SEEDS if (time := _measure_win_seconds(driver_class, seed))
        ]
        mean_minutes = sum(win_seconds) / len(win_seconds) / 60
        details = f"won {len(win_seconds)} of {len(_SEEDS)}, in {mean_minutes:.1f} min"
        yield BenchmarkResult(
            f"Islands that the bot loses, {name}",
            2,
            len(_SEEDS) - len(win_seconds),
            details,
            "seeds",
        )


def _record_replay(driver_class: type[bot.DeviceDriver]) -> tuple[bytes, float]:
    random = Random(0)
    with GameHarness(seed=1, should_draw=False) as harness:
        driver = driver_class(harness)
        world = bot.play_from_title(harness, driver, minutes=0)
        while not world.outcome and world.time < _RECORDING_MINUTES * 60:
            driver.apply_intent(bot.choose_intent(world))
            harness.step_frames(dt=random.choice((0.0166, 0.0167, 0.0167)))
        return harness.headless.replay(), world.time


def _measure_win_seconds(driver_class: type[bot.DeviceDriver], seed: int) -> float | None:
    with GameHarness(seed=seed, should_draw=False) as harness:
        world = bot.play_from_title(harness, driver_class(harness))
    return world.time if world.outcome == "won" else None
