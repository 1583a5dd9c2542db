"""Provides the WebAssembly wheel of pygame-ce, which is not available on PyPI."""

from inputframe_web.packages.pygame_wheel.fallback import format_fallback_warnings
from inputframe_web.packages.pygame_wheel.provider import (
    build_wheel_from_source,
    find_tuned_wheel,
    get_pygame_wheel,
)

__all__ = [
    "build_wheel_from_source",
    "find_tuned_wheel",
    "format_fallback_warnings",
    "get_pygame_wheel",
]
