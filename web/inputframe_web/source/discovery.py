"""Finds the default game directory for a command with no DIR argument."""

from pathlib import Path

from inputframe._internal_api import has_entry_script
from inputframe_web.errors import BuildError
from inputframe_web.resources import get_bundled_path

_SOURCE_DIRECTORY_NAMES = ("code", "source", "src")


def find_game_directory(working_directory: Path) -> Path | None:
    """Return `working_directory` if that directory contains a game, or None to select Driftlands.

    Raises `BuildError` if `working_directory` belongs to another project.
    """
    if (working_directory / "main.py").is_file():
        return working_directory
    for directory in (working_directory, *working_directory.parents):
        if any((directory / path).is_dir() for path in ("game/driftlands", "driftlands/world")):
            return None  # A clone of inputframe.
        if directory == Path.home():
            break
        if (directory / "main.py").is_file():
            raise _create_error(working_directory, f"It is inside a game: pass {directory} as DIR")
    is_project = any((working_directory / name).exists() for name in (".git", "pyproject.toml"))
    has_scripts = any(working_directory.glob("*.py"))
    if (is_project or has_scripts) and has_entry_script(working_directory):
        return working_directory
    if is_project and (main_files := sorted(working_directory.glob("*/main.py"))):
        names = " or ".join(file.parent.name for file in main_files[:5])
        raise _create_error(working_directory, f"Pass the game's directory as DIR: {names}")
    if is_project or has_scripts:
        advice = "Name the game's entry script main.py, or pass its path as DIR"
        raise _create_error(working_directory, advice)
    # Such a directory may be a downloaded game, or may hold unrelated files that are not public.
    if working_directory != Path.home() and any(
        (working_directory / name / "main.py").is_file() for name in _SOURCE_DIRECTORY_NAMES
    ):
        raise _create_error(working_directory, "If it is the game's directory, pass . as DIR")
    return None


def is_game_directory(directory: Path) -> bool:
    """Return whether `find_game_directory` selects `directory`."""
    try:
        return find_game_directory(directory) is not None
    except BuildError:
        return False


def _create_error(working_directory: Path, advice: str) -> BuildError:
    return BuildError(
        f"{working_directory} has no main.py. {advice}. "
        f"For Driftlands, pass {get_bundled_path('game')}."
    )
