"""Writes each received report to its own file, atomically and durably."""

import os
import threading
from collections import defaultdict
from contextlib import suppress
from pathlib import Path

from inputframe._internal_api import REPORT_SUFFIX, write_file_atomically
from inputframe_web.reports.directory import prepare_reports_directory
from inputframe_web.reports.report_file import (
    MEGABYTE,
    Report,
    ReportError,
    check_report_game,
    read_report,
)

_SHORT_ID_LENGTH = 8
# Sizes are rounded up to this, so that many small files cannot exceed the disk limit.
_BLOCK_BYTES = 4096


class DiskLimitError(Exception):
    """Raised when a report would take the directory over its size limit."""


class ReportStore:
    """The reports of the game `game_id` in `directory`, which the first report creates.

    If `game_id` is empty, the first report sets it. The methods are thread-safe.
    """

    def __init__(self, directory: Path, game_id: str, max_disk_bytes: int) -> None:
        self.game_id = game_id
        self._directory = directory
        self._max_disk_bytes = max_disk_bytes
        self._lock = threading.Lock()
        for path in directory.glob(f".*{REPORT_SUFFIX}.*.partial"):
            path.unlink(missing_ok=True)
        self._scan_directory()

    def save_report(self, report: Report, data: bytes) -> Path | None:
        """Store `data`, the bytes of `report`, and return the path once the file is durable.

        Return None if a report with the same id is already stored. Raises `ReportError` for
        another game's report, `DiskLimitError` or `OSError`.
        """
        with self._lock:
            check_report_game(report, self.game_id or report.game)
            path = None if self._contains_report(report.id) else self._write_report(report, data)
            self.game_id = report.game
        # For a duplicate too: the process that wrote it may have been killed before this step.
        _sync_directory(self._directory)
        return path

    def _scan_directory(self) -> None:
        self._used_bytes = 0
        self._paths_by_short_id: dict[str, list[Path]] = defaultdict(list)
        for path in self._directory.glob(f"*{REPORT_SUFFIX}"):
            with suppress(FileNotFoundError):
                self._register_file(path, path.stat().st_size)

    def _register_file(self, path: Path, size: int) -> None:
        short_id = path.name.removesuffix(REPORT_SUFFIX)[-_SHORT_ID_LENGTH:]
        self._paths_by_short_id[short_id].append(path)
        self._used_bytes += _round_to_blocks(size)

    def _contains_report(self, report_id: str) -> bool:
        for path in self._paths_by_short_id.get(report_id[:_SHORT_ID_LENGTH], ()):
            with suppress(ReportError):  # A deleted or damaged copy does not count.
                if read_report(path).id == report_id:
                    return True
        return False

    def _write_report(self, report: Report, data: bytes) -> Path:
        if not self._has_space(len(data)):
            self._scan_directory()  # The author may have removed files.
            if not self._has_space(len(data)):
                limit = self._max_disk_bytes / MEGABYTE
                raise DiskLimitError(f"the receiver's disk limit of {limit:g} MB is reached")
        is_new_directory = not self._directory.exists()
        prepare_reports_directory(self._directory)
        if is_new_directory:
            _sync_directory(self._directory.parent)
        path = self._choose_path(report)
        write_file_atomically(path, data)
        self._register_file(path, len(data))
        return path

    def _has_space(self, size: int) -> bool:
        return self._used_bytes + _round_to_blocks(size) <= self._max_disk_bytes

    def _choose_path(self, report: Report) -> Path:
        prefix = f"{report.game}-{report.created:%Y%m%d-%H%M%S}"
        suffix = f"{report.id[:_SHORT_ID_LENGTH]}{REPORT_SUFFIX}"
        path = self._directory / f"{prefix}-{suffix}"
        return self._directory / f"{prefix}-{report.id}-{suffix}" if path.exists() else path


def _round_to_blocks(size: int) -> int:
    return -(-size // _BLOCK_BYTES) * _BLOCK_BYTES


def _sync_directory(directory: Path) -> None:
    """Make the entries of `directory` durable. Windows cannot open a directory to do so."""
    if os.name == "posix":
        descriptor = os.open(directory, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
