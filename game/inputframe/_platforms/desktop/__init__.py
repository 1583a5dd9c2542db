"""The desktop platform, on pygame-ce."""

import os

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

from inputframe._platforms.desktop.platform import DesktopPlatform

__all__ = ["DesktopPlatform"]
