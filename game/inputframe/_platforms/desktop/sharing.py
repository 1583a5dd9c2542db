"""Exports links, replays and reports on the desktop."""

import sys
import textwrap

import pygame

from inputframe._model.translation import translate
from inputframe._persistence.file_store import get_config_directory
from inputframe._persistence.store import StoreError
from inputframe._platforms.desktop import files
from inputframe._platforms.desktop.report import ReportFile
from inputframe._platforms.project.game_info import GameInfo
from inputframe._replay.codec import SUFFIX
from inputframe._replay.report_file import REPORT_SUFFIX

#: The number of earlier crash reports that are kept when a new one is written.
_KEPT_REPORT_COUNT = 9


def copy_link(game: GameInfo, link: str) -> str:
    """Copy `link` to the clipboard and return a status message, or "" if `game` has no URL."""
    return _copy_to_clipboard(link) if game.url else ""


def export_report(report: ReportFile) -> str:
    """Write `report` to the downloads directory, and return a status message."""
    try:
        return files.export_file(report.name, report.data)
    except StoreError as error:
        return str(error)


def report_crash(storage_id: str, replay: bytes, report: ReportFile) -> None:
    """Save `replay` and `report` in `storage_id`'s config directory.

    The paths of the saved files and the personal text in them are printed.
    """
    path = get_config_directory(storage_id) / f"crash{SUFFIX}"
    report_path = path.parent / "crash-reports" / report.name
    try:
        report_path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(replay)
        for old_path in sorted(report_path.parent.glob(f"*{REPORT_SUFFIX}"))[:-_KEPT_REPORT_COUNT]:
            old_path.unlink(missing_ok=True)
        report_path.write_bytes(report.data)
    except OSError as error:
        outcome = f"cannot be written to {error.filename or path}: {error.strerror}"
    else:
        outcome = f"is in {path}\nA report with that replay and a screenshot is in {report_path}"
        if report.personal_text:
            lines = (repr(line)[1:-1] for line in report.personal_text.splitlines())
            text = textwrap.indent("\n".join(lines), "    ")
            outcome += f"\nBefore you send it, note that it includes this saved text:\n{text}"
    print(f"The replay that leads to this error {outcome}", file=sys.stderr)


def _copy_to_clipboard(link: str) -> str:
    try:
        pygame.scrap.put_text(link)
    except pygame.error as error:
        return translate("The link cannot be copied: {reason}.", reason=error)
    return translate("The link is copied.")
