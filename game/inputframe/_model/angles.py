"""Sine and cosine functions that, unlike the C library, give equal results on all platforms."""

from inputframe._model.vec2 import Vec2

PI = 3.141592653589793


def compute_direction(radians: float) -> Vec2:
    """Return `(cos, sin)` of `radians`, from a Taylor series that uses only basic arithmetic."""
    angle = (radians + PI) % (2 * PI) - PI
    cosine = sine = 1.0
    for n in range(28, 0, -2):
        cosine = 1 - cosine * angle * angle / (n * (n - 1))
        sine = 1 - sine * angle * angle / (n * (n + 1))
    return Vec2(cosine, sine * angle)
