"""Resolves the DIR and `--reports` arguments of `inputframe collect` and `inputframe report`."""

from pathlib import Path
from typing import Annotated, NamedTuple

import typer

from inputframe_web.errors import BuildError

PlaytestDirectoryArgument = Annotated[
    Path, typer.Argument(metavar="[DIR]", help="The game, or a directory of reports.")
]
ReportsDirectoryOption = Annotated[
    Path | None,
    typer.Option("--reports", help="The reports' directory. Default: DIR/playtest-reports."),
]


class PlaytestPaths(NamedTuple):
    """The absolute paths of a playtest. `game` is a directory or a script, or None if unknown."""

    reports_directory: Path
    game: Path | None


def resolve_playtest_paths(path: Path, reports_directory: Path | None) -> PlaytestPaths:
    """Return the paths for `path`, a game or a reports directory, and `reports_directory`.

    Raises `BuildError`.
    """
    from inputframe._internal_api import has_entry_script
    from inputframe_web.source.default_exclusions import REPORTS_DIRECTORY_NAME
    from inputframe_web.source.game import resolve_game_layout

    path = path.resolve()
    if path.is_file() and path.suffix not in (".py", ".pyw"):
        raise BuildError(f"{path} is a file. Pass the game, or the directory of the reports.")
    if reports_directory or path.is_file() or (path.is_dir() and has_entry_script(path)):
        game_directory = resolve_game_layout(path).directory
        reports_directory = (reports_directory or game_directory / REPORTS_DIRECTORY_NAME).resolve()
        if game_directory.is_relative_to(reports_directory):
            raise BuildError(
                f"--reports {reports_directory} contains the game. Pass a separate directory."
            )
        return PlaytestPaths(reports_directory, path)
    if (path / REPORTS_DIRECTORY_NAME).is_dir():
        return PlaytestPaths(path / REPORTS_DIRECTORY_NAME, None)
    is_in_game = path.name == REPORTS_DIRECTORY_NAME or (path.parent / "main.py").is_file()
    has_game = is_in_game and path.parent.is_dir() and has_entry_script(path.parent)
    return PlaytestPaths(path, path.parent if has_game else None)
