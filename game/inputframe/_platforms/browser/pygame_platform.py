"""The `Platform` of a game that opens a pygame window in a page, and connects."""

from collections.abc import Awaitable

import pygame

from inputframe._platform_api.event_router import EventRouter
from inputframe._platform_api.platform import InspectionHooks
from inputframe._platforms.browser.overlay_platform import OverlayBrowserPlatform
from inputframe._platforms.pygame_compat.game_display import (
    WITHHELD_EVENT_TYPES,
    GameDisplay,
    get_display_surface,
)


class PygameBrowserPlatform(OverlayBrowserPlatform):
    """Paints on the display surface, and withholds pygame's events while a screen is open."""

    def __init__(self) -> None:
        super().__init__()
        self._display = GameDisplay()
        self.painter = self._display.painter

    def attach_router(self, router: EventRouter, hooks: InspectionHooks) -> None:
        self._display.attach_router(router, hooks)
        super().attach_router(router, hooks)

    def wait_for_frame(self) -> Awaitable[float]:
        self._display.end_frame()
        self._display.painter.begin_frame(get_display_surface())
        return super().wait_for_frame()

    def close(self) -> None:
        self._display.close()
        super().close()

    def _handle_animation_frame(self, event_count: int, seconds: float) -> int:
        if self._display.is_covered:
            pygame.event.clear(WITHHELD_EVENT_TYPES, pump=False)
        return super()._handle_animation_frame(event_count, seconds)
