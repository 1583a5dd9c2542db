"""The built-in interactions, which determine when an action starts, performs and is canceled.

An interaction is any callable that takes an `InteractionContext`. The interaction is called
whenever a bound control changes, and once per frame from `start` until the phase returns to
`WAITING`. Each use gets a shallow copy, which is recreated after an interruption, so an instance
may store state in attributes.

Times are in seconds. `press_point` overrides the binding's threshold of 0.5.
"""

from enum import IntEnum

from inputframe._model.interaction_context import Interaction, InteractionContext
from inputframe._model.parameterized import ParameterEqualityMixin, check_range
from inputframe._model.states import ActionPhase
from inputframe._model.vec2 import Vec2

__all__ = [
    "Buffer",
    "Combo",
    "Hold",
    "Interaction",
    "InteractionContext",
    "MultiTap",
    "Press",
    "PressBehavior",
    "Repeat",
    "SlowTap",
    "Tap",
    "Toggle",
]


class _ThresholdInteraction(ParameterEqualityMixin):
    def __init__(self, press_point: float | None = None) -> None:
        # As in Unity, zero means the default.
        self.press_point = check_range("pressPoint", press_point, 0, 1) if press_point else None


def _validate_seconds(name: str, value: float, default: float) -> float:
    return check_range(name, value, 0, 3600) or default


class PressBehavior(IntEnum):
    """The edges on which a `Press` performs: press, release or both."""

    PRESS_ONLY = 0
    RELEASE_ONLY = 1
    PRESS_AND_RELEASE = 2


class Press(_ThresholdInteraction):
    """An interaction that performs on press, on release or on both, as `behavior` selects.

    The release also cancels the action.
    """

    def __init__(
        self, behavior: PressBehavior = PressBehavior.PRESS_ONLY, press_point: float | None = None
    ) -> None:
        self.behavior = PressBehavior(behavior)
        super().__init__(press_point)

    def __call__(self, context: InteractionContext) -> None:
        if context.pressed:
            context.start()
            if self.behavior is not PressBehavior.RELEASE_ONLY:
                context.perform(stay=True)
        elif context.released:
            if self.behavior is not PressBehavior.PRESS_ONLY:
                context.perform(stay=True)
            context.cancel()


class Hold(_ThresholdInteraction):
    """An interaction that performs after the control is held for `duration` seconds.

    `progress` increases from 0 to 1 during the hold.
    """

    def __init__(self, duration: float = 0.4, press_point: float | None = None) -> None:
        self.duration = _validate_seconds("duration", duration, 0.4)
        super().__init__(press_point)

    def __call__(self, context: InteractionContext) -> None:
        if context.pressed:
            context.start()
        elif context.released:
            context.cancel()
        elif context.phase is ActionPhase.STARTED and context.update_progress(self.duration):
            context.perform(stay=True)


class Tap(_ThresholdInteraction):
    """An interaction that performs on a release within `duration` seconds of the press."""

    def __init__(self, duration: float = 0.2, press_point: float | None = None) -> None:
        self.duration = _validate_seconds("duration", duration, 0.2)
        super().__init__(press_point)

    def __call__(self, context: InteractionContext) -> None:
        if context.pressed:
            context.start()
        elif context.phase is ActionPhase.STARTED:
            if context.past(self.duration):
                context.cancel()
            elif context.released:
                context.perform()


class SlowTap(_ThresholdInteraction):
    """An interaction that performs on a release at least `duration` seconds after the press.

    `progress` increases from 0 to 1 over `duration`.
    """

    def __init__(self, duration: float = 0.5, press_point: float | None = None) -> None:
        self.duration = _validate_seconds("duration", duration, 0.5)
        super().__init__(press_point)

    def __call__(self, context: InteractionContext) -> None:
        if context.pressed:
            context.start()
        elif context.phase is ActionPhase.STARTED:
            is_complete = context.update_progress(self.duration)
            if context.released and is_complete:
                context.perform()
            elif context.released:
                context.cancel()


class MultiTap(_ThresholdInteraction):
    """An interaction that performs after `tap_count` taps.

    Each tap lasts at most `tap_time` seconds, and taps are at most `tap_delay` seconds apart.
    """

    def __init__(
        self,
        tap_count: int = 2,
        tap_time: float = 0.2,
        tap_delay: float = 0.75,
        press_point: float | None = None,
    ) -> None:
        self.tap_count = check_range("tapCount", tap_count, 1, 100)
        self.tap_time = _validate_seconds("tapTime", tap_time, 0.2)
        self.tap_delay = _validate_seconds("tapDelay", tap_delay, 0.75)
        super().__init__(press_point)
        self._completed_tap_count = 0

    def __call__(self, context: InteractionContext) -> None:
        if context.phase is ActionPhase.WAITING:
            if context.pressed:
                self._completed_tap_count = 0
                context.start()
        elif context.pressed:
            context.restart_clock()
        elif context.released:
            self._completed_tap_count += 1
            context.restart_clock()
            if self._completed_tap_count == self.tap_count:
                context.perform()
        elif context.past(self.tap_time if context.held else self.tap_delay):
            context.cancel()


