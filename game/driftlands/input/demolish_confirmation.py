"""Defines `DemolishConfirmation`, which requires a second tap on the Remove touch button."""

from driftlands.countdown import Countdown
from driftlands.snapshot import IDLE_BUTTON
from inputframe import ButtonState

_TIMEOUT_SECONDS = 3.0
_HELD_BUTTON = ButtonState(held=True)


class DemolishConfirmation:
    """Converts a first tap to a hold, which previews the target, and a second tap to a release."""

    def __init__(self) -> None:
        self._target: object | None = None
        self._timeout = Countdown(_TIMEOUT_SECONDS)

    def filter_button(self, demolish: ButtonState, target: object | None, dt: float) -> ButtonState:
        """Return the state that the world receives in place of `demolish`, after `dt` seconds.

        `target` is the structure that a release would demolish, or None. The confirmation is
        cancelled when `target` changes or the timeout expires.
        """
        self._timeout.advance_time(dt)
        if target is not self._target or not (self._timeout.is_running or demolish.held):
            self._target = None
        if demolish.released:
            if self._target is not None:
                self._target = None
                return demolish
            self._target = target
            self._timeout.restart()
        return IDLE_BUTTON if self._target is None else _HELD_BUTTON
