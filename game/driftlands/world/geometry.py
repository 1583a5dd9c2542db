"""Computes directions and distances without trigonometry, whose rounding varies by platform."""

from collections.abc import Iterable
from random import Random
from typing import Protocol, TypeVar

from inputframe import Vec2

Tile = tuple[int, int]


class HasPosition(Protocol):
    """An object with a world position."""

    @property
    def position(self) -> Vec2: ...


Entity = TypeVar("Entity", bound=HasPosition)


def get_tile(position: Vec2) -> Tile:
    """Return the tile that contains `position`. Tiles are centered on integer coordinates."""
    return round(position.x), round(position.y)


def rotate_direction(direction: Vec2, angle: float) -> Vec2:
    """Return `direction` rotated clockwise by a small `angle` in radians, with unit length."""
    x, y = direction
    return Vec2(x - y * angle, y + x * angle).normalized()


def get_pseudo_angle(position: Vec2) -> float:
    """Return a value from 0 to 1 that increases monotonically with the angle of `position`."""
    x, y = position
    slope = y / (abs(x) + abs(y) or 1.0)
    return (2 - slope if x < 0 else slope % 4) / 4


def sample_random_direction(random: Random) -> Vec2:
    """Return a unit vector whose direction is sampled from the generator `random`."""
    return Vec2(random.uniform(-1, 1), random.uniform(-1, 1)).normalized()


def find_nearest_entity(
    entities: Iterable[Entity], position: Vec2, max_distance: float = 1000.0
) -> Entity | None:
    """Return the entity in `entities` nearest to `position` within `max_distance`, or None."""
    nearest_entity = None
    min_distance_squared = max_distance * max_distance
    x, y = position
    for entity in entities:
        other_x, other_y = entity.position
        distance_squared = (other_x - x) * (other_x - x) + (other_y - y) * (other_y - y)
        if distance_squared < min_distance_squared:
            nearest_entity = entity
            min_distance_squared = distance_squared
    return nearest_entity
