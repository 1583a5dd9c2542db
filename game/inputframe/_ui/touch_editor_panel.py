"""The touch editor's panel of instructions and buttons."""

from collections.abc import Collection
from enum import Enum
from typing import NamedTuple

from inputframe._model.translation import mark_translatable, translate
from inputframe._model.vec2 import Vec2
from inputframe._platform_api.drawing.painter import Painter
from inputframe._ui.box import BoundingBox
from inputframe._ui.text_fitting import wrap_text
from inputframe._ui.theme import Theme
from inputframe._ui.touch_area import Circle, TouchArea

_MAX_WIDTH = 344
_HEIGHT = 104
_PADDING = 8
_BUTTON_HEIGHT = 44
_FONT_SIZE = 15
_LINE_HEIGHT = 19


class EditorCommand(Enum):
    """A button of the panel. The value is its label."""

    SHRINK = mark_translatable("Smaller")
    ENLARGE = mark_translatable("Larger")
    RESET = mark_translatable("Reset")
    DONE = mark_translatable("Done")


def get_instruction(*, has_selection: bool) -> str:
    if has_selection:
        return translate("Drag this control to move it, or change its size.")
    return translate("Drag a control to move it. Tap one to change its size.")


def place_panel(area: TouchArea, circles: Collection[Circle]) -> BoundingBox:
    """Return the highest centered box in `area` that covers the fewest of `circles`."""
    bounds = area.bounds
    width = min(_MAX_WIDTH, bounds.width - 2 * _PADDING)
    offsets = range(_PADDING, max(int(bounds.height - _HEIGHT), _PADDING + 1), 2 * _PADDING)
    boxes = (
        BoundingBox(bounds.center.x - width / 2, bounds.y + offset, width, _HEIGHT)
        for offset in offsets
    )
    return min(boxes, key=lambda box: sum(circle.overlaps_box(box) for circle in circles))


class EditorPanel(NamedTuple):
    box: BoundingBox

    def get_button_boxes(self) -> dict[EditorCommand, BoundingBox]:
        x, _, width, _ = self.box
        top = self.box.bottom - _PADDING - _BUTTON_HEIGHT
        row = BoundingBox(x + _PADDING, top, width - 2 * _PADDING, _BUTTON_HEIGHT)
        return dict(zip(EditorCommand, row.split_columns(len(EditorCommand), 6), strict=True))

    def find_command(self, point: Vec2) -> EditorCommand | None:
        boxes = self.get_button_boxes()
        return next((command for command in boxes if boxes[command].contains_point(point)), None)

    def draw_panel(self, painter: Painter, theme: Theme, *, has_selection: bool) -> None:
        box = self.box
        painter.rect(*box, theme.panel, radius=10)
        painter.rect(*box, theme.focus, radius=10, stroke=1.5)
        instruction = get_instruction(has_selection=has_selection)
        lines = wrap_text(painter, instruction, box.width - 2 * _PADDING, _FONT_SIZE)
        middle = box.y + (_HEIGHT - _BUTTON_HEIGHT - _PADDING) / 2
        for index, line in enumerate(lines):
            y = middle + (index - (len(lines) - 1) / 2) * _LINE_HEIGHT
            painter.text(line, box.center.x, y, theme.text, size=_FONT_SIZE, align="center")
        for command, button in self.get_button_boxes().items():
            is_done = command is EditorCommand.DONE
            is_enabled = has_selection or is_done or command is EditorCommand.RESET
            label = translate(command.value)
            label_width = max(painter.text_width(label, size=_FONT_SIZE, bold=True), 1)
            size = _FONT_SIZE * min(1, (button.width - _PADDING) / label_width)
            color = theme.on_accent if is_done else theme.text
            painter.push(alpha=1 if is_enabled else 0.4)
            painter.rect(*button, theme.accent if is_done else theme.raised, radius=8)
            painter.text(label, *button.center, color, size=size, align="center", bold=True)
            painter.pop()
