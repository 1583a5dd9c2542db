"""Reads `[tool.inputframe]`, and parses its `include` and `exclude` keys."""

import re
import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from inputframe._internal_api import format_value, read_optional_text
from inputframe_web.errors import BuildError
from inputframe_web.source.patterns import GitignorePattern

_KEYS = ("include", "exclude")
# Valid for git, where they match nothing: `./notes`, `../notes` and `art\raw`.
_INVALID_PATH_PATTERN = re.compile(r"(^|[!/])\.\.?(/|$)|\\\w")


@dataclass(frozen=True)
class FileSettings:
    """The `include` and `exclude` patterns. Case-insensitive, as in git on Windows and macOS."""

    include: list[GitignorePattern]
    exclude: list[GitignorePattern]


def read_settings_table(game_directory: Path) -> dict[str, Any]:
    """Return `[tool.inputframe]` of the optional pyproject.toml in `game_directory`.

    Raises `BuildError` for invalid TOML.
    """
    file = game_directory / "pyproject.toml"
    try:
        document = tomllib.loads(read_optional_text(file))
    except ValueError as error:
        raise BuildError(f"{file}: {error}") from None
    return dict(document.get("tool", {}).get("inputframe", {}))


def read_file_settings(game_directory: Path) -> FileSettings:
    """Return the patterns of the game in `game_directory`. Raises `BuildError` if invalid."""
    file, table = game_directory / "pyproject.toml", read_settings_table(game_directory)
    return FileSettings(*(_parse_patterns(table.get(key, []), key, file) for key in _KEYS))


def _parse_patterns(value: object, key: str, file: Path) -> list[GitignorePattern]:
    location = f"{file}: tool.inputframe.{key}"
    if not isinstance(value, list) or not all(isinstance(text, str) for text in value):
        raise BuildError(
            f'{location} must be a list of gitignore patterns, such as ["levels/", "*.csv"], '
            f"not {format_value(value)}."
        )
    patterns = []
    for text in value:
        try:
            if _INVALID_PATH_PATTERN.search(text) or not text.isprintable():
                raise ValueError("expected a game-relative path with slashes, such as /art/raw")
            patterns.append(GitignorePattern(text.strip(), file.parent, ignore_case=True))
        except ValueError as error:
            raise BuildError(
                f"{location} has the invalid pattern {format_value(text)}: {error}"
            ) from None
    return patterns
