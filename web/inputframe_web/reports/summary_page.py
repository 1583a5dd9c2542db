"""Renders a summary as one HTML file that has no scripts and loads nothing."""

import hashlib
from base64 import b64encode
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from inputframe_web.reports.directory import ReportCollection
from inputframe_web.reports.moments import ReportRow
from inputframe_web.reports.playback_links import PlaybackLinks
from inputframe_web.reports.report_file import MEGABYTE, ReportError, read_report
from inputframe_web.reports.summary import Summary

_TEMPLATE_DIRECTORY = Path(__file__).with_name("templates")
_JPEG_SIGNATURE = b"\xff\xd8\xff"
_SCREENSHOTS_PER_CRASH = 3
_MAX_SCREENSHOT_BYTES = 2 * MEGABYTE
_MAX_TOTAL_SCREENSHOT_BYTES = 16 * MEGABYTE


def render_summary_page(
    summary: Summary, collection: ReportCollection, directory: Path, links: PlaybackLinks
) -> bytes:
    """Return the page for `summary` of `collection`, whose files are in `directory`."""
    environment = Environment(
        loader=FileSystemLoader(_TEMPLATE_DIRECTORY),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"duration": _format_duration, "count_of": _format_count}
    environment.globals |= {"links": links, "summary": summary}
    style = (_TEMPLATE_DIRECTORY / "summary.css").read_text("utf-8")
    page = environment.get_template("summary.html").render(
        style=style,
        style_hash=b64encode(hashlib.sha256(style.encode()).digest()).decode(),
        load_screenshots=_ScreenshotLoader(collection, directory).load_screenshots,
    )
    return page.encode(errors="replace")  # JSON and file names can hold unpaired surrogates.


class _ScreenshotLoader:
    def __init__(self, collection: ReportCollection, directory: Path) -> None:
        self._sizes = {stored.file: stored.screenshot_size for stored in collection.reports}
        self._directory = directory
        self._remaining_bytes = _MAX_TOTAL_SCREENSHOT_BYTES

    def load_screenshots(self, rows: list[ReportRow]) -> list[tuple[ReportRow, str]]:
        """Return the first few `rows` that have a JPEG screenshot, each with its Base64."""
        screenshots = []
        for row in rows:
            if not 0 < self._sizes[row.file] <= min(_MAX_SCREENSHOT_BYTES, self._remaining_bytes):
                continue
            try:
                data = read_report(self._directory / row.file).screenshot or b""
            except ReportError:
                continue
            if data.startswith(_JPEG_SIGNATURE):
                self._remaining_bytes -= len(data)
                screenshots.append((row, b64encode(data).decode()))
            if len(screenshots) == _SCREENSHOTS_PER_CRASH:
                break
        return screenshots


def _format_duration(seconds: float | None) -> str:
    if seconds is None:
        return ""
    minutes, remainder = divmod(int(seconds), 60)
    return f"{minutes}:{remainder:02}"


def _format_count(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
