"""The `Platform` for an unchanged pygame game in a page."""

from collections.abc import Iterator

import pygame

from inputframe._platforms.browser.devices import BridgeEvent, omit_key_events
from inputframe._platforms.browser.overlay_platform import OverlayBrowserPlatform
from inputframe._platforms.remapping.event_queue import GameEventQueue


class RemappingBrowserPlatform(OverlayBrowserPlatform):
    """Draws only on the overlay, and omits key events, which the remapper of `queue` submits."""

    def __init__(self, queue: GameEventQueue) -> None:
        super().__init__()
        self._queue = queue

    def _handle_animation_frame(self, event_count: int, seconds: float) -> int:
        if pygame.display.get_init():
            self._queue.collect_events()
        return super()._handle_animation_frame(event_count, seconds)

    def _read_events(self, count: int) -> Iterator[BridgeEvent]:
        return omit_key_events(super()._read_events(count))
