"""The per-user cache. Each entry is verified on read, and a corrupt entry is regenerated."""

import hashlib
import os
import re
import shutil
import time
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

from inputframe._internal_api import remove_partial_files, write_file_atomically

# Holds the entries that can be regenerated offline, by kind and digest. Only these are evicted.
_GENERATED_DIRECTORY = "made"
_ENTRY_NAME_PATTERN = re.compile(r"\.?[0-9a-f]{16}")
_SECONDS_PER_DAY = 24 * 60 * 60
_MAX_AGE_SECONDS = 30 * _SECONDS_PER_DAY


def get_cache_path(*parts: str) -> Path:
    """Return the path made of `parts` under the cache root, and create the parent directory.

    The environment variable `INPUTFRAME_CACHE` overrides the cache root.
    """
    root = os.environ.get("INPUTFRAME_CACHE") or user_cache_path("inputframe", appauthor=False)
    path = Path(root, *parts).absolute()
    path.parent.mkdir(parents=True, exist_ok=True)
    return path


def compute_digest(*parts: bytes | str) -> str:
    """Return a hash of `parts`, as 16 hexadecimal digits."""
    hasher = hashlib.sha256()
    for part in parts:
        hasher.update(hashlib.sha256(os.fsencode(part) if isinstance(part, str) else part).digest())
    return hasher.hexdigest()[:16]


def create_lock(path: Path) -> FileLock:
    """Return an inter-process lock for `path`. The lock file is stored in the cache."""
    return FileLock(get_entry_path("locks", compute_digest(os.fsencode(path.resolve()))))


def get_or_download_file(
    path: Path, fetch: Callable[[], bytes], is_valid: Callable[[Path], bool]
) -> Path:
    """Return `path`, after writing the result of `fetch` to the file if necessary.

    `fetch` is called if the file is missing or fails `is_valid`. The file is never evicted.
    """
    if not (path.exists() and is_valid(path)):
        with create_lock(path):
            if not (path.exists() and is_valid(path)):
                remove_partial_files(path)
                write_file_atomically(path, fetch())
    return path


def get_entry_path(kind: str, key: str) -> Path:
    """Return the path of the evictable entry of `kind` with digest `key`.

    Updates the entry's modification time.
    """
    path = get_cache_path(_GENERATED_DIRECTORY, kind, key)
    with suppress(OSError):
        os.utime(path)
    return path


def read_entry(path: Path, version: str = "") -> bytes | None:
    """Return the data of the cache entry at `path`.

    Return None if the entry is missing or corrupt, or was not written with `version`.
    """
    try:
        with path.open("rb", buffering=0) as file:
            header = file.read(len(_format_header(b"", version)))
            data = file.readall()
    except FileNotFoundError:
        return None
    return data if header == _format_header(data, version) else None


def write_entry(path: Path, data: bytes, version: str = "") -> None:
    """Store `data` at `path` with `version`, replacing any other version."""
    write_file_atomically(path, _format_header(data, version), data)


def get_or_create_entry(
    kind: str, key: str, create: Callable[[], bytes], version: str = ""
) -> bytes:
    """Return the entry of `kind` for `key` and `version`. On a cache miss, call `create`."""
    path = get_entry_path(kind, key)
    if (data := read_entry(path, version)) is None:
        with create_lock(path):
            if (data := read_entry(path, version)) is None:
                remove_partial_files(path)
                data = create()
                write_entry(path, data, version)
    return data


def evict_expired_entries() -> None:
    """Delete the entries unused for `_MAX_AGE_SECONDS`. The cache is scanned at most once a day."""
    marker_file = get_cache_path(_GENERATED_DIRECTORY, "swept")
    now = time.time()
    # Every build takes this lock first, so none starts using an entry that is being deleted.
    with create_lock(marker_file):
        if marker_file.exists() and now - marker_file.stat().st_mtime < _SECONDS_PER_DAY:
            return
        marker_file.touch()
        for path in marker_file.parent.glob("*/*"):
            with suppress(OSError):  # A concurrent build may have renamed its partial file.
                if (
                    _ENTRY_NAME_PATTERN.match(path.name)
                    and now - path.stat().st_mtime > _MAX_AGE_SECONDS
                ):
                    _delete_entry(path)


def _delete_entry(path: Path) -> None:
    if path.is_dir():
        shutil.rmtree(path)
    else:
        path.unlink()


def _format_header(data: bytes, version: str) -> bytes:
    return f"{version} {zlib.crc32(data):08x}\n".encode()
