"""Maps pygame's window to the page's canvas: scaling, resizing and fullscreen."""

from typing import Any

import js
import pygame
from pyodide.ffi import create_proxy

from inputframe_pygame.external_events import post_external_event
from inputframe_pygame.scheduler import FrameScheduler

#: The page implements these itself, so SDL must not also act on them.
_PAGE_FLAGS = pygame.SCALED | pygame.RESIZABLE | pygame.FULLSCREEN
_original_set_mode = pygame.display.set_mode
_original_flip = pygame.display.flip


class PageWindow:
    """The display mode of the game, applied to `page`, the API of page/pygame/display.js."""

    def __init__(self, page: Any, scheduler: FrameScheduler) -> None:
        self._page = page
        self._scheduler = scheduler
        self._flags = 0
        #: The size that the game chose. A resize only ever adds to it along one axis.
        self._base_size = (1, 1)
        self._has_page_resized = False
        page.attachDisplay(create_proxy(_redraw_display), create_proxy(self._mark_resized))

    def set_mode(
        self, size: Any = (0, 0), flags: int = 0, *arguments: int, **options: int
    ) -> pygame.Surface:
        """Open a window of `size` with `flags`. Depth, display and vsync are ignored in a page."""
        if not all(size):
            size = js.innerWidth, js.innerHeight
        previous_surface = pygame.display.get_surface()
        previous_size = previous_surface and previous_surface.size
        surface = _original_set_mode(size, flags & ~_PAGE_FLAGS)
        if surface.size != previous_size:  # Many games answer VIDEORESIZE with its own size.
            self._base_size = surface.size
        if (flags ^ self._flags) & pygame.FULLSCREEN:
            self._page.setFullscreen(bool(flags & pygame.FULLSCREEN))
        self._flags = flags
        self.fit_canvas(surface.size)
        return surface

    def toggle_fullscreen(self) -> int:
        """Replace `pygame.display.toggle_fullscreen`."""
        if not pygame.display.get_surface():
            raise pygame.error("No open window")
        self._page.setFullscreen(not self._page.isFullscreen())
        return 1

    def fit_canvas(self, size: tuple[int, int]) -> None:
        """Scale the canvas, whose window has `size`, to the page."""
        # A game that uses the library lays itself out around the toolbar, as any `Host` does.
        self._page.fitWindow(
            *size, bool(self._flags & pygame.SCALED), not self._scheduler.is_library_loaded()
        )

    def apply_page_resize(self) -> None:
        """Give a `RESIZABLE` window the page's new shape, without cropping its base size."""
        if not self._has_page_resized:
            return
        self._has_page_resized = False
        surface = pygame.display.get_surface()
        if not surface or self._flags & (pygame.RESIZABLE | pygame.SCALED) != pygame.RESIZABLE:
            return
        page_width, page_height = self._page.getAvailableSize()
        scale = min(page_width / self._base_size[0], page_height / self._base_size[1])
        width, height = size = round(page_width / scale), round(page_height / scale)
        if size != surface.size:
            image = surface.copy()
            _original_set_mode(size, self._flags & ~_PAGE_FLAGS).blit(image)
            self.fit_canvas(size)
            _original_flip()
            post_external_event(pygame.Event(pygame.VIDEORESIZE, size=size, w=width, h=height))
            post_external_event(pygame.Event(pygame.WINDOWRESIZED, x=width, y=height, window=None))

    def _mark_resized(self) -> None:
        self._has_page_resized = True


def patch_display(page: Any, scheduler: FrameScheduler) -> None:
    """Patch `pygame.display` to use `page`, and apply resizes in the frames of `scheduler`."""
    page_window = PageWindow(page, scheduler)

    class Window(pygame.Window):
        def __init__(self, *arguments: Any, **options: Any) -> None:
            for name in ("resizable", "fullscreen", "fullscreen_desktop"):
                options.pop(name, None)
            super().__init__(*arguments, **options)
            page_window.fit_canvas(self.size)

    scheduler.frame_listeners.append(page_window.apply_page_resize)
    vars(pygame).update(Window=Window)
    vars(pygame.window).update(Window=Window)
    vars(pygame.display).update(
        set_mode=page_window.set_mode,
        toggle_fullscreen=page_window.toggle_fullscreen,
        is_fullscreen=lambda: bool(page.isFullscreen()),
    )
    # Otherwise SDL sets the tab's title to "pygame window".
    pygame.display.set_caption(js.document.title)
    if page.opensWindow:
        page_window.set_mode()
        page.fitWindow(js.innerWidth, js.innerHeight, False, False)


def _redraw_display() -> None:
    if pygame.display.get_surface():
        _original_flip()
