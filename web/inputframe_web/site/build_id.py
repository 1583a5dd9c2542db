"""Computes a game's build id, a digest that depends only on the content of its directory."""

import json
import tomllib
import unicodedata
from functools import lru_cache
from pathlib import Path

from inputframe._internal_api import BUILD_ID_LENGTH, read_optional_text
from inputframe_web.cache import compute_digest
from inputframe_web.errors import BuildError
from inputframe_web.packages.declarations import REQUIREMENTS_FILE_NAME
from inputframe_web.source.game import GameSource, read_game
from inputframe_web.source.game_controls import read_controls_setting
from inputframe_web.source.limits import MAX_FILES

# git treats a file as text if it has no NUL among this many leading bytes.
_TEXT_PROBE_BYTES = 8000


def compute_build_id(game: GameSource) -> str:
    """Return a digest of the published files, entry script, controls and requirements of `game`."""
    settings = tomllib.loads(read_optional_text(game.directory / "pyproject.toml"))
    configuration = [
        game.layout.entry,
        read_controls_setting(game),
        settings.get("project", {}).get("dependencies", []),
        read_optional_text(game.directory / REQUIREMENTS_FILE_NAME, "replace").splitlines(),
    ]
    # macOS may decompose the accented letters of a file name.
    files = sorted(
        (unicodedata.normalize("NFC", name), _get_file_digest(path))
        for name, path in game.selection.files.items()
    )
    return compute_digest(json.dumps([configuration, files], default=str))[:BUILD_ID_LENGTH]


def find_build_id(game_path: Path | None, entry: str | None = None) -> str | None:
    """Return the build id of the game at `game_path`, or None if it cannot be published."""
    try:
        return compute_build_id(read_game(game_path, entry))
    except (BuildError, OSError):
        return None


def _get_file_digest(path: Path) -> str:
    status = path.stat()
    if status.st_size < 1 << 16:  # Two quick edits can have the same timestamps.
        return _compute_file_digest(path)
    return _get_cached_digest(path, status.st_size, status.st_mtime_ns, status.st_ctime_ns)


@lru_cache(MAX_FILES)
def _get_cached_digest(path: Path, *version: int) -> str:
    return _compute_file_digest(path)


def _compute_file_digest(path: Path) -> str:
    """Return the digest of `path` without the CRLF line endings that git writes on Windows."""
    data = path.read_bytes()
    is_text = b"\0" not in data[:_TEXT_PROBE_BYTES]
    return compute_digest(data.replace(b"\r\n", b"\n") if is_text else data)
