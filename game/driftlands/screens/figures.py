"""Creates the shape lists for survivors, the axe and creatures.

`facing` is one of `FACING_COUNT` directions, clockwise from +x. `facing_sign` is -1 (left) or 1
(right). `walk_frame` is an index below `WALK_FRAME_COUNT`.
"""

from math import cos, sin, tau

from driftlands.screens import palette
from driftlands.screens.shapes import EllipseShape, LineSegment, PolygonShape, Shape, ShapeList

FACING_COUNT = 12
WALK_FRAME_COUNT = 4
_WALK_CYCLE = (0, 1, 0, -1)


def create_survivor(is_player: bool, facing: int, walk_frame: int) -> ShapeList:
    """Return the shapes of a standing survivor, for direction `facing` and `walk_frame`.

    `is_player` selects the player's colors instead of the companion's.
    """
    coat_color, hair_color = _get_survivor_colors(is_player)
    look_x, look_y = cos(facing / FACING_COUNT * tau), sin(facing / FACING_COUNT * tau)
    leg_offset = _WALK_CYCLE[walk_frame] * 0.08
    head_y = -0.68 - abs(leg_offset) * 0.5
    shapes: list[Shape] = [
        EllipseShape(0.04, 0.17, 0.36, 0.13, palette.SHADOW),
        LineSegment(-0.1, -0.1, -0.11, 0.1 + leg_offset, 0.15, palette.SLATE),
        LineSegment(0.1, -0.1, 0.11, 0.1 - leg_offset, 0.15, palette.SLATE),
        EllipseShape(0, head_y + 0.42, 0.25, 0.26, coat_color),
        LineSegment(-0.19, head_y + 0.5, 0.19, head_y + 0.5, 0.07, palette.CREAM),
        EllipseShape(0, head_y, 0.3, 0.28, hair_color),
    ]
    if look_y > -0.7:
        face_x, face_y = look_x * 0.08, head_y + 0.06 + look_y * 0.015
        shapes.append(EllipseShape(face_x, face_y, 0.23, 0.19, palette.SKIN))
        shapes += [
            EllipseShape(face_x * 1.7 + x, face_y, 0.035, 0.055, palette.INK)
            for x in (-0.085, 0.085)
        ]
    if not is_player:
        return [*shapes, EllipseShape(-look_x * 0.16, head_y - 0.28, 0.13, 0.12, hair_color)]
    return [
        *shapes,
        EllipseShape(look_x * 0.03, head_y - 0.16, 0.42, 0.11, palette.GOLD),
        EllipseShape(0, head_y - 0.22, 0.22, 0.1, palette.CORAL),
        EllipseShape(0, head_y - 0.29, 0.2, 0.1, palette.GOLD),
    ]


def create_downed_survivor(is_player: bool) -> ShapeList:
    """Return the shapes of a downed survivor: the player if `is_player`, else the companion."""
    coat_color, hair_color = _get_survivor_colors(is_player)
    return [
        EllipseShape(0, 0.13, 0.66, 0.17, palette.SHADOW),
        LineSegment(0.2, -0.08, 0.52, -0.12, 0.15, palette.SLATE),
        LineSegment(0.2, 0.04, 0.54, 0.08, 0.15, palette.SLATE),
        EllipseShape(0.08, -0.04, 0.29, 0.21, coat_color),
        EllipseShape(-0.34, -0.1, 0.28, 0.27, hair_color),
        EllipseShape(-0.31, -0.04, 0.2, 0.18, palette.SKIN),
        *(LineSegment(x, -0.04, x + 0.06, -0.03, 0.035, palette.INK) for x in (-0.43, -0.27)),
    ]


def create_axe() -> ShapeList:
    """Return the shapes of an axe that points along +x."""
    return [
        LineSegment(0.3, 0, 0.86, 0, 0.08, palette.BARK),
        PolygonShape([(0.66, -0.07), (0.82, -0.07), (0.92, 0.25), (0.58, 0.25)], palette.PEBBLE),
        EllipseShape(0.36, 0, 0.08, 0.08, palette.SKIN),
    ]


