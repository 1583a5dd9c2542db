"""`RemappingWindow`, the window of an unchanged game, whose own loop drives the frames."""

import asyncio
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial

import pygame

from inputframe._platform_api.event_router import EventRouter
from inputframe._platform_api.platform import InspectionHooks
from inputframe._platforms.desktop.display_mode import DisplayMode
from inputframe._platforms.desktop.game_window import GameWindow
from inputframe._platforms.remapping.event_queue import GameEventQueue


class RemappingWindow(GameWindow):
    """Stops the event loop after each frame, except while one of the library's screens is open."""

    def __init__(self, queue: GameEventQueue, mode: DisplayMode) -> None:
        super().__init__(pygame.display.get_caption()[0])
        #: Whether the loop was stopped under an open screen, which the caller must then close.
        self.is_screen_aborted = False
        self._queue = queue
        self._mode = mode
        self._unread_events: list[pygame.Event] = []
        #: A copy of the game's last frame, while a screen covers it.
        self._game_image: pygame.Surface | None = None
        self._game_state = ExitStack()
        self._previous_time = time.perf_counter()

    def attach_router(self, router: EventRouter, hooks: InspectionHooks) -> None:
        hooks.draw_overlays = partial(self._draw_overlays, hooks.draw_overlays)
        self._display.attach_router(router, hooks)
        # The game's pump also drains SDL's queue, after this window has read it.
        translate_event = self._queue.translate_event
        assert translate_event is not None
        self._queue.translate_event = partial(self._record_event, translate_event)

    def set_covered(self, is_covered: bool) -> None:
        """Copy the display surface and show the mouse pointer, or else restore both."""
        if is_covered:
            self._game_image = self.surface.copy()
            self._game_state.enter_context(_release_mouse())
        elif self._game_image:
            self.surface.blit(self._game_image)
            self._game_image = None
            self._game_state.close()
            if not self._mode.is_opengl:
                pygame.display.flip()  # The game may flip only when something changes.

    def read_events(self, *, include_quit: bool) -> list[pygame.Event]:
        """Return the new events. QUIT is never among them, since the game handles it."""
        self._queue.collect_events()
        events, self._unread_events = self._unread_events, []
        if self._game_image and any(event.type == pygame.QUIT for event in events):
            self._abort_screen()
        return [event for event in events if event.type != pygame.QUIT]

    async def present_frame(self) -> float:
        if self._game_image and not self._mode.is_opengl:
            await super().present_frame()
            self.surface.blit(self._game_image or self.surface)
        else:
            if self._game_image:  # An OpenGL window does not show the display surface.
                self._abort_screen()
            asyncio.get_running_loop().stop()
            await asyncio.sleep(0)
        previous_time, self._previous_time = self._previous_time, time.perf_counter()
        return self._previous_time - previous_time

    def close(self) -> None:
        self._display.close()

    def _abort_screen(self) -> None:
        self.is_screen_aborted = True
        asyncio.get_running_loop().stop()

    def _record_event(self, translate: Callable[[pygame.Event], None], event: pygame.Event) -> None:
        self._unread_events.append(event)
        translate(event)

    def _draw_overlays(self, draw_overlays: Callable[[], None]) -> None:
        """Draw for a flip of the game, which may follow any number of pumps, or a new window."""
        if pygame.display.get_surface():
            self._display.clear_layer()
            with preserve_clip():
                self.painter.begin_frame(self.surface)
                draw_overlays()


@contextmanager
def preserve_clip() -> Iterator[None]:
    """Restore the game's clip of the display surface, which each frame of a painter resets."""
    surface = pygame.display.get_surface()
    clip = surface.get_clip() if surface else None
    try:
        yield
    finally:
        if surface:
            surface.set_clip(clip)


@contextmanager
def _release_mouse() -> Iterator[None]:
    is_relative = pygame.mouse.get_relative_mode()
    pygame.mouse.set_relative_mode(False)
    is_visible, is_grabbed = pygame.mouse.get_visible(), pygame.event.get_grab()
    pygame.mouse.set_visible(True)
    pygame.event.set_grab(False)
    yield
    pygame.mouse.set_visible(is_visible)
    pygame.event.set_grab(is_grabbed)
    pygame.mouse.set_relative_mode(is_relative)
