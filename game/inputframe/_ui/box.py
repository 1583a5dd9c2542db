"""An axis-aligned rectangle, for layout and hit testing."""

from typing import NamedTuple

from inputframe._model.vec2 import Vec2


class BoundingBox(NamedTuple):
    """A rectangle whose top left corner is at (`x`, `y`).

    `painter.rect(*box, color)` draws the rectangle.
    """

    x: float
    y: float
    width: float
    height: float

    @property
    def center(self) -> Vec2:
        """The center point of this box."""
        return Vec2(self.x + self.width / 2, self.y + self.height / 2)

    @property
    def right(self) -> float:
        """The x coordinate of the right edge."""
        return self.x + self.width

    @property
    def bottom(self) -> float:
        """The y coordinate of the bottom edge."""
        return self.y + self.height

    def contains_point(self, point: Vec2) -> bool:
        """Return whether `point` is inside this box, excluding the right and bottom edges."""
        return self.x <= point.x < self.right and self.y <= point.y < self.bottom

    def split_columns(self, count: int, gap: float) -> list["BoundingBox"]:
        """Return `count` boxes of equal width, `gap` units apart, that span this box."""
        width = (self.width - gap * (count - 1)) / count
        offsets = (index * (width + gap) for index in range(count))
        return [BoundingBox(self.x + offset, self.y, width, self.height) for offset in offsets]
