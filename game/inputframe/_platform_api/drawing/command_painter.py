"""Encodes `Painter` calls as drawing commands.

The canvas and the headless painter both use this encoder, so they reject the same arguments.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from itertools import count, starmap
from os import PathLike

from inputframe._model.spelling import format_value
from inputframe._platform_api.drawing import commands
from inputframe._platform_api.drawing.colors import PackedColorCache
from inputframe._platform_api.drawing.metrics import (
    BASELINE_OFFSET_EMS,
    FOREIGN_IMAGE_MESSAGE,
    UNMATCHED_POP_MESSAGE,
    compute_pixel_size,
    read_png,
)
from inputframe._platform_api.drawing.painter import Align, Color, ImageHandle, Painter

_MAX_CACHED_TEXTS = 1024
_ALIGNMENTS = {"left": 0, "center": 1, "right": 2}
_POP = commands.encode_pop()


class CanvasImage:
    """A handle to a JavaScript image, which is freed after this object is garbage collected."""

    def __init__(
        self, image_id: int, width: float, height: float, freed_image_ids: list[int]
    ) -> None:
        self.image_id = image_id
        self.width = width
        self.height = height
        self._freed_image_ids = freed_image_ids

    def __del__(self) -> None:
        self._freed_image_ids.append(self.image_id)


class CommandPainter(ABC):
    """A `Painter` that appends commands to a buffer."""

    def __init__(self) -> None:
        self._buffer = bytearray()
        self._colors = PackedColorCache()
        self._text_ids: dict[str, int] = {}
        self._push_depth = 0
        self._image_ids = count()
        self._freed_image_ids: list[int] = []

    @abstractmethod
    def _measure_text(self, text: str, size: float, bold: bool) -> float: ...

    @abstractmethod
    def _send_image(self, image_id: int, png: bytes, name: str, *, crisp: bool) -> None: ...

    def _finish_commands(self) -> bytearray:
        """End the frame and return the command buffer, which the caller must clear."""
        if self._push_depth:
            self._pop_all_transforms()
        while self._freed_image_ids:
            self._buffer += commands.encode_free_image(self._freed_image_ids.pop())
        return self._buffer

    def clear(self, color: Color) -> None:
        self._buffer += commands.encode_clear(self._colors[color])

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
        if radius or stroke:
            self._buffer += commands.encode_rect(
                x, y, width, height, radius, self._colors[color], stroke
            )
        else:
            self._buffer += commands.encode_fill_rect(x, y, width, height, self._colors[color])

    def circle(self, x: float, y: float, radius: float, color: Color, *, stroke: float = 0) -> None:
        self._buffer += commands.encode_ellipse(x, y, radius, radius, self._colors[color], stroke)

    def ellipse(
        self, x: float, y: float, rx: float, ry: float, color: Color, *, stroke: float = 0
    ) -> None:
        self._buffer += commands.encode_ellipse(x, y, rx, ry, self._colors[color], stroke)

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
        if stroke > 0:
            self._buffer += commands.encode_arc(
                x, y, radius, start, end, self._colors[color], stroke
            )

    def line(
        self, x1: float, y1: float, x2: float, y2: float, color: Color, *, stroke: float = 1
    ) -> None:
        self._buffer += commands.encode_line(x1, y1, x2, y2, self._colors[color], stroke)

    def polygon(
        self, points: Sequence[tuple[float, float]], color: Color, *, stroke: float = 0
    ) -> None:
        vertices = b"".join(starmap(commands.encode_vertex, points))
        self._buffer += commands.encode_polygon(len(points), self._colors[color], stroke) + vertices

    def glow(self, x: float, y: float, radius: float, color: Color) -> None:
        self._buffer += commands.encode_glow(x, y, radius, self._colors[color])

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
        text_id = self._text_ids.get(text)
        if text_id is None:
            text_id = self._define_text(text)
        if size > 0:
            baseline = y + size * BASELINE_OFFSET_EMS
            self._buffer += commands.encode_text(
                text_id, x, baseline, self._colors[color], size, bold, _ALIGNMENTS[align]
            )

    def text_width(self, text: str, *, size: float = 16, bold: bool = False) -> float:
        _check_text(text)
        return self._measure_text(text, size, bold)

    def image(
        self,
        image: ImageHandle,
        x: float,
        y: float,
        width: float | None = None,
        height: float | None = None,
    ) -> None:
        if not isinstance(image, CanvasImage):
            raise TypeError(FOREIGN_IMAGE_MESSAGE.format(image=image))
        width = image.width if width is None else width
        height = image.height if height is None else height
        self._buffer += commands.encode_image(image.image_id, x, y, width, height)

    def load_image(self, path: str | PathLike[str], *, crisp: bool = False) -> ImageHandle:
        png, width, height = read_png(path)
        image = CanvasImage(next(self._image_ids), width, height, self._freed_image_ids)
        self._send_image(image.image_id, png, str(path), crisp=crisp)
        return image

    def make_image(
        self, width: float, height: float, draw: Callable[[Painter], None], *, detail: float = 1
    ) -> ImageHandle:
        pixel_width, pixel_height = compute_pixel_size(width, height, detail)
        image = CanvasImage(next(self._image_ids), width, height, self._freed_image_ids)
        self._buffer += commands.encode_begin_image(
            image.image_id, pixel_width, pixel_height, pixel_width / width, pixel_height / height
        )
        outer_depth = self._push_depth
        self._push_depth = 0
        try:
            draw(self)
        finally:
            self._pop_all_transforms()
            self._buffer += commands.encode_end_image()
            self._push_depth = outer_depth
        return image

    def push(
        self, x: float = 0, y: float = 0, *, scale: float = 1, angle: float = 0, alpha: float = 1
    ) -> None:
        self._buffer += commands.encode_push(x, y, scale, angle, alpha)
        self._push_depth += 1

    def clip(self, x: float, y: float, width: float, height: float) -> None:
        self._buffer += commands.encode_clip(x, y, width, height)

    def pop(self) -> None:
        if not self._push_depth:
            raise RuntimeError(UNMATCHED_POP_MESSAGE)
        self._push_depth -= 1
        self._buffer += _POP

    def _pop_all_transforms(self) -> None:
        self._buffer += _POP * self._push_depth
        self._push_depth = 0

    def _define_text(self, text: str) -> int:
        _check_text(text)
        encoded = text.encode(errors="replace")
        if len(self._text_ids) >= _MAX_CACHED_TEXTS:
            self._text_ids.clear()
        text_id = self._text_ids[text] = len(self._text_ids)
        self._buffer += (
            commands.encode_define_text(text_id, len(encoded)) + encoded + bytes(-len(encoded) % 8)
        )
        return text_id


def _check_text(text: object) -> None:
    if not isinstance(text, str):
        raise TypeError(
            f"text must be a str, not {type(text).__name__}: pass str({format_value(text)})"
        )
