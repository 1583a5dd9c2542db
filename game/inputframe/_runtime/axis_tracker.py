"""`AxisTracker`, which estimates the rest value and the movement direction of a raw axis.

A stick rests at 0 and a trigger at -1 or 1, but a browser reports 0 for both until the axis first
moves. The rest value of such an axis is inferred from the trajectory of that first movement.
"""

from typing import NamedTuple

#: The distance from rest that counts as a deliberate movement.
MIN_TRAVEL = 0.6
#: An axis that is idle for this long is at rest, regardless of its history.
IDLE_SECONDS = 3.0
_SETTLE_SECONDS = 0.2
_PAUSE_SECONDS = 1.0  # a shorter stop at 0 may be a trigger in mid-travel
_STARTUP_SECONDS = 0.4
_MIN_HOLD_SECONDS = 0.06  # shorter than a human holds a control fully pulled
_JITTER = 0.08
_CENTER_RADIUS = 0.1
_MIN_MOTION = 0.15
_REST_RADIUS = 0.375
_END_THRESHOLD = 0.7
_FULL_SCALE = 0.995


class AxisMotion(NamedTuple):
    """A movement from `rest`, which is -1, 0 or 1, to the farthest value, `peak`."""

    rest: float
    peak: float

    @property
    def direction(self) -> float:
        return 1.0 if self.peak > self.rest else -1.0


class _InitialAxisStatistics:
    """Statistics of the values of an axis, starting at the first nonzero value."""

    def __init__(self, value: float, now: float) -> None:
        self.first_value = value
        self.side = 1.0 if value > 0 else -1.0
        self.min = self.max = value
        self.is_digital = abs(value) >= _FULL_SCALE
        #: Whether it began by moving away from the end on `side`, as a pull from there does.
        self.began_inward = False
        self.first_dwell_seconds: float | None = None
        self._began_at = now

    def record_value(self, value: float, now: float) -> None:
        self.min, self.max = min(self.min, value), max(self.max, value)
        self.is_digital &= abs(value) >= _FULL_SCALE
        if self.first_dwell_seconds is None and abs(value - self.first_value) > _JITTER:
            self.first_dwell_seconds = now - self._began_at
            is_brief = self.first_dwell_seconds < _MIN_HOLD_SECONDS and not self.is_digital
            is_inward = (value - self.first_value) * self.side < 0
            is_stick_release = (
                abs(self.first_value) >= _END_THRESHOLD and abs(value) <= _CENTER_RADIUS
            )
            is_pull_start = is_brief or abs(self.first_value) < _FULL_SCALE
            self.began_inward = is_inward and is_pull_start and not is_stick_release

    def infer_rest(self, value: float, idle_since: float, now: float) -> float | None:
        """Return the rest value of an axis that is at `value` at time `now`, or None if ambiguous.

        `idle_since` is the time at which the axis stopped moving.
        """
        idle_seconds = now - idle_since
        if abs(value) <= _CENTER_RADIUS:
            is_pull = self.began_inward and (self.first_dwell_seconds or 0.0) < _SETTLE_SECONDS
            # A stick springs back faster than a trigger is pulled.
            is_slow = idle_since - self._began_at > _SETTLE_SECONDS
            may_be_pause = is_pull and idle_seconds < (IDLE_SECONDS if is_slow else _PAUSE_SECONDS)
            return None if may_be_pause or self.max - self.min < _MIN_MOTION else 0.0
        if abs(value) < _END_THRESHOLD:
            return None
        end = 1.0 if value > 0 else -1.0
        if self.began_inward and (self.side in (end, -1.0) or self.first_value >= _END_THRESHOLD):
            return self.side
        if self.max - self.min < 1 + _JITTER:
            return None  # a stick that is held looks the same
        if end < 0:
            return end  # most triggers rest at -1
        # The first event of a digital trigger is its pull.
        was_held = self.is_digital and (self.first_dwell_seconds or 0.0) >= _MIN_HOLD_SECONDS
        return end if was_held or self.side > 0 > self.min or idle_seconds >= IDLE_SECONDS else None


