"""Watches a directory for changes, including after the directory is deleted and recreated."""

import time
from collections.abc import Iterator
from contextlib import closing, suppress
from functools import partial
from pathlib import Path

from watchfiles import Change, DefaultFilter, watch

from inputframe_web.source.default_exclusions import REPORTS_DIRECTORY_NAME

_POLL_INTERVAL_MILLISECONDS = 100
_FILTER = DefaultFilter(ignore_dirs=(*DefaultFilter.ignore_dirs, REPORTS_DIRECTORY_NAME))


def watch_directory(directory: Path) -> Iterator[None]:
    """Yield once when the watch on `directory` has started, then after each batch of changes.

    The operating system watches an inode, so the watch restarts when `directory` is replaced.
    Changes in a reports directory are ignored.
    """
    while True:
        identity = _get_device_and_inode(directory)
        if identity is None:
            yield
            while _get_device_and_inode(directory) is None:
                time.sleep(_POLL_INTERVAL_MILLISECONDS / 1000)
            continue
        target = directory.resolve()
        batches = watch(
            target,
            watch_filter=partial(_is_watched, target),
            yield_on_timeout=True,
            rust_timeout=_POLL_INTERVAL_MILLISECONDS,
        )
        # The directory, or one inside it, can disappear while the watch starts.
        with closing(batches), suppress(FileNotFoundError):
            for index, changes in enumerate(batches):
                # A new directory can reuse the inode number of the deleted one.
                is_root_changed = any(Path(path) == target for _, path in changes)
                if is_root_changed or _get_device_and_inode(directory) != identity:
                    break
                if index == 0 or changes:
                    yield


def _is_watched(game_directory: Path, change: Change, path: str) -> bool:
    """Apply the filter only below `game_directory`, whose own path may have an ignored name."""
    return _FILTER(change, str(Path(*Path(path).parts[len(game_directory.parts) :])))


def _get_device_and_inode(directory: Path) -> tuple[int, int] | None:
    try:
        status = directory.stat()
    except OSError:
        return None
    return status.st_dev, status.st_ino
