"""Packs a color into one integer, 0xRRGGBBAA."""

from inputframe._platform_api.drawing.painter import Color

_MAX_CACHED_COLORS = 2048
_HEX_DIGITS = frozenset("0123456789abcdefABCDEF")


class PackedColorCache(dict[Color, int]):
    """A size-limited cache of packed colors, since a fade produces new colors in every frame."""

    def __missing__(self, color: Color) -> int:
        if len(self) >= _MAX_CACHED_COLORS:
            self.clear()
        packed = self[color] = _pack_color(color)
        return packed


def _pack_color(color: Color) -> int:
    if isinstance(color, str):
        if color[:1] == "#" and len(color) in (7, 9) and _HEX_DIGITS.issuperset(color[1:]):
            return int(color[1:].ljust(8, "f"), 16)
    elif len(color) in (3, 4) and all(0 <= channel <= 255 for channel in color):
        return int.from_bytes(bytes(map(int, color)).ljust(4, b"\xff"))
    raise ValueError(
        f'Invalid color {color!r}; expected "#rrggbb", "#rrggbbaa", '
        "or 3 or 4 channels from 0 to 255"
    )
