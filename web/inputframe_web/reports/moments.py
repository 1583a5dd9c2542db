"""`Moment` and `ReportRow`, which connect a row of the summary to a report."""

from dataclasses import dataclass

from inputframe_web.reports.directory import StoredReport

#: Playback starts this long before a moment, to show what led to it.
LEAD_IN_SECONDS = 3


@dataclass(frozen=True)
class Moment:
    """A time in the replay of the report `file`."""

    file: str
    seconds: float


@dataclass(frozen=True)
class ReportRow:
    """One report in a list. `text` is its comment, or the message of its crash."""

    file: str
    name: str
    build: str
    created: str
    seconds: float
    text: str
    moment: Moment | None


def create_moment(stored: StoredReport, seconds: float) -> Moment | None:
    """Return the moment at `seconds` in `stored`, or None if `stored` has no replay."""
    return Moment(stored.file, seconds) if stored.replay_size else None


def create_report_row(stored: StoredReport, text: str) -> ReportRow:
    """Return the row that shows `text` for `stored`. Its moment is the end of the replay."""
    report = stored.report
    moment = create_moment(stored, report.seconds)
    created = report.created.isoformat()
    return ReportRow(stored.file, report.name, report.build, created, report.seconds, text, moment)
