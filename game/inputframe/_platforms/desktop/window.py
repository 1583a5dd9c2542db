"""The desktop window and its frame pacing."""

import asyncio
import logging
import os
import time

import pygame

from inputframe._platform_api.event_router import EventRouter
from inputframe._platform_api.overlay_view import OverlayView
from inputframe._platform_api.platform import InspectionHooks
from inputframe._platforms.pygame_compat.game_display import get_display_surface
from inputframe._platforms.pygame_rendering.surface_painter import SurfacePainter

_INITIAL_SIZE = (1280, 720)
_MAX_DESKTOP_RATIO = 0.9
_DEFAULT_REFRESH_RATE = 60


class DesktopWindow:
    """A resizable window that presents one frame per display refresh."""

    def __init__(self, title: str) -> None:
        # Without this, Windows does not show the IME candidate list.
        os.environ.setdefault("SDL_IME_SHOW_UI", "1")
        self.painter = self._open_display(title)
        self._frame_seconds = 1 / (
            pygame.display.get_current_refresh_rate() or _DEFAULT_REFRESH_RATE
        )
        self._frame_time = self._deadline = time.perf_counter()

    @property
    def surface(self) -> pygame.Surface:
        return get_display_surface()

    def attach_router(self, router: EventRouter, hooks: InspectionHooks) -> None:
        """Ignore `router` and `hooks`. `GameWindow` overrides this method to patch pygame."""

    def get_overlay(self) -> OverlayView | None:
        """Return the overlay, or None if it is the game's view."""
        return None

    def read_events(self, *, include_quit: bool) -> list[pygame.Event]:
        """Return the new events. Unless `include_quit` is set, QUIT events stay queued."""
        return pygame.event.get(exclude=None if include_quit else pygame.QUIT)

    def set_text_input(self, is_enabled: bool) -> None:
        if is_enabled:
            pygame.key.start_text_input()
        else:
            pygame.key.stop_text_input()

    def close(self) -> None:
        pygame.quit()

    async def present_frame(self) -> float:
        """Flip the display, wait until the next frame is due, and return the elapsed seconds."""
        self._flip_display()
        now = time.perf_counter()
        self._deadline = max(self._deadline + self._frame_seconds, now)
        # `asyncio.sleep` has a resolution of only 15 ms on Windows.
        await asyncio.to_thread(time.sleep, self._deadline - now)
        previous_frame_time = self._frame_time
        self._frame_time = time.perf_counter()
        return self._frame_time - previous_frame_time

    def _open_display(self, title: str) -> SurfacePainter:
        pygame.display.init()
        if pygame.display.get_driver() == "offscreen" and "SDL_VIDEODRIVER" not in os.environ:
            logging.getLogger("inputframe").warning("No display was found, so no window will show.")
        pygame.display.set_caption(title)
        desktop = pygame.display.get_desktop_sizes()[0]
        max_scales = (
            _MAX_DESKTOP_RATIO * available / requested
            for available, requested in zip(desktop, _INITIAL_SIZE, strict=True)
        )
        scale = min(1, *max_scales)
        pygame.display.set_mode([round(side * scale) for side in _INITIAL_SIZE], pygame.RESIZABLE)
        self.set_text_input(False)  # Otherwise an IME intercepts key presses.
        return SurfacePainter(self.surface)

    def _flip_display(self) -> None:
        pygame.display.flip()
