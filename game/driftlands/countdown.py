"""Defines `Countdown`, a timer that frames advance."""


class Countdown:
    """A timer that runs for `duration` seconds after each `restart`. It is initially stopped."""

    def __init__(self, duration: float) -> None:
        self._duration = duration
        self._seconds_left = 0.0

    @property
    def is_running(self) -> bool:
        """Whether less than `duration` has elapsed since the last `restart`."""
        return self._seconds_left > 0

    def restart(self) -> None:
        """Set the remaining time to `duration`."""
        self._seconds_left = self._duration

    def advance_time(self, dt: float) -> None:
        """Subtract `dt` seconds from the remaining time."""
        self._seconds_left -= dt
