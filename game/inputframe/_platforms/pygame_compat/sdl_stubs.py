"""Context managers that run a pygame game with no display, no audio and no frame-rate limit."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from inputframe._platforms.pygame_compat.clock import Clock
from inputframe._platforms.pygame_compat.window_detection import has_pygame_window

_DRIVER_VARIABLES = ("SDL_VIDEODRIVER", "SDL_AUDIODRIVER")
#: The class that each open `use_virtual_clocks` replaced. The contexts can exit in any order.
_replaced_clock_classes: list[object] = []


@contextmanager
def use_dummy_drivers() -> Iterator[None]:
    """Select SDL's dummy video and audio drivers, unless the environment already selects others."""
    unset_variables = [name for name in _DRIVER_VARIABLES if name not in os.environ]
    os.environ.update(dict.fromkeys(unset_variables, "dummy"))
    had_window = has_pygame_window()
    try:
        yield
    finally:
        if has_pygame_window() and not had_window:
            sys.modules["pygame"].quit()
        for name in unset_variables:
            os.environ.pop(name, None)


@contextmanager
def use_virtual_clocks() -> Iterator[None]:
    """Replace `pygame.Clock` with the non-blocking `Clock`, if pygame is already imported."""
    pygame: Any = sys.modules.get("pygame")
    if pygame is None:
        yield
        return
    _replaced_clock_classes.append(pygame.Clock)
    pygame.Clock = pygame.time.Clock = Clock
    try:
        yield
    finally:
        pygame.Clock = pygame.time.Clock = _replaced_clock_classes.pop()
