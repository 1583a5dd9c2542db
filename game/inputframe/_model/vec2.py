"""`Vec2`, the immutable 2D vector type."""

from __future__ import annotations

from collections.abc import Sequence
from math import sqrt
from typing import NamedTuple

from inputframe._model.fast_tuples import create_tuple


class Vec2(NamedTuple):
    """An immutable 2D vector. The y axis points down, and a zero vector is falsy.

    `Vec2` is a tuple, so pygame accepts a `Vec2` as a coordinate pair.
    """

    x: float = 0.0
    y: float = 0.0

    def __add__(self, other: Sequence[float]) -> Vec2:  # type: ignore[override]
        x, y = other
        return create_tuple(Vec2, (self[0] + x, self[1] + y))

    def __radd__(self, other: Sequence[float]) -> Vec2:
        return self + other

    def __sub__(self, other: Sequence[float]) -> Vec2:
        x, y = other
        return create_tuple(Vec2, (self[0] - x, self[1] - y))

    def __rsub__(self, other: Sequence[float]) -> Vec2:
        return -self + other

    def __mul__(self, factor: float) -> Vec2:  # type: ignore[override]
        return create_tuple(Vec2, (self[0] * factor, self[1] * factor))

    def __rmul__(self, factor: float) -> Vec2:  # type: ignore[override]
        return self * factor

    def __truediv__(self, divisor: float) -> Vec2:
        return create_tuple(Vec2, (self[0] / divisor, self[1] / divisor))

    def __neg__(self) -> Vec2:
        return create_tuple(Vec2, (0.0 - self[0], 0.0 - self[1]))

    def __bool__(self) -> bool:
        return self[0] != 0.0 or self[1] != 0.0

    def __abs__(self) -> float:
        x, y = self
        # `hypot` rounds differently between C libraries, and `sqrt` does not.
        return sqrt(x * x + y * y)

    def length(self) -> float:
        """Return the Euclidean length, which equals `abs(vector)`."""
        return abs(self)

    def dot(self, other: Sequence[float]) -> float:
        """Return the dot product of this vector and `other`."""
        return self[0] * other[0] + self[1] * other[1]

    def normalized(self) -> Vec2:
        """Return the unit vector in this direction. A zero vector is returned unchanged."""
        length = abs(self)
        return self / length if length else self

    def clamp_length(self, limit: float = 1.0) -> Vec2:
        """Return a vector with the same direction and a length of at most `limit`."""
        length = abs(self)
        return self * (limit / length) if length > limit else self


ZERO = Vec2()