class Repeat(_ThresholdInteraction):
    """An interaction that performs on press, after `delay` seconds, then `rate` times per second.

    For an axis or vector, a change of direction counts as a new press.
    """

    def __init__(
        self, delay: float = 0.4, rate: float = 10.0, press_point: float | None = None
    ) -> None:
        self.delay = check_range("delay", delay, 0, 3600)
        self.rate = check_range("rate", rate, 0.001, 1000)
        super().__init__(press_point)
        self._next_repeat_seconds = 0.0
        self._direction = (False, False)

    def __call__(self, context: InteractionContext) -> None:
        if not context.held:
            context.cancel()
            return
        direction = self._get_direction(context)
        if context.pressed or direction != self._direction:
            self._direction = direction
            self._next_repeat_seconds = self.delay
            context.restart_clock()
            context.perform(stay=True)
        elif not context.changed and context.has_elapsed(self._next_repeat_seconds):
            # After a long frame, repeat once and skip the missed periods.
            period = 1 / self.rate
            self._next_repeat_seconds += period * (
                1 + max(context.elapsed - self._next_repeat_seconds, 0) // period
            )
            context.perform(stay=True)

    def _get_direction(self, context: InteractionContext) -> tuple[bool, bool]:
        """Return `(is_vertical, is_negative)` for the dominant axis of `context.value`."""
        value = context.value
        if not isinstance(value, Vec2):
            return False, value < 0
        x, y = abs(value.x), abs(value.y)
        was_vertical, _ = self._direction
        # Hysteresis: favor the current axis, so that a stick near a diagonal does not oscillate.
        if context.pressed:
            is_vertical = y >= x
        elif was_vertical:
            is_vertical = y * 1.3 >= x
        else:
            is_vertical = y > x * 1.3
        return is_vertical, (value.y if is_vertical else value.x) < 0


class Toggle(Press):
    """An interaction that latches a button as held from one press to the next press.

    Other interactions read the latched state.
    """

    def __init__(self, press_point: float | None = None) -> None:
        super().__init__(press_point=press_point)


class Buffer(_ThresholdInteraction):
    """An interaction that stores a press for `duration` seconds or until `Input.take`."""

    def __init__(self, duration: float = 0.15, press_point: float | None = None) -> None:
        self.duration = _validate_seconds("duration", duration, 0.15)
        super().__init__(press_point)

    def __call__(self, context: InteractionContext) -> None:
        if context.pressed:
            context.restart_clock()
            context.perform(stay=True)
            context.buffered = True
        elif context.past(self.duration):
            context.cancel()


class Combo(ParameterEqualityMixin):
    """An interaction that performs when the actions in `steps` are pressed in order.

    Presses must be at most `window` seconds apart. The combo's action needs no binding. The syntax
    in an asset file is `combo(steps=Down>Right>Punch)`.
    """

    def __init__(self, steps: str | tuple[str, ...] | list[str] = "", window: float = 0.5) -> None:
        names = steps.split(">") if isinstance(steps, str) else steps
        self.steps = tuple(name.strip() for name in names)
        if not 2 <= len(self.steps) <= 32:
            raise ValueError("steps must name from 2 to 32 actions, such as 'Down>Right>Punch'")
        self.window = _validate_seconds("window", window, 0.5)
        self._matched_steps: tuple[str, ...] = ()

    def __call__(self, context: InteractionContext) -> None:
        if context.step is None:
            if context.past(self.window):
                context.cancel()
            return
        matched_steps = (
            (*self._matched_steps, context.step)
            if context.phase is ActionPhase.STARTED
            else (context.step,)
        )
        # Keep the longest suffix that is a prefix of `steps`: Up, Up, Up still matches Up, Up.
        while matched_steps != self.steps[: len(matched_steps)]:
            matched_steps = matched_steps[1:]
        self._matched_steps = matched_steps
        if matched_steps == self.steps:
            context.perform()
        elif matched_steps:
            context.start()
            context.restart_clock()
            context.progress = len(matched_steps) / len(self.steps)
        else:
            context.cancel()
