"""Replaces the clocks of `time` and pygame with ones that follow the stepped frames."""

import time
from collections.abc import Callable

import pygame

#: The result of `time.time` before the first frame: 2025-01-01 12:00 UTC.
_EPOCH_SECONDS = 1_735_732_800
#: Two readings always differ, since a game may divide by their difference.
_READ_SECONDS = 1e-6
#: After this many readings in one frame the game is busy-waiting, and the clock speeds up.
_MAX_READS_PER_FRAME = 10_000
_BUSY_READ_SECONDS = 1e-3


class VirtualClock:
    """A monotonic clock that adds `start_seconds` to `get_frame_time`."""

    def __init__(self, get_frame_time: Callable[[], float], start_seconds: float = 0) -> None:
        self._get_frame_time = get_frame_time
        self._offset_seconds = start_seconds
        self._frame_time = self._busy_seconds = 0.0
        self._read_count = 0

    def read_seconds(self) -> float:
        """Return the time in seconds."""
        frame_time = self._get_frame_time()
        if frame_time != self._frame_time:
            self._offset_seconds += max(self._busy_seconds - (frame_time - self._frame_time), 0)
            self._frame_time, self._busy_seconds, self._read_count = frame_time, 0.0, 0
        self._read_count += 1
        is_busy_waiting = self._read_count > _MAX_READS_PER_FRAME
        self._busy_seconds += _BUSY_READ_SECONDS if is_busy_waiting else _READ_SECONDS
        return self._offset_seconds + frame_time + self._busy_seconds

    def read_milliseconds(self) -> int:
        """Return the time in whole milliseconds."""
        return int(self.read_seconds() * 1e3)

    def read_nanoseconds(self) -> int:
        """Return the time in whole nanoseconds."""
        return int(self.read_seconds() * 1e9)


def install_virtual_clocks(get_frame_time: Callable[[], float]) -> None:
    """Make the clocks follow `get_frame_time`, which returns seconds."""
    for name in ("time", "perf_counter", "monotonic", "process_time"):
        # One clock for each function, so that asyncio's readings do not move the game's clocks.
        clock = VirtualClock(get_frame_time, _EPOCH_SECONDS if name == "time" else 0)
        vars(time).update({name: clock.read_seconds, f"{name}_ns": clock.read_nanoseconds})
    vars(pygame.time).update(get_ticks=VirtualClock(get_frame_time).read_milliseconds)
