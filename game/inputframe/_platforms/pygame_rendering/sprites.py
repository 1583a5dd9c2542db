"""Cached anti-aliased sprites, since pygame cannot draw anti-aliased shapes.

All sprites have premultiplied alpha, which scales without dark fringes.
"""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from functools import cache
from math import ceil, cos, degrees, floor, hypot, sin
from typing import NamedTuple

import pygame

from inputframe._platforms.pygame_rendering.outlines import Polygon, ShapeOutline

WHITE = 0xFFFFFFFF

_MAX_CACHE_PIXELS = 24_000_000
_ENTRY_OVERHEAD_PIXELS = 2_000  # The fixed cost of an entry, which also bounds the entry count.
_GLOW_SIDE = 128
_REGION_STEP = 256
_SOLID = (255, 255, 255, 255)
_CLEAR = (255, 255, 255, 0)


class OffsetSprite(NamedTuple):
    """A surface, and the offset of its top left corner from the drawing position."""

    surface: pygame.Surface
    left: int = 0
    top: int = 0


class SpriteCache:
    """An LRU cache of sprites, bounded by their total pixel count."""

    def __init__(self) -> None:
        self._sprites: OrderedDict[Hashable, OffsetSprite] = OrderedDict()
        self._pixel_count = 0

    def get_tinted_sprite(
        self, key: Hashable, create_sprite: Callable[[], OffsetSprite], rgba: int
    ) -> OffsetSprite:
        """Return the result of `create_sprite` tinted by `rgba`, cached unless `key` is None."""
        if key is None:
            return _tint_sprite(create_sprite(), rgba)
        sprite = self._get_entry((key, rgba))
        if sprite is None:
            sprite = self._get_entry((key, WHITE)) or self._add_entry((key, WHITE), create_sprite())
            if rgba != WHITE:
                sprite = self._add_entry((key, rgba), _tint_sprite(sprite, rgba))
        return sprite

    def _get_entry(self, key: Hashable) -> OffsetSprite | None:
        sprite = self._sprites.get(key)
        if sprite is not None:
            self._sprites.move_to_end(key)
        return sprite

    def _add_entry(self, key: Hashable, sprite: OffsetSprite) -> OffsetSprite:
        self._sprites[key] = sprite
        self._pixel_count += _compute_cost(sprite)
        while self._pixel_count > _MAX_CACHE_PIXELS:
            self._pixel_count -= _compute_cost(self._sprites.popitem(last=False)[1])
        return sprite


def _compute_cost(sprite: OffsetSprite) -> int:
    return sprite.surface.width * sprite.surface.height + _ENTRY_OVERHEAD_PIXELS


def create_transparent_surface(width: int, height: int) -> pygame.Surface:
    return pygame.Surface((width, height), pygame.SRCALPHA)


def premultiply_alpha(surface: pygame.Surface) -> pygame.Surface:
    """Return a copy of `surface` in 32-bit format with premultiplied alpha."""
    copy = create_transparent_surface(*surface.size)
    copy.blit(surface, (0, 0))
    return copy.premul_alpha()


def unpack_premultiplied_color(rgba: int) -> tuple[int, int, int, int]:
    """Return the premultiplied channels of the packed color `rgba`."""
    red, green, blue, alpha = rgba.to_bytes(4)
    return red * alpha // 255, green * alpha // 255, blue * alpha // 255, alpha


def _tint_sprite(sprite: OffsetSprite, rgba: int) -> OffsetSprite:
    if rgba == WHITE:
        return sprite
    surface = sprite.surface.copy()
    surface.fill(unpack_premultiplied_color(rgba), special_flags=pygame.BLEND_RGBA_MULT)
    return OffsetSprite(surface, sprite.left, sprite.top)


