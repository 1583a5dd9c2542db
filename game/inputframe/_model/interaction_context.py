"""`InteractionContext`, the interface between an interaction and the action that runs it."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any

from inputframe._model.states import ActionPhase, PhaseEventName

# Sums of `dt` have rounding errors: 24 frames of 1/60 s must count as 0.4 s.
TIME_EPSILON = 1e-6


class InteractionContext(ABC):
    """The control state that an interaction reads, and the methods that change the phase.

    `pressed`, `released` and `changed` describe the event that caused the interaction to be called,
    and are all false in the per-frame call. `held` and `value` are the current control state.
    """

    def __init__(self, name: str | None, rest_value: Any) -> None:
        self.name = name
        self.pressed = self.released = self.changed = self.held = self.buffered = False
        self.value: Any = rest_value
        #: The value of the one control that changed, where several are bound.
        self.own_value: Any = rest_value
        #: For a `Combo`, the name of the action that was just pressed.
        self.step: str | None = None
        self.phase = ActionPhase.WAITING
        self.progress = 0.0
        self._start_time = 0.0

    @abstractmethod
    def _get_time(self) -> float: ...

    @abstractmethod
    def _emit_phase_event(self, moment: PhaseEventName) -> None: ...

    @abstractmethod
    def _set_running(self, is_running: bool) -> None: ...

    @property
    def elapsed(self) -> float:
        """The time in seconds since the last call of `start` or `restart_clock`."""
        return self._get_time() - self._start_time

    def restart_clock(self) -> None:
        """Reset `elapsed` to 0."""
        self._start_time = self._get_time()

    def has_elapsed(self, seconds: float) -> bool:
        """Return whether `elapsed` is at least `seconds`."""
        return self.elapsed >= seconds - TIME_EPSILON

    def past(self, seconds: float) -> bool:
        """Return whether `elapsed` is greater than `seconds`."""
        return self.elapsed > seconds + TIME_EPSILON

    def update_progress(self, seconds: float) -> bool:
        """Set `progress` to `elapsed` / `seconds`, at most 1. Return whether `progress` is 1."""
        is_complete = self.has_elapsed(seconds)
        self.progress = 1.0 if is_complete else self.elapsed / seconds
        return is_complete

    def start(self) -> None:
        """Enter the phase `STARTED`, if the phase is `WAITING`."""
        if self.phase is ActionPhase.WAITING:
            self.phase = ActionPhase.STARTED
            self.restart_clock()
            self._set_running(True)
            self._emit_phase_event("started")

    def perform(self, *, stay: bool = False) -> None:
        """Emit a "performed" event, and set the phase to `WAITING`, or to `PERFORMED` if `stay`."""
        if self.phase is ActionPhase.WAITING:
            self.start()
        self._emit_phase_event("performed")
        if stay:
            self.phase = ActionPhase.PERFORMED
        else:
            self.reset_phase()

    def cancel(self) -> None:
        """Emit a "canceled" event and set the phase to `WAITING`, unless already `WAITING`."""
        if self.phase is not ActionPhase.WAITING:
            self._emit_phase_event("canceled")
            self.reset_phase()

    def reset_phase(self) -> None:
        """Set the phase to `WAITING` without emitting an event."""
        self.phase = ActionPhase.WAITING
        self.progress = 0.0
        self.buffered = False
        self._set_running(False)


#: A function that starts, performs or cancels an action through an `InteractionContext`.
Interaction = Callable[[InteractionContext], None]
