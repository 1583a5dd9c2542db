"""A replacement for `pygame.time.Clock`, whose time source decides how a tick waits.

This module must import nothing from inputframe: a pygame site includes it as the top-level module
`inputframe_clock`, with or without the library.
"""

from collections.abc import Callable
from typing import ClassVar, Protocol

#: The number of recent frames over which `get_fps` averages.
FPS_WINDOW_FRAMES = 10


class TimeSource(Protocol):
    """Supplies the timestamps of one `Clock`."""

    #: The times of the most recent ticks in seconds, oldest first. Never empty.
    tick_times: list[float]
    #: The time that the last tick spent waiting.
    delay_seconds: float

    def record_tick(self, framerate: float) -> None:
        """Update `tick_times`. `framerate` is the requested limit in Hz, or 0 for none."""


class FixedStepTimeSource:
    """Reports one frame of exactly the last requested period, so that runs are deterministic."""

    def __init__(self) -> None:
        self.tick_times = [0.0, 1 / 60]
        self.delay_seconds = 0.0

    def record_tick(self, framerate: float) -> None:
        if framerate:
            self.tick_times = [0.0, 1 / framerate]


class Clock:
    """The interface of `pygame.time.Clock`, computed from a `TimeSource`."""

    #: A class attribute, because games call `Clock()` with no arguments. The browser replaces it.
    time_source_factory: ClassVar[Callable[[], TimeSource]] = FixedStepTimeSource

    def __init__(self) -> None:
        self._time_source = type(self).time_source_factory()

    def tick(self, framerate: float = 0) -> int:
        """Record a tick for the `framerate` limit, and return `get_time()`."""
        self._time_source.record_tick(framerate)
        return self.get_time()

    def get_time(self) -> int:
        """Return the milliseconds between the last two ticks."""
        last_times = self._time_source.tick_times[-2:]
        # Rounding the timestamps instead of their difference avoids cumulative drift.
        return round(last_times[-1] * 1000) - round(last_times[0] * 1000)

    def get_rawtime(self) -> int:
        """Return `get_time()` without the time that the last tick spent waiting."""
        return max(self.get_time() - round(self._time_source.delay_seconds * 1000), 0)

    def get_fps(self) -> float:
        """Return the mean frame rate over the most recent ticks."""
        tick_times = self._time_source.tick_times
        elapsed_seconds = tick_times[-1] - tick_times[0]
        return (len(tick_times) - 1) / elapsed_seconds if elapsed_seconds else 0.0

    tick_busy_loop = tick
