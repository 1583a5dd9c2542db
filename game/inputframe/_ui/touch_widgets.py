"""The state of each on-screen control, and the control values that a touch gives it."""

from collections.abc import Sequence
from typing import NamedTuple, get_args

from inputframe._model.asset import ActionSpec, InputAsset
from inputframe._model.controls import ControlType
from inputframe._model.spelling import format_value
from inputframe._model.vec2 import ZERO, Vec2
from inputframe._ui.touch_layout import (
    AUTOMATIC,
    ActionNames,
    Direction,
    TouchButton,
    TouchControl,
    TouchDPad,
    TouchStick,
)

DIRECTIONS = {"up": Vec2(0, -1), "down": Vec2(0, 1), "left": Vec2(-1, 0), "right": Vec2(1, 0)}
_KIND_NAMES = {TouchButton: "button", TouchStick: "stick", TouchDPad: "D-pad"}
#: The dead zone of a D-pad, as a fraction of its radius.
_DPAD_DEAD_ZONE = 0.16
#: A D-pad's touch is diagonal if its smaller component is at least this fraction of the larger.
_DIAGONAL_RATIO = 0.5


class TouchOutput(NamedTuple):
    """One value that a widget produces for `actions`. `direction` is set for a D-pad's button."""

    type: ControlType
    actions: Sequence[ActionSpec]
    direction: str = ""


class TouchWidget:
    """The control that `spec` declares for `asset`. Raises `ValueError` if `spec` is invalid."""

    def __init__(self, spec: TouchControl, asset: InputAsset) -> None:
        _check_geometry(spec)
        self.spec = spec
        self.outputs = _create_outputs(spec, asset)
        actions = [action for output in self.outputs for action in output.actions]
        self.label = spec.label or actions[0].label
        self.maps = {action.map for action in actions}
        self.is_stick = isinstance(spec, TouchStick)
        #: Identifies the control in the player's preferences.
        self.id = f"{_KIND_NAMES[type(spec)].lower()}:{'+'.join(a.name for a in actions)}"
        #: The path of each output's `<Touchscreen>` control.
        self.paths: list[str] = []
        #: The directions in which the control can be deflected.
        self.directions = self._list_directions()
        #: The start position of its current touch, or None if it is not touched.
        self.touch_origin: Vec2 | None = None
        #: The position of a stick's knob in radii, or a D-pad's held directions as -1, 0 or 1.
        self.deflection = ZERO

    def reset_state(self) -> None:
        self.touch_origin = None
        self.deflection = ZERO

    def move_touch(self, position: Vec2, center: Vec2, radius: float) -> None:
        """Deflect the control, which has `center` and `radius`, for its touch at `position`."""
        if self.is_stick and self.touch_origin is not None:
            offset = self._remove_missing_directions(position - self.touch_origin)
            self.deflection = (offset / radius).clamp_length()
        else:
            offset = self._remove_missing_directions(position - center)
            self.deflection = _snap_to_eight_directions(offset / radius)

    def get_values(self) -> list[float | Vec2]:
        """Return the current value of each of `paths`."""
        if isinstance(self.spec, TouchButton):
            return [float(self.touch_origin is not None)]
        if self.outputs[0].type is ControlType.VECTOR:
            return [self.deflection if self.is_stick else self.deflection.normalized()]
        if self.outputs[0].type is ControlType.AXIS:
            return [Vec2(self.deflection.dot(DIRECTIONS[self.spec.positive]) + 0.0, 0.0)]
        return [float(self.is_direction_held(output.direction)) for output in self.outputs]

    def is_direction_held(self, direction: str) -> bool:
        return self.deflection.dot(DIRECTIONS[direction]) > 0

    def _list_directions(self) -> list[str]:
        if isinstance(self.spec, TouchButton):
            return []
        if self.outputs[0].type is ControlType.VECTOR:
            return list(DIRECTIONS)
        if self.outputs[0].type is ControlType.AXIS:
            return ["left", "right"] if DIRECTIONS[self.spec.positive].x else ["up", "down"]
        return [output.direction for output in self.outputs]

    def _remove_missing_directions(self, offset: Vec2) -> Vec2:
        x, y = offset
        return Vec2(
            x if ("right" if x > 0 else "left") in self.directions else 0.0,
            y if ("down" if y > 0 else "up") in self.directions else 0.0,
        )


def _snap_to_eight_directions(offset: Vec2) -> Vec2:
    if abs(offset) < _DPAD_DEAD_ZONE:
        return ZERO
    threshold = _DIAGONAL_RATIO * max(abs(offset.x), abs(offset.y))
    return Vec2(*(value / abs(value) if abs(value) >= threshold else 0.0 for value in offset))


def _check_geometry(spec: TouchControl) -> None:
    if (spec.x == AUTOMATIC) != (spec.y == AUTOMATIC):
        raise ValueError("a touch control needs both x and y, or neither")
    if not spec.radius > 0:
        raise ValueError(f"radius must be positive, not {format_value(spec.radius)}")
    if not isinstance(spec, TouchButton) and spec.positive not in DIRECTIONS:
        choices = ", ".join(get_args(Direction))
        raise ValueError(f"positive must be one of {choices}, not {format_value(spec.positive)}")


def _create_outputs(spec: TouchControl, asset: InputAsset) -> list[TouchOutput]:
    def create_output(names: ActionNames, direction: str = "") -> TouchOutput:
        actions = [
            asset.get_action(name) for name in (names if isinstance(names, list) else [names])
        ]
        is_button = isinstance(spec, TouchButton) or bool(direction)
        for action in actions:
            if (
                action.type is ControlType.VECTOR
                if is_button
                else action.type is ControlType.BUTTON or action.type is not actions[0].type
            ):
                subject = f"{_KIND_NAMES[type(spec)]} {direction and 'direction'}".strip()
                raise ValueError(
                    f"a touch {subject} cannot be bound to {action.name}, "
                    f"whose type is {action.type}"
                )
        return TouchOutput(ControlType.BUTTON if is_button else actions[0].type, actions, direction)

    outputs = [create_output(spec.action)] if spec.action else []
    if isinstance(spec, TouchDPad):
        buttons = [
            create_output(names, direction)
            for direction in DIRECTIONS
            if (names := getattr(spec, direction))
        ]
        if bool(outputs) == bool(buttons):
            raise ValueError("a touch D-pad needs either action, or any of up, down, left, right")
        outputs += buttons
    if not outputs:
        raise ValueError(f"a touch {_KIND_NAMES[type(spec)]} needs at least one action")
    return outputs
