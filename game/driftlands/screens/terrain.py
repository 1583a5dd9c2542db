"""Renders the sea and the ground."""

from functools import lru_cache
from itertools import product
from math import ceil, cos, floor, sin, tau
from random import Random

from driftlands.camera import FollowCamera
from driftlands.screens import palette
from driftlands.world.island import BEACH_WIDTH, IslandTerrain
from inputframe import Painter, Vec2

_PIXELS_PER_TILE = 56
_CONTOUR_POINT_COUNT = 200
_WAVE_SPACING = 3
_FOAM_COLORS = [palette.apply_alpha(palette.WHITE, tenths / 10) for tenths in range(5)]


class TerrainRenderer:
    """Draws one island: the land as a cached image, and the water animated each frame."""

    def __init__(self, painter: Painter, island: IslandTerrain) -> None:
        self._island = island
        self._half_size = island.extent + 0.5
        size = 2 * self._half_size
        self._land_image = painter.make_image(size, size, self._draw_land, detail=_PIXELS_PER_TILE)
        self._depth_bands = [
            (self._compute_contour(-6.0, 0.35), palette.SEA),
            (self._compute_contour(-3.2, 0.25), palette.SHALLOWS),
            (self._compute_contour(-1.3, 0.12), palette.LAGOON),
        ]
        self._surf_contour = self._compute_contour(-0.22, 0.07)

    def draw_terrain(self, painter: Painter, camera: FollowCamera, time: float) -> None:
        """Draw the sea and the land visible to `camera` at `time`, with `painter`.

        Coordinates are world coordinates (tiles).
        """
        for index, (outline, color) in enumerate(self._depth_bands):
            painter.push(scale=1 + 0.008 * sin(time * 0.9 + index))
            painter.polygon(outline, color)
            painter.pop()
        self._draw_waves(painter, camera, time)
        surf_phase = time / 4 % 1
        painter.push(scale=1.09 - 0.09 * surf_phase)
        painter.polygon(self._surf_contour, palette.apply_alpha(palette.WHITE, surf_phase * 0.5))
        painter.pop()
        painter.push(scale=1 + 0.008 * cos(surf_phase * tau))
        painter.polygon(self._surf_contour, palette.CREAM)
        painter.pop()
        painter.image(self._land_image, -self._half_size, -self._half_size)

    def _draw_waves(self, painter: Painter, camera: FollowCamera, time: float) -> None:
        left, top = camera.corner / _WAVE_SPACING
        right, bottom = (camera.corner + camera.view_size) / _WAVE_SPACING
        for x, y, phase in _compute_waves(floor(left), floor(top), ceil(right), ceil(bottom)):
            if (amplitude := sin(time * 1.1 + phase)) > 0:
                center_x = x - 0.3 * cos(time * 1.1 + phase)
                color = _FOAM_COLORS[round(amplitude * 4)]
                painter.arc(center_x, y, 0.4, 0.7, 2.44, color, stroke=0.07)
                painter.arc(center_x + 0.61, y, 0.4, 0.7, 2.44, color, stroke=0.07)

    def _compute_contour(self, inland_distance: float, ripple_amplitude: float) -> list[Vec2]:
        angles = (tau * index / _CONTOUR_POINT_COUNT for index in range(_CONTOUR_POINT_COUNT))
        return [
            self._island.get_coast_point(
                Vec2(cos(angle), sin(angle)),
                inland_distance
                + ripple_amplitude * (sin(angle * 17 + inland_distance) + sin(angle * 7)),
            )
            for angle in angles
        ]

    def _draw_land(self, painter: Painter) -> None:
        random = Random(0)
        painter.push(self._half_size, self._half_size)
        painter.polygon(self._compute_contour(0, 0), palette.WET_SAND)
        painter.polygon(self._compute_contour(0.45, 0.08), palette.SAND)
        grass_contour = self._compute_contour(BEACH_WIDTH + 0.2, 0.22)
        painter.polygon([point + Vec2(0, 0.16) for point in grass_contour], palette.LEAF)
        painter.polygon(grass_contour, palette.GRASS)
        positions = [
            Vec2(random.uniform(-1, 1), random.uniform(-1, 1)) * self._half_size for _ in range(900)
        ]
        for x, y in positions[:110]:
            if self._island.get_inland_distance(Vec2(x, y)) > BEACH_WIDTH + 2.6:
                size = random.uniform(0.7, 1.5)
                painter.ellipse(x, y, size * 1.3, size * 0.7, palette.MEADOW)
        for position in positions:
            _draw_decoration(painter, random, position, self._island.get_inland_distance(position))
        painter.pop()


@lru_cache(maxsize=1)
def _compute_waves(
    left: int, top: int, right: int, bottom: int
) -> list[tuple[float, float, float]]:
    """Return (x, y, phase) for each grid cell from (`left`, `top`) to (`right`, `bottom`).

    Waves whose squared distance from the origin is at most 150 square tiles are omitted.
    """
    waves = []
    for row, column in product(range(top, bottom + 1), range(left, right + 1)):
        jitter = sin(row * 12.9 + column * 78.2)
        x, y = column * _WAVE_SPACING + jitter, row * _WAVE_SPACING + jitter * 7 % 1.5
        if x * x + y * y > 150:
            waves.append((x, y, jitter * 9))
    return waves


def _draw_decoration(
    painter: Painter, random: Random, position: Vec2, inland_distance: float
) -> None:
    x, y = position
    if 0.7 < inland_distance < BEACH_WIDTH - 0.4:
        color = random.choice((palette.WET_SAND, palette.WET_SAND, palette.CREAM, palette.ROSE))
        painter.ellipse(x, y, 0.1, 0.06, color)
        painter.circle(x + 0.22, y + 0.1, 0.035, palette.WET_SAND)
    elif inland_distance > BEACH_WIDTH + 0.9 and random.random() < 0.25:
        petal_color = random.choice((palette.CREAM, palette.CREAM, palette.LILAC, palette.ROSE))
        for index in range(5):
            painter.circle(
                x + cos(index * tau / 5) * 0.07, y + sin(index * tau / 5) * 0.07, 0.05, petal_color
            )
        painter.circle(x, y, 0.04, palette.GOLD)
    elif inland_distance > BEACH_WIDTH + 0.9:
        for tilt in (-0.1, 0, 0.1):
            painter.line(
                x + tilt / 2, y, x + tilt * 1.3, y - 0.2 + abs(tilt) / 2, palette.LEAF, stroke=0.04
            )
