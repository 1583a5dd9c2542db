"""Creates the shape lists for static objects: plants, rocks, structures and items."""

from collections.abc import Callable
from math import cos, sin, tau

from driftlands.screens import palette
from driftlands.screens.shapes import EllipseShape, LineSegment, PolygonShape, Shape, ShapeList

FLAME_FRAME_COUNT = 6


def create_palm(tilt: float) -> ShapeList:
    """Return the shapes of a palm whose crown is offset by `tilt` tiles along x."""
    shapes: list[Shape] = [
        EllipseShape(tilt + 0.15, 0.16, 0.72, 0.26, palette.SHADOW),
        LineSegment(0, 0.1, tilt * 0.25, -0.7, 0.25, palette.BARK),
        LineSegment(tilt * 0.25, -0.7, tilt, -1.5, 0.2, palette.BARK),
        LineSegment(-0.04, 0.05, tilt * 0.25 - 0.04, -0.7, 0.08, palette.TIMBER),
    ]
    fronds = (
        (0.62, -0.5, palette.PINE),
        (0.82, 0.5, palette.PINE),
        (1.0, 0.05, palette.LEAF),
        (0.3, -0.62, palette.LEAF),
    )
    for tip_x, tip_y, color in fronds:
        for sign in (-1, 1):
            x, y = tip_x * sign, tip_y
            edge = [(0, 0), (x * 0.3, y * 0.3 - 0.3), (x * 0.7, y * 0.7 - 0.26), (x, y)]
            edge += [(x * 0.62, y * 0.55 + 0.06), (x * 0.25, y * 0.2 + 0.12)]
            shapes.append(PolygonShape([(tilt + px, py - 1.5) for px, py in edge], color))
    nuts = [EllipseShape(tilt + x, -1.4, 0.1, 0.1, palette.TIMBER) for x in (-0.1, 0.1)]
    return [*shapes, *nuts]


def create_oak() -> ShapeList:
    return [
        EllipseShape(0.15, 0.16, 0.78, 0.3, palette.SHADOW),
        LineSegment(0, 0.08, 0, -0.7, 0.3, palette.BARK),
        EllipseShape(-0.38, -0.85, 0.44, 0.38, palette.PINE),
        EllipseShape(0.38, -0.85, 0.44, 0.38, palette.PINE),
        EllipseShape(0, -1.22, 0.58, 0.52, palette.LEAF),
        EllipseShape(-0.36, -0.98, 0.36, 0.28, palette.LEAF),
        EllipseShape(0.3, -1.0, 0.36, 0.26, palette.LEAF),
        EllipseShape(-0.17, -1.42, 0.27, 0.18, palette.GRASS),
        EllipseShape(0.3, -1.12, 0.06, 0.06, palette.CORAL),
        EllipseShape(-0.4, -0.92, 0.06, 0.06, palette.CORAL),
    ]


def create_stump() -> ShapeList:
    return [
        EllipseShape(0, 0.05, 0.2, 0.13, palette.BARK),
        EllipseShape(0, -0.05, 0.18, 0.1, palette.TIMBER),
    ]


def create_rock() -> ShapeList:
    outline = [(-0.52, 0.12), (-0.42, -0.32), (-0.08, -0.56), (0.34, -0.42), (0.54, 0.1), (0, 0.28)]
    return [
        EllipseShape(0.1, 0.17, 0.64, 0.22, palette.SHADOW),
        PolygonShape(outline, palette.STONE),
        PolygonShape(
            [(-0.42, -0.32), (-0.08, -0.56), (0.34, -0.42), (0.06, -0.16)], palette.PEBBLE
        ),
        PolygonShape([(0.06, -0.16), (0.34, -0.42), (0.54, 0.1), (0, 0.28)], palette.FLINT),
    ]


def create_rubble() -> ShapeList:
    """Return the shapes of a depleted rock."""
    return [
        EllipseShape(-0.14, 0.04, 0.11, 0.07, palette.STONE),
        EllipseShape(0.16, -0.05, 0.07, 0.05, palette.PEBBLE),
    ]


def create_campfire(frame_index: int = 0) -> ShapeList:
    """Return the shapes of a campfire at `frame_index`, which is below `FLAME_FRAME_COUNT`."""
    sway = sin(frame_index / FLAME_FRAME_COUNT * tau) * 0.09
    rise = cos(frame_index / FLAME_FRAME_COUNT * 2 * tau) * 0.07
    ring = [
        EllipseShape(
            cos(index * 0.9) * 0.4, sin(index * 0.9) * 0.22 + 0.08, 0.12, 0.09, palette.STONE
        )
        for index in range(7)
    ]
    flame = [(-0.25, -0.1), (-0.2 - sway, -0.48), (-0.08, -0.36), (sway, -0.8 - rise)]
    flame += [(0.14, -0.4), (0.24 - sway, -0.5 + rise), (0.25, -0.1), (0, 0.08)]
    return [
        *ring,
        LineSegment(-0.26, 0.14, 0.26, 0, 0.13, palette.BARK),
        LineSegment(0.26, 0.14, -0.26, 0, 0.13, palette.BARK),
        PolygonShape(flame, palette.EMBER),
        PolygonShape([(-0.14, -0.1), (-sway, -0.45 + rise), (0.14, -0.1), (0, 0.04)], palette.GOLD),
    ]


