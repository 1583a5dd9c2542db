"""Decides which controls a game that does not use the library gets."""

from inputframe._internal_api import GameLayout, RemapLayout, format_value
from inputframe_web.errors import BuildError
from inputframe_web.source.controls_draft import draft_entries
from inputframe_web.source.controls_table import ControlsTableError, create_layout
from inputframe_web.source.file_settings import read_settings_table
from inputframe_web.source.game import GameSource, read_local_game
from inputframe_web.source.input_usage import find_input_usage


def read_controls_setting(game: GameSource) -> object:
    """Return the value of `controls` under `[tool.inputframe]`, or None if there is none."""
    return read_settings_table(game.directory).get("controls")


def resolve_controls(game: GameSource) -> RemapLayout | None:
    """Return the layout from the table of `game`, or else from its source. Raises `BuildError`.

    Return None unless it is an unchanged pygame game. The layout has no `menu` if the game sets
    `controls = false`, or reads nothing to remap.
    """
    setting = read_controls_setting(game)
    location = f"{game.directory / 'pyproject.toml'}: [tool.inputframe.controls]"
    if not isinstance(setting, dict | bool | None):
        raise BuildError(f"{location} must be a table or false, not {format_value(setting)}.")
    table = setting if isinstance(setting, dict) else {}
    if table and game.uses_library:
        raise BuildError(
            f"{location} is for a game that reads pygame's input, but this game uses "
            "inputframe's. Remove the table, and declare the actions in the game."
        )
    if not game.is_unchanged_pygame_game:
        return None
    if setting is False:
        return RemapLayout([], [])
    usage = find_input_usage(game.selection.files, game.layout.entry)
    is_drafted = not table
    table = table or {entry.name: entry.fields for entry in draft_entries(usage)}
    try:
        layout = create_layout(table, usage, is_drafted=is_drafted)
    except ControlsTableError as error:
        raise BuildError(f"{location} {error}") from None
    return layout if layout.actions or layout.pointer else RemapLayout([], [])


def resolve_desktop_controls(layout: GameLayout) -> RemapLayout | None:
    """Return `resolve_controls` for the game of `layout`, which need not be publishable."""
    controls = resolve_controls(read_local_game(layout))
    return controls if controls and controls.menu else None
