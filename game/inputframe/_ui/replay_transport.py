"""`ReplayTransport`, which decides when each frame of a replay runs."""

from collections.abc import Callable

SPEEDS = (0.25, 0.5, 1, 2, 4, 8, 16)
# Limits catch-up, so that a slow machine plays a fast replay more slowly instead of freezing.
_MAX_FRAMES_PER_REFRESH = 32
#: The real time for which a seek runs frames between two refreshes of the display.
_SEEK_BUDGET_SECONDS = 0.05
_TIME_TOLERANCE_SECONDS = 1e-6


class ReplayTransport:
    """The position, speed, pause state and seek target of a replay of `duration_seconds`.

    `get_real_time` returns the seconds of a monotonic clock that the replay does not affect.
    """

    def __init__(self, duration_seconds: float, get_real_time: Callable[[], float]) -> None:
        self.duration_seconds = duration_seconds
        #: The replay time at which the last frame that ran ends.
        self.position_seconds = 0.0
        self.frame_count = 0
        self.is_paused = False
        #: The replay time at which the current seek ends, or None if there is no seek.
        self.seek_seconds: float | None = None
        self._get_real_time = get_real_time
        self._speed_index = SPEEDS.index(1)
        self._due_seconds = 0.0
        self._is_step_pending = False
        self._frames_since_refresh = 0
        self._seek_deadline = 0.0

    @property
    def speed(self) -> float:
        return SPEEDS[self._speed_index]

    def change_speed(self, index_offset: int) -> None:
        self._speed_index = min(max(self._speed_index + index_offset, 0), len(SPEEDS) - 1)

    def toggle_pause(self) -> None:
        """Pause or resume. A seek ends instead, and pauses after one more frame, to show it."""
        self._is_step_pending = self.seek_seconds is not None
        self.is_paused = not self.is_paused or self._is_step_pending
        self.seek_seconds = None

    def step_frame(self) -> None:
        self.is_paused = self._is_step_pending = True
        self.seek_seconds = None

    def seek_forward(self, seconds: float) -> None:
        """Run frames as fast as possible, up to the replay time `seconds`."""
        self.seek_seconds = min(seconds, self.duration_seconds)

    def advance_time(self, real_seconds: float) -> None:
        """Begin a refresh of the display, `real_seconds` after the previous one."""
        self._frames_since_refresh = 0
        if not self.is_paused and self.seek_seconds is None:
            self._due_seconds += real_seconds * self.speed

    def request_frame(self, end_seconds: float) -> bool:
        """Return whether the frame that ends at `end_seconds` may run now, and if so count it."""
        if not self._is_frame_due(end_seconds):
            return False
        self._is_step_pending = False
        self._frames_since_refresh += 1
        self.frame_count += 1
        self.position_seconds = end_seconds
        if self.is_paused or self.seek_seconds is not None:
            self._due_seconds = end_seconds
        return True

    def _is_frame_due(self, end_seconds: float) -> bool:
        if self.seek_seconds is not None:
            if end_seconds <= self.seek_seconds + _TIME_TOLERANCE_SECONDS:
                return self._has_seek_budget()
            self._due_seconds = self.seek_seconds
            self.seek_seconds = None
        if self.is_paused:
            return self._is_step_pending
        if self._frames_since_refresh >= _MAX_FRAMES_PER_REFRESH:
            self._due_seconds = min(self._due_seconds, end_seconds)
            return False
        return end_seconds <= self._due_seconds + _TIME_TOLERANCE_SECONDS

    def _has_seek_budget(self) -> bool:
        now = self._get_real_time()
        if not self._frames_since_refresh:
            self._seek_deadline = now + _SEEK_BUDGET_SECONDS
        return now < self._seek_deadline
