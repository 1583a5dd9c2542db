"""Creates the links that play a moment. No part of a URL is text from a report."""

from pathlib import Path
from typing import Protocol
from urllib.parse import urlsplit

from inputframe._internal_api import format_replay_link
from inputframe_web.reports.moments import LEAD_IN_SECONDS, Moment
from inputframe_web.reports.report_file import MEGABYTE, ReportError, read_report

# In Base64 this is two thirds of Firefox's limit for a URL, 1 MB.
_MAX_EMBEDDED_REPLAY_BYTES = MEGABYTE // 2
_MAX_TOTAL_LINK_LENGTH = 16 * MEGABYTE
_SERVE_ADVICE = "Run inputframe report --serve to play"


class PlaybackLinks(Protocol):
    """A source of links for one rendering of the summary page."""

    def create_link(self, moment: Moment, is_secondary: bool) -> str | None:
        """Return a URL that plays `moment`, or None if there is none.

        If space is limited, links for which `is_secondary` is true are omitted first.
        """

    def get_notice(self) -> str:
        """Return what the author should know about the links, or an empty string."""


def format_time_field(moment: Moment) -> str:
    """Return the link field that starts playback shortly before `moment`."""
    return f"t={max(0, moment.seconds - LEAD_IN_SECONDS):.1f}"


class EmbeddedReplayLinks:
    """Links to the published game at `game_url`, with a replay from `directory` in the fragment."""

    def __init__(self, directory: Path, game_url: str) -> None:
        self._directory = directory
        self._game_url = game_url
        self._remaining_length = _MAX_TOTAL_LINK_LENGTH
        self._oversized_files: set[str] = set()
        self._unavailable_reason = ""
        if not game_url:
            self._unavailable_reason = "The game has no url in pyproject.toml"
        elif (urlsplit(game_url).hostname or "").endswith(".itch.io"):
            self._unavailable_reason = "itch.io does not pass a link's replay to the game"

    def create_link(self, moment: Moment, is_secondary: bool) -> str | None:
        """Return the link for `moment`, or None if its replay does not fit in a URL or the page."""
        if is_secondary and self._remaining_length < _MAX_TOTAL_LINK_LENGTH * 3 // 4:
            return None
        if self._unavailable_reason or moment.file in self._oversized_files:
            return None
        try:
            replay = read_report(self._directory / moment.file).replay or b""
        except ReportError:
            return None
        if len(replay) > min(_MAX_EMBEDDED_REPLAY_BYTES, self._remaining_length):
            self._oversized_files.add(moment.file)
            return None
        link = f"{format_replay_link(self._game_url, replay)}&{format_time_field(moment)}"
        self._remaining_length -= len(link)
        return link

    def get_notice(self) -> str:
        """Return where the links play, or why there are none."""
        if self._unavailable_reason:
            return f"{self._unavailable_reason}, so this file has no links. {_SERVE_ADVICE} them."
        return (
            f"Links open {self._game_url}. {_SERVE_ADVICE} each replay on its own build, "
            "and those too long for a link."
        )
