"""An overlay with the window's own pixels, for a game that SDL enlarges with `pygame.SCALED`."""

import warnings

import pygame
from pygame._sdl2.video import Renderer, Texture

from inputframe._model.vec2 import ZERO, Vec2
from inputframe._platform_api.overlay_view import OverlayView
from inputframe._platforms.pygame_compat.game_display import (
    GameDisplay,
    NotifyingPainter,
    get_display_surface,
)
from inputframe._platforms.pygame_rendering.sprites import create_transparent_surface

_NO_INSETS = (0.0, 0.0, 0.0, 0.0)


class ScaledGameDisplay(GameDisplay):
    """Presents a frame that has an overlay through SDL's renderer, instead of pygame's flip.

    The overlay covers only the game's view, since SDL clamps touch positions to it.
    """

    def __init__(self) -> None:
        super().__init__()
        self._layer = create_transparent_surface(1, 1)
        self._layer_painter = NotifyingPainter(self._mark_layer_drawn)
        self._is_layer_drawn = False
        self._is_layer_shown = False
        self._measured_sizes: object = None
        self._scale = 1.0

    def get_overlay(self) -> OverlayView | None:
        """Return the overlay, or None if the window does not enlarge the display surface."""
        size = get_display_surface().size
        sizes = (size, pygame.display.get_window_size())
        if sizes != self._measured_sizes:
            self._measured_sizes = sizes
            renderer = _find_renderer() if sizes[0] != sizes[1] else None
            self._scale = max(1.0, *renderer.scale) if renderer else 1.0
            if self._scale > 1:
                self._layer = create_transparent_surface(*(round(s * self._scale) for s in size))
                self._layer_painter.begin_frame(self._layer)
        if self._scale == 1:
            return None
        layer_size = Vec2(*map(float, self._layer.size))
        return OverlayView(self._layer_painter, layer_size, _NO_INSETS, ZERO, self._scale)

    def end_frame(self) -> None:
        self._needs_flip |= self._is_layer_shown and not self._is_layer_drawn
        super().end_frame()
        self.clear_layer()

    def clear_layer(self) -> None:
        if self._is_layer_drawn:
            self._is_layer_drawn = False
            self._layer_painter.begin_frame(self._layer)
            self._layer.fill((0, 0, 0, 0))

    def _present_surface(self, *dirty_rects: object) -> None:
        renderer = _find_renderer() if self._is_layer_drawn else None
        self._is_layer_shown = renderer is not None
        if renderer is None:
            super()._present_surface(*dirty_rects)
            return
        surface = get_display_surface()
        frame = pygame.transform.scale(surface, self._layer.size)
        frame.blit(self._layer, (0, 0), None, pygame.BLEND_PREMULTIPLIED)
        renderer.clear()
        Texture.from_surface(renderer, frame).draw(dstrect=surface.get_rect())
        renderer.present()

    def _mark_layer_drawn(self) -> None:
        self._is_layer_drawn = self._needs_flip = True


def _find_renderer() -> Renderer | None:
    """Return the display's renderer, if it has one. `set_mode` frees it, so do not store it."""
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        try:
            return Renderer.from_window(pygame.Window.from_display_module())
        except (AttributeError, pygame.error):  # A later pygame-ce may remove the deprecated call.
            return None
