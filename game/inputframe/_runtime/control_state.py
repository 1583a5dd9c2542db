"""Classes that store the state of a physical control and update that state from events."""

from __future__ import annotations

from math import inf
from typing import Any, Protocol

from inputframe._model.controls import HALVES, DeviceType, InputControl, get_part
from inputframe._model.fast_tuples import create_tuple
from inputframe._model.vec2 import ZERO, Vec2
from inputframe._runtime.axis_tracker import AxisTracker

PRESS_POINT = 0.5
RELEASE_RATIO = 0.75
RELEASE_POINT = PRESS_POINT * RELEASE_RATIO

#: The axes of a raw pad that are also its `stick`.
STICK_AXES = ("axis1", "axis2")

_MAX_COORDINATE = 1e9
# A pointer becomes the active device after this distance, if no pause exceeds the timeout.
_ACTIVATION_DISTANCE = 24.0
_TRAVEL_TIMEOUT_SECONDS = 0.25
# The float sum of ten tenths of a notch is slightly below 1.
_NOTCH_EPSILON = 1e-3
# Only a corrupt event comes near this limit, and its presses must not stall the frame.
_MAX_NOTCHES_PER_EVENT = 100


class ControlObserver(Protocol):
    def handle_control_change(self, state: ControlState) -> None:
        """Handle a change of `state.value`."""

    def handle_control_interruption(self, state: ControlState) -> None:
        """Handle a reset of `state.value` that is not a release."""


class ControlContext(Protocol):
    """The members of `InputSystem` that a control's state uses."""

    now: float
    frame_index: int
    #: The relative controls that have a nonzero value in this frame.
    moving_states: dict[MotionState, None]

    @property
    def is_capturing(self) -> bool: ...
    def get_control_state(self, control: InputControl) -> ControlState: ...
    def set_active_device(self, state: ControlState) -> None: ...


class DeviceInstance:
    """One physical device. `pad_slot` is 0 for the keyboard, the mouse and the touchscreen."""

    def __init__(self, device_type: DeviceType, pad_slot: int) -> None:
        self.type = device_type
        self.pad_slot = pad_slot
        self.is_active = False
        self.was_used = False
        #: For a raw pad: each axis by name, and the frame in which it reported their first values.
        self.axis_trackers: dict[str, AxisTracker] = {}
        self.first_frame_index = -1


class ControlState:
    """The state of a button or a trigger, and the base class for the other kinds of control.

    `raw_value` is the last submitted value, and `value` is the one that actions read. While
    `is_suppressed`, `value` stays at rest, until `raw_value` falls below `release_point`.
    """

    rest_value: Any = 0.0

    def __init__(
        self, context: ControlContext, control: InputControl, device: DeviceInstance
    ) -> None:
        self.control = control
        self.device = device
        self.raw_value: Any = self.rest_value
        self.value: Any = self.rest_value
        self.is_suppressed = False
        #: The lowest release point of any binding of this control.
        self.release_point = RELEASE_POINT
        self.claim_frame_index = -1
        self.observers: list[ControlObserver] = []
        self._context = context

    def clamp_value(self, value: Any) -> Any:
        """Return `value` clamped to this control's range, or 0 if `value` is not finite."""
        if 0.0 <= value <= 1.0:
            return value + 0.0
        return 1.0 if 1.0 < value < inf else 0.0

    def apply_value(self, value: Any) -> None:
        if value == self.raw_value:
            return
        self.raw_value = value
        if not (self.device.is_active or self.is_suppressed) and self._is_new_press(value):
            self._context.set_active_device(self)  # A press that joins a player is suppressed.
        if self.is_suppressed:
            if abs(value) >= self.release_point:
                return
            self.is_suppressed = False
        self.value = value
        for observer in self.observers:
            observer.handle_control_change(self)

    def _is_new_press(self, value: Any) -> bool:
        return bool(abs(self.value) < PRESS_POINT <= abs(value))

    def suppress_until_release(self) -> None:
        self.value = self.rest_value
        self.is_suppressed = abs(self.raw_value) >= self.release_point

    def reset_state(self) -> bool:
        """Reset the value without notifying observers. Return whether the reset can end a hold."""
        self.raw_value = self.value = self.rest_value
        self.is_suppressed = False
        return True


