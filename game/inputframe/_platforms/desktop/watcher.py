"""Polls the game's watched files for changes."""

import os
from contextlib import suppress
from pathlib import Path

from inputframe._platform_api.platform import InspectionHooks

_POLL_SECONDS = 0.1


class FileWatcher:
    """Reports a changed file once two consecutive polls return the same result.

    The second poll prevents reading a partially written file.
    """

    def __init__(self, hooks: InspectionHooks) -> None:
        self._hooks = hooks
        self._seconds_since_poll = _POLL_SECONDS
        self._working_directory = Path.cwd()
        self._loaded_signatures: dict[Path, tuple[int, int]] = {}
        self._polled_signatures: dict[Path, tuple[int, int]] = {}

    def poll_files(self, seconds: float) -> None:
        self._seconds_since_poll += seconds
        if self._seconds_since_poll < _POLL_SECONDS:
            return
        self._seconds_since_poll = 0.0
        self._restore_working_directory()
        for path in tuple(self._hooks.watched_files):
            try:
                status = path.stat()
            except OSError:
                continue  # Some editors save by deleting the file and renaming another.
            signature = (status.st_mtime_ns, status.st_size)
            loaded_signature = self._loaded_signatures.setdefault(path, signature)
            if loaded_signature != signature and self._polled_signatures[path] == signature:
                self._loaded_signatures[path] = signature
                self._hooks.on_file_changed(path)
            self._polled_signatures[path] = signature

    def _restore_working_directory(self) -> None:
        """Change to the last working directory if it was deleted and recreated."""
        try:
            self._working_directory = Path.cwd()
        except FileNotFoundError:
            with suppress(FileNotFoundError):
                os.chdir(self._working_directory)
