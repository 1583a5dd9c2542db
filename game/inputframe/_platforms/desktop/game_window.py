"""`GameWindow`, which wraps a window that the game created with `pygame.display.set_mode`."""

import pygame

from inputframe._platform_api.event_router import EventRouter
from inputframe._platform_api.overlay_view import OverlayView
from inputframe._platform_api.platform import InspectionHooks
from inputframe._platforms.desktop.scaled_display import ScaledGameDisplay
from inputframe._platforms.desktop.window import DesktopWindow
from inputframe._platforms.pygame_compat.event_tap import EventQueueObserver
from inputframe._platforms.pygame_compat.game_display import WITHHELD_EVENT_TYPES
from inputframe._platforms.pygame_rendering.surface_painter import SurfacePainter

_DEFAULT_CAPTION = "pygame window"


class GameWindow(DesktopWindow):
    """A window whose size, title, event queue and lifetime the game controls."""

    def attach_router(self, router: EventRouter, hooks: InspectionHooks) -> None:
        self._display.attach_router(router, hooks)
        self._tap = EventQueueObserver()

    def get_overlay(self) -> OverlayView | None:
        return self._display.get_overlay()

    def read_events(self, *, include_quit: bool) -> list[pygame.Event]:
        events = self._tap.read_events(WITHHELD_EVENT_TYPES if self._display.is_covered else ())
        return [event for event in events if include_quit or event.type != pygame.QUIT]

    def set_text_input(self, is_enabled: bool) -> None:
        pygame.key.start_text_input()  # Always enabled, which is pygame's default.

    def close(self) -> None:
        self._tap.close()
        self._display.close()

    def _open_display(self, title: str) -> SurfacePainter:
        if pygame.display.get_caption()[0] == _DEFAULT_CAPTION:
            pygame.display.set_caption(title)
        self._display = ScaledGameDisplay()
        return self._display.painter

    def _flip_display(self) -> None:
        self._display.end_frame()
