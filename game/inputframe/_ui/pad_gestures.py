"""Groups a raw pad's events into gestures: one trigger can report as a button and an axis."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import inf

from inputframe._runtime.axis_tracker import IDLE_SECONDS, AxisTracker
from inputframe._runtime.raw_pad import MappedControl

#: The maximum delay between two events of one physical control.
_MAX_LAG_SECONDS = 0.15


@dataclass(slots=True)
class _ButtonPress:
    control: str
    press_time: float
    release_time: float = inf


class PadGestureDetector:
    """Detects presses and axis motions. An axis that moves during a press is part of that press."""

    def __init__(self, initial_values: Mapping[str, float]) -> None:
        self._now = 0.0
        self._press: _ButtonPress | None = None
        self._trackers: dict[str, AxisTracker] = {}
        #: The moving axes that belong to an earlier gesture, each with the button that it
        #: started with, if any.
        self._attached_axes: dict[str, str | None] = {}
        for control, value in initial_values.items():
            if control.startswith("axis"):
                tracker = self._trackers[control] = AxisTracker()
                tracker.record_initial_value(value, self._now)
                tracker.begin_capture(self._now)

    @property
    def is_axis_moving(self) -> bool:
        return bool(self._get_moving_axes())

    def record_press(self, control: str) -> bool:
        """Record a press of `control`. Return False if the press duplicates the previous press."""
        press = self._press
        if press and press.release_time == inf and self._now - press.press_time < _MAX_LAG_SECONDS:
            return False
        self._press = _ButtonPress(control, self._now)
        self._attached_axes.update(dict.fromkeys(self._get_moving_axes(), control))
        return True

    def record_release(self, control: str) -> None:
        if self._press and self._press.control == control:
            self._press.release_time = min(self._press.release_time, self._now)

    def record_axis(self, control: str, value: float) -> None:
        tracker = self._trackers.setdefault(control, AxisTracker())
        had_moved = tracker.has_moved
        tracker.record_value(value, self._now)
        press = self._press
        if press and tracker.has_moved and not had_moved and self._is_press_active():
            is_simultaneous = self._now - press.press_time <= _MAX_LAG_SECONDS
            self._attached_axes[control] = press.control if is_simultaneous else None

    def begin_step(self) -> None:
        """Start a wizard step, excluding axes that are already moving from gesture detection."""
        for control in self._get_moving_axes():
            self._attached_axes[control] = None
        for tracker in self._trackers.values():
            if not tracker.has_moved:
                tracker.begin_capture(self._now)

    def poll_completed_gestures(self, dt: float) -> list[tuple[MappedControl, str | None]]:
        """Advance by `dt` seconds, and return an (axis, button) pair per completed motion."""
        self._now += dt
        gestures = []
        for control, tracker in self._trackers.items():
            tracker.update_rest_estimate(self._now)
            is_attached = control in self._attached_axes
            if tracker.has_moved and tracker.is_settled_at_rest(self._now):
                motion = tracker.get_motion()
                button = self._attached_axes.pop(control, None)
                if motion and (button or not is_attached):
                    gestures.append((MappedControl(control, motion.rest, motion.direction), button))
                tracker.begin_capture(self._now)
            elif is_attached and self._is_idle(tracker):
                del self._attached_axes[control]
                tracker.begin_capture(self._now)
        return gestures

    def _get_moving_axes(self) -> list[str]:
        return [
            control
            for control, tracker in self._trackers.items()
            if tracker.has_moved and control not in self._attached_axes
        ]

    def _is_press_active(self) -> bool:
        return self._press is not None and self._now - self._press.release_time <= _MAX_LAG_SECONDS

    def _is_idle(self, tracker: AxisTracker) -> bool:
        return tracker.get_idle_seconds(self._now) >= IDLE_SECONDS and not self._is_press_active()
