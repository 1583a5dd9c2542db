"""The painter that draws on a pygame Surface."""

from collections.abc import Callable, Hashable, Sequence
from math import ceil, cos, floor, isfinite, sin, tau
from os import PathLike
from typing import NamedTuple

import pygame

from inputframe._platform_api.drawing.colors import PackedColorCache
from inputframe._platform_api.drawing.metrics import (
    BASELINE_OFFSET_EMS,
    FOREIGN_IMAGE_MESSAGE,
    UNMATCHED_POP_MESSAGE,
    compute_pixel_size,
    read_png,
)
from inputframe._platform_api.drawing.painter import Align, Color, ImageHandle, Painter
from inputframe._platforms.pygame_rendering import outlines, sprites, text_rendering
from inputframe._platforms.pygame_rendering.outlines import ShapeOutline
from inputframe._platforms.pygame_rendering.sprites import WHITE, OffsetSprite, SpriteCache

_ALIGNMENTS = {"left": 0.0, "center": 0.5, "right": 1.0}
# Lengths and angles are quantized to these steps, so that similar shapes share a cached sprite.
_STEPS_PER_PIXEL = 8
_STEPS_PER_RADIAN = 256
#: Above this extent, filling a polygon directly costs about as much as blitting its sprite.
_DIRECT_FILL_PIXELS = 1100
#: Above this extent, only the visible part of a shape or image is rendered.
_MAX_SPRITE_PIXELS = 2400
_MAX_COORDINATE = 1e8  # pygame's coordinates are 32-bit integers.


class SurfaceImage:
    """The `ImageHandle` implementation that `SurfacePainter` creates."""

    def __init__(
        self, surface: pygame.Surface, width: float, height: float, *, is_crisp: bool = False
    ) -> None:
        self.surface = surface
        self.is_crisp = is_crisp
        self.width = width
        self.height = height
        self.key = object()  # A sprite cache key that holds no reference to the image.


class _DrawTransform(NamedTuple):
    x: float = 0.0
    y: float = 0.0
    scale: float = 1.0
    angle: float = 0.0
    alpha: float = 1.0
    scaled_cos: float = 1.0
    scaled_sin: float = 0.0


