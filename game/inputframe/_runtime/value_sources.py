"""Classes that compute a binding's value. Like `ControlState`, each has a `value` attribute."""

from collections.abc import Callable, Sequence
from math import inf
from typing import Any, Protocol

from inputframe._model.asset import AxisPrecedence, CompositeParameters, DirectionMode
from inputframe._model.vec2 import ZERO, Vec2
from inputframe._runtime.control_state import PRESS_POINT, RELEASE_POINT
from inputframe.processors import Processor


class ValueSource(Protocol):
    @property
    def value(self) -> Any: ...


class ComponentSource:
    """A value source that reads one component of a vector source."""

    def __init__(self, source: ValueSource, axis: int) -> None:
        self._source = source
        self._axis = axis

    @property
    def value(self) -> Any:
        return self._source.value[self._axis]


class HalfAxisSource:
    """A value source that reads the side of `axis` selected by `sign`, as a non-negative value."""

    def __init__(self, axis: ValueSource, sign: float) -> None:
        self._axis = axis
        self._sign = sign

    @property
    def value(self) -> Any:
        value = self._axis.value * self._sign
        return value if value > 0 else 0.0


class MagnitudeSource:
    def __init__(self, source: ValueSource) -> None:
        self._source = source

    @property
    def value(self) -> Any:
        return abs(self._source.value)


class MaxMagnitudeSource:
    def __init__(self, sources: Sequence[ValueSource], rest_value: Any) -> None:
        self._sources = sources
        self._rest_value = rest_value

    @property
    def value(self) -> Any:
        return max([source.value for source in self._sources], key=abs, default=self._rest_value)


class ProcessedSource:
    def __init__(
        self, source: ValueSource, processors: Sequence[Processor], rest_value: Any
    ) -> None:
        self._source = source
        self._processors = processors
        self._rest_value = rest_value

    @property
    def value(self) -> Any:
        value = self._source.value
        for processor in self._processors:
            if value == self._rest_value:
                return self._rest_value
            value = processor(value)
        return value if abs(value) < inf else self._rest_value


def wrap_custom_processor(processor: Processor, rest_value: Any) -> Processor:
    """Return a function that calls `processor` and converts the result to `type(rest_value)`."""

    def process_value(value: Any) -> Any:
        result = processor(value)
        return Vec2(*map(float, result)) if isinstance(rest_value, Vec2) else float(result)

    return process_value


class AxisComposite:
    def __init__(
        self, negative: ValueSource, positive: ValueSource, parameters: CompositeParameters
    ) -> None:
        self._negative = negative
        self._positive = positive
        self._parameters = parameters

    @property
    def value(self) -> Any:
        parameters = self._parameters
        negative, positive = (
            _read_clamped_value(self._negative),
            _read_clamped_value(self._positive),
        )
        if negative and positive and parameters.winning_side:
            is_positive_preferred = parameters.winning_side is AxisPrecedence.POSITIVE
            negative, positive = (0.0, positive) if is_positive_preferred else (negative, 0.0)
        difference = positive - negative
        return (
            difference * parameters.max_value
            if difference >= 0
            else -difference * parameters.min_value
        )


class VectorComposite:
    """A value source that combines four `parts` into a vector.

    `normalization_factor` is the divisor that normalized the latest value.
    """

    def __init__(self, parts: Sequence[ValueSource], mode: DirectionMode) -> None:
        self._parts = parts
        self._mode = mode
        self.normalization_factor = 1.0

    @property
    def value(self) -> Any:
        magnitudes = [_read_clamped_value(part) for part in self._parts]
        if self._mode is not DirectionMode.ANALOG:
            magnitudes = [float(magnitude >= PRESS_POINT) for magnitude in magnitudes]
        up, down, left, right = magnitudes
        vector: Vec2 = Vec2(right - left, down - up)
        length = vector.length()
        self.normalization_factor = (
            1.0 if length <= 1 or self._mode is DirectionMode.DIGITAL else length
        )
        return vector / self.normalization_factor if length else ZERO


class ChordComposite:
    """A value source that reads `trigger` while all `modifiers` are held.

    If `is_ordered`, `modifiers` must be pressed before `trigger`.
    """

    def __init__(
        self,
        modifiers: Sequence[ValueSource],
        trigger: ValueSource,
        rest_value: Any,
        *,
        is_ordered: bool,
    ) -> None:
        self._modifiers = modifiers
        self._trigger = trigger
        self._rest_value = rest_value
        self._is_ordered = is_ordered
        self._is_armed = self._is_trigger_early = False

    @property
    def value(self) -> Any:
        threshold = RELEASE_POINT if self._is_armed else PRESS_POINT
        self._is_armed = all(abs(modifier.value) >= threshold for modifier in self._modifiers)
        value = self._trigger.value
        if abs(value) < RELEASE_POINT:
            self._is_trigger_early = False
        elif self._is_ordered and not self._is_armed:
            self._is_trigger_early = True
        return value if self._is_armed and not self._is_trigger_early else self._rest_value


class SuppressionGate:
    """A value source that returns `rest_value` while any of `suppressors` is active.

    If `release_threshold` is given, suppression continues until the magnitude of the wrapped source
    falls below `release_threshold`.
    """

    def __init__(
        self,
        source: ValueSource,
        suppressors: Sequence[Callable[[], bool]],
        rest_value: Any,
        release_threshold: float | None,
    ) -> None:
        self._source = source
        self._suppressors = suppressors
        self._rest_value = rest_value
        self._release_threshold = inf if release_threshold is None else release_threshold
        self._is_latched = False
        #: Whether the latest value was suppressed.
        self.is_closed = False

    @property
    def value(self) -> Any:
        value = self._source.value
        # No short-circuiting: each chord must evaluate every change to track its press order.
        is_suppressed = [suppressor() for suppressor in self._suppressors].count(True) > 0
        self._is_latched = (is_suppressed or self._is_latched) and abs(
            value
        ) >= self._release_threshold
        self.is_closed = bool(value) and (is_suppressed or self._is_latched)
        return self._rest_value if self.is_closed else value


def _read_clamped_value(part: ValueSource) -> float:
    value: float = part.value
    if value < 0.0:
        return 0.0
    return value if value < 1.0 else 1.0
