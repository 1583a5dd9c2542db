"""Aggregates players' frame times by browser."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median

from inputframe_web.reports.directory import StoredReport
from inputframe_web.reports.moments import Moment, create_moment

# By a token of the user agent. The first match applies, since each browser names those after it.
_BROWSER_NAMES = {
    "Edg": "Edge",
    "OPR/": "Opera",
    "SamsungBrowser/": "Samsung Internet",
    "Firefox/": "Firefox",
    "FxiOS/": "Firefox",
    "Chrome/": "Chrome",
    "CriOS/": "Chrome",
    "Safari/": "Safari",
    "Python/": "Desktop",
}
_SYSTEM_NAMES = {
    "Android": "Android",
    "iPhone": "iOS",
    "iPad": "iOS",
    "CrOS": "ChromeOS",
    "Windows": "Windows",
    "Macintosh": "macOS",
    "Darwin": "macOS",
    "Linux": "Linux",
}


@dataclass(frozen=True)
class BrowserFrameTimes:
    """The frame times of one browser on one system. `moment` is the slowest replayable frame."""

    browser: str
    player_count: int
    frame_count: int
    slow_count: int
    #: The median of the players' 95th percentiles.
    p95_ms: float
    max_ms: float
    moment: Moment | None


def aggregate_frame_times(players: Sequence[StoredReport]) -> list[BrowserFrameTimes]:
    """Return the frame times of `players` by browser, by descending fraction of slow frames."""
    groups: dict[str, list[StoredReport]] = defaultdict(list)
    for player in sorted(players, key=lambda player: -player.report.frame_times.max_ms):
        if player.report.frame_times.count:
            groups[_identify_browser(player.report.browser.user_agent)].append(player)
    rows = map(_create_row, groups, groups.values())
    return sorted(rows, key=lambda row: -row.slow_count / row.frame_count)


def _identify_browser(user_agent: str) -> str:
    browser, system = (
        next((name for token, name in names.items() if token in user_agent), "")
        for names in (_BROWSER_NAMES, _SYSTEM_NAMES)
    )
    return (browser or "Unknown browser") + (system and f" on {system}")


def _create_row(browser: str, players: list[StoredReport]) -> BrowserFrameTimes:
    times = [player.report.frame_times for player in players]
    moments = (create_moment(player, player.report.frame_times.slowest_at) for player in players)
    return BrowserFrameTimes(
        browser,
        len(players),
        sum(entry.count for entry in times),
        sum(entry.slow_count for entry in times),
        median(entry.p95_ms for entry in times),
        times[0].max_ms,
        next(filter(None, moments), None),
    )
