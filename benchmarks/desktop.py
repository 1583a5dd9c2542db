"""Benchmark the desktop host against plain pygame, on SDL's dummy drivers."""

import asyncio
import os
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import median
from unittest import mock

import pygame

from benchmarks.result import BenchmarkResult
from benchmarks.timing import create_command_runner, measure_min_seconds
from driftlands.input.controls import Controls
from inputframe import connect
from inputframe._app.platform_selection import platform_factory
from inputframe._persistence.file_store import CONFIG_DIRECTORY_VARIABLE
from inputframe._platforms.desktop import DesktopPlatform
from inputframe._platforms.pygame_compat.entry_point import EntryPoint
from inputframe._platforms.pygame_compat.sdl_stubs import use_dummy_drivers

_BENCHMARK_DIRECTORY = Path(__file__).parent
_FRAME_COUNT = 300
_FRAME_MS = 1000 / 60
_PLAIN_PYGAME_SCRIPT = (
    "import pygame; pygame.display.set_mode((1280, 720)).fill('navy'); pygame.display.flip()"
)
# Exits at the second flip, since the first precedes any drawing.
_EXIT_AFTER_FIRST_FRAME = """import os, runpy, sys, pygame
pygame.display.flip = lambda: setattr(pygame.display, "flip", lambda: os._exit(0))
runpy.run_path(sys.argv[1], run_name="__main__")"""


def run_benchmark() -> Iterator[BenchmarkResult]:
    with (
        tempfile.TemporaryDirectory() as config_directory,
        mock.patch.dict(os.environ, {CONFIG_DIRECTORY_VARIABLE: config_directory}),
        use_dummy_drivers(),
    ):
        inputframe_time = measure_min_seconds(
            create_command_runner(
                sys.executable,
                "-c",
                _EXIT_AFTER_FIRST_FRAME,
                _BENCHMARK_DIRECTORY / "../game/main.py",
            )
        )
        pygame_time = measure_min_seconds(
            create_command_runner(sys.executable, "-c", _PLAIN_PYGAME_SCRIPT)
        )
        details = f"{pygame_time:.2f} s for plain pygame to show a blank frame"
        yield BenchmarkResult(
            "Driftlands' first frame on the desktop", None, inputframe_time, details, "s"
        )

        inputframe_time, pygame_time = (
            asyncio.run(_measure_inputframe_loop()),
            _measure_pygame_loop(),
        )
        details = f"{pygame_time:.2f} ms for plain pygame's loop; each key came in the next frame"
        yield BenchmarkResult(
            "CPU for a desktop frame with a key's edge", None, inputframe_time, details, "ms"
        )

        round_ms = asyncio.run(_measure_night_rounds())
        details = (
            f"{min(round_ms):.2f} ms at best, and {median(round_ms):.2f} ms in the median round"
        )
        label = "Driftlands at night with 100 creatures, desktop"
        yield BenchmarkResult(label, None, min(round_ms) / _FRAME_MS, details, "of a 60 Hz frame")


def _post_key(key: int, scancode: int, *, is_down: bool) -> None:
    event_type = pygame.KEYDOWN if is_down else pygame.KEYUP
    pygame.event.post(pygame.Event(event_type, key=key, scancode=scancode, mod=0))


def _start_cpu_timer() -> Callable[[], float]:
    start_time = time.process_time()
    return lambda: (time.process_time() - start_time) * 1000 / _FRAME_COUNT


async def _measure_inputframe_loop() -> float:
    async with connect(Controls) as host:
        await host.next_frame()
        get_ms_per_frame = _start_cpu_timer()
        for index in range(_FRAME_COUNT):
            _post_key(pygame.K_SPACE, pygame.KSCAN_SPACE, is_down=index % 2 == 0)
            if (await host.next_frame()).dash.held != (index % 2 == 0):
                raise AssertionError("a key event was not reported in the next frame")
        return get_ms_per_frame()


def _measure_pygame_loop() -> float:
    pygame.display.set_mode((1280, 720))
    clock, get_ms_per_frame = pygame.Clock(), _start_cpu_timer()
    for index in range(_FRAME_COUNT):
        _post_key(pygame.K_SPACE, pygame.KSCAN_SPACE, is_down=index % 2 == 0)
        pygame.display.flip()
        clock.tick(60)
        pygame.event.get(), pygame.key.get_pressed()
    milliseconds = get_ms_per_frame()
    pygame.quit()
    return milliseconds


async def _measure_night_rounds() -> list[float]:
    """Return the mean update and draw time per frame, in milliseconds, for each 0.5 s round."""
    platform = DesktopPlatform(_BENCHMARK_DIRECTORY.parent / "game")
    platform.seed = 7
    platform_factory.set(lambda: platform)
    round_ms = []
    with EntryPoint(_BENCHMARK_DIRECTORY / "night_game").load_coroutine() as game:
        game_task = asyncio.create_task(game)
        await asyncio.sleep(0.5)
        _post_key(pygame.K_RETURN, pygame.KSCAN_RETURN, is_down=True)
        for _ in range(20):
            before = platform._hooks.get_state()
            await asyncio.sleep(0.5)
            after = platform._hooks.get_state()
            assert isinstance(before, dict)
            assert isinstance(after, dict)
            frame_count = after["frames"] - before["frames"]
            if before["screen"] == after["screen"] == "world":
                round_ms.append((after["seconds"] - before["seconds"]) * 1000 / frame_count)
        game_task.cancel()
        await asyncio.wait([game_task])
    return round_ms
