"""Decides which of a game's files are saved and restored. page/saved-files stores them.

A key is a root's name and a path relative to that root, such as `game/scores.json`.
"""

import os
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace
from typing import Any, Protocol

from inputframe_open_files import OpenFileTracker
from inputframe_saved_entries import (
    DELETED,
    DIRECTORY,
    FILE,
    SavedEntry,
    StoredEntry,
    compute_fingerprint,
    encode_metadata,
    format_fingerprint,
    read_fingerprint,
)

CHUNK_BYTES = 32 * 1024
_MAX_FILE_BYTES = 50_000_000
_MAX_TOTAL_BYTES = 200_000_000
#: A larger file does not fit in a replay, so its initial contents are not kept in memory.
_MAX_RECORDED_BYTES = 8 << 20
#: A path's key, kind, modification time and size, and its contents if the game has read it.
InitialFile = tuple[str, str, float, int, bytes | None]
_instances: list["SavedFiles"] = []


def mark_translatable(message: str) -> str:
    """Return `message`, which the catalogs then include. A site may lack the library's function."""
    return message


_READ_FAILURE = mark_translatable(
    "Your progress is not being saved, because the browser's storage could not be opened "
    "({error}). Allow this site to store data, or open the game in its own tab, then reload."
)
_WRITE_FAILURE = mark_translatable(
    "Your progress could not be saved ({error}). Keep this tab open: it will be retried."
)
_STORAGE_FULL = mark_translatable(
    "Your progress could not be saved, because the browser's storage is full. "
    "Keep this tab open and free some space: it will be retried."
)
_NEWER_FORMAT = mark_translatable(
    "Your progress is not being saved, because a newer version stored it. Reload."
)
_OTHER_TAB = mark_translatable(
    "Your progress in this tab is not being saved, because the game has saved in another tab. "
    "Reload to continue from that save."
)
_REPLAY = mark_translatable(
    "Files are not saved while a replay is open. Your own saves are unchanged."
)
_TOO_LARGE = mark_translatable(
    "{name} is not being saved, because the limits are {file_limit} MB for a file "
    "and {game_limit} MB for a game."
)


class PageCallbacks(Protocol):
    """The callbacks that page/saved-files/index.js passes to `SavedFiles`."""

    #: Both take an English message, and its fields as keyword arguments.
    show_notice: Callable[..., None]
    clear_notice: Callable[..., None]
    start_flush_timer: Callable[[], object]
    #: Returns the `size` and `crc` of the deferred file at a path, or None for any other path.
    get_published_checksum: Callable[[str], Any]


class Change(Protocol):
    """A changed path, as page/saved-files/observer.js reports it."""

    path: str
    chunkIndexes: Iterable[int]
    original: Any


