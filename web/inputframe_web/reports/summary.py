"""Computes the summary of a playtest, which both the page and the JSON output present."""

import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from statistics import median

from inputframe_web.reports import progression
from inputframe_web.reports.crashes import CrashGroup, group_crashes
from inputframe_web.reports.directory import ReportCollection, SkippedFile, StoredReport
from inputframe_web.reports.frame_times import BrowserFrameTimes, aggregate_frame_times
from inputframe_web.reports.heat_maps import HeatMap, compute_heat_maps
from inputframe_web.reports.moments import ReportRow, create_report_row
from inputframe_web.reports.progression import PlayerGroup


@dataclass(frozen=True)
class SummaryOptions:
    """The absolute paths of a playtest, and how to interpret its events."""

    reports_directory: Path
    #: The game's directory or script, if known.
    game_path: Path | None
    #: The event field whose values make separate steps and heat maps.
    split_field: str
    funnel_steps: Sequence[str]


@dataclass(frozen=True)
class Summary:
    """The results of a playtest. A player is one run, however many reports it sent."""

    game: str
    report_count: int
    player_count: int
    crashed_player_count: int
    median_seconds: float | None
    #: The latest build, which is the last to appear in a report, is first.
    player_counts_by_build: dict[str, int]
    crashes: list[CrashGroup]
    last_events: list[PlayerGroup]
    play_times: list[PlayerGroup]
    funnel: list[PlayerGroup]
    heat_maps: list[HeatMap]
    comments: list[ReportRow]
    frame_times: list[BrowserFrameTimes]
    skipped_files: list[SkippedFile]


def compute_summary(collection: ReportCollection, options: SummaryOptions) -> Summary:
    """Return the summary of `collection` under `options`."""
    reports = collection.reports
    players = _select_longest_reports(reports)
    return Summary(
        game=collection.game_id,
        report_count=len(reports),
        player_count=len(players),
        crashed_player_count=len(
            {stored.report.run for stored in reports if stored.report.traceback}
        ),
        median_seconds=median(player.report.seconds for player in players) if players else None,
        player_counts_by_build=_count_builds(players),
        crashes=group_crashes(reports, options.reports_directory, options.game_path),
        last_events=progression.count_last_events(players, options.split_field),
        play_times=progression.count_play_times(players),
        funnel=progression.compute_funnel(players, options.split_field, options.funnel_steps),
        heat_maps=compute_heat_maps(players, options.split_field),
        comments=_list_comments(reports),
        frame_times=aggregate_frame_times(players),
        skipped_files=collection.skipped_files,
    )


def format_summary_json(summary: Summary) -> str:
    """Return `summary` as ASCII JSON. The first key lets a build recognize the file as private."""
    record = {"format": "inputframe-report-summary", "version": 1, **asdict(summary)}
    return json.dumps(record, indent=2)


def _select_longest_reports(reports: Sequence[StoredReport]) -> list[StoredReport]:
    """Return the longest of the `reports` of each run, which includes the run's earlier events."""
    longest: dict[str, StoredReport] = {}
    for stored in reports:
        run = stored.report.run
        if run not in longest or stored.report.seconds > longest[run].report.seconds:
            longest[run] = stored
    return list(longest.values())


def _count_builds(players: Sequence[StoredReport]) -> dict[str, int]:
    oldest_first = Counter(player.report.build for player in reversed(players))
    return dict(reversed(oldest_first.items()))


def _list_comments(reports: Sequence[StoredReport]) -> list[ReportRow]:
    rows: dict[tuple[str, str], ReportRow] = {}
    for stored in reports:
        if comment := stored.report.comment.strip():
            rows.setdefault((stored.report.run, comment), create_report_row(stored, comment))
    return list(rows.values())
