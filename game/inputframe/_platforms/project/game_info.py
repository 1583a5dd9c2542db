"""A game's id, title, description and URL, from its `pyproject.toml`."""

import re
import tomllib
from pathlib import Path
from typing import Any, NamedTuple
from zlib import crc32

from inputframe._model.spelling import format_value, suggest_name
from inputframe._model.text_decoding import read_optional_text

_ID_PATTERN = re.compile(r"[a-z0-9][a-z0-9._-]{0,63}")
#: The keys of `[tool.inputframe]`. The packager reads the last four.
_KEYS = (
    "id",
    "title",
    "description",
    "url",
    "report_url",
    "contact",
    "debugger",
    "controls",
    "entry",
    "include",
    "exclude",
)


class GameInfo(NamedTuple):
    """A game's project metadata. Each replay of the game stores `id`."""

    id: str
    title: str
    description: str = ""
    #: The base URL for the game's links. If empty, links use the current page's URL.
    url: str = ""
    has_explicit_id: bool = True
    #: Whether F8 opens the debugger in the published game.
    has_debugger: bool = False
    #: Where a page posts reports. The packager validates it.
    report_url: str = ""
    #: Whom a player sends a report file to. It is published.
    contact: str = ""


def read_game_info(game_directory: Path) -> GameInfo:
    """Return the `GameInfo` from the `pyproject.toml` in `game_directory`.

    `[tool.inputframe]` takes precedence over `[project]`, then the directory's name. Raises
    `ValueError` for an invalid `pyproject.toml`.
    """
    file = game_directory / "pyproject.toml"
    try:
        data = tomllib.loads(read_optional_text(file))
    except ValueError as error:
        raise ValueError(f"{file}: {error}") from None

    def get_string(*keys: str) -> str:
        value: Any = data
        for key in keys:
            if not isinstance(value, dict):
                raise ValueError(f"{file}: {'.'.join(keys[:-1])} must be a table")
            value = value.get(key, {})
        if value != {} and not isinstance(value, str):
            raise ValueError(
                f"{file}: {'.'.join(keys)} must be a string, not {format_value(value)}"
            )
        return value or ""

    name = get_string("project", "name") or game_directory.resolve().name
    explicit_id = get_string("tool", "inputframe", "id")
    game_id = explicit_id or _slugify_name(name)
    if not _ID_PATTERN.fullmatch(game_id):
        raise ValueError(
            f"{file}: the id {format_value(game_id)} must be up to 64 characters from "
            "a-z, 0-9, '.', '_' and '-', starting with a letter or a digit"
        )
    for key in data.get("tool", {}).get("inputframe", {}).keys() - _KEYS:
        hint = suggest_name(key, _KEYS)
        raise ValueError(f"{file}: unknown key {format_value(key)} in [tool.inputframe]{hint}")
    has_debugger = data.get("tool", {}).get("inputframe", {}).get("debugger", False)
    if not isinstance(has_debugger, bool):
        raise ValueError(
            f"{file}: tool.inputframe.debugger must be true or false, "
            f"not {format_value(has_debugger)}"
        )
    description = get_string("tool", "inputframe", "description") or get_string(
        "project", "description"
    )
    return GameInfo(
        game_id,
        get_string("tool", "inputframe", "title") or name,
        description,
        get_string("tool", "inputframe", "url"),
        has_explicit_id=bool(explicit_id),
        has_debugger=has_debugger,
        report_url=get_string("tool", "inputframe", "report_url"),
        contact=get_string("tool", "inputframe", "contact")
        or _format_author_names(data.get("project", {}).get("authors")),
    )


def _format_author_names(authors: object) -> str:
    """Return the names in `[project] authors`, except any that may contain an email address."""
    if not isinstance(authors, list):
        return ""
    names = (author.get("name") for author in authors if isinstance(author, dict))
    return ", ".join(name for name in names if isinstance(name, str) and name and "@" not in name)


def _slugify_name(name: str) -> str:
    slug = re.sub("[^a-z0-9]+", "-", name.lower()).strip("-")[:48]
    if name.isascii() and slug:
        return slug
    # Without a checksum, all non-Latin names would share one id, and so their saved files.
    return f"{slug or 'game'}-{crc32(name.encode(errors='replace')):08x}"
