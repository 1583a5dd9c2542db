"""Generates the coastline, the resource nodes and the reef from a seed."""

from math import tau
from random import Random
from typing import NamedTuple

from driftlands.data import GameRules
from driftlands.world.entities import ItemKind, ResourceNode
from driftlands.world.geometry import (
    Tile,
    get_pseudo_angle,
    get_tile,
    rotate_direction,
    sample_random_direction,
)
from inputframe import Vec2

BEACH_WIDTH = 2.2
_COAST_SAMPLE_COUNT = 13
_REEF_ROCK_SPACING = 1.5  # too narrow for the raft to pass
_ROCKS_PER_GAP = 3
_GAP_INTERVAL = 21  # in rocks, from the start of one gap to the start of the next


class ReefRock(NamedTuple):
    """A circular obstacle in the reef."""

    position: Vec2
    radius: float


class IslandTerrain:
    """A star-shaped coastline around the origin, so that all land is connected."""

    def __init__(self, random: Random, rules: GameRules) -> None:
        radius = rules.island.radius
        voyage = rules.voyage
        self._coast_radii = [
            radius * random.uniform(0.76, 1.16) for _ in range(_COAST_SAMPLE_COUNT)
        ]
        self.extent = radius * 1.16
        self.start_position = Vec2(
            0.0, float(round(self.get_shore_radius(Vec2(0.0, 1.0)) - BEACH_WIDTH))
        )
        self.reef: list[ReefRock] = []
        #: The center of each gap in the reef, grouped by ring, innermost ring first.
        self.gaps: list[list[Vec2]] = []
        for ring in range(1, voyage.reef_rings + 1):
            self._add_reef_ring(random, self.extent + ring * voyage.ring_spacing)
        self.open_sea_radius = self.extent + (voyage.reef_rings + 0.5) * voyage.ring_spacing

    def get_shore_radius(self, direction: Vec2) -> float:
        """Return the distance from the origin to the coastline in `direction`."""
        index, fraction = divmod(get_pseudo_angle(direction) * _COAST_SAMPLE_COUNT, 1)
        start_radius, end_radius = (
            self._coast_radii[(int(index) + offset) % _COAST_SAMPLE_COUNT] for offset in (0, 1)
        )
        return start_radius + (end_radius - start_radius) * fraction * fraction * (3 - 2 * fraction)

    def get_inland_distance(self, position: Vec2) -> float:
        """Return the radial distance from `position` to the coastline; negative at sea."""
        return self.get_shore_radius(position) - abs(position)

    def get_coast_point(self, direction: Vec2, inland_distance: float = 0.0) -> Vec2:
        """Return the position in `direction` that is `inland_distance` inside the coastline."""
        return direction.normalized() * (self.get_shore_radius(direction) - inland_distance)

    def generate_nodes(self, random: Random, rules: GameRules) -> dict[Tile, ResourceNode]:
        """Return trees and rocks on non-adjacent tiles, generated from `random` and `rules`.

        One tree and one rock are near the start position.
        """
        nodes: dict[Tile, ResourceNode] = {}

        def add_node(item: ItemKind, position: Vec2) -> None:
            x, y = get_tile(position)
            if not any((x + dx, y + dy) in nodes for dx in (-1, 0, 1) for dy in (-1, 0, 1)):
                nodes[x, y] = ResourceNode(
                    Vec2(float(x), float(y)), item, rules.island.strikes_to_fell
                )

        add_node(ItemKind.WOOD, self.start_position + Vec2(2, -3))
        add_node(ItemKind.STONE, self.start_position + Vec2(-1, -3))
        for item, count in (
            (ItemKind.WOOD, rules.island.trees),
            (ItemKind.STONE, rules.island.rocks),
        ):
            target_count = len(nodes) + count
            for _ in range(count * 20):
                position = Vec2(random.uniform(-1, 1), random.uniform(-1, 1)) * self.extent
                is_past_beach = self.get_inland_distance(position) > BEACH_WIDTH
                is_clear_of_start = abs(position - self.start_position) - 2 > BEACH_WIDTH
                if len(nodes) < target_count and is_past_beach and is_clear_of_start:
                    add_node(item, position)
        return nodes

    def _add_reef_ring(self, random: Random, radius: float) -> None:
        rock_count = round(tau * radius / _REEF_ROCK_SPACING / _GAP_INTERVAL) * _GAP_INTERVAL
        direction = sample_random_direction(random)
        gaps = []
        for index in range(rock_count):
            if index % _GAP_INTERVAL >= _ROCKS_PER_GAP:
                position = direction * (radius + random.uniform(-0.45, 0.45))
                self.reef.append(ReefRock(position, random.uniform(0.65, 0.95)))
            elif index % _GAP_INTERVAL == _ROCKS_PER_GAP // 2:
                gaps.append(direction * radius)
            direction = rotate_direction(direction, tau / rock_count)
        self.gaps.append(gaps)
