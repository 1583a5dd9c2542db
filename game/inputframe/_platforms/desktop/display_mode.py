"""`DisplayMode`, which records the flags that a game passes to `pygame.display.set_mode`."""

from typing import Any

import pygame


class DisplayMode:
    """Wraps `set_mode` on construction.

    `Surface.get_flags` is unsuitable: it includes OPENGL whenever SDL presents through OpenGL.
    """

    def __init__(self) -> None:
        self.is_opengl = False
        self._set_original_mode = pygame.display.set_mode
        vars(pygame.display).update(set_mode=self._set_mode)

    def _set_mode(
        self, size: Any = (0, 0), flags: int = 0, *args: Any, **kwargs: Any
    ) -> pygame.Surface:
        surface = self._set_original_mode(size, flags, *args, **kwargs)
        self.is_opengl = bool(flags & pygame.OPENGL)
        return surface
