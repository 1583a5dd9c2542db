"""Keeps built sites in the user's data directory, so that old replays can be played on them.

`objects/DIGEST` holds each distinct file once, and `games/GAME_ID/BUILD_ID.json` lists a build's
files. A record's modification time is the time of its last use.
"""

import json
import os
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock
from platformdirs import user_data_path

from inputframe._internal_api import LOCALES_DIRECTORY_NAME, is_build_id, write_file_atomically
from inputframe_web.cache import compute_digest
from inputframe_web.site.assemble import BuiltSite, unpack_game_files
from inputframe_web.source.game import load_game_info

HISTORY_VARIABLE = "INPUTFRAME_BUILD_HISTORY"
#: For all games together. The newest build is kept even if it is larger.
MAX_HISTORY_BYTES = 2_000_000_000
#: For each game. `inputframe play` makes a build at every save.
MAX_UNPINNED_BUILDS = 30


class _BuildRecord(NamedTuple):
    #: The digests of the site's files, by URL.
    files: dict[str, str]
    #: The digests of the game's .po files, which a site holds only in compiled form.
    catalogs: dict[str, str]
    entry: str
    #: A pinned build is evicted only for size, and unpinned ones are evicted first.
    is_pinned: bool

    def list_digests(self) -> set[str]:
        return {*self.files.values(), *self.catalogs.values()}


def get_history_directory() -> Path:
    """Return the root of the history. The variable `INPUTFRAME_BUILD_HISTORY` overrides it."""
    default = user_data_path("inputframe-builds", appauthor=False)
    return Path(os.environ.get(HISTORY_VARIABLE) or default).absolute()


def save_build(site: BuiltSite, *, is_pinned: bool) -> None:
    """Add `site` to the history, and evict the builds over the limits. Raises `OSError`.

    An unpinned `site` does not replace an intact pinned build with the same id.
    """
    game = site.game
    path = _get_record_path(game.info.id, site.build_id)
    catalogs = {
        name: file.read_bytes()
        for name, file in game.selection.files.items()
        if name.endswith(".po") and LOCALES_DIRECTORY_NAME in name.split("/")
    }
    with _create_history_lock():
        previous = _read_record(path)
        if previous and previous.is_pinned and not is_pinned and _read_objects(previous.files):
            path.touch()
            return
        record = _BuildRecord(
            _write_objects(site.files), _write_objects(catalogs), game.layout.entry, is_pinned
        )
        _write_record(path, record)
        _evict_builds(path)


def find_build(game_directory: Path, build_id: str) -> dict[str, bytes] | None:
    """Return the site's files by URL, or None if `build_id` is invalid, not kept or corrupt."""
    record = _find_record(game_directory, build_id)
    return _read_objects(record.files) if record else None


def pin_build(game_directory: Path, build_id: str) -> None:
    """Exempt `build_id` from `MAX_UNPINNED_BUILDS`, if it is kept. Raises `OSError`."""
    with _create_history_lock():
        if (record := _find_record(game_directory, build_id)) and not record.is_pinned:
            path = _get_record_path(load_game_info(game_directory).id, build_id)
            _write_record(path, record._replace(is_pinned=True))


def restore_game(game_directory: Path, build_id: str, output_directory: Path) -> bool:
    """Write the game files of `build_id` to `output_directory`. Return whether it was kept."""
    record = _find_record(game_directory, build_id)
    if not record:
        return False
    site_files, catalogs = _read_objects(record.files), _read_objects(record.catalogs)
    if site_files is None or catalogs is None:
        return False
    settings = {"id": load_game_info(game_directory).id, "entry": record.entry}
    pyproject = "[tool.inputframe]\n" + "".join(
        f"{key} = {json.dumps(value, ensure_ascii=False)}\n" for key, value in settings.items()
    )
    files = unpack_game_files(site_files) | catalogs | {"pyproject.toml": pyproject.encode()}
    for name, data in files.items():
        (output_directory / name).parent.mkdir(parents=True, exist_ok=True)
        (output_directory / name).write_bytes(data)
    return True


def _create_history_lock() -> FileLock:
    get_history_directory().mkdir(parents=True, exist_ok=True)
    return FileLock(get_history_directory() / "history.lock")


def _get_record_path(game_id: str, build_id: str) -> Path:
    return get_history_directory() / "games" / game_id / f"{build_id}.json"


def _find_record(game_directory: Path, build_id: str) -> _BuildRecord | None:
    if not is_build_id(build_id):
        return None
    path = _get_record_path(load_game_info(game_directory).id, build_id)
    with suppress(OSError):
        os.utime(path)
    return _read_record(path)


def _read_record(path: Path) -> _BuildRecord | None:
    try:
        return _BuildRecord(**json.loads(path.read_bytes()))
    except (FileNotFoundError, NotADirectoryError, TypeError, ValueError):
        return None


def _write_record(path: Path, record: _BuildRecord) -> None:
    write_file_atomically(path, json.dumps(record._asdict()).encode())


def _read_object(digest: str) -> bytes | None:
    try:
        return (get_history_directory() / "objects" / digest).read_bytes()
    except FileNotFoundError:
        return None


def _read_objects(digests: Mapping[str, str]) -> dict[str, bytes] | None:
    files = {}
    for name, digest in digests.items():
        data = _read_object(digest)
        if data is None or compute_digest(data) != digest:
            return None
        files[name] = data
    return files


def _write_objects(files: Mapping[str, bytes]) -> dict[str, str]:
    digests = {name: compute_digest(data) for name, data in files.items()}
    for name, digest in digests.items():
        if _read_object(digest) != files[name]:
            write_file_atomically(get_history_directory() / "objects" / digest, files[name])
    return digests


def _evict_builds(newest_path: Path) -> None:
    """Delete the least recently used builds over the limits, and then each unreferenced object."""
    root = get_history_directory()
    sizes = {path.name: path.stat().st_size for path in root.glob("objects/" + "[0-9a-f]" * 16)}
    records = {
        path: record for path in root.glob("games/*/*.json") if (record := _read_record(path))
    }

    def get_priority(path: Path) -> tuple[bool, bool, int]:
        return path == newest_path, records[path].is_pinned, path.stat().st_mtime_ns

    kept_digests: set[str] = set()
    unpinned_counts: Counter[Path] = Counter()
    total_bytes = 0
    for path in sorted(records, key=get_priority, reverse=True):
        record = records[path]
        new_digests = record.list_digests() - kept_digests
        new_bytes = path.stat().st_size + sum(sizes.get(digest, 0) for digest in new_digests)
        unpinned_counts[path.parent] += not record.is_pinned
        is_over_count = not record.is_pinned and unpinned_counts[path.parent] > MAX_UNPINNED_BUILDS
        if path != newest_path and (is_over_count or total_bytes + new_bytes > MAX_HISTORY_BYTES):
            path.unlink()
        else:
            kept_digests |= new_digests
            total_bytes += new_bytes
    for digest in sizes.keys() - kept_digests:
        (root / "objects" / digest).unlink()
    for path in root.glob("objects/.*.partial"):
        path.unlink()
