"""`ControlListener`, which detects the control that a player actuates during a rebind."""

from collections.abc import Callable, Iterator, Set
from typing import Any

from inputframe._model.controls import (
    AXIS_HALVES,
    HALVES,
    ControlKind,
    ControlType,
    DeviceType,
    InputControl,
    get_part,
    get_traits,
)
from inputframe._runtime.control_state import (
    PRESS_POINT,
    RELEASE_POINT,
    STICK_AXES,
    AxisState,
    ControlState,
)
from inputframe._runtime.input_system import InputSystem

CAPTURE_THRESHOLD = 0.7
SETTLE_SECONDS = 0.05


class ControlListener:
    """Detects actuated controls. A control held at `start_listening` is ignored until released."""

    def __init__(
        self,
        system: InputSystem,
        expected_type: ControlType,
        is_eligible: Callable[[ControlState], bool],
        cancel_controls: Set[InputControl],
        on_cancel: Callable[[InputControl], None],
    ) -> None:
        self._system = system
        self._expected_type = expected_type
        self._is_eligible = is_eligible
        self._cancel_controls = cancel_controls
        self._on_cancel = on_cancel
        self._candidates: dict[InputControl, tuple[float, ControlState]] = {}
        self._initially_held: set[ControlState] = set()
        self._axis_states: dict[AxisState, None] = {}
        self._is_listening = False
        #: The time at which to call `select_control`, or None until there is a candidate.
        self.settle_time: float | None = None

    def start_listening(self) -> None:
        states = self._system.control_states.values()
        self._initially_held = {state for state in states if abs(state.raw_value) >= RELEASE_POINT}
        for state in states:
            if isinstance(state, AxisState):
                state.tracker.begin_capture(self._system.now)
        self._is_listening = True
        self._system.add_global_observer(self)

    def stop_listening(self) -> None:
        # Deferred, since a control state may be iterating over its observers.
        if self._is_listening:
            self._system.schedule_before_events(lambda: self._system.remove_global_observer(self))
        self._is_listening = False

    def sample_raw_axes(self) -> None:
        """Sample the raw axes. Must be called once per frame, to infer rest values over time."""
        for state in self._axis_states:
            self._sample_axis(state)

    def select_control(self) -> InputControl:
        """Return the candidate control with the largest magnitude.

        Every candidate control is suppressed until released.
        """
        for _, state in self._candidates.values():
            state.suppress_until_release()
            if state.control.name in STICK_AXES:
                self._system.get_control_state(
                    state.control._replace(name="stick")
                ).suppress_until_release()
        return max(self._candidates, key=lambda control: self._candidates[control][0])

    def handle_control_change(self, state: ControlState) -> None:
        magnitude = abs(state.value)
        if magnitude < RELEASE_POINT:
            self._initially_held.discard(state)
        if not self._is_listening:
            return
        if isinstance(state, AxisState) and self._is_eligible(state):
            self._axis_states[state] = None
            self._sample_axis(state)
        if state in self._initially_held:
            return
        control = state.control._replace(pad=0)
        if magnitude >= PRESS_POINT and not self._cancel_controls.isdisjoint(
            (control, state.control)
        ):
            state.suppress_until_release()
            self._on_cancel(control)
        elif self._is_eligible(state) and not self._is_tracked_by_axes(state):
            for candidate, strength in _iterate_candidates(
                control, state.value, self._expected_type
            ):
                self._add_candidate(candidate, strength, state)

    def _is_tracked_by_axes(self, state: ControlState) -> bool:
        """Return whether `state` is a raw axis, or a raw `stick` that is captured per axis."""
        if isinstance(state, AxisState):
            return True
        if state.control.name != "stick":
            return False
        trackers = state.device.axis_trackers
        axes = [trackers[name] for name in STICK_AXES if name in trackers]
        if self._expected_type is ControlType.VECTOR:
            return any(tracker.rest for tracker in axes)
        return any(tracker.value for tracker in axes)

    def _sample_axis(self, state: AxisState) -> None:
        state.tracker.update_rest_estimate(self._system.now)
        motion = state.tracker.get_motion()
        if motion is None or self._expected_type is ControlType.VECTOR:
            return
        control = state.control._replace(pad=0)
        # The whole axis of a trigger reads -1 or 1 at rest, so an axis action gets a half too.
        if motion.rest or self._expected_type is ControlType.BUTTON:
            control = get_part(control, "positive" if motion.direction > 0 else "negative")
        self._add_candidate(control, motion.peak * motion.direction, state)

    def _add_candidate(self, control: InputControl, strength: float, state: ControlState) -> None:
        if strength > CAPTURE_THRESHOLD and strength > self._candidates.get(control, (0.0,))[0]:
            self.settle_time = self.settle_time or self._system.now + SETTLE_SECONDS
            self._candidates[control] = strength, state

    def handle_control_interruption(self, state: ControlState) -> None:
        self._initially_held.discard(state)


def _iterate_candidates(
    control: InputControl, value: Any, expected_type: ControlType
) -> Iterator[tuple[InputControl, float]]:
    """Yield `(candidate, magnitude)` for each `expected_type` control derived from `control`.

    `value` is the current value of `control`.
    """
    traits = get_traits(control)
    is_pointer = traits.control_kind in (ControlKind.POSITION, ControlKind.MOTION)
    if is_pointer or control.device is DeviceType.TOUCHSCREEN:
        return
    if traits.type is ControlType.BUTTON:
        if expected_type is ControlType.BUTTON or (
            expected_type is ControlType.AXIS and not traits.parent_name
        ):
            yield control, value
        elif traits.parent_name:
            parent = control._replace(name=traits.parent_name)
            axis_index, _ = HALVES[traits.part]
            if expected_type is ControlType.VECTOR:
                yield parent, value
            else:
                yield get_part(parent, "xy"[axis_index]), value
    elif traits.control_kind is ControlKind.WHEEL:
        return
    elif traits.type is expected_type:
        yield control, abs(value)
    elif expected_type is ControlType.AXIS:
        for axis_index, axis in enumerate(AXIS_HALVES):
            yield get_part(control, axis), abs(value[axis_index])
    else:
        for half, (axis_index, sign) in HALVES.items():
            yield get_part(control, half), value[axis_index] * sign