class AxisState(ControlState):
    """The state of a raw pad axis: a stick component, or a trigger that rests at -1 or 1."""

    @property
    def tracker(self) -> AxisTracker:
        name, trackers = self.control.name, self.device.axis_trackers
        if name not in trackers:
            trackers[name] = AxisTracker(is_stick=name in STICK_AXES)
        return trackers[name]

    def clamp_value(self, value: Any) -> Any:
        return _clamp_finite(value, 1.0)

    def apply_value(self, value: Any) -> None:
        context, device = self._context, self.device
        # A pad reports its axes just before its first press.
        if not device.was_used and not context.is_capturing:
            device.first_frame_index = context.frame_index
        if device.first_frame_index == context.frame_index:
            self.tracker.record_initial_value(value, context.now)
        else:
            self.tracker.record_value(value, context.now)
        if value * self.raw_value < 0:
            # A trigger can jump from one end to the other with no value near 0.
            self.is_suppressed = False
            self.value = 0.0
        super().apply_value(value)


class StickState(ControlState):
    rest_value = ZERO

    def clamp_value(self, value: Any) -> Any:
        x, y = value
        if x * x + y * y <= 1.0:
            return create_tuple(Vec2, (x + 0.0, y + 0.0))
        return Vec2(_clamp_finite(x, 1.0), _clamp_finite(y, 1.0)).clamp_length()


class _PointerState(ControlState):
    rest_value = ZERO

    def __init__(
        self, context: ControlContext, control: InputControl, device: DeviceInstance
    ) -> None:
        super().__init__(context, control, device)
        self._last_move_time = -inf
        self._travel = ZERO

    def clamp_value(self, value: Any) -> Any:
        x, y = value
        return Vec2(_clamp_finite(x, _MAX_COORDINATE), _clamp_finite(y, _MAX_COORDINATE))

    def _accumulate_travel(self, delta: Vec2) -> None:
        now = self._context.now
        has_paused = now - self._last_move_time > _TRAVEL_TIMEOUT_SECONDS
        self._travel = delta if has_paused else self._travel + delta
        self._last_move_time = now
        if abs(self._travel) >= _ACTIVATION_DISTANCE:
            self._travel = ZERO
            self._context.set_active_device(self)


class PositionState(_PointerState):
    def clamp_value(self, value: Any) -> Any:
        """Return `value` clamped, or None if `value` is not finite: (0, 0) is a valid position."""
        x, y = value
        return super().clamp_value(value) if -inf < x < inf and -inf < y < inf else None

    def apply_value(self, value: Any) -> None:
        if value is None or value == self.raw_value:
            return
        if not self.device.is_active and self.raw_value is not ZERO:
            self._accumulate_travel(value - self.raw_value)
        self.raw_value = self.value = value
        for observer in self.observers:
            observer.handle_control_change(self)

    def suppress_until_release(self) -> None:
        pass

    def reset_state(self) -> bool:
        return False


class MotionState(_PointerState):
    """The sum of a frame's pointer deltas. Observers are notified once, after all other events."""

    def apply_value(self, value: Any) -> None:
        self.raw_value += value
        self._context.moving_states[self] = None
        self._handle_delta(value)

    def _handle_delta(self, delta: Vec2) -> None:
        if not self.device.is_active:
            self._accumulate_travel(delta)

    def begin_frame(self) -> None:
        self.reset_state()

    def end_frame(self) -> None:
        self.value = self.raw_value
        for observer in self.observers:
            observer.handle_control_change(self)
        if not self.value:
            del self._context.moving_states[self]


class WheelState(MotionState):
    """The state of a mouse wheel. Each whole notch presses a button such as `scroll/up`."""

    def __init__(
        self, context: ControlContext, control: InputControl, device: DeviceInstance
    ) -> None:
        super().__init__(context, control, device)
        self._buttons = {
            direction: context.get_control_state(get_part(control, half))
            for half, direction in HALVES.items()
        }
        self._remainders = [0.0, 0.0]

    def _handle_delta(self, delta: Vec2) -> None:
        for axis, amount in enumerate(delta):
            if not amount:
                continue
            sign = 1.0 if amount > 0 else -1.0
            total = max(self._remainders[axis] * sign, 0.0) + abs(amount)
            notch_count = int(total + _NOTCH_EPSILON)
            self._remainders[axis] = max(total - notch_count, 0.0) * sign
            button = self._buttons[axis, sign]
            for _ in range(min(notch_count, _MAX_NOTCHES_PER_EVENT)):
                button.apply_value(0.0)
                button.apply_value(1.0)

    def begin_frame(self) -> None:
        super().begin_frame()
        for button in self._buttons.values():
            button.apply_value(0.0)

    def end_frame(self) -> None:
        super().end_frame()
        if any(button.raw_value for button in self._buttons.values()):
            self._context.moving_states[self] = None


def _clamp_finite(value: float, limit: float) -> float:
    if -limit <= value <= limit:
        return value + 0.0
    if not -inf < value < inf:
        return 0.0
    return limit if value > 0 else -limit
