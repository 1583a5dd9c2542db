"""The id under which a game's files are stored, when `pyproject.toml` specifies no id.

A name such as "game" is not unique, and all of itch.io is one origin. So the storage id is the name
plus a suffix, which is derived from the game's location. The storage id is saved in `ID_FILE`, so
that moving or renaming the game does not change the id.
"""

import hashlib
import os
import re
import subprocess
from contextlib import suppress
from pathlib import Path

from inputframe._model.text_decoding import read_optional_text
from inputframe._platforms.project.game_info import GameInfo

ID_FILE = ".inputframe-id"
_STORAGE_ID = re.compile(r"^\s*([a-z0-9][a-z0-9-]*-[0-9a-f]{8})\s*$", re.MULTILINE | re.IGNORECASE)
_ID_FILE_HEADER = "# Players' saves are stored under this id. Commit this file.\n"


def get_storage_ids(game_directory: Path, game: GameInfo) -> tuple[str, ...]:
    """Return the storage id of `game` in `game_directory`, then the ids of earlier builds.

    Raises `ValueError` for a corrupt `ID_FILE`.
    """
    storage_ids = [game.id] if game.has_explicit_id else []
    generated_id = _read_storage_id(game_directory)
    if generated_id is None and not game.has_explicit_id:
        generated_id = f"{game.id}-{_derive_suffix(game_directory)}"
    if generated_id is not None:
        storage_ids += (generated_id, generated_id.rpartition("-")[0])
    return tuple(dict.fromkeys(storage_ids))


def save_storage_id(game_directory: Path, game: GameInfo) -> Path | None:
    """Write `ID_FILE` in `game_directory` and return the file's path, or None if skipped.

    The write is skipped if `ID_FILE` already exists or `game` has an explicit id.
    """
    path = game_directory / ID_FILE
    if game.has_explicit_id or path.exists():
        return None
    # In a read-only directory, the derived id stays the same without the file.
    with suppress(OSError):
        path.write_text(f"{_ID_FILE_HEADER}{get_storage_ids(game_directory, game)[0]}\n", "utf-8")
        return path
    return None


def _read_storage_id(game_directory: Path) -> str | None:
    path = game_directory / ID_FILE
    if not path.is_file():
        return None
    if match := _STORAGE_ID.search(read_optional_text(path, "replace")):
        return match[1].lower()
    raise ValueError(
        f"{path}: expected a line such as 'my-game-0123abcd'. Restore the file from version "
        "control, since players' saves are stored under that id."
    )


def _derive_suffix(game_directory: Path) -> str:
    """Return a hash of the git remote and repository path of `game_directory`.

    Every clone gets the same hash. Without a remote, the absolute path is hashed.
    """
    location = str(game_directory.resolve())
    with suppress(OSError, subprocess.CalledProcessError):
        remote = _run_git(game_directory, "config", "--get", "remote.origin.url")
        # `git@host:owner/name.git` and `https://host/owner/name` are the same repository.
        owner_and_name = re.split("[/:]", remote.rstrip("/").removesuffix(".git").lower())[-2:]
        prefix = _run_git(game_directory, "rev-parse", "--show-prefix")
        location = "/".join((*owner_and_name, prefix))
    return hashlib.sha256(os.fsencode(location)).hexdigest()[:8]


def _run_git(directory: Path, *arguments: str) -> str:
    output = subprocess.check_output(["git", *arguments], cwd=directory, stderr=subprocess.DEVNULL)
    return os.fsdecode(output).strip()
