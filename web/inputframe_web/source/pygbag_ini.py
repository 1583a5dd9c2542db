"""Reads the ignore lists of a game's pygbag.ini."""

import ast
import configparser
from collections.abc import Callable
from pathlib import Path, PurePosixPath

from inputframe._internal_api import read_optional_text
from inputframe_web.errors import BuildError

_FILE_NAME = "pygbag.ini"
_SECTION, _KEYS = "DEPENDENCIES", ("ignoreDirs", "ignoreFiles")


def read_pygbag_ini(game_directory: Path) -> Callable[[str, bool], bool]:
    """Return a predicate `is_ignored(name, is_directory)` for the pygbag.ini in `game_directory`.

    A leading slash anchors a pattern to the root.
    """
    file = game_directory / _FILE_NAME
    # An empty `default_section` makes [DEFAULT] an ordinary, and thus unknown, section.
    settings = configparser.ConfigParser(
        interpolation=None, inline_comment_prefixes=(";",), default_section=""
    )
    try:
        settings.read_string(read_optional_text(file), str(file))
    except (configparser.Error, UnicodeDecodeError) as error:
        raise BuildError(f"{file} cannot be read: {error}") from error
    _reject_unknown_settings(settings, file)
    directory_patterns, file_patterns = (_parse_patterns(settings, key, file) for key in _KEYS)
    return lambda name, is_directory: _matches_any_pattern(
        name, directory_patterns if is_directory else file_patterns
    )


def _matches_any_pattern(name: str, patterns: list[str]) -> bool:
    """Return whether `name` matches any of `patterns`, ignoring case as Windows and macOS do."""
    return any(PurePosixPath("/", name.lower()).match(pattern.lower()) for pattern in patterns)


def _reject_unknown_settings(settings: configparser.ConfigParser, file: Path) -> None:
    """Raise `BuildError` if `settings`, read from `file`, has an unknown section or key.

    Otherwise a typo would publish private files.
    """
    for section in settings.sections():
        if section.upper() != _SECTION:
            raise BuildError(f"{file}: unknown section [{section}]; expected [{_SECTION}]")
        for key in settings[section].keys() - map(str.lower, _KEYS):
            raise BuildError(f"{file}: unknown key {key!r}; use {' or '.join(_KEYS)}")


def _parse_patterns(settings: configparser.ConfigParser, key: str, file: Path) -> list[str]:
    sections = [settings[name] for name in settings if name.upper() == _SECTION]
    text = sections[0].get(key, "[]") if sections else "[]"
    try:
        names = ast.literal_eval(text)
    except (SyntaxError, ValueError, TypeError, MemoryError, RecursionError):
        names = None
    if not isinstance(names, list) or not all(isinstance(name, str) for name in names):
        raise BuildError(f'{file}: {key} must be a list such as ["/notes"], not {text[:200]}')
    return [name.replace("\\", "/") for name in names if name.strip("./")]
