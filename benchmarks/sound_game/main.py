"""Plays a tone during slow frames, or reopens the mixer after each frame, as the page requests."""

import array
import asyncio
import math
import time

import js
import pygame
from pyodide.ffi import create_proxy

_FORMATS = ((22050, 8, 1), (48000, -16, 2), (11025, -8, 2), (44100, 32, 2), (32000, 16, 1))
_frame_seconds = 0.0
_remaining_cycle_count = 0


def play_tone(frame_ms: float) -> None:
    """Loop a sine of 441 Hz, and make each frame take `frame_ms`."""
    global _frame_seconds
    _frame_seconds = frame_ms / 1000
    samples = (round(16000 * math.sin(index // 2 * math.tau / 100)) for index in range(20000))
    pygame.mixer.Sound(buffer=array.array("h", samples)).play(-1)


def start_mixer_cycles(cycle_count: int) -> None:
    """Reopen the mixer after each of the next `cycle_count` frames, which take 40 ms."""
    global _frame_seconds, _remaining_cycle_count
    _frame_seconds, _remaining_cycle_count = 0.04, cycle_count


async def main() -> None:
    """Run frames that each keep the main thread busy for `_frame_seconds`."""
    global _remaining_cycle_count
    while True:
        deadline = time.perf_counter() + _frame_seconds
        while time.perf_counter() < deadline:
            pass
        if _remaining_cycle_count:
            _remaining_cycle_count -= 1
            pygame.quit()
            pygame.mixer.init(*_FORMATS[_remaining_cycle_count % len(_FORMATS)])
            pygame.mixer.Sound(buffer=bytes(80000)).play()
        await asyncio.sleep(0)


pygame.mixer.init(44100, -16, 2)
js.playTone = create_proxy(play_tone)
js.startMixerCycles = create_proxy(start_mixer_cycles)
js.countRemainingCycles = create_proxy(lambda: _remaining_cycle_count)
asyncio.run(main())
