"""The base of the platforms of a page whose canvas is the game's pygame window."""

from collections.abc import Awaitable, Iterator

import inputframe_bridge as bridge
import pygame

from inputframe._model.keys import KEYS
from inputframe._model.vec2 import Vec2
from inputframe._platform_api.event_router import EventRouter
from inputframe._platform_api.overlay_view import OverlayView
from inputframe._platform_api.platform import InspectionHooks
from inputframe._platforms.browser.devices import BridgeEvent
from inputframe._platforms.browser.platform import BrowserPlatform
from inputframe._platforms.browser.wire import EventFlag, EventKind
from inputframe._platforms.pygame_compat.game_display import (
    get_display_surface,
)
from inputframe._ui.box import BoundingBox

# Cancelling keydown suppresses keypress, and so TEXTINPUT. SDL cancels the keypress itself.
_TEXT_INPUT_EVENTS = {
    f"{key.code}+{flags}"
    for key in KEYS.values()
    if key.printable or key.code == "Space" or key.code.startswith("Numpad")
    for flags in (0, EventFlag.SHIFT)
}


class OverlayBrowserPlatform(BrowserPlatform):
    """Receives page events alongside SDL, and scales positions to the display surface's pixels.

    The overlay is a second canvas over the whole page, in CSS pixels.
    """

    def __init__(self) -> None:
        self._page_overlay = bridge.createOverlay()
        super().__init__()
        self._css_size = self.size
        self._page_size = Vec2(float(self._page_overlay.width), float(self._page_overlay.height))
        self._page_insets = self.safe_area
        self._canvas_bounds = BoundingBox(*map(float, self._page_overlay.gameBounds))
        self._has_touch_area = False
        self.size = Vec2(*map(float, get_display_surface().size))
        self._update_geometry()

    def attach_router(self, router: EventRouter, hooks: InspectionHooks) -> None:
        self._player = router.player
        super().attach_router(router, hooks)

    def get_overlay(self) -> OverlayView:
        return self._overlay

    def wait_for_frame(self) -> Awaitable[float]:
        surface = pygame.display.get_surface()
        if surface and self.size != surface.size:
            self.size = Vec2(*map(float, surface.size))
            self._update_geometry()
        if not self._has_touch_area and self._player.config.on_screen_bindings:
            self._has_touch_area = True
            self._page_overlay.reserveTouchArea()
        return super().wait_for_frame()

    def _read_events(self, count: int) -> Iterator[BridgeEvent]:
        for kind, source, detail, flags, x, y, dx, dy in super()._read_events(count):
            if kind == EventKind.RESIZE:
                self._css_size = Vec2(x, y)
            elif kind == EventKind.SAFE_AREA:
                self._page_insets = (x, y, dx, dy)
            elif kind == EventKind.PAGE_RESIZE:
                self._page_size = Vec2(x, y)
            elif kind == EventKind.CANVAS_BOUNDS:  # The last event of each measurement.
                self._canvas_bounds = BoundingBox(x, y, dx, dy)
                self._update_geometry()
            elif EventKind.POINTER_MOVE <= kind <= EventKind.POINTER_CANCEL:
                scale_x, scale_y = self._compute_scale()
                yield (
                    kind,
                    source,
                    detail,
                    flags,
                    x * scale_x,
                    y * scale_y,
                    dx * scale_x,
                    dy * scale_y,
                )
            else:
                yield kind, source, detail, flags, x, y, dx, dy

    def _list_cancelled_defaults(self) -> list[str]:
        return [
            name for name in super()._list_cancelled_defaults() if name not in _TEXT_INPUT_EVENTS
        ]

    def _update_geometry(self) -> None:
        """Compute the overlay, and the part of the page's insets that covers the game's view."""
        bounds = self._canvas_bounds
        scale = bounds.width / self.size.x
        self._overlay = OverlayView(
            self._canvas, self._page_size, self._page_insets, Vec2(bounds.x, bounds.y), scale
        )
        margins = (bounds.x, bounds.y, *(self._page_size - (bounds.right, bounds.bottom)))
        left, top, right, bottom = (
            max(inset - max(margin, 0), 0) / scale
            for inset, margin in zip(self._page_insets, margins, strict=True)
        )
        self.safe_area = (left, top, right, bottom)

    def _compute_scale(self) -> tuple[float, float]:
        return self.size.x / self._css_size.x, self.size.y / self._css_size.y
