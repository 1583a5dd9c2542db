"""Renders a yard of boxes from a third-person camera."""

from collections.abc import Sequence
from itertools import pairwise
from math import cos, sin
from typing import Any, NamedTuple

from inputframe import Color, Host, Input, Painter, Vec2, draw_prompt
from inputframe.movement import MovementController

Point = tuple[float, float, float]  # x and y on the ground, then height
TILE_SIZE = 4
GRID_RADIUS = 7
NEAR_PLANE = 0.3
BOXES = (
    (-8, -10, 3),
    (6, -14, 5),
    (14, -4, 2),
    (-16, 4, 6),
    (10, 12, 4),
    (-4, -22, 8),
    (-6, 16, 2),
)
BOX_COLORS = ("#c98f5a", "#a8744a", "#8c5f3d", "#b57f50", "#e3b07c")
BODY_COLORS = ("#3d6fd6", "#4a7fe8", "#5b90f5", "#4a7fe8", "#ffc857")


class OrbitCamera(NamedTuple):
    pitch: float = 0.4
    distance: float = 10.0

    def apply_input(self, pitch_delta: float, distance_delta: float) -> "OrbitCamera":
        return OrbitCamera(
            min(max(self.pitch + pitch_delta, 0.05), 1.4),
            min(max(self.distance + distance_delta, 4), 30),
        )


class PerspectiveRenderer:
    def __init__(self, host: Host[Any], body: MovementController, camera: OrbitCamera) -> None:
        self._painter = host.painter
        self._center = host.size / 2
        self._focal_length = host.size.y
        self._forward = body.facing
        self._cos_pitch, self._sin_pitch = cos(camera.pitch), sin(camera.pitch)
        self.eye = body.position - self._forward * (camera.distance * self._cos_pitch)
        self.eye_height = body.height + 1.5 + camera.distance * self._sin_pitch
        self.horizon = self._center.y - self._focal_length * self._sin_pitch / self._cos_pitch

    def draw_polygon(self, corners: Sequence[Point], color: Color) -> None:
        """Draw the polygon with the 3D vertices `corners` in `color`, clipped to the near plane."""
        view_points = [self._transform_point_to_view(corner) for corner in corners]
        clipped_points = []
        for start, end in pairwise((*view_points, view_points[0])):
            if start[2] >= NEAR_PLANE:
                clipped_points.append(start)
            if (start[2] >= NEAR_PLANE) != (end[2] >= NEAR_PLANE):
                ratio = (NEAR_PLANE - start[2]) / (end[2] - start[2])
                clipped_points.append(
                    (
                        start[0] + (end[0] - start[0]) * ratio,
                        start[1] + (end[1] - start[1]) * ratio,
                        NEAR_PLANE,
                    )
                )
        if clipped_points:
            points = [
                self._center + Vec2(x, y) * (self._focal_length / depth)
                for x, y, depth in clipped_points
            ]
            self._painter.polygon(points, color)

    def draw_box(
        self, base: Sequence[Vec2], bottom: float, top: float, colors: Sequence[Color]
    ) -> None:
        for (start, end), color in zip(pairwise((*base, base[0])), colors, strict=False):
            if (self.eye - start).dot((end.y - start.y, start.x - end.x)) > 0:
                self.draw_polygon(
                    [(*start, bottom), (*end, bottom), (*end, top), (*start, top)], color
                )
        if self.eye_height > top:
            self.draw_polygon([(*corner, top) for corner in base], colors[-1])

    def _transform_point_to_view(self, point: Point) -> Point:
        offset = Vec2(*point[:2]) - self.eye
        height_below_eye = self.eye_height - point[2]
        forward_offset, right_offset = (
            offset.dot(self._forward),
            offset.dot((-self._forward.y, self._forward.x)),
        )
        return (
            right_offset,
            height_below_eye * self._cos_pitch - forward_offset * self._sin_pitch,
            forward_offset * self._cos_pitch + height_below_eye * self._sin_pitch,
        )


def compute_square_corners(center: Vec2, half_size: float, forward: Vec2) -> list[Vec2]:
    right = Vec2(-forward.y, forward.x)
    return [
        center + (forward * forward_sign + right * right_sign) * half_size
        for forward_sign, right_sign in ((1, -1), (1, 1), (-1, 1), (-1, -1))
    ]


def draw_yard(
    host: Host[Any], controls: Input[Any], body: MovementController, camera: OrbitCamera
) -> None:
    renderer = PerspectiveRenderer(host, body, camera)
    north = Vec2(0, -1)
    host.painter.clear("#a9d3ee")
    host.painter.rect(0, max(renderer.horizon, 0), *host.size, "#5f9a5b")
    for x in range(-GRID_RADIUS, GRID_RADIUS + 1):
        for y in range(-GRID_RADIUS + (x + GRID_RADIUS) % 2, GRID_RADIUS + 1, 2):
            renderer.draw_polygon(
                [
                    (*corner, 0)
                    for corner in compute_square_corners(
                        Vec2(x, y) * TILE_SIZE, TILE_SIZE / 2, north
                    )
                ],
                "#6fab68",
            )
    renderer.draw_polygon(
        [(*corner, 0) for corner in compute_square_corners(body.position, 0.6, body.facing)],
        "#00000040",
    )
    solids = [
        (compute_square_corners(Vec2(x, y), 1.2, north), 0.0, float(top), BOX_COLORS)
        for x, y, top in BOXES
    ]
    solids.append(
        (
            compute_square_corners(body.position, 0.4, body.facing),
            body.height,
            body.height + 1.8,
            BODY_COLORS,
        )
    )
    for solid in sorted(
        solids, key=lambda solid: -abs((solid[0][0] + solid[0][2]) / 2 - renderer.eye)
    ):
        renderer.draw_box(*solid)
    draw_help(host.painter, controls, body)


def draw_help(painter: Painter, controls: Input[Any], body: MovementController) -> None:
    rows = [
        (action.label, controls.prompt(action.name)) for action in controls.asset.actions.values()
    ]
    rows = [(label, prompt) for label, prompt in rows if prompt.glyphs]
    painter.rect(12, 12, 230, 46 + 30 * len(rows), "#16202ed8", radius=10)
    title = f"{body.profile.name}, flying" if body.flying else body.profile.name
    painter.text(title, 26, 34, "#ffc857", bold=True)
    for index, (label, prompt) in enumerate(rows):
        painter.text(label, 26, 66 + 30 * index, "#f1f4f9", size=15)
        draw_prompt(painter, prompt, 130, 66 + 30 * index)
