"""The interface through which the patches reach either a recording or a playback."""

from collections.abc import Callable
from typing import Any, Protocol
from zlib import crc32

import pygame

#: Frames between two checksums of the display.
CHECK_INTERVAL_FRAMES = 120
_STRIPE_COUNT = 8


class CallLog(Protocol):
    """`CallRecorder` runs each call and stores its result. `CallPlayer` returns that result."""

    is_playback: bool
    seed: int
    #: The number of pumps since the last flip.
    pump_count: int
    #: In a playback, the event that the game last gave to `set_timer`, by type.
    timer_events: dict[int, pygame.Event]

    def resolve_call(self, name: str, function: Callable[..., Any], *arguments: Any) -> Any:
        """Return the result of `function(*arguments)`, which must be JSON data or tuples."""

    def resolve_events(self, read_events: Callable[[], list[pygame.Event]]) -> list[pygame.Event]:
        """Return the new events of one pump."""

    def begin_wait(self) -> None:
        """Signal that the game is about to wait. A recording can end at this point."""

    def end_frame(self) -> None:
        """Signal that the game is about to flip the display."""

    def finish_flip(self) -> None:
        """Signal that the display has been flipped."""


def compute_display_checksum(frame_index: int | None = None) -> int | None:
    """Return the CRC-32 of the display surface, or None if there is none.

    With `frame_index`, it covers one horizontal stripe, a different one per check, for speed.
    """
    surface = pygame.display.get_surface()
    if surface is None:
        return None
    buffer: Any = surface.get_buffer()
    with memoryview(buffer) as pixels:
        if frame_index is None:
            return crc32(pixels)
        # The odd factor spreads consecutive checks over the surface, starting near its middle.
        stripe = frame_index // CHECK_INTERVAL_FRAMES * 3 % _STRIPE_COUNT
        length = len(pixels) // _STRIPE_COUNT
        return crc32(pixels[stripe * length : (stripe + 1) * length])
