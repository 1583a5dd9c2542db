"""Detecting a pygame window that the game created, without importing pygame."""

import sys


def has_pygame_window() -> bool:
    """Return whether `pygame.display.set_mode` has been called."""
    pygame = sys.modules.get("pygame")
    return pygame is not None and pygame.display.get_surface() is not None