def create_wall() -> ShapeList:
    shapes: list[Shape] = [EllipseShape(0.05, 0.33, 0.6, 0.16, palette.SHADOW)]
    for x, top in ((-0.32, -0.62), (0.0, -0.74), (0.32, -0.62)):
        post = [(x - 0.15, 0.35), (x - 0.15, top + 0.2), (x, top), (x + 0.15, top + 0.2)]
        shapes.append(PolygonShape([*post, (x + 0.15, 0.35)], palette.TIMBER))
        shapes.append(LineSegment(x + 0.11, top + 0.24, x + 0.11, 0.31, 0.07, palette.BARK))
    return [*shapes, LineSegment(-0.44, 0.02, 0.44, 0.02, 0.08, palette.SAND)]


def create_spikes() -> ShapeList:
    base = PolygonShape([(-0.42, -0.26), (0.42, -0.26), (0.42, 0.34), (-0.42, 0.34)], palette.BARK)
    positions = ((-0.25, -0.1), (0.25, -0.1), (0, 0.07), (-0.25, 0.25), (0.25, 0.25))
    return [
        base,
        *(
            PolygonShape([(x - 0.1, y), (x, y - 0.38), (x + 0.1, y)], palette.PEBBLE)
            for x, y in positions
        ),
    ]


def create_sling() -> ShapeList:
    return [
        EllipseShape(0.1, 0.25, 0.55, 0.2, palette.SHADOW),
        PolygonShape([(-0.42, 0.3), (-0.3, -0.35), (0.3, -0.35), (0.42, 0.3)], palette.STONE),
        PolygonShape([(0.12, 0.3), (0.1, -0.35), (0.3, -0.35), (0.42, 0.3)], palette.FLINT),
        LineSegment(-0.36, -0.38, 0.36, -0.38, 0.14, palette.TIMBER),
        LineSegment(0, -0.42, 0, -0.7, 0.15, palette.BARK),
        LineSegment(0, -0.7, -0.28, -1.15, 0.12, palette.BARK),
        LineSegment(0, -0.7, 0.28, -1.15, 0.12, palette.BARK),
        LineSegment(-0.28, -1.12, 0.28, -1.12, 0.05, palette.CORAL),
        EllipseShape(0, -1.1, 0.1, 0.1, palette.PEBBLE),
    ]


def create_deck() -> ShapeList:
    """Return the shapes of the raft's deck from above, with the bow toward +x."""
    logs = [
        LineSegment(-0.9, index * 0.29, 1.1 - abs(index) * 0.16, index * 0.29, 0.25, palette.TIMBER)
        for index in range(-2, 3)
    ]
    return [*logs, *(LineSegment(x, -0.66, x, 0.66, 0.08, palette.BARK) for x in (-0.62, 0.52))]


def create_sail() -> ShapeList:
    return [
        LineSegment(0, 0, 0, -1.95, 0.1, palette.BARK),
        PolygonShape(
            [(-0.55, -1.7), (0.55, -1.7), (0.74, -1.2), (0.66, -0.7), (-0.6, -0.7)], palette.CREAM
        ),
        PolygonShape(
            [(-0.57, -1.32), (0.69, -1.32), (0.74, -1.2), (0.72, -1.08), (-0.58, -1.08)],
            palette.CORAL,
        ),
        PolygonShape([(0.04, -2.02), (0.42, -1.92), (0.04, -1.8)], palette.GOLD),
    ]


def create_raft() -> ShapeList:
    """Return the shapes of the raft before launch, from the side."""
    rows = (-0.16, 0.05, 0.26)
    logs = [LineSegment(-0.8 - y * 0.6, y, 0.9 - y * 0.6, y, 0.24, palette.TIMBER) for y in rows]
    seams = [
        LineSegment(-0.8 - y * 0.6, y + 0.1, 0.9 - y * 0.6, y + 0.1, 0.04, palette.BARK)
        for y in rows
    ]
    lashings = [
        LineSegment(x + 0.14, -0.25, x - 0.2, 0.35, 0.07, palette.SAND) for x in (-0.5, 0.6)
    ]
    return [
        EllipseShape(0, 0.26, 1.25, 0.3, palette.SHADOW),
        *logs,
        *seams,
        *lashings,
        *create_sail(),
    ]


def create_crate() -> ShapeList:
    return [EllipseShape(0.05, 0.25, 0.55, 0.16, palette.SHADOW), *create_cloth()]


def create_wood() -> ShapeList:
    return [
        LineSegment(-0.24, 0.14, 0.24, -0.14, 0.38, palette.BARK),
        EllipseShape(-0.24, 0.14, 0.18, 0.19, palette.TIMBER),
        EllipseShape(-0.24, 0.14, 0.07, 0.08, palette.SAND),
    ]


def create_stone() -> ShapeList:
    return [
        PolygonShape(
            [(-0.38, 0.2), (-0.26, -0.2), (0.12, -0.32), (0.38, 0.1), (0.1, 0.3)], palette.STONE
        ),
        PolygonShape([(-0.26, -0.2), (0.12, -0.32), (0.24, -0.12), (-0.06, 0.02)], palette.PEBBLE),
    ]


def create_cloth() -> ShapeList:
    return [
        PolygonShape([(-0.38, -0.2), (0.34, -0.28), (0.4, 0.2), (-0.34, 0.28)], palette.CREAM),
        PolygonShape([(-0.1, -0.23), (0.08, -0.25), (0.14, 0.23), (-0.05, 0.25)], palette.CORAL),
    ]


#: Keyed by `ItemKind` value and `StructureKind` value.
SHAPE_FACTORIES: dict[str, Callable[..., ShapeList]] = {
    "wood": create_wood,
    "stone": create_stone,
    "cloth": create_cloth,
    "campfire": create_campfire,
    "wall": create_wall,
    "spikes": create_spikes,
    "sling": create_sling,
    "raft": create_raft,
}
