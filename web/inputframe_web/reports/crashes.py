"""Groups crash reports by bug."""

import os
import re
import shlex
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from inputframe_web.reports.directory import StoredReport
from inputframe_web.reports.moments import ReportRow, create_report_row
from inputframe_web.reports.tracebacks import (
    MAX_TRACEBACK_LENGTH,
    CrashSignature,
    compute_crash_signature,
)

# cmd or PowerShell expands these even inside double quotes.
_WINDOWS_SHELL_CHARACTERS = re.compile('[$%!`"\u201c-\u201e]')


@dataclass(frozen=True)
class CrashGroup:
    """The crashes of one bug. The signature and the traceback are those of the first report."""

    signature: CrashSignature
    traceback: str
    player_count: int
    player_counts_by_build: dict[str, int]
    #: The command that writes a test from the first report, or None without a usable replay.
    test_command: str | None
    #: One for each player, newest first. Those without a replay are last.
    reports: list[ReportRow]


def group_crashes(
    reports: Sequence[StoredReport], reports_directory: Path, game_path: Path | None
) -> list[CrashGroup]:
    """Return the crash groups of `reports`, which are newest first, by descending player count."""
    crashes: dict[str, dict[str, tuple[StoredReport, CrashSignature]]] = defaultdict(dict)
    for stored in sorted(reports, key=lambda stored: not stored.replay_size):
        if stored.report.traceback:
            signature = compute_crash_signature(stored.report.traceback)
            crashes[signature.fingerprint].setdefault(stored.report.run, (stored, signature))
    groups = []
    for crashes_by_run in crashes.values():
        rows = [
            create_report_row(stored, signature.message)
            for stored, signature in crashes_by_run.values()
        ]
        first, signature = next(iter(crashes_by_run.values()))
        command = _format_test_command(reports_directory / first.file, game_path, signature)
        groups.append(
            CrashGroup(
                signature,
                (first.report.traceback or "")[-MAX_TRACEBACK_LENGTH:],
                len(rows),
                dict(Counter(row.build for row in rows)),
                command if first.replay_size else None,
                rows,
            )
        )
    return sorted(groups, key=lambda group: -group.player_count)


def _format_test_command(
    report_path: Path, game_path: Path | None, signature: CrashSignature
) -> str | None:
    """Return the shell command that writes a test, or None if a path cannot be quoted."""
    game_directory = game_path.parent if game_path and game_path.is_file() else game_path
    test_path = Path(game_directory or "", "tests", f"test_crash_{signature.fingerprint[:8]}.py")
    paths = [str(path) for path in (report_path, game_path, test_path) if path]
    if os.name != "nt":
        *inputs, output = map(shlex.quote, paths)
    elif any(map(_WINDOWS_SHELL_CHARACTERS.search, paths)):
        return None
    else:
        *inputs, output = (f'"{path}"' for path in paths)
    return f"inputframe replay {' '.join(inputs)} --test {output}"
