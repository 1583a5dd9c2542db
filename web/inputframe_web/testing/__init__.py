"""The pytest plugin that runs a game in a browser or headless. See docs/testing.md.

pytest loads this plugin for every suite, so expensive imports are deferred until a test opens a
game.
"""

from inputframe_web.testing.driver import Finger, GameDriver
from inputframe_web.testing.errors import GameEndedError, GameError
from inputframe_web.testing.fixtures import (
    game,
    game_browser,
    game_launch_args,
    game_site,
    game_url,
    headless,
    open_game,
    open_headless,
    pytest_addoption,
    pytest_runtest_call,
)
from inputframe_web.testing.game_page import GamePage
from inputframe_web.testing.virtual_pad import RumbleRequest, VirtualPad

__all__ = [
    "Finger",
    "GameDriver",
    "GameEndedError",
    "GameError",
    "GamePage",
    "RumbleRequest",
    "VirtualPad",
    "game",
    "game_browser",
    "game_launch_args",
    "game_site",
    "game_url",
    "headless",
    "open_game",
    "open_headless",
    "pytest_addoption",
    "pytest_runtest_call",
]
