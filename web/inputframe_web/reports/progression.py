"""Computes how long players played, where they stopped, and the funnel of their events.

Each function takes `players`: the longest report of each run, newest first.
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from operator import attrgetter
from statistics import median

from inputframe_web.reports.directory import StoredReport
from inputframe_web.reports.moments import Moment, create_moment
from inputframe_web.reports.report_file import GameEvent

_DURATION_BOUNDS = (0, 30, 60, 120, 300, 600, 1200)
#: A player's report, and a time in it.
_Sample = tuple[StoredReport, float]


@dataclass(frozen=True)
class PlayerGroup:
    """The players that share `label`. `moment` is an example from the newest replay."""

    label: str | None
    player_count: int
    #: The number of these players whose run ended in a crash.
    crash_count: int
    median_seconds: float | None
    moment: Moment | None


def get_event_label(event: GameEvent, split_field: str) -> str:
    """Return the name of `event`, with the value of its `split_field` if any: `won level=2`."""
    value = event.fields.get(split_field)
    has_value = isinstance(value, str | int | float)
    return f"{event.name} {split_field}={value}" if has_value else event.name


def count_play_times(players: Sequence[StoredReport]) -> list[PlayerGroup]:
    """Return a histogram of the durations of `players`, up to the last bin that is not empty."""
    bins: dict[int, list[_Sample]] = defaultdict(list)
    for player in players:
        seconds = player.report.seconds
        bins[bisect_right(_DURATION_BOUNDS, seconds) - 1].append((player, seconds))
    bin_count = max(bins, default=-1) + 1
    return [_create_group(_format_bin(index), bins[index]) for index in range(bin_count)]


def count_last_events(players: Sequence[StoredReport], split_field: str) -> list[PlayerGroup]:
    """Return `players` grouped by last event, largest group first. No events is the label None."""
    samples: dict[str | None, list[_Sample]] = defaultdict(list)
    for player in players:
        last_event = max(reversed(player.report.events), key=attrgetter("seconds"), default=None)
        label = get_event_label(last_event, split_field) if last_event else None
        samples[label].append((player, player.report.seconds))
    return _create_sorted_groups(samples)


def compute_funnel(
    players: Sequence[StoredReport], split_field: str, steps: Sequence[str] = ()
) -> list[PlayerGroup]:
    """Return the players who reached each step, and when they first did.

    `steps` are event names or labels that a player must reach in order. By default, every label
    is an independent step, and the most frequently reached is first.
    """
    if steps:
        return _compute_ordered_funnel(players, split_field, steps)
    samples: dict[str | None, list[_Sample]] = defaultdict(list)
    for player in players:
        first_times: dict[str, float] = {}
        for event in player.report.events:
            first_times.setdefault(get_event_label(event, split_field), event.seconds)
        for label, seconds in first_times.items():
            samples[label].append((player, seconds))
    return _create_sorted_groups(samples)


def _compute_ordered_funnel(
    players: Sequence[StoredReport], split_field: str, steps: Sequence[str]
) -> list[PlayerGroup]:
    samples: list[list[_Sample]] = [[] for _ in steps]
    for player in players:
        step_index = 0
        for event in player.report.events:
            if steps[step_index] in (event.name, get_event_label(event, split_field)):
                samples[step_index].append((player, event.seconds))
                step_index += 1
                if step_index == len(steps):
                    break
    return list(map(_create_group, steps, samples))


def _create_sorted_groups(samples: dict[str | None, list[_Sample]]) -> list[PlayerGroup]:
    groups = map(_create_group, samples, samples.values())
    return sorted(groups, key=lambda group: (-group.player_count, group.median_seconds))


def _create_group(label: str | None, samples: Sequence[_Sample]) -> PlayerGroup:
    return PlayerGroup(
        label,
        len(samples),
        sum(bool(player.report.traceback) for player, _ in samples),
        median(seconds for _, seconds in samples) if samples else None,
        next(filter(None, (create_moment(*sample) for sample in samples)), None),
    )


def _format_bin(index: int) -> str:
    low, *high = (
        f"{seconds} s" if seconds < 60 else f"{seconds // 60} min"
        for seconds in _DURATION_BOUNDS[index : index + 2]
    )
    if index == 0:
        return f"Under {high[0]}"
    return f"{low} to {high[0]}" if high else f"{low} or more"
