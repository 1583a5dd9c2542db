"""Selects the platform that a game runs on."""

import sys
from collections.abc import Callable
from contextvars import ContextVar
from importlib import import_module
from pathlib import Path

from inputframe._platform_api.platform import Platform
from inputframe._platforms.pygame_compat.window_detection import has_pygame_window

#: Replaces the default platform, for a headless run or a playback of an unchanged game.
platform_factory: ContextVar[Callable[[], Platform] | None] = ContextVar(
    "platform_factory", default=None
)
#: The directory of the game that `platform_factory` is set for.
runner_game_directory: ContextVar[Path | None] = ContextVar("runner_game_directory", default=None)


def create_platform() -> Platform:
    if factory := platform_factory.get():
        return factory()
    if sys.platform == "emscripten":
        if has_pygame_window():
            from inputframe._platforms.browser.pygame_platform import PygameBrowserPlatform

            return PygameBrowserPlatform()
        from inputframe._platforms.browser.platform import BrowserPlatform

        return BrowserPlatform()
    # Imported by name, so that a site's import analysis does not follow it.
    desktop = import_module("inputframe._platforms.desktop")
    platform: Platform = desktop.DesktopPlatform(find_game_directory())
    return platform


def find_game_directory() -> Path | None:
    """Return the running game's directory outside a browser, or None if a test runs a function."""
    if platform_factory.get():
        return runner_game_directory.get()
    script = getattr(sys.modules["__main__"], "__file__", None)
    layout = import_module("inputframe._platforms.project.game_layout")
    return layout.find_running_game_directory(Path(script).resolve()) if script else Path.cwd()
