"""Creates and reads a directory of reports."""

import os
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from inputframe._internal_api import read_optional_text
from inputframe_web.reports.report_file import Report, ReportError, check_report_game, read_report
from inputframe_web.source.default_exclusions import REPORTS_DIRECTORY_NAME

SUMMARY_FILE_NAME = "playtest-summary.html"
# For a directory that may hold the author's other files. Browsers rename a second download to
# `x.report (1).json`.
_SHARED_DIRECTORY_PATTERNS = ("*.report*.json*", SUMMARY_FILE_NAME)


@dataclass(frozen=True)
class StoredReport:
    """A valid report file. To bound memory, `report` omits the replay and the screenshot."""

    #: The path relative to the reports directory, with forward slashes.
    file: str
    report: Report
    replay_size: int
    screenshot_size: int


@dataclass(frozen=True)
class SkippedFile:
    """A file that is damaged, a duplicate, or from another game."""

    file: str
    reason: str


@dataclass(frozen=True)
class ReportCollection:
    """The reports of one game in a directory, newest first."""

    #: Empty if the game is unknown and there are no reports.
    game_id: str
    reports: list[StoredReport]
    skipped_files: list[SkippedFile]


def prepare_reports_directory(directory: Path) -> None:
    """Create `directory` if necessary, and make git ignore the reports in it. Raises `OSError`."""
    directory.mkdir(parents=True, exist_ok=True)
    ignore_file = directory / ".gitignore"
    lines = read_optional_text(ignore_file, "replace").splitlines()
    if "*" in lines:
        return
    is_dedicated = directory.name == REPORTS_DIRECTORY_NAME or all(
        path.suffix == ".json" for path in directory.iterdir()
    )
    patterns = ("*",) if is_dedicated else _SHARED_DIRECTORY_PATTERNS
    if missing := [pattern for pattern in patterns if pattern not in lines]:
        with ignore_file.open("a", encoding="utf-8") as file:
            print("\n# Playtest reports hold testers' data.", *missing, sep="\n", file=file)


def load_reports(directory: Path, game_id: str = "") -> ReportCollection:
    """Return the reports of `game_id` under `directory`. By default, use the most frequent id."""
    candidates, skipped_files = [], []
    for path in _list_files(directory):
        name = path.relative_to(directory).as_posix()
        try:
            candidates.append(_load_report(path, name))
        except ReportError as error:
            skipped_files.append(SkippedFile(name, str(error)))
    if candidates and not game_id:
        game_id = Counter(stored.report.game for stored in candidates).most_common(1)[0][0]
    reports_by_id: dict[str, StoredReport] = {}
    # The shortest name is the original: a copy has a suffix such as " (1)".
    for stored in sorted(candidates, key=lambda stored: len(stored.file)):
        try:
            check_report_game(stored.report, game_id)
        except ReportError as error:
            skipped_files.append(SkippedFile(stored.file, str(error)))
            continue
        original = reports_by_id.setdefault(stored.report.id, stored)
        if original is not stored:
            skipped_files.append(SkippedFile(stored.file, f"it is a duplicate of {original.file}"))
    reports = sorted(reports_by_id.values(), key=lambda stored: stored.report.created, reverse=True)
    return ReportCollection(game_id, reports, skipped_files)


def _list_files(directory: Path) -> list[Path]:
    paths = []
    for parent, directory_names, file_names in os.walk(directory):
        directory_names[:] = [name for name in directory_names if not name.startswith(".")]
        paths += [
            Path(parent, name)
            for name in file_names
            if not name.startswith(".") and name != SUMMARY_FILE_NAME
        ]
    return sorted(filter(Path.is_file, paths))


def _load_report(path: Path, name: str) -> StoredReport:
    if ".json" not in path.name.lower():
        raise ReportError("its name lacks .json; extract or rename it if it holds a report")
    report = read_report(path)
    metadata = report.model_copy(update={"replay": None, "screenshot": None})
    return StoredReport(name, metadata, len(report.replay or b""), len(report.screenshot or b""))
