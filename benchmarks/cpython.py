"""Measure per-frame cost on CPython: the minimum of many runs, interleaved with peer libraries."""

import gc
import random
import time
from collections.abc import Iterator

from benchmarks.peers import (
    LETTERS,
    ArcadeDriver,
    GamekitDriver,
    InputframeDriver,
    LibraryDriver,
    UpdateOnlyDriver,
)
from benchmarks.result import BenchmarkResult

FRAME_COUNT = 600
REPEAT_COUNT = 100
#: Maps each load to (key edges per active frame, interval between active frames).
LOADS = {"idle": (0, 1), "play": (1, 6), "busy": (8, 1)}
Script = list[list[tuple[str, bool]]]


def run_benchmark() -> Iterator[BenchmarkResult]:
    drivers: dict[str, LibraryDriver] = {
        "inputframe": InputframeDriver(),
        "gamekit": GamekitDriver(),
        "16 actions": UpdateOnlyDriver(),
        "160 actions": UpdateOnlyDriver(idle_actions=144),
    }
    try:
        drivers["arcade"] = ArcadeDriver()
    except Exception as error:  # The exception type for a missing EGL is platform-specific.
        print(f"Skipping the busy row, since arcade cannot open its window: {error!r}")
    scripts = {load: _create_script(load) for load in LOADS}
    min_microseconds: dict[tuple[str, str], float] = {}
    for _ in range(REPEAT_COUNT):
        for load, (script, expected_held) in scripts.items():
            for name, driver in drivers.items():
                microseconds = _measure_frame_microseconds(driver, script, expected_held)
                min_microseconds[name, load] = min(
                    microseconds, min_microseconds.get((name, load), microseconds)
                )

    def create_result(
        label: str, goal: float | None, subject: str, peer: str, load: str
    ) -> BenchmarkResult:
        subject_time, peer_time = min_microseconds[subject, load], min_microseconds[peer, load]
        return BenchmarkResult(
            label,
            goal,
            subject_time / peer_time,
            f"{subject_time:.2f} µs against {peer_time:.2f} µs for {peer}",
        )

    for load, peer, goal in (
        ("idle", "gamekit", 1.0),
        ("play", "gamekit", None),
        ("busy", "arcade", 0.8),
    ):
        if peer in drivers:
            yield create_result(f"CPython, 16 actions, {load}", goal, "inputframe", peer, load)
    for load in LOADS:
        yield create_result(f"Ten times the actions, {load}", 2, "160 actions", "16 actions", load)


def _create_script(load: str) -> tuple[Script, list[list[bool]]]:
    """Return each frame's key edges for `load`, and the expected held state after each frame."""
    edge_count, interval = LOADS[load]
    rng = random.Random(load)
    toggles = [
        rng.sample(LETTERS, edge_count if frame % interval == 0 else 0)
        for frame in range(FRAME_COUNT // 2)
    ]
    is_down = dict.fromkeys(LETTERS, False)
    script, expected_held = [], []
    # Apply the toggles twice, so that every key ends released.
    for letters in toggles * 2:
        is_down.update({letter: not is_down[letter] for letter in letters})
        script.append([(letter, is_down[letter]) for letter in letters])
        expected_held.append(list(is_down.values()))
    return script, expected_held


def _measure_frame_microseconds(
    driver: LibraryDriver, script: Script, expected_held: list[list[bool]]
) -> float:
    keys = {letter: driver.get_key(letter) for letter in LETTERS}
    driver_script = [[(keys[letter], is_down) for letter, is_down in edges] for edges in script]
    run_frame = driver.run_frame
    gc.disable()
    try:
        start = time.perf_counter()
        results = [run_frame(edges) for edges in driver_script]
        elapsed = time.perf_counter() - start
    finally:
        gc.enable()
    if not isinstance(driver, UpdateOnlyDriver) and results != expected_held:
        raise AssertionError(f"{type(driver).__name__} returned an incorrect held state")
    return elapsed / FRAME_COUNT * 1e6
