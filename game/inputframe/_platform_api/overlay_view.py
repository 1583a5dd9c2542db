"""`OverlayView`, the area in which the library draws its screens and touch controls."""

from collections.abc import Sequence
from typing import NamedTuple

from inputframe._model.vec2 import ZERO, Vec2
from inputframe._platform_api.drawing.painter import Painter


class OverlayView(NamedTuple):
    """An area that covers the game's view. It can be larger, and have other units."""

    painter: Painter
    size: Vec2
    #: The left, top, right and bottom insets that a phone's notch and rounded corners obscure.
    safe_area: tuple[float, float, float, float]
    #: The position of the game's view in this area, and the length of one of that view's units.
    game_origin: Vec2 = ZERO
    game_scale: float = 1.0

    def convert_point(self, game_point: Vec2) -> Vec2:
        """Return `game_point`, a pointer position in the game's view, in this area's units."""
        return self.game_origin + game_point * self.game_scale

    def get_geometry(self) -> tuple[float, ...]:
        """Return every field but `painter` as a flat tuple, which is how a replay stores them."""
        return (*self.size, *self.safe_area, *self.game_origin, self.game_scale)


def create_overlay(painter: Painter, geometry: Sequence[float]) -> OverlayView:
    """Return the view for `painter` whose `get_geometry` returns `geometry`."""
    width, height, left, top, right, bottom, x, y, scale = geometry
    return OverlayView(painter, Vec2(width, height), (left, top, right, bottom), Vec2(x, y), scale)