def create_rotated_sprite(
    surface: pygame.Surface, left: float, top: float, angle: float
) -> OffsetSprite:
    """Return `surface` offset by (`left`, `top`), then rotated clockwise by `angle`.

    The center of rotation is the origin.
    """
    if not angle:
        return OffsetSprite(surface, round(left), round(top))
    x, y = left + surface.width / 2, top + surface.height / 2
    rotated = pygame.transform.rotozoom(surface, -degrees(angle), 1)
    return OffsetSprite(
        rotated,
        round(x * cos(angle) - y * sin(angle) - rotated.width / 2),
        round(x * sin(angle) + y * cos(angle) - rotated.height / 2),
    )


def snap_region(view: pygame.Rect) -> tuple[int, int, int, int]:
    """Return a grid-aligned rectangle that contains `view`, and is stable under small moves."""
    step = _REGION_STEP
    return view.x - view.x % step, view.y - view.y % step, view.w + step, view.h + step


def scale_visible_part(
    source: pygame.Surface,
    size: tuple[int, int],
    view: pygame.Rect,
    resize: Callable[[pygame.Surface, tuple[int, int]], pygame.Surface],
) -> OffsetSprite:
    """Return the part of `source`, scaled to `size` by `resize`, that covers `view`."""
    scale_x, scale_y = size[0] / source.width, size[1] / source.height
    part = pygame.Rect(view.x / scale_x, view.y / scale_y, view.w / scale_x, view.h / scale_y)
    part = part.inflate(4, 4).clip(source.get_rect())
    scaled_size = (round(part.w * scale_x), round(part.h * scale_y))
    surface = resize(source.subsurface(part), scaled_size)
    return OffsetSprite(surface, round(part.x * scale_x), round(part.y * scale_y))


def rasterize_outline(
    outline: ShapeOutline, angle: float, x: float, y: float, crop_rect: pygame.Rect | None = None
) -> OffsetSprite:
    """Return a white sprite of `outline`, rotated by `angle`, at subpixel offset (`x`, `y`).

    The sprite is clipped to `crop_rect`, unless `crop_rect` is None.
    """
    parts, hole = outline.apply_transform(angle, x, y)
    xs, ys = zip(*(point for part in parts for point in part), strict=True)
    left, top = floor(min(xs)), floor(min(ys))
    box = pygame.Rect(left, top, ceil(max(xs)) - left + 1, ceil(max(ys)) - top + 1)
    if crop_rect is not None:
        box = box.clip(crop_rect)
    area = box.width * box.height
    if area < 40_000:
        supersampling = 4
    elif area < 300_000:
        supersampling = 2
    else:
        supersampling = 1
    surface = create_transparent_surface(box.width * supersampling, box.height * supersampling)
    surface.fill(_CLEAR)
    for polygon, color in (*((part, _SOLID) for part in parts), (hole, _CLEAR)):
        points = [
            ((px - box.x) * supersampling, (py - box.y) * supersampling) for px, py in polygon
        ]
        fill_polygon(surface, points, color, antialias=supersampling == 1)
    if supersampling > 1:
        surface = pygame.transform.smoothscale(surface, box.size)
    return OffsetSprite(surface.premul_alpha(), box.x, box.y)


def fill_polygon(
    surface: pygame.Surface, points: Polygon, color: tuple[int, ...], *, antialias: bool
) -> None:
    """Fill the polygon `points` on `surface` with `color`.

    `antialias` smooths the edge, faster but less accurately than supersampling.
    """
    if len(points) > 2:
        pygame.draw.polygon(surface, color, points)
        if antialias:
            pygame.draw.aalines(surface, color, True, [(x - 0.5, y - 0.5) for x, y in points])


@cache
def get_glow_surface() -> pygame.Surface:
    """Return a white disc whose alpha falls linearly to 0 at its edge."""
    radius = _GLOW_SIDE / 2
    offsets = [pixel + 0.5 - radius for pixel in range(_GLOW_SIDE)]
    levels = (max(round(255 - 255 * hypot(x, y) / radius), 0) for y in offsets for x in offsets)
    pixels = b"".join(bytes((level,)) * 4 for level in levels)
    return pygame.image.frombytes(pixels, (_GLOW_SIDE, _GLOW_SIDE), "BGRA")