class AxisTracker:
    """Infers the rest value and motion of one axis. Times are in seconds, on a single clock.

    If `is_stick`, the rest value is assumed to be 0 unless the recorded values contradict that.
    """

    def __init__(self, *, is_stick: bool = False) -> None:
        self.value = 0.0
        self.rest: float | None = None
        self._is_stick = is_stick
        self._first_use: _InitialAxisStatistics | None = None
        self._is_rest_certain = False
        self._idle_value = self._idle_since = 0.0
        #: False while a deflection from before the capture lasts.
        self._is_armed = True
        self._start_value = 0.0
        #: The capture's minimum (False) and maximum (True), in the order of their first values.
        self._peaks: dict[bool, float] = {}

    def record_initial_value(self, value: float, now: float) -> None:
        """Record `value` as the axis value at `now`, the time at which the pad connected."""
        self.record_value(value, now)
        self.rest = _round_to_rest(value)

    def record_value(self, value: float, now: float) -> None:
        if self._first_use is not None:
            self._first_use.record_value(value, now)
        elif value:
            self._first_use = _InitialAxisStatistics(value, now)
            self._idle_since = now
        self.value = value
        if abs(value - self._idle_value) > _JITTER:
            self._idle_value = value
            self._idle_since = now
        if self._is_armed:
            is_maximum = value > self._start_value
            peak = self._peaks.get(is_maximum, value)
            self._peaks[is_maximum] = max(peak, value) if is_maximum else min(peak, value)
        self._enable_capture_if_at_rest()

    def begin_capture(self, now: float) -> None:
        """Discard the motion before time `now`. A deflected axis must first return to rest."""
        self.update_rest_estimate(now)
        current = _round_to_rest(self.value)
        idle_seconds = self.get_idle_seconds(now)
        if self._first_use is not None and current is not None:
            self._is_rest_certain = current == self.rest and not self._is_stick
            timeout_seconds = IDLE_SECONDS
            if self.rest is None:
                # At 1, it may be a digital trigger whose first pull began this capture.
                timeout_seconds = _STARTUP_SECONDS if current > 0 else 0.0
            if abs(self.value) <= _CENTER_RADIUS or idle_seconds >= timeout_seconds:
                self.rest = current
        self._peaks.clear()
        self._is_armed = self._first_use is None
        self._enable_capture_if_at_rest()

    def update_rest_estimate(self, now: float) -> None:
        """Update the estimate of `rest` from how long the axis has been idle at time `now`."""
        first_use = self._first_use
        if first_use is None:
            return
        idle_seconds = self.get_idle_seconds(now)
        is_settled = idle_seconds >= _SETTLE_SECONDS
        if self.rest is None:
            if self._is_stick and self._is_stick_motion(first_use, is_settled):
                self.rest = 0.0
            elif is_settled:
                self.rest = first_use.infer_rest(self.value, self._idle_since, now)
        elif self.rest and not self._is_rest_certain and abs(self.value) <= _CENTER_RADIUS:
            timeout_seconds = _SETTLE_SECONDS if self._is_stick else _PAUSE_SECONDS
            if idle_seconds >= timeout_seconds:
                # The assumed rest value was the position of a held stick.
                self.rest = 0.0
                self._is_armed = False
                self._peaks.clear()
        self._enable_capture_if_at_rest()

    @property
    def has_moved(self) -> bool:
        """Whether the axis has moved by more than the noise threshold since `begin_capture`."""
        return any(abs(peak - self._start_value) >= _MIN_MOTION for peak in self._peaks.values())

    def get_idle_seconds(self, now: float) -> float:
        return now - self._idle_since

    def get_motion(self) -> AxisMotion | None:
        """Return the largest motion since `begin_capture`.

        Return None if `rest` is None or the motion is below the capture threshold.
        """
        rest = self.rest
        if rest is None:
            return None
        peak = max(self._peaks.values(), key=lambda value: abs(value - rest), default=rest)
        return AxisMotion(rest, peak) if abs(peak - rest) >= MIN_TRAVEL else None

    def is_settled_at_rest(self, now: float) -> bool:
        return self._is_at_rest() and self.get_idle_seconds(now) >= _SETTLE_SECONDS

    def _is_at_rest(self) -> bool:
        return self.rest is not None and abs(self.value - self.rest) < _REST_RADIUS

    def _enable_capture_if_at_rest(self) -> None:
        if not self._is_armed and self._is_at_rest():
            self._is_armed = True
            self._start_value = self.value

    def _is_stick_motion(self, first_use: _InitialAxisStatistics, is_settled: bool) -> bool:
        if self.value * first_use.side < max(_END_THRESHOLD, abs(first_use.first_value)):
            return False
        may_be_pull = _END_THRESHOLD <= abs(first_use.first_value) < _FULL_SCALE
        return not first_use.began_inward and (is_settled or not may_be_pull)


def _round_to_rest(value: float) -> float | None:
    """Return the rest value (-1, 0 or 1) within tolerance of `value`, or None if there is none."""
    rest = float(round(value))
    return rest if abs(value - rest) < _REST_RADIUS else None
