"""Quantizes device readings, so that values are equal across platforms and compress well."""

from math import isfinite

MAX_FRAME_SECONDS = 10.0
_MAX_HAT_VALUE = 100.0


def quantize_seconds(seconds: float) -> float:
    """Return `seconds` rounded to a microsecond and clamped to [0, `MAX_FRAME_SECONDS`]."""
    if not 0.0 < seconds < MAX_FRAME_SECONDS:
        return MAX_FRAME_SECONDS if seconds > 0.0 else 0.0
    return (seconds * 1e6 + 0.5) // 1.0 / 1e6


def quantize_analog(value: float) -> float:
    """Return `value` rounded to thousandths and clamped to [-1, 1].

    A non-finite `value` returns 0.
    """
    if -1.0 <= value <= 1.0:
        return (value * 1000.0 + 0.5) // 1.0 / 1000.0
    if not isfinite(value):
        return 0.0
    return 1.0 if value > 0.0 else -1.0


def quantize_raw_axis(value: float) -> float:
    """Return `value` rounded as by `quantize_analog`, but not clamped to 1.

    A centered hat reports a value above 1.
    """
    if 1.0 < value < _MAX_HAT_VALUE:
        return (value * 1000.0 + 0.5) // 1.0 / 1000.0
    return quantize_analog(value)


def quantize_distance(value: float) -> float:
    """Return `value` rounded to sixteenths, which sum exactly as floats, or 0 if not finite."""
    return (value * 16.0 + 0.5) // 1.0 / 16.0 if isfinite(value) else 0.0