class SavedFiles:
    """The saved files of the game in `game_root`, opened with the link `fragment` in `page`."""

    def __init__(self, game_root: str, fragment: str, page: PageCallbacks) -> None:
        self._roots = {"game": game_root, "home": os.environ["HOME"], "preferences": "/libsdl"}
        self._fragment = fragment
        self._page = page
        #: The fingerprint of what the site publishes, for each stored or changed key.
        self._published: dict[str, str | None] = {}
        self._stored_sizes: dict[str, int] = {}
        self._total_bytes = 0
        #: The keys for which it is enough to store the changed chunks.
        self._synchronized_keys: set[str] = set()
        #: The keys that the next transaction must store or remove, even if they have not changed.
        self._outdated_keys: set[str] = set()
        self._needs_retry = False
        #: The notice for a write, once this page can no longer save.
        self._read_only_reason = self._read_error_name = ""
        self._failure_notices: set[tuple[str, str]] = set()
        self._open_files = OpenFileTracker(page.start_flush_timer)
        self._open_files.install_hooks()
        self.game_root = game_root
        #: The entries that the run began with, and for each file a test of whether it was read.
        self._initial_entries: dict[str, SavedEntry] = {}
        self._initial_sizes: dict[str, int] = {}
        self._read_tests: dict[str, Callable[[], bool]] = {}
        #: The player's entries, while the link has a replay that may bring its own.
        self._deferred_entries: dict[str, SavedEntry] = {}
        _instances.append(self)

    def restore_files(
        self, stored_entries: Iterable[StoredEntry], is_legacy: bool, is_development: bool
    ) -> None:
        """Apply `stored_entries` to the file system.

        `is_legacy` is whether they are from an earlier storage id, and `is_development` is whether
        `inputframe play` serves the page.
        """
        entries: dict[str, SavedEntry] = {}
        for stored in stored_entries:
            key = stored.path
            try:
                entry = SavedEntry(stored)
                published = self._published[key] = self._read_published_fingerprint(key)
            except ValueError:
                self._page.show_notice(
                    mark_translatable("The saved file {name} is damaged, and was not loaded."),
                    name=key,
                )
                continue
            if entry.is_superseded(published, is_development=is_development):
                print(f"{key} has changed, and replaces its saved version.", file=sys.stderr)
                self._outdated_keys.add(key)
                self._needs_retry = True
                continue
            if published not in (entry.published, None, DIRECTORY):
                print(f"{key} has changed, but its saved version is used.", file=sys.stderr)
            entries[key] = entry
        if self._has_replay_link():
            self._deferred_entries = entries
            return
        self._initial_entries = entries
        self._apply_entries(entries)
        if is_legacy:
            self._outdated_keys |= self._synchronized_keys

    def restore_deferred_files(self) -> None:
        """Apply the player's own files, if a replay in the link has kept them back."""
        entries, self._deferred_entries = self._deferred_entries, {}
        self._apply_entries(entries)

    def restore_recorded_files(self, files: Iterable[InitialFile]) -> None:
        """Apply the `files` of a replay, in place of the player's. Unread files are zeros."""
        self._read_only_reason = _REPLAY
        entries: dict[str, Any] = {}
        for key, kind, modified_time, size, contents in files:
            with suppress(ValueError):
                self._get_path(key)
                entries[key] = SimpleNamespace(
                    kind=kind, modified_time=modified_time, contents=contents or bytes(max(size, 0))
                )
        self._apply_entries(entries)

    def watch_reads(self, watch_path: Callable[[str], Callable[[], bool]]) -> None:
        """Call `watch_path` for each restored file, to learn later whether the game has read it."""
        for key, entry in self._initial_entries.items():
            if entry.kind == FILE and key in self._synchronized_keys:
                self._read_tests[key] = watch_path(str(self._get_path(key)))
            self._initial_sizes[key] = len(entry.contents)
            if len(entry.contents) > _MAX_RECORDED_BYTES:
                self._read_tests.pop(key, None)
                entry.contents = b""

    def list_initial_files(self) -> list[InitialFile]:
        """Return the saved paths that the run began with. Only a read file has its contents."""
        return [
            (
                key,
                entry.kind,
                entry.modified_time,
                self._initial_sizes[key],
                entry.contents if self._read_tests.get(key, bool)() else None,
            )
            for key, entry in self._initial_entries.items()
        ]

    def set_published_contents(self, path: str, contents: Any) -> None:
        """Record that the site now publishes the JavaScript buffer `contents` at `path`."""
        if key := self._get_key(path):
            self._published[key] = compute_fingerprint(contents.to_bytes())

    def flush_open_files(self) -> None:
        """Write the buffers of the game's open files to the file system."""
        self._open_files.flush_files()

    def create_updates(self, changes: Iterable[Change]) -> list[dict[str, object]]:
        """Return the updates of the transaction for `changes`, as database.js defines them."""
        changed_chunks: dict[str, Iterable[int]] = {}
        for change in changes:
            if key := self._get_key(change.path):
                changed_chunks[key] = change.chunkIndexes
                if key not in self._published and (original := change.original) is not None:
                    self._published[key] = _get_original_fingerprint(original)
        if not changed_chunks and not self._needs_retry:
            return []
        self._needs_retry = False
        if reason := self._read_only_reason or (_REPLAY if self._is_replay() else ""):
            if not all(self._matches_site(key) for key in changed_chunks):
                self._page.show_notice(reason, error=self._read_error_name)
            return []
        # Removals come first, so that a renamed file is not counted twice against the limit.
        keys = sorted(
            changed_chunks.keys() | self._outdated_keys,
            key=lambda key: self._get_path(key).exists(),
        )
        self._total_bytes = sum(self._stored_sizes.values())
        updates = [self._create_update(key, changed_chunks.get(key, ())) for key in keys]
        self._outdated_keys.clear()
        return [update for update in updates if update]

    def handle_read_failure(self, error_name: str) -> None:
        """Stop saving after the error `error_name`, so that unread saves are not overwritten."""
        is_newer = error_name == "VersionError"
        self._read_only_reason = _NEWER_FORMAT if is_newer else _READ_FAILURE
        self._read_error_name = error_name

    def handle_write_failure(self, keys: Iterable[str], error_name: str) -> None:
        """Keep `keys` for a retry. `error_name` is empty if an earlier failure caused this one."""
        self._outdated_keys.update(keys)
        self._synchronized_keys.clear()
        self._needs_retry = True
        if error_name == "ConstraintError":
            self._read_only_reason = _OTHER_TAB
            self._page.show_notice(_OTHER_TAB)
        elif error_name:
            is_full = error_name == "QuotaExceededError"
            notice = _STORAGE_FULL if is_full else _WRITE_FAILURE
            self._failure_notices.add((notice, error_name))
            self._page.show_notice(notice, error=error_name)

    def handle_write_success(self) -> None:
        """Remove the notices of failed writes, which have now been retried."""
        while self._failure_notices:
            notice, error_name = self._failure_notices.pop()
            self._page.clear_notice(notice, error=error_name)

    def _read_published_fingerprint(self, key: str) -> str | None:
        path = self._get_path(key)
        checksum = self._page.get_published_checksum(str(path))
        return read_fingerprint(path) if checksum is None else _get_original_fingerprint(checksum)

    def _is_replay(self) -> bool:
        return "inputframe" in sys.modules and self._has_replay_link()

    def _has_replay_link(self) -> bool:
        # Broader than the library's parser, which also ignores white space and punctuation.
        fields = "".join(self._fragment.split()).rpartition("#")[2].split("&")
        return any(field.partition("=")[0].endswith("replay") for field in fields)

    def _get_key(self, path: str) -> str | None:
        for name, root in self._roots.items():
            if path.startswith(f"{root}/"):
                key = name + path.removeprefix(root)
                return None if "__pycache__" in key.split("/") else key
        return None

    def _get_path(self, key: str) -> Path:
        name, *parts = str(key).split("/")
        if name not in self._roots or not parts or {"", ".", ".."} & set(parts):
            raise ValueError(f"key must be a root's name and a relative path, got {key!r}")
        return Path(self._roots[name], *parts)

    def _apply_entries(self, entries: dict[str, SavedEntry]) -> None:
        for key in sorted(entries, reverse=True):
            path = self._get_path(key)
            with suppress(OSError):  # The path is absent, or is a directory that is not empty.
                if not path.is_dir():
                    path.unlink()
                elif entries[key].kind != DIRECTORY:
                    path.rmdir()
        for key, entry in sorted(entries.items()):
            path = self._get_path(key)
            try:
                if entry.kind == DIRECTORY:
                    path.mkdir(parents=True, exist_ok=True)
                elif entry.kind == FILE:
                    path.parent.mkdir(parents=True, exist_ok=True)
                    path.write_bytes(entry.contents)
                    os.utime(path, (entry.modified_time, entry.modified_time))
            except OSError:
                self._page.show_notice(
                    mark_translatable(
                        "The saved file {name} was not loaded, because the game now uses its path."
                    ),
                    name=key,
                )
                continue
            self._stored_sizes[key] = len(entry.contents)
            self._synchronized_keys.add(key)

    def _matches_site(self, key: str) -> bool:
        path, published = self._get_path(key), self._published.get(key)
        if path.is_file() and not (published or "").startswith(f"{path.stat().st_size}:"):
            return False  # A different size saves reading the file.
        return read_fingerprint(path) == published

    def _create_update(self, key: str, chunk_indexes: Iterable[int]) -> dict[str, object] | None:
        is_outdated = key in self._outdated_keys
        is_synchronized = key in self._synchronized_keys and not is_outdated
        self._synchronized_keys.discard(key)
        other_bytes = self._total_bytes - self._stored_sizes.get(key, 0)
        if self._matches_site(key):
            self._total_bytes = other_bytes
            if self._stored_sizes.pop(key, None) is None and not is_outdated:
                return None
            return {"path": key, "metadata": None, "chunkCount": 0, "chunks": []}
        path = self._get_path(key)
        kind = FILE if path.is_file() else DIRECTORY if path.is_dir() else DELETED
        status = path.stat() if kind == FILE else None
        size, modified_time = (status.st_size, status.st_mtime) if status else (0, 0.0)
        if size > min(_MAX_FILE_BYTES, _MAX_TOTAL_BYTES - other_bytes):
            self._page.show_notice(
                _TOO_LARGE,
                name=path.name,
                file_limit=_MAX_FILE_BYTES // 10**6,
                game_limit=_MAX_TOTAL_BYTES // 10**6,
            )
            return None
        all_indexes = range((size + CHUNK_BYTES - 1) // CHUNK_BYTES)
        indexes = [i for i in chunk_indexes if i in all_indexes] if is_synchronized else all_indexes
        self._stored_sizes[key] = size
        self._total_bytes = other_bytes + size
        self._synchronized_keys.add(key)
        return {
            "path": key,
            "metadata": encode_metadata(kind, size, modified_time, self._published.setdefault(key)),
            "chunkCount": len(all_indexes),
            "chunks": _read_chunks(path, indexes) if indexes else [],
        }


def get_saved_files() -> SavedFiles:
    """Return the instance that the page has created."""
    return _instances[-1]


def _get_original_fingerprint(original: Any) -> str:
    if isinstance(original, str):
        return DIRECTORY
    if hasattr(original, "crc"):
        return format_fingerprint(original.size, original.crc)
    return compute_fingerprint(original.to_bytes())


def _read_chunks(path: Path, indexes: Iterable[int]) -> list[tuple[int, bytes]]:
    with path.open("rb", buffering=0) as file:
        return [(i, os.pread(file.fileno(), CHUNK_BYTES, i * CHUNK_BYTES)) for i in indexes]
