"""Formats the settings from which launcher/inputframe_launcher.py reads a game's layout."""

import json
from pathlib import Path, PurePosixPath

from inputframe._internal_api import BUILD_VARIABLE, DEBUGGER_VARIABLE, RemapLayout
from inputframe_web.layout import GAME_ROOT
from inputframe_web.source.game import GameSource


def format_launch_settings(game: GameSource, controls: RemapLayout | None, build_id: str) -> str:
    """Return the JSON of the settings for `game`, `controls` and `build_id`."""
    layout = game.layout

    def get_browser_path(path: Path) -> str:
        return str(PurePosixPath(GAME_ROOT, path.relative_to(layout.directory).as_posix()))

    environment = {BUILD_VARIABLE: build_id}
    if game.info.has_debugger:
        environment[DEBUGGER_VARIABLE] = "1"
    settings = {
        "environment": environment,
        "controls": controls and controls.serialize(),
        "root": GAME_ROOT,
        "script": get_browser_path(layout.script),
        "working_directory": get_browser_path(layout.select_working_directory()),
        "import_directories": list(map(get_browser_path, layout.import_directories)),
        "needs_pygame_zero_runner": layout.needs_pygame_zero_runner(),
    }
    return json.dumps(settings)
