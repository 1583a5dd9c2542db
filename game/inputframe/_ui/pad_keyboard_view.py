"""Draws a `PadKeyboard` with a painter."""

from inputframe._platform_api.drawing.painter import Painter
from inputframe._ui.box import BoundingBox
from inputframe._ui.pad_keyboard import COLUMN_COUNT, ROW_COUNT, PadKeyboard, VirtualKey
from inputframe._ui.screen_layout import draw_button
from inputframe._ui.theme import DEFAULT_THEME


def get_key_box(key: VirtualKey, keyboard_box: BoundingBox) -> BoundingBox:
    x, y, width, height = keyboard_box
    gap = min(height / 60, 4)
    column_width, row_height = (width + gap) / COLUMN_COUNT, (height + gap) / ROW_COUNT
    return BoundingBox(
        x + key.column * column_width,
        y + key.row * row_height,
        key.span * column_width - gap,
        row_height - gap,
    )


def draw_keyboard(painter: Painter, keyboard: PadKeyboard, keyboard_box: BoundingBox) -> None:
    focused_key = keyboard.focused_key
    for key in keyboard.keys:
        box = get_key_box(key, keyboard_box)
        size = min(box.height * 0.7, 15 if key.span > 1 else 18) // 1
        draw_button(
            painter,
            key.label,
            box,
            DEFAULT_THEME,
            size=size,
            is_focused=key is focused_key,
            prompt=key.shortcut,
        )
        if key.is_active:
            painter.rect(*box, DEFAULT_THEME.text, radius=min(box.height / 5, 7), stroke=2)