def create_crab(facing_sign: int, walk_frame: int, is_winding_up: bool) -> ShapeList:
    """Return a crab's shapes for `facing_sign` and `walk_frame`.

    The claws are raised if `is_winding_up`.
    """
    leg_offset = _WALK_CYCLE[walk_frame] * 0.06
    claw_y = -0.72 if is_winding_up else -0.3
    shapes: list[Shape] = [EllipseShape(0.03, 0.16, 0.52, 0.15, palette.SHADOW)]
    for sign in (-1, 1):
        shapes += [
            LineSegment(
                sign * 0.2, -0.05, sign * 0.5, 0.04 + leg_offset * sign, 0.06, palette.CORAL
            ),
            LineSegment(sign * 0.15, 0, sign * 0.34, 0.17 - leg_offset * sign, 0.06, palette.CORAL),
            LineSegment(sign * 0.25, -0.15, sign * 0.5, claw_y, 0.07, palette.CORAL),
            EllipseShape(
                sign * 0.52,
                claw_y - 0.05 + leg_offset,
                0.15,
                0.17,
                palette.GOLD if is_winding_up else palette.ROSE,
            ),
            LineSegment(
                sign * 0.52,
                claw_y - 0.2 + leg_offset,
                sign * 0.52,
                claw_y - 0.07 + leg_offset,
                0.04,
                palette.INK,
            ),
        ]
    shapes += [
        EllipseShape(0, -0.12, 0.37, 0.25, palette.CORAL),
        EllipseShape(0, -0.01, 0.24, 0.1, palette.ROSE),
    ]
    return [*shapes, *_create_eyes(facing_sign, -0.36)]


def create_hopper(facing_sign: int, walk_frame: int, is_winding_up: bool) -> ShapeList:
    """Return a hopper's shapes for `facing_sign` and `walk_frame`, crouched if `is_winding_up`."""
    lift = 0.0 if is_winding_up else (0, 0.14, 0.22, 0.1)[walk_frame]
    radius_y = 0.2 if is_winding_up else 0.31
    y = 0.1 - radius_y - lift
    horns = [
        PolygonShape(
            [
                (sign * 0.08, y - radius_y + 0.06),
                (sign * 0.3, y - radius_y - 0.24),
                (sign * 0.3, y),
            ],
            palette.LILAC,
        )
        for sign in (-1, 1)
    ]
    return [
        EllipseShape(0.03, 0.16, 0.38, 0.12, palette.SHADOW),
        *(
            EllipseShape(sign * 0.28, 0.09 - lift * 0.7, 0.15, 0.08, palette.LILAC)
            for sign in (-1, 1)
        ),
        *horns,
        EllipseShape(
            0, y, 0.64 - radius_y, radius_y, palette.GOLD if is_winding_up else palette.PLUM
        ),
        *_create_eyes(facing_sign, y - 0.04),
    ]


def create_jelly(facing_sign: int, walk_frame: int, is_winding_up: bool) -> ShapeList:
    """Return a jelly's shapes for `facing_sign` and `walk_frame`, enlarged if `is_winding_up`."""
    sway = _WALK_CYCLE[walk_frame] * 0.05
    radius = 0.42 if is_winding_up else 0.34
    return [
        EllipseShape(0.03, 0.16, 0.28, 0.09, palette.SHADOW),
        *(
            LineSegment(x, -0.6, x * 1.2 + sway, -0.16 - abs(x) / 2, 0.06, palette.LILAC)
            for x in (-0.2, 0, 0.2)
        ),
        EllipseShape(
            0,
            -0.78 + sway / 2,
            radius,
            radius * 0.8,
            palette.GOLD if is_winding_up else palette.LAGOON,
        ),
        LineSegment(-radius + 0.05, -0.56, radius - 0.05, -0.56, 0.1, palette.SHALLOWS),
        *_create_eyes(facing_sign, -0.8),
    ]


def _get_survivor_colors(is_player: bool) -> tuple[str, str]:
    return (palette.CORAL, palette.BARK) if is_player else (palette.DEEP, palette.EMBER)


def _create_eyes(facing_sign: int, y: float) -> ShapeList:
    eyeballs = [
        EllipseShape(x + facing_sign * 0.03, y, 0.095, 0.1, palette.WHITE) for x in (-0.13, 0.13)
    ]
    return [
        *eyeballs,
        *(
            EllipseShape(x + facing_sign * 0.06, y + 0.01, 0.04, 0.06, palette.INK)
            for x in (-0.13, 0.13)
        ),
    ]


#: Keyed by `CreatureSpecies` value.
CREATURE_FACTORIES = {"crab": create_crab, "hopper": create_hopper, "jelly": create_jelly}
