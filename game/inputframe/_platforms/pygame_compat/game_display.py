"""Drawing on a pygame display that the game creates and flips itself."""

from collections.abc import Callable, Hashable
from typing import Any

import pygame

from inputframe._platform_api.event_router import EventRouter
from inputframe._platform_api.platform import InspectionHooks
from inputframe._platforms.pygame_rendering.sprites import OffsetSprite
from inputframe._platforms.pygame_rendering.surface_painter import SurfacePainter

#: The event types that are withheld from the game while a library screen is open. Release events
#: are not, so that the game receives the end of each press that it received.
WITHHELD_EVENT_TYPES = (
    *(pygame.KEYDOWN, pygame.TEXTINPUT, pygame.MOUSEBUTTONDOWN, pygame.MOUSEWHEEL),
    *(pygame.MOUSEMOTION, pygame.FINGERDOWN, pygame.FINGERMOTION),
    *(pygame.JOYBUTTONDOWN, pygame.CONTROLLERBUTTONDOWN),
)


def get_display_surface() -> pygame.Surface:
    surface = pygame.display.get_surface()
    if surface is None:
        raise RuntimeError("The pygame display surface is unavailable: the window has been closed.")
    return surface


def get_display_size() -> tuple[int, int]:
    """Return the size of the display surface, or (1, 1) if there is none."""
    surface = pygame.display.get_surface()
    return surface.size if surface else (1, 1)


class NotifyingPainter(SurfacePainter):
    """Calls `on_before_draw` before each change of its surface."""

    #: The game's direct drawing ignores `push`, so the replay viewer cannot scale it.
    can_scale_game = False

    def __init__(self, on_before_draw: Callable[[], None]) -> None:
        super().__init__(get_display_surface())
        self._on_before_draw = on_before_draw

    def _fill_rect(self, box: pygame.Rect, rgba: int) -> None:
        self._on_before_draw()
        super()._fill_rect(box, rgba)

    def _blit_sprite(
        self, key: Hashable, create_sprite: Callable[[], OffsetSprite], x: int, y: int, rgba: int
    ) -> None:
        self._on_before_draw()
        super()._blit_sprite(key, create_sprite, x, y, rgba)


class GameDisplay:
    """Patches `pygame.display.flip` and `update` to draw the overlays, from attachment to `close`.

    The pixels under the overlays are restored after each flip, for games that use dirty rectangles.
    """

    def __init__(self) -> None:
        self.painter = NotifyingPainter(self._prepare_to_draw)
        #: Whether the last frame showed a library screen instead of the game.
        self.is_covered = False
        self._original_functions: dict[str, Any] = {
            "flip": pygame.display.flip,
            "update": pygame.display.update,
        }
        self._has_game_flipped = False
        self._needs_flip = False
        self._is_drawing_overlays = False
        self._had_overlays = False
        self._background: pygame.Surface | None = None

    def attach_router(self, router: EventRouter, hooks: InspectionHooks) -> None:
        self._player = router.player
        self._hooks = hooks
        vars(pygame.display).update(flip=self._update_display, update=self._update_display)

    def end_frame(self) -> None:
        """Flip the display if the painter has drawn since the game's last flip."""
        self.is_covered = self._player.is_suspended and not self._has_game_flipped
        if self._needs_flip:
            self._present_surface()
            self._had_overlays |= self.is_covered  # The game's next update must erase the screen.
        self._has_game_flipped = self._needs_flip = False

    def close(self) -> None:
        vars(pygame.display).update(self._original_functions)

    def _update_display(self, *dirty_rects: Any) -> None:
        self._is_drawing_overlays = True
        try:
            self._hooks.draw_overlays()
        finally:
            self._is_drawing_overlays = False
        background = self._background
        self._background = None
        if background is None and not self._had_overlays:
            self._present_surface(*dirty_rects)
        else:
            self._present_surface()
        if background is not None:
            get_display_surface().blit(background, (0, 0))
        self._had_overlays = background is not None
        self._has_game_flipped = True
        self._needs_flip = False

    def _present_surface(self, *dirty_rects: object) -> None:
        self._original_functions["update" if dirty_rects else "flip"](*dirty_rects)

    def _prepare_to_draw(self) -> None:
        self._needs_flip = True
        if self._is_drawing_overlays and self._background is None:
            self._background = get_display_surface().copy()
