"""The platform-independent drawing protocol."""

from collections.abc import Callable, Sequence
from os import PathLike
from typing import Literal, Protocol

#: `"#rrggbb"`, `"#rrggbbaa"`, or three or four channels from 0 to 255.
Color = str | tuple[int, int, int] | tuple[int, int, int, int]
Align = Literal["left", "center", "right"]


class ImageHandle(Protocol):
    """An image handle, valid only with the `Painter` that created the image."""

    @property
    def width(self) -> float:
        """The width of the image, in drawing units."""

    @property
    def height(self) -> float:
        """The height of the image, in drawing units."""


class Painter(Protocol):
    """Draws shapes, text and images, in the units of `Host.size` and of pointer positions.

    Y points down, and angles are radians, clockwise from the x axis. A shape is filled, unless
    `stroke` gives the width of an outline, which is centered on the shape's edge.
    """

    def clear(self, color: Color) -> None:
        """Fill the whole view with `color`."""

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
        """Draw a `width` by `height` rectangle in `color`, with corner `radius`.

        The top left corner is at (`x`, `y`). A nonzero `stroke` draws an outline of that width
        instead of a fill.
        """

    def circle(self, x: float, y: float, radius: float, color: Color, *, stroke: float = 0) -> None:
        """Draw a circle of `radius` in `color`, centered on (`x`, `y`).

        A nonzero `stroke` draws an outline of that width instead of a fill.
        """

    def ellipse(
        self, x: float, y: float, rx: float, ry: float, color: Color, *, stroke: float = 0
    ) -> None:
        """Draw an ellipse in `color`, centered on (`x`, `y`), with radii `rx` and `ry`.

        A nonzero `stroke` draws an outline of that width instead of a fill.
        """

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
        """Draw an arc of `radius` in `color`, centered on (`x`, `y`).

        The arc runs clockwise from angle `start` to angle `end`, with line width `stroke`.
        """

    def line(
        self, x1: float, y1: float, x2: float, y2: float, color: Color, *, stroke: float = 1
    ) -> None:
        """Draw a line in `color` from (`x1`, `y1`) to (`x2`, `y2`).

        The line has width `stroke` and round caps.
        """

    def polygon(
        self, points: Sequence[tuple[float, float]], color: Color, *, stroke: float = 0
    ) -> None:
        """Draw a closed polygon in `color`, whose vertices are `points`.

        A nonzero `stroke` draws an outline of that width instead of a fill.
        """

    def glow(self, x: float, y: float, radius: float, color: Color) -> None:
        """Draw a radial gradient from `color` at (`x`, `y`) to transparent at `radius`."""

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
        """Draw one line of `text` in `color` at font `size`.

        The text is aligned to `x` according to `align`, and vertically centered on `y`. `bold`
        selects the bold font weight.
        """

    def text_width(self, text: str, *, size: float = 16, bold: bool = False) -> float:
        """Return the width of `text` at font `size`, in the bold weight if `bold`.

        The result depends on the platform's fonts.
        """

    def image(
        self,
        image: ImageHandle,
        x: float,
        y: float,
        width: float | None = None,
        height: float | None = None,
    ) -> None:
        """Draw `image` with the top left corner at (`x`, `y`).

        `width` and `height` default to the image's size.
        """

    def load_image(self, path: str | PathLike[str], *, crisp: bool = False) -> ImageHandle:
        """Return the PNG file at `path` as an `ImageHandle`.

        A `crisp` image is enlarged without interpolation, which suits pixel art.
        """

    def make_image(
        self, width: float, height: float, draw: Callable[["Painter"], None], *, detail: float = 1
    ) -> ImageHandle:
        """Return a `width` by `height` image that `draw` paints, at `detail` pixels per unit.

        The image is initially transparent.
        """

    def push(
        self, x: float = 0, y: float = 0, *, scale: float = 1, angle: float = 0, alpha: float = 1
    ) -> None:
        """Translate to (`x`, `y`), and apply `angle`, `scale` and `alpha`, until the next `pop`."""

    def clip(self, x: float, y: float, width: float, height: float) -> None:
        """Clip drawing to the `width` by `height` rectangle at (`x`, `y`), until the next `pop`."""

    def pop(self) -> None:
        """Restore the transform, alpha and clip from before the last `push`."""
