"""`GameTime`, which hides a pause from the clocks of an unchanged game."""

from collections.abc import Callable
from functools import partial

import pygame

from inputframe._platforms.pygame_compat.clock import FPS_WINDOW_FRAMES, Clock


class _PausableTimeSource:
    """Waits with SDL's `clock`, and takes the time of each tick from `get_ticks`."""

    def __init__(
        self, create_clock: Callable[[], pygame.Clock], get_ticks: Callable[[], int]
    ) -> None:
        self._clock = create_clock()
        self._get_ticks = get_ticks
        self.tick_times = [get_ticks() / 1000]
        self.delay_seconds = 0.0

    def record_tick(self, framerate: float) -> None:
        self.delay_seconds = (self._clock.tick(framerate) - self._clock.get_rawtime()) / 1000
        self.tick_times = [*self.tick_times[-FPS_WINDOW_FRAMES:], self._get_ticks() / 1000]


class GameTime:
    """Replaces `pygame.time.get_ticks` on construction, with a time that stops during a pause."""

    def __init__(self) -> None:
        self._get_real_ticks = pygame.time.get_ticks
        self._paused_milliseconds = 0
        self._pause_ticks: int | None = None
        self._resume_ticks = 0
        vars(pygame.time).update(get_ticks=self._get_ticks)

    def replace_clock(self) -> None:
        """Replace `pygame.Clock`, so that the first `tick` after a pause does not include it."""
        Clock.time_source_factory = partial(_PausableTimeSource, pygame.Clock, self._get_ticks)
        vars(pygame).update(Clock=Clock)
        vars(pygame.time).update(Clock=Clock)

    def set_paused(self, is_paused: bool) -> None:
        if is_paused and self._pause_ticks is None:
            self._pause_ticks = self._get_real_ticks()
        elif not is_paused and self._pause_ticks is not None:
            self._resume_ticks = self._get_real_ticks()
            self._paused_milliseconds += max(self._resume_ticks - self._pause_ticks, 0)
            self._pause_ticks = None

    def _get_ticks(self) -> int:
        ticks = self._get_real_ticks()
        if ticks < self._resume_ticks:  # `pygame.quit` has reset SDL's clock.
            self._paused_milliseconds = self._resume_ticks = 0
        return max(ticks - self._paused_milliseconds, 0)
