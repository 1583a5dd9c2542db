"""Bins the events that have numeric fields `x` and `y` into a grid for each event label."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from inputframe_web.reports.directory import StoredReport
from inputframe_web.reports.moments import Moment, create_moment
from inputframe_web.reports.progression import get_event_label

#: The maximum cell count along either axis.
_GRID_SIZE = 24
_MAX_COORDINATE = 1e12


class _Point(NamedTuple):
    x: float
    y: float
    player: StoredReport
    seconds: float


@dataclass(frozen=True)
class HeatMapCell:
    """A cell that has events. `moment` is one of them."""

    column: int
    row: int
    event_count: int
    moment: Moment | None


@dataclass(frozen=True)
class HeatMap:
    """A grid of square cells, whose first cell starts at (`min_x`, `min_y`)."""

    label: str
    event_count: int
    min_x: float
    min_y: float
    cell_size: float
    column_count: int
    row_count: int
    #: By descending event count.
    cells: list[HeatMapCell]


def compute_heat_maps(players: Sequence[StoredReport], split_field: str) -> list[HeatMap]:
    """Return a heat map for each event label of `players`, by descending event count."""
    points: dict[str, list[_Point]] = defaultdict(list)
    for player in players:
        for event in player.report.events:
            x, y = (
                _parse_coordinate(event.fields.get("x")),
                _parse_coordinate(event.fields.get("y")),
            )
            if x is not None and y is not None:
                label = get_event_label(event, split_field)
                points[label].append(_Point(x, y, player, event.seconds))
    heat_maps = map(_create_heat_map, points, points.values())
    return sorted(heat_maps, key=lambda heat_map: -heat_map.event_count)


def _parse_coordinate(value: object) -> float | None:
    if isinstance(value, bool) or not isinstance(value, int | float):
        return None
    return value if abs(value) <= _MAX_COORDINATE else None


def _create_heat_map(label: str, points: list[_Point]) -> HeatMap:
    min_x, min_y = min(point.x for point in points), min(point.y for point in points)
    extent = max(max(point.x - min_x, point.y - min_y) for point in points)
    cell_size = extent / (_GRID_SIZE - 1) or 1
    if all(point.x % 1 == point.y % 1 == 0 for point in points):
        cell_size = extent // _GRID_SIZE + 1  # Each cell must cover equally many tiles.
    bins: dict[tuple[int, int], list[_Point]] = defaultdict(list)
    for point in points:
        bins[int((point.x - min_x) / cell_size), int((point.y - min_y) / cell_size)].append(point)
    cells = []
    for (column, row), cell_points in bins.items():
        moments = (create_moment(point.player, point.seconds) for point in cell_points)
        cells.append(HeatMapCell(column, row, len(cell_points), next(filter(None, moments), None)))
    cells.sort(key=lambda cell: -cell.event_count)
    column_count, row_count = (max(indexes) + 1 for indexes in zip(*bins, strict=True))
    return HeatMap(label, len(points), min_x, min_y, cell_size, column_count, row_count, cells)
