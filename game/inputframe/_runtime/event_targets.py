"""Classes that apply an event for a path, such as `leftStick/x` or `dpad`, to control states."""

from typing import Any, Protocol

from inputframe._model.controls import (
    HALVES,
    ControlKind,
    ControlType,
    InputControl,
    expand_control,
    get_part,
    get_traits,
)
from inputframe._runtime.control_state import PRESS_POINT, ControlContext, ControlState, MotionState


class EventTarget(Protocol):
    def clamp_value(self, value: Any) -> Any:
        """Return `value` clamped to the range of the target control.

        Raises `TypeError` or `ValueError` if `value` has the wrong type or length.
        """

    def apply_value(self, value: Any) -> None:
        """Apply `value`, a result of `clamp_value`, to the target's control states."""


def create_event_target(context: ControlContext, control: InputControl) -> EventTarget:
    control = expand_control(control)[0]
    control_kind, control_type, parent_name, part, _ = get_traits(control)
    parent = control._replace(name=parent_name or control.name)
    if control_kind is ControlKind.DPAD and control_type is not ControlType.BUTTON:
        return _DpadTarget(context, parent, part)
    if control_kind is ControlKind.DPAD or not parent_name:
        return context.get_control_state(control)
    return _PartTarget(context.get_control_state(parent), part)


class _PartTarget:
    """An event target that sets one axis, or one half of an axis, of `state`."""

    def __init__(self, state: ControlState, part: str) -> None:
        self._state = state
        directions = {**HALVES, "y": (1, 1.0), "negative": (0, -1.0)}
        self._axis, self._sign = directions.get(part, (0, 1.0))
        self._is_half = part not in ("x", "y")

    def clamp_value(self, value: Any) -> Any:
        return value * self._sign

    def apply_value(self, value: Any) -> None:
        state = self._state
        if isinstance(state.rest_value, float):
            state.apply_value(state.clamp_value(value))
            return
        vector = list(state.rest_value if isinstance(state, MotionState) else state.raw_value)
        # Releasing one half must not reset a deflection toward the other.
        if value or not self._is_half or vector[self._axis] * self._sign > 0:
            vector[self._axis] = value
            state.apply_value(state.clamp_value(vector))


class _DpadTarget:
    """An event target that sets the D-pad buttons from a vector or from the value of one axis."""

    def __init__(self, context: ControlContext, dpad: InputControl, part: str) -> None:
        self._axes = {"x": (0,), "y": (1,)}.get(part, (0, 1))
        self._buttons = {
            direction: context.get_control_state(get_part(dpad, half))
            for half, direction in HALVES.items()
        }

    def clamp_value(self, value: Any) -> Any:
        x, y = value if len(self._axes) == 2 else (value, value)
        return x + 0.0, y + 0.0

    def apply_value(self, value: Any) -> None:
        for (axis, sign), button in self._buttons.items():
            if axis in self._axes:
                button.apply_value(float(button.clamp_value(value[axis] * sign) >= PRESS_POINT))
