"""The built-in processors, which transform a binding's value in sequence.

A processor is any callable from a value (a float or a `Vec2`) to a value of the same type. Each
processor receives the result of the previous processor. Processors are not called for a control at
rest, which always reads zero.
"""

from collections.abc import Callable
from math import sqrt
from typing import Any

from inputframe._model.fast_tuples import create_tuple
from inputframe._model.parameterized import ParameterEqualityMixin, Processor, check_range
from inputframe._model.vec2 import ZERO, Vec2

__all__ = [
    "AxisDeadzone",
    "Clamp",
    "Curve",
    "Invert",
    "Normalize",
    "NormalizeVector2",
    "Processor",
    "Scale",
    "StickDeadzone",
]

Value = float | Vec2


class StickDeadzone(ParameterEqualityMixin):
    """A processor that maps lengths up to `min` to 0, and rescales [`min`, `max`] to [0, 1]."""

    def __init__(self, min: float = 0.125, max: float = 0.925) -> None:
        self.min = check_range("min", min, 0, 1)
        self.max = check_range("max", max, 0)
        if max <= min:
            raise ValueError(f"max must be above min ({min!r}), not {max!r}")

    def __call__(self, value: Value) -> Value:
        if not isinstance(value, Vec2):
            return (
                self._rescale_magnitude(value)
                if value > 0
                else 0.0 - self._rescale_magnitude(-value)
            )
        x, y = value
        length = sqrt(x * x + y * y)
        rescaled_length = self._rescale_magnitude(length)
        if not rescaled_length:
            return ZERO
        return create_tuple(Vec2, (x / length * rescaled_length, y / length * rescaled_length))

    def _rescale_magnitude(self, magnitude: float) -> float:
        if magnitude <= self.min:
            return 0.0
        return 1.0 if magnitude >= self.max else (magnitude - self.min) / (self.max - self.min)


class AxisDeadzone(StickDeadzone):
    """A processor that applies the dead zone from `min` to `max` per axis, preserving the sign."""

    def __call__(self, value: Value) -> Value:
        return _map_axes(super().__call__, value)


class Scale(ParameterEqualityMixin):
    """A processor that multiplies the value by `factor`, and each axis by `x` or `y`.

    A float is treated as the x axis.
    """

    def __init__(self, factor: float = 1.0, x: float = 1.0, y: float = 1.0) -> None:
        self.factor = check_range("factor", factor)
        self.x = check_range("x", x)
        self.y = check_range("y", y)

    def __call__(self, value: Value) -> Value:
        return _scale_axes(value, self.factor * self.x, self.factor * self.y)


class Invert(ParameterEqualityMixin):
    """A processor that negates the axes selected by `x` and `y`.

    A float is treated as the x axis.
    """

    def __init__(self, x: bool = True, y: bool = True) -> None:
        self.x = x
        self.y = y

    def __call__(self, value: Value) -> Value:
        return _scale_axes(value, -1.0 if self.x else 1.0, -1.0 if self.y else 1.0)


class Clamp(ParameterEqualityMixin):
    """A processor that clamps the value to [`min`, `max`].

    A vector is clamped per axis if `min` is negative, and otherwise by length.
    """

    def __init__(self, min: float = 0.0, max: float = 1.0) -> None:
        self.min = float(check_range("min", min))
        self.max = float(check_range("max", max, min))

    def __call__(self, value: Value) -> Value:
        if isinstance(value, Vec2) and self.min >= 0:
            return _set_length(value, self._clamp_value(abs(value)))
        return _map_axes(self._clamp_value, value)

    def _clamp_value(self, value: float) -> float:
        return min(max(value, self.min), self.max)


class Normalize(ParameterEqualityMixin):
    """A processor that maps [`min`, `max`] to [0, 1], or to [-1, 1] if `zero` exceeds `min`.

    If `min` equals `max`, the processor clamps the length to 1 instead.
    """

    def __init__(self, min: float = 0.0, max: float = 0.0, zero: float = 0.0) -> None:
        self.min = check_range("min", min)
        self.max = check_range("max", max, min)
        self.zero = check_range("zero", zero)

    def __call__(self, value: Value) -> Value:
        if self.max == self.min:
            return _set_length(value, min(abs(value), 1.0))
        return _map_axes(self._remap_axis, value)

    def _remap_axis(self, axis: float) -> float:
        ratio = (axis - self.min) / (self.max - self.min)
        return 2 * ratio - 1 if self.min < self.zero else ratio


class NormalizeVector2(ParameterEqualityMixin):
    """A processor that scales the value to length 1, preserving the direction."""

    def __call__(self, value: Value) -> Value:
        return _set_length(value, 1.0)


class Curve(ParameterEqualityMixin):
    """A processor that raises the value's length to the power `exponent`.

    An `exponent` above 1 reduces small deflections.
    """

    def __init__(self, exponent: float = 2.0) -> None:
        self.exponent = check_range("exponent", exponent, 0.1, 8)

    def __call__(self, value: Value) -> Value:
        # `**` rounds differently between C libraries; products and square roots do not.
        root = abs(value)
        result = 1.0
        remaining = self.exponent
        for _ in range(32):
            while remaining >= 1:
                result *= root
                remaining -= 1
            if not remaining:
                break
            root = sqrt(root)
            remaining *= 2
        return _set_length(value, result)


def _map_axes(transform: Callable[[float], Any], value: Value) -> Value:
    if isinstance(value, Vec2):
        return Vec2(transform(value.x), transform(value.y))
    return float(transform(value))


def _scale_axes(value: Value, x: float, y: float) -> Value:
    # Adding zero turns -0.0 into 0.0.
    if isinstance(value, Vec2):
        return Vec2(value[0] * x + 0.0, value[1] * y + 0.0)
    return value * x + 0.0


def _set_length(value: Value, length: float) -> Value:
    magnitude = abs(value)
    return value / magnitude * length if magnitude else value
