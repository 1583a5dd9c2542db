"""The geometry of the screen area in which touch controls are placed."""

from typing import NamedTuple

from inputframe._bindings.preferences import Orientation
from inputframe._model.vec2 import Vec2
from inputframe._platform_api.overlay_view import OverlayView
from inputframe._ui.box import BoundingBox

#: The bottom right corner that the page's three buttons take, with a margin.
TOOLBAR_SIZE = Vec2(136, 52)


class Circle(NamedTuple):
    center: Vec2
    radius: float

    def overlaps_box(self, box: BoundingBox) -> bool:
        x, y = self.center
        nearest = Vec2(min(max(x, box.x), box.right), min(max(y, box.y), box.bottom))
        return abs(nearest - self.center) < self.radius


class TouchArea(NamedTuple):
    """The screen's safe area and the game's view, in the overlay's units."""

    bounds: BoundingBox
    game_bounds: BoundingBox

    @property
    def orientation(self) -> Orientation:
        is_upright = self.bounds.height > self.bounds.width
        return Orientation.PORTRAIT if is_upright else Orientation.LANDSCAPE

    @property
    def toolbar(self) -> BoundingBox:
        width, height = TOOLBAR_SIZE
        return BoundingBox(self.bounds.right - width, self.bounds.bottom - height, width, height)

    def resolve_offsets(self, x: float, y: float) -> Vec2:
        """Return the point at `x` and `y`, which count from the right and bottom if negative."""
        bounds = self.bounds
        return Vec2(
            x + (bounds.x if x >= 0 else bounds.right), y + (bounds.y if y >= 0 else bounds.bottom)
        )

    def compute_offsets(self, point: Vec2) -> Vec2:
        """Return the arguments of `resolve_offsets` for `point`, from the nearest edges."""
        bounds = self.bounds
        return Vec2(
            point.x - (bounds.x if point.x < bounds.center.x else bounds.right),
            point.y - (bounds.y if point.y < bounds.center.y else bounds.bottom),
        )

    def constrain_circle(self, circle: Circle) -> Circle:
        """Return `circle` moved inside `bounds` and off the toolbar, and shrunk if too large."""
        bounds = self.bounds
        radius = min(circle.radius, bounds.width / 2, bounds.height / 2)
        x = min(max(circle.center.x, bounds.x + radius), bounds.right - radius)
        y = min(max(circle.center.y, bounds.y + radius), bounds.bottom - radius)
        if Circle(Vec2(x, y), radius).overlaps_box(self.toolbar):
            left = max(self.toolbar.x - radius, bounds.x + radius)
            top = max(self.toolbar.y - radius, bounds.y + radius)
            x, y = (left, y) if x - left < y - top else (x, top)
        return Circle(Vec2(x, y), radius)


def compute_touch_area(overlay: OverlayView, game_size: Vec2) -> TouchArea:
    left, top, right, bottom = overlay.safe_area
    width, height = overlay.size - (left + right, top + bottom)
    return TouchArea(
        BoundingBox(left, top, max(width, 1), max(height, 1)),
        BoundingBox(*overlay.game_origin, *(game_size * overlay.game_scale)),
    )
