"""Defines vector shapes, draws shape lists with a shared outline, and caches sprites."""

from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple

from driftlands.screens.palette import INK, WHITE
from inputframe import ImageHandle, Painter

_OUTLINE_WIDTH = 0.045
_PIXELS_PER_TILE = 96


class EllipseShape(NamedTuple):
    """An ellipse centered on (`x`, `y`)."""

    x: float
    y: float
    radius_x: float
    radius_y: float
    color: str


class LineSegment(NamedTuple):
    """A line segment with round caps."""

    x1: float
    y1: float
    x2: float
    y2: float
    width: float
    color: str


class PolygonShape(NamedTuple):
    """A filled polygon."""

    points: Sequence[tuple[float, float]]
    color: str


Shape = EllipseShape | LineSegment | PolygonShape
#: Shapes in tile units, in back-to-front order. The origin is the object's ground position.
ShapeList = Sequence[Shape]


def draw_shapes(painter: Painter, shapes: ShapeList, *, is_flashing: bool = False) -> None:
    """Draw `shapes` with `painter`. Opaque shapes are outlined, and white if `is_flashing`."""
    for shape in shapes:
        if _is_opaque(shape):
            _draw_shape(painter, shape, INK, _OUTLINE_WIDTH)
    for shape in shapes:
        _draw_shape(painter, shape, WHITE if is_flashing and _is_opaque(shape) else shape.color, 0)


def draw_shapes_at(painter: Painter, shapes: ShapeList, x: float, y: float, scale: float) -> None:
    """Draw `shapes` with `painter`, with the origin at (`x`, `y`), at `scale` units per tile."""
    painter.push(x, y, scale=scale)
    draw_shapes(painter, shapes)
    painter.pop()


class RenderedSprite(NamedTuple):
    """A rendered image, and the offset from the shape origin to the image's top left corner."""

    image: ImageHandle
    left: float
    top: float


class SpriteCache:
    """Renders each sprite on first use, and caches the rendered image."""

    def __init__(self, painter: Painter) -> None:
        self._painter = painter
        self._sprites: dict[Hashable, RenderedSprite] = {}

    def get_sprite(
        self,
        create_shapes: Callable[..., ShapeList],
        *arguments: Hashable,
        is_flashing: bool = False,
    ) -> RenderedSprite:
        """Return the cached sprite for `create_shapes(*arguments)`, white if `is_flashing`."""
        key = (create_shapes, arguments, is_flashing)
        if key not in self._sprites:
            self._sprites[key] = self._render_sprite(create_shapes(*arguments), is_flashing)
        return self._sprites[key]

    def draw_sprite(self, sprite: RenderedSprite, x: float, y: float, scale: float = 1.0) -> None:
        """Draw `sprite` with the shape origin at (`x`, `y`), scaled by `scale`."""
        image, left, top = sprite
        width, height = image.width * scale, image.height * scale
        self._painter.image(image, x + left * scale, y + top * scale, width, height)

    def _render_sprite(self, shapes: ShapeList, is_flashing: bool) -> RenderedSprite:
        xs, ys = zip(
            *(point for shape in shapes for point in _get_bounding_points(shape)), strict=True
        )
        left, top = min(xs) - 0.15, min(ys) - 0.15

        def draw_image(painter: Painter) -> None:
            painter.push(-left, -top)
            draw_shapes(painter, shapes, is_flashing=is_flashing)
            painter.pop()

        size = max(xs) + 0.15 - left, max(ys) + 0.15 - top
        return RenderedSprite(
            self._painter.make_image(*size, draw_image, detail=_PIXELS_PER_TILE), left, top
        )


def _is_opaque(shape: Shape) -> bool:
    return len(shape.color) == len(INK)


def _draw_shape(painter: Painter, shape: Shape, color: str, padding: float) -> None:
    match shape:
        case EllipseShape(x, y, radius_x, radius_y):
            painter.ellipse(x, y, radius_x + padding, radius_y + padding, color)
        case LineSegment(x1, y1, x2, y2, width):
            painter.line(x1, y1, x2, y2, color, stroke=width + 2 * padding)
        case PolygonShape(points):
            painter.polygon(points, color, stroke=2 * padding)


def _get_bounding_points(shape: Shape) -> Sequence[tuple[float, float]]:
    match shape:
        case EllipseShape(x, y, radius_x, radius_y):
            return (x - radius_x, y - radius_y), (x + radius_x, y + radius_y)
        case LineSegment(x1, y1, x2, y2):
            return (x1, y1), (x2, y2)
        case PolygonShape(points):
            return points
