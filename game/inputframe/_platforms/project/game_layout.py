"""A game's directory, entry script and working directory."""

import os
import re
import tomllib
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from inputframe._model.spelling import format_value
from inputframe._model.text_decoding import read_optional_text
from inputframe._platforms.project.entry_discovery import (
    PACKAGE_ENTRY,
    SCRIPT_SUFFIXES,
    find_entry_candidates,
    has_relative_import,
    is_pygame_zero_script,
    iter_source_files,
    needs_package_context,
    read_source,
)
from inputframe._platforms.project.environment import DIRECTORY_VARIABLE
from inputframe._platforms.project.storage_id import ID_FILE

DEFAULT_ENTRY = "main.py"
_MAX_LISTED_CANDIDATES = 30
#: Captures the first path segment of a string literal.
_FIRST_SEGMENT_PATTERN = re.compile(r"""["'](?:\./)?([\w. -]+)[/\\"']""")
_ENTRY_ADVICE = "with --entry, or as `entry` under [tool.inputframe] in pyproject.toml"


class GameLayout(NamedTuple):
    """The resolved `directory` of a game, and the script `entry`, relative to that directory.

    `entry` is the published name, which ends in .py for a .pyw file too.
    """

    directory: Path
    entry: str

    @property
    def script(self) -> Path:
        """The absolute path of the entry script."""
        path = self.directory / self.entry
        windowed_path = path.with_suffix(".pyw")
        return windowed_path if windowed_path.is_file() and not path.is_file() else path

    @property
    def module_name(self) -> str | None:
        """The dotted name that `python -m` runs the script by, or None if it runs by its path."""
        parts = self.script.relative_to(self.import_directories[0]).with_suffix("").parts
        return ".".join(parts) if len(parts) > 1 else None

    @property
    def import_directories(self) -> list[Path]:
        """The directories at the start of `sys.path`."""
        root = self.script.parent
        if root != self.directory and needs_package_context(self.script):
            root = root.parent
            while root != self.directory and (root / "__init__.py").is_file():
                root = root.parent
        return list(dict.fromkeys([root, self.directory]))

    def needs_pygame_zero_runner(self) -> bool:
        """Return whether the script is written for the `pgzrun` command."""
        return is_pygame_zero_script(read_source(self.script))

    def select_working_directory(self) -> Path:
        """Return `directory` or the script's, whichever more path literals resolve from.

        On a tie, a module of a package gets `directory`, and any other script its own.
        """
        script_directory = self.script.parent
        if script_directory == self.directory:
            return self.directory
        segments = [
            segment.lower()
            for path in iter_source_files(script_directory)
            for segment in _FIRST_SEGMENT_PATTERN.findall(read_source(path))
        ]

        def count_matches(directory: Path, *extra_names: str) -> int:
            names = {*extra_names, *(path.name.lower() for path in directory.iterdir())}
            return sum(segment in names for segment in segments)

        margin = count_matches(self.directory) - count_matches(script_directory, "..")
        is_root_better = margin > 0 or (margin == 0 and self.module_name)
        return self.directory if is_root_better else script_directory


def find_game_layout(path: Path, entry: str | None = None) -> GameLayout:
    """Return the layout of the game at `path`, which is its directory or its entry script.

    `entry` overrides pyproject.toml and discovery. Raises `ValueError` if there is no single entry.
    """
    layout = _select_layout(path.resolve(), entry)
    directory, script = layout.directory, layout.script
    if script == directory / PACKAGE_ENTRY and has_relative_import(read_source(script)):
        raise ValueError(
            f"{script} has relative imports, so {directory} is a package. Pass the directory that "
            f"contains the package: {directory.parent} --entry {directory.name}"
        )
    return layout


def has_entry_script(directory: Path) -> bool:
    """Return whether `directory` configures an entry script, or has a plausible one."""
    with suppress(ValueError):
        if "entry" in _read_settings(directory):
            return True
    return (directory / DEFAULT_ENTRY).is_file() or bool(find_entry_candidates(directory))


def find_running_game_directory(script: Path) -> Path:
    """Return the directory of the game whose running entry script is the resolved `script`."""
    directory = os.environ.get(DIRECTORY_VARIABLE)
    if directory and script.is_relative_to(directory):
        return Path(directory)
    return _find_configured_directory(script)


def _select_layout(path: Path, entry: str | None) -> GameLayout:
    if path.is_file() and path.suffix in SCRIPT_SUFFIXES:
        if entry:
            raise ValueError(f"{path} is a script. With --entry, pass the game's directory.")
        return _create_layout(_find_configured_directory(path), path)
    if not path.is_dir():
        raise ValueError(f"{path} is not a directory. Pass the game's directory or entry script.")
    if entry:
        return _validate_entry(path, entry, "--entry")
    if (configured_entry := _read_settings(path).get("entry")) is not None:
        location = f"{path / 'pyproject.toml'}: tool.inputframe.entry"
        return _validate_entry(path, configured_entry, location)
    if (path / DEFAULT_ENTRY).is_file():
        return GameLayout(path, DEFAULT_ENTRY)
    return _discover_layout(path)


def _find_configured_directory(script: Path) -> Path:
    """Return the ancestor whose pyproject.toml has `script` as `entry`, or else its parent."""
    for directory in script.parents:
        with suppress(ValueError, OSError):
            entry = _read_settings(directory).get("entry")
            if entry and _validate_entry(directory, entry, "entry").script == script:
                return directory
    return script.parent


def _discover_layout(directory: Path) -> GameLayout:
    candidates = find_entry_candidates(directory)
    if not candidates:
        raise ValueError(
            f"{directory} has no main.py, and no other script that starts a game. "
            f"Name the entry script {_ENTRY_ADVICE}."
        )
    if len(candidates) > 1:
        listing = "".join(f"\n  {name}" for name in candidates[:_MAX_LISTED_CANDIDATES])
        raise ValueError(
            f"{directory} has no main.py, and {len(candidates)} scripts that may start the game. "
            f"Choose one {_ENTRY_ADVICE}:{listing}"
        )
    script = directory / candidates[0]
    # A subdirectory with its own id or settings is a whole game, and must keep its storage id.
    if (script.parent / ID_FILE).is_file() or _read_settings(script.parent):
        return _create_layout(script.parent, script)
    return _create_layout(directory, script)


def _create_layout(directory: Path, script: Path) -> GameLayout:
    return GameLayout(directory, script.relative_to(directory).with_suffix(".py").as_posix())


def _validate_entry(directory: Path, entry: object, location: str) -> GameLayout:
    if isinstance(entry, str):
        script = Path(os.path.normpath(directory / entry.replace("\\", "/")))
        if script.is_dir():
            script /= PACKAGE_ENTRY
        if (
            script.is_relative_to(directory)
            and script.suffix in SCRIPT_SUFFIXES
            and script.is_file()
        ):
            return _create_layout(directory, script)
    raise ValueError(
        f"{location} is {format_value(entry)}, which is not a .py file in {directory}. "
        'Give a path relative to that directory, such as "code/main.py", or that of a package '
        f"with a {PACKAGE_ENTRY}."
    )


def _read_settings(directory: Path) -> dict[str, Any]:
    """Return `[tool.inputframe]` of `directory`. `read_game_info` reports an invalid structure."""
    file = directory / "pyproject.toml"
    try:
        table = tomllib.loads(read_optional_text(file))["tool"]["inputframe"]
    except (KeyError, TypeError, RecursionError):
        return {}
    except ValueError as error:
        raise ValueError(f"{file}: {error}") from None
    return table if isinstance(table, dict) else {}
