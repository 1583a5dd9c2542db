"""`NullPainter`, the `Painter` implementation for headless runs."""

from collections.abc import Callable

from inputframe._platform_api.drawing.command_painter import CommandPainter
from inputframe._platform_api.drawing.painter import Align, Color, ImageHandle, Painter

_CHARACTER_WIDTH_EMS = 0.55


class NullPainter(CommandPainter):
    """Validates calls like the canvas painter, draws nothing, and records the frame's `texts`."""

    def __init__(self) -> None:
        super().__init__()
        self.texts: list[str] = []

    def begin_frame(self) -> None:
        self._finish_commands().clear()
        self.texts = []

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
        super().text(text, x, y, color, size=size, align=align, bold=bold)
        self.texts.append(text)

    def make_image(
        self, width: float, height: float, draw: Callable[[Painter], None], *, detail: float = 1
    ) -> ImageHandle:
        text_count = len(self.texts)
        image = super().make_image(width, height, draw, detail=detail)
        del self.texts[text_count:]
        return image

    def _measure_text(self, text: str, size: float, bold: bool) -> float:
        return len(text) * size * _CHARACTER_WIDTH_EMS

    def _send_image(self, image_id: int, png: bytes, name: str, *, crisp: bool) -> None:
        pass