class SurfacePainter:
    """A `Painter` for a pygame Surface.

    Under a rotation, `clip` uses the bounding box of the rotated rectangle.
    """

    def __init__(self, surface: pygame.Surface) -> None:
        self._surface = surface
        self._colors = PackedColorCache()
        self._sprite_cache = SpriteCache()
        self._transform = _DrawTransform()
        self._stack: list[tuple[_DrawTransform, pygame.Rect]] = []

    def begin_frame(self, surface: pygame.Surface) -> None:
        """Start a frame on `surface`, resetting the transform stack and the clip."""
        self._surface = surface
        self._transform = _DrawTransform()
        self._stack.clear()
        surface.set_clip(None)

    def clear(self, color: Color) -> None:
        self._fill_rect(self._surface.get_rect(), self._apply_alpha(self._colors[color]))

    def rect(
        self,
        x: float,
        y: float,
        width: float,
        height: float,
        color: Color,
        *,
        radius: float = 0,
        stroke: float = 0,
    ) -> None:
        if width < 0 or height < 0:
            x += min(width, 0)
            y += min(height, 0)
            width = abs(width)
            height = abs(height)
        if not (stroke or (width and height)):
            return
        if radius or stroke or self._transform.angle:
            self._draw_shape(outlines.create_rect, x, y, color, (width, height, radius, stroke))
        else:
            self._fill_rect(
                self._transform_rect(x, y, width, height), self._apply_alpha(self._colors[color])
            )

    def circle(self, x: float, y: float, radius: float, color: Color, *, stroke: float = 0) -> None:
        self.ellipse(x, y, radius, radius, color, stroke=stroke)

    def ellipse(
        self, x: float, y: float, rx: float, ry: float, color: Color, *, stroke: float = 0
    ) -> None:
        if rx > 0 and ry > 0:
            self._draw_shape(outlines.create_ellipse, x, y, color, (rx, ry, stroke))

    def arc(
        self,
        x: float,
        y: float,
        radius: float,
        start: float,
        end: float,
        color: Color,
        *,
        stroke: float = 1,
    ) -> None:
        sweep = tau if end - start >= tau else (end - start) % tau
        if radius > 0 and stroke > 0 and sweep:
            angles = (_quantize_angle(start), _quantize_angle(sweep))
            self._draw_shape(outlines.create_arc, x, y, color, (radius, stroke), angles)

    def line(
        self, x1: float, y1: float, x2: float, y2: float, color: Color, *, stroke: float = 1
    ) -> None:
        if stroke > 0:
            self._draw_shape(
                outlines.create_polygon, x1, y1, color, (stroke, 0, 0, x2 - x1, y2 - y1)
            )

    def polygon(
        self, points: Sequence[tuple[float, float]], color: Color, *, stroke: float = 0
    ) -> None:
        if points:
            x, y = points[0]
            offsets = [offset for px, py in points for offset in (px - x, py - y)]
            self._draw_shape(outlines.create_polygon, x, y, color, (stroke, *offsets))

    def glow(self, x: float, y: float, radius: float, color: Color) -> None:
        box = (x - radius, y - radius, 2 * radius, 2 * radius)
        self._draw_surface("glow", sprites.get_glow_surface(), *box, self._colors[color])

    def text(
        self,
        text: str,
        x: float,
        y: float,
        color: Color,
        *,
        size: float = 16,
        align: Align = "left",
        bold: bool = False,
    ) -> None:
        pixel_size = round(size * self._transform.scale * 4) / 4
        angle = self._transform.angle

        def create_sprite() -> OffsetSprite:
            surface, baseline = text_rendering.render_text(text, pixel_size, bold)
            left = -surface.width * _ALIGNMENTS[align]
            return sprites.create_rotated_sprite(
                surface, left, pixel_size * BASELINE_OFFSET_EMS - baseline, angle
            )

        x, y = self._transform_point(x, y)
        if (
            pixel_size > 0
            and abs(x) + abs(y) < _MAX_COORDINATE
            and text_rendering.measure_width_ems(text, bold)
        ):
            key = (text, pixel_size, bold, align, angle)
            self._blit_sprite(key, create_sprite, round(x), round(y), self._colors[color])

    def has_glyphs(self, text: str) -> bool:
        return text_rendering.has_glyphs(text)

    def text_width(self, text: str, *, size: float = 16, bold: bool = False) -> float:
        return text_rendering.measure_width_ems(text, bold) * size

    def image(
        self,
        image: ImageHandle,
        x: float,
        y: float,
        width: float | None = None,
        height: float | None = None,
    ) -> None:
        if not isinstance(image, SurfaceImage):
            raise TypeError(FOREIGN_IMAGE_MESSAGE.format(image=image))
        width = image.width if width is None else width
        height = image.height if height is None else height
        self._draw_surface(
            image.key, image.surface, x, y, width, height, WHITE, is_crisp=image.is_crisp
        )

    def load_image(self, path: str | PathLike[str], *, crisp: bool = False) -> ImageHandle:
        read_png(path)  # Validation only: in a browser, pygame can load only from a path.
        try:
            surface = sprites.premultiply_alpha(pygame.image.load(path))
        except pygame.error:
            raise ValueError(f"{path} is a damaged PNG file.") from None
        return SurfaceImage(surface, *surface.size, is_crisp=crisp)

    def make_image(
        self, width: float, height: float, draw: Callable[[Painter], None], *, detail: float = 1
    ) -> ImageHandle:
        surface = sprites.create_transparent_surface(*compute_pixel_size(width, height, detail))
        outer = self._surface, self._transform, self._stack
        self._surface = surface
        self._transform = _DrawTransform(scale=detail, scaled_cos=detail)
        self._stack = []
        try:
            draw(self)
        finally:
            self._surface, self._transform, self._stack = outer
        surface.set_clip(None)
        return SurfaceImage(surface, width, height)

    def push(
        self, x: float = 0, y: float = 0, *, scale: float = 1, angle: float = 0, alpha: float = 1
    ) -> None:
        outer = self._transform
        self._stack.append((outer, self._surface.get_clip()))
        angle += outer.angle + (tau / 2 if scale < 0 else 0)
        scale = outer.scale * abs(scale)
        alpha = outer.alpha * min(max(alpha, 0), 1)
        scaled_cos, scaled_sin = scale * cos(angle), scale * sin(angle)
        self._transform = _DrawTransform(
            *self._transform_point(x, y),
            scale,
            _quantize_angle(angle),
            alpha,
            scaled_cos,
            scaled_sin,
        )

    def clip(self, x: float, y: float, width: float, height: float) -> None:
        self._surface.set_clip(
            self._transform_rect(x, y, width, height).clip(self._surface.get_clip())
        )

    def pop(self) -> None:
        if not self._stack:
            raise RuntimeError(UNMATCHED_POP_MESSAGE)
        self._transform, clip = self._stack.pop()
        self._surface.set_clip(clip)

    def _transform_point(self, x: float, y: float) -> tuple[float, float]:
        left, top, _, _, _, scaled_cos, scaled_sin = self._transform
        return left + x * scaled_cos - y * scaled_sin, top + x * scaled_sin + y * scaled_cos

    def _transform_rect(self, x: float, y: float, width: float, height: float) -> pygame.Rect:
        """Return the transformed bounds of the `width` by `height` rectangle at (`x`, `y`).

        The edges are rounded to pixels so that adjacent rectangles leave no gap.
        """
        corners = [self._transform_point(x, y), self._transform_point(x + width, y + height)]
        if self._transform.angle:
            corners += [self._transform_point(x + width, y), self._transform_point(x, y + height)]
        xs, ys = zip(*corners, strict=True)
        if not isfinite(sum(xs + ys)):
            return pygame.Rect()
        edges = (min(xs), min(ys), max(xs), max(ys))
        left, top, right, bottom = (
            floor(min(max(edge, -_MAX_COORDINATE), _MAX_COORDINATE) + 0.5) for edge in edges
        )
        return pygame.Rect(left, top, right - left, bottom - top)

    def _apply_alpha(self, rgba: int) -> int:
        alpha = rgba & 255
        return rgba - alpha + round(alpha * self._transform.alpha)

    def _fill_rect(self, box: pygame.Rect, rgba: int) -> None:
        box = box.clip(self._surface.get_clip())
        color = sprites.unpack_premultiplied_color(rgba)
        if color[3] == 255:
            self._surface.fill(color, box)
        elif color[3]:
            self._surface.fill((255 - color[3],) * 4, box, pygame.BLEND_RGBA_MULT)
            self._surface.fill(color, box, pygame.BLEND_RGBA_ADD)

    def _draw_shape(
        self,
        create_outline: Callable[..., ShapeOutline],
        x: float,
        y: float,
        color: Color,
        lengths: tuple[float, ...],
        angles: tuple[float, ...] = (),
    ) -> None:
        x, y = self._transform_point(x, y)
        angle = self._transform.angle
        steps_per_unit = self._transform.scale * _STEPS_PER_PIXEL
        if not (
            steps_per_unit
            and abs(x) + abs(y) + abs(sum(lengths) * steps_per_unit) < _MAX_COORDINATE
        ):
            return
        steps = tuple([round(length * steps_per_unit) for length in lengths])
        extent = 2 * max(max(steps), -min(steps)) // _STEPS_PER_PIXEL + 2
        view = self._surface.get_clip()
        if not view.colliderect(x - extent, y - extent, 2 * extent, 2 * extent):
            return
        left, half_x = divmod(round(2 * x), 2)
        top, half_y = divmod(round(2 * y), 2)
        rgba = self._colors[color]

        def build_outline() -> ShapeOutline:
            return create_outline(*angles, *[step / _STEPS_PER_PIXEL for step in steps])

        def create_sprite(crop_rect: pygame.Rect | None = None) -> OffsetSprite:
            return sprites.rasterize_outline(
                build_outline(), angle, half_x / 2, half_y / 2, crop_rect
            )

        if create_outline is outlines.create_polygon and self._can_draw_without_sprite(
            steps[0], extent, rgba
        ):
            self._fill_polygons(
                build_outline().apply_transform(angle, x, y).parts, self._apply_alpha(rgba)
            )
        elif extent < _MAX_SPRITE_PIXELS:
            self._blit_sprite(
                (create_outline, steps, angles, angle, half_x, half_y),
                create_sprite,
                left,
                top,
                rgba,
            )
        else:
            self._blit_sprite(None, lambda: create_sprite(view.move(-left, -top)), left, top, rgba)

    def _can_draw_without_sprite(self, stroke: float, extent: int, rgba: int) -> bool:
        """Return whether to draw a polygon of `extent` pixels and color `rgba` without a sprite.

        A nonzero `stroke` raises the threshold, since sprites anti-alias strokes better.
        """
        if (
            extent < (_MAX_SPRITE_PIXELS if stroke else _DIRECT_FILL_PIXELS)
            or self._surface.get_flags() & pygame.SRCALPHA
        ):
            return False
        return not stroke or self._apply_alpha(rgba) & 255 == 255

    def _fill_polygons(self, parts: Sequence[outlines.Polygon], rgba: int) -> None:
        """Fill `parts` without a sprite. A translucent `rgba` is drawn on a copy, then blended."""
        alpha = rgba & 255
        bounds = self._surface.get_clip().inflate(4, 4)
        target = self._surface if alpha == 255 else self._surface.copy()
        for part in parts:
            visible = outlines.cull_vertices(
                part, bounds.left, bounds.top, bounds.right, bounds.bottom
            )
            sprites.fill_polygon(
                target, visible, sprites.unpack_premultiplied_color(rgba | 255), antialias=True
            )
        if target is not self._surface:
            target.set_alpha(alpha)
            self._surface.blit(target)

    def _draw_surface(
        self,
        source_key: Hashable,
        source: pygame.Surface,
        x: float,
        y: float,
        width: float,
        height: float,
        rgba: int,
        *,
        is_crisp: bool = False,
    ) -> None:
        scale = self._transform.scale
        angle = self._transform.angle
        view = self._surface.get_clip()
        if (
            width <= 0
            or height <= 0
            or not view.colliderect(self._transform_rect(x, y, width, height))
        ):
            return
        size = (ceil(width * scale - 0.01), ceil(height * scale - 0.01))
        left, top = (floor(coordinate + 0.5) for coordinate in self._transform_point(x, y))
        is_cropped = max(size) > _MAX_SPRITE_PIXELS and not angle
        region = sprites.snap_region(view.move(-left, -top)) if is_cropped else None

        def create_sprite() -> OffsetSprite:
            if size == source.size:
                return sprites.create_rotated_sprite(source, 0, 0, angle)
            is_nearest = is_crisp and size[0] >= source.width
            resize = pygame.transform.scale if is_nearest else pygame.transform.smoothscale
            if region:
                return sprites.scale_visible_part(source, size, pygame.Rect(region), resize)
            return sprites.create_rotated_sprite(resize(source, size), 0, 0, angle)

        is_untransformed = size == source.size and not angle
        self._blit_sprite(
            None if is_untransformed else (source_key, size, angle, region),
            create_sprite,
            left,
            top,
            rgba,
        )

    def _blit_sprite(
        self, key: Hashable, create_sprite: Callable[[], OffsetSprite], x: int, y: int, rgba: int
    ) -> None:
        """Blit the sprite from `create_sprite` at (`x`, `y`), tinted by `rgba`.

        The sprite is cached under `key`, unless `key` is None.
        """
        rgba = self._apply_alpha(rgba)
        if rgba & 255:
            surface, left, top = self._sprite_cache.get_tinted_sprite(key, create_sprite, rgba)
            self._surface.blit(surface, (x + left, y + top), None, pygame.BLEND_PREMULTIPLIED)


def _quantize_angle(angle: float) -> float:
    return round(angle * _STEPS_PER_RADIAN) / _STEPS_PER_RADIAN
