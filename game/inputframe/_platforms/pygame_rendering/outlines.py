"""Tessellates shapes into polygons, which pygame can fill."""

from collections.abc import Sequence
from math import atan2, ceil, cos, pi, sin, sqrt, tau
from typing import NamedTuple

Polygon = list[tuple[float, float]]

_MAX_VERTICES_PER_CIRCLE = 360


class ShapeOutline(NamedTuple):
    """The union of the polygons in `parts`, minus the polygon `hole`."""

    parts: Sequence[Polygon]
    hole: Sequence[tuple[float, float]] = ()

    def apply_transform(self, angle: float, x: float, y: float) -> "ShapeOutline":
        """Return this outline rotated by `angle` around the origin, then translated by `x`, `y`."""
        cosine, sine = cos(angle), sin(angle)
        *parts, hole = (
            [(x + px * cosine - py * sine, y + px * sine + py * cosine) for px, py in polygon]
            for polygon in (*self.parts, self.hole)
        )
        return ShapeOutline(parts, hole)


def create_rect(width: float, height: float, radius: float, stroke: float) -> ShapeOutline:
    """Return the outline of a `width` by `height` rectangle at the origin.

    `radius` is the corner radius, and `stroke` is the stroke width.
    """
    radius = max(0, min(radius, width / 2, height / 2))

    def create_contour(outset: float) -> Polygon:
        corner_radius = max(radius + outset, 0)
        left = top = corner_radius - outset
        right = width + outset - corner_radius
        bottom = height + outset - corner_radius
        centers = ((right, bottom), (left, bottom), (left, top), (right, top))
        return [
            point
            for quadrant, (x, y) in enumerate(centers)
            for point in _sample_arc(x, y, corner_radius, corner_radius, quadrant * pi / 2, pi / 2)
        ]

    has_hole = 0 < stroke < min(width, height)
    return ShapeOutline(
        [create_contour(stroke / 2)], create_contour(-stroke / 2) if has_hole else ()
    )


def create_ellipse(rx: float, ry: float, stroke: float) -> ShapeOutline:
    """Return the outline of an ellipse at the origin, with radii `rx`, `ry` and `stroke` width."""
    half_stroke = stroke / 2
    hole = (
        _sample_arc(0, 0, rx - half_stroke, ry - half_stroke, 0, tau)
        if 0 < half_stroke < min(rx, ry)
        else ()
    )
    return ShapeOutline([_sample_arc(0, 0, rx + half_stroke, ry + half_stroke, 0, tau)], hole)


def create_arc(start: float, sweep: float, radius: float, stroke: float) -> ShapeOutline:
    """Return the outline of an arc of `radius` and `stroke` width around the origin.

    It spans `sweep` radians from the angle `start`, and has round caps.
    """
    half_stroke = stroke / 2
    outer = radius + half_stroke
    inner = max(radius - half_stroke, 0)
    band = (
        _sample_arc(0, 0, outer, outer, start, sweep)
        + _sample_arc(0, 0, inner, inner, start, sweep)[::-1]
    )
    caps = (
        _sample_arc(radius * cos(angle), radius * sin(angle), half_stroke, half_stroke, 0, tau)
        for angle in (start, start + sweep)
    )
    return ShapeOutline([band, *caps])


def create_polygon(stroke: float, *coordinates: float) -> ShapeOutline:
    """Return the outline of a polygon from flat x, y `coordinates`. Two vertices give a line.

    `stroke` is the line width, or 0 for a filled polygon.
    """
    vertices = list(zip(coordinates[::2], coordinates[1::2], strict=True))
    if not stroke:
        return ShapeOutline([vertices])
    edges = zip(vertices, vertices[1:] + vertices[:1], strict=True)
    return ShapeOutline([_create_capsule(*start, *end, stroke / 2) for start, end in edges])


def cull_vertices(points: Polygon, left: float, top: float, right: float, bottom: float) -> Polygon:
    """Return `points` without the vertices that do not affect the fill inside the bounds.

    The bounds are `left`, `top`, `right` and `bottom`. pygame's fill processes every vertex for
    each scanline.
    """
    for axis, sign, edge in ((0, -1, left), (1, -1, top), (0, 1, right), (1, 1, bottom)):
        is_outside = [(point[axis] - edge) * sign > 0 for point in points]
        previous_flags = is_outside[-1:] + is_outside[:-1]
        next_flags = is_outside[1:] + is_outside[:1]
        vertices = zip(points, previous_flags, is_outside, next_flags, strict=True)
        points = [
            point
            for point, is_previous_outside, is_point_outside, is_next_outside in vertices
            if not (is_previous_outside and is_point_outside and is_next_outside)
        ]
    return points


def _create_capsule(x1: float, y1: float, x2: float, y2: float, radius: float) -> Polygon:
    normal_angle = atan2(y2 - y1, x2 - x1) + pi / 2
    start_cap = _sample_arc(x1, y1, radius, radius, normal_angle, pi)
    end_cap = _sample_arc(x2, y2, radius, radius, normal_angle + pi, pi)
    return start_cap + end_cap


def _sample_arc(x: float, y: float, rx: float, ry: float, start: float, sweep: float) -> Polygon:
    # Enough vertices to stay within 0.1 pixels of the exact curve.
    vertices_per_circle = min(8 * sqrt(max(rx, ry)), _MAX_VERTICES_PER_CIRCLE)
    segment_count = max(ceil(vertices_per_circle * sweep / tau), 1)
    angles = (start + sweep * step / segment_count for step in range(segment_count + 1))
    return [(x + rx * cos(angle), y + ry * sin(angle)) for angle in angles]
