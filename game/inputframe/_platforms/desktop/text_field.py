"""A single-line text field that is drawn over the game, since SDL has no widgets."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import Any

import pygame

from inputframe._model.translation import translate
from inputframe._model.vec2 import Vec2
from inputframe._platform_api.drawing.painter import Painter
from inputframe._runtime.player_actions import PlayerActions
from inputframe._ui.box import BoundingBox
from inputframe._ui.pad_keyboard import PadKeyboard
from inputframe._ui.pad_keyboard_view import draw_keyboard, get_key_box
from inputframe._ui.screen_layout import draw_button, draw_line
from inputframe._ui.text_line import TextLine
from inputframe._ui.theme import DEFAULT_THEME

_WIDTH = 480
_HEIGHT = 168
_HEIGHT_WITH_KEYBOARD = 372
_MARGIN = 20
_BUTTON_WIDTH = 112
_TEXT_SIZE = 18
_MIN_TEXT_SIZE = 12
_REPEAT_DELAY_SECONDS = 0.4
_REPEAT_SECONDS = 0.035
_BLINK_SECONDS = 0.5
_EDITING_KEYS: dict[int, Callable[[TextLine], TextLine]] = {
    pygame.K_BACKSPACE: TextLine.delete_backward,
    pygame.K_DELETE: TextLine.delete_forward,
    pygame.K_LEFT: lambda line: line.move_caret(-1),
    pygame.K_RIGHT: lambda line: line.move_caret(1),
    pygame.K_HOME: lambda line: line.move_caret(-len(line.before)),
    pygame.K_END: lambda line: line.move_caret(len(line.after)),
}


class TextField:
    """A single-line text field, which requires SDL text input to be enabled.

    `result_future` resolves to the text, or to None on cancel.
    """

    def __init__(
        self, label: str, initial_text: str, max_length: int, player: PlayerActions[Any]
    ) -> None:
        self.result_future: asyncio.Future[str | None] = asyncio.get_running_loop().create_future()
        self._label = label
        self.line = TextLine("", "", max_length).insert_text(initial_text)
        self.keyboard = PadKeyboard(self, player)
        #: The uncommitted IME text, and the caret's index within it.
        self._composition = ""
        self._composition_caret = 0
        self._held_key: int | None = None
        self._seconds_until_repeat = self._seconds_since_edit = 0.0
        #: The box and the click handler of each button that was last drawn, by label.
        self._buttons: dict[str, tuple[BoundingBox, Callable[[], None]]] = {}

    def handle_event(self, event: pygame.Event) -> bool:
        """Handle `event`, and return whether the field consumed it."""
        if self.result_future.done():
            return False
        if event.type == pygame.KEYDOWN:
            self.keyboard.is_visible = False
        if event.type == pygame.TEXTINPUT:
            self._composition = ""
            self._composition_caret = 0
            self.line = self.line.insert_text(event.text)
        elif event.type == pygame.TEXTEDITING:
            self._composition = event.text
            self._composition_caret = event.start
        elif event.type == pygame.KEYDOWN:
            if not self._composition:
                self._handle_key_down(event.key, event.mod)
        elif event.type == pygame.MOUSEBUTTONDOWN:
            for box, handle_click in self._buttons.values():
                if event.button == pygame.BUTTON_LEFT and box.contains_point(Vec2(*event.pos)):
                    handle_click()
        else:
            if event.type == pygame.KEYUP and event.key == self._held_key:
                self._held_key = None
            return event.type == pygame.FINGERDOWN  # SDL also reports it as a mouse click.
        self._seconds_since_edit = 0.0
        return True

    def close_field(self, *, accept: bool) -> None:
        if not self.result_future.done():
            text = self.line.insert_text(self._composition).text
            self.result_future.set_result(text if accept else None)

    def advance_key_repeat(self, seconds: float) -> None:
        """Advance the repeat timers of the keys and the pad by `seconds`.

        pygame's key repeat is not used, since it is global and would also affect the game.
        """
        self.keyboard.advance_time(seconds)
        self._seconds_since_edit += seconds
        self._seconds_until_repeat -= seconds
        if self._held_key is not None and self._seconds_until_repeat <= 0 and not self._composition:
            self._seconds_until_repeat = _REPEAT_SECONDS
            self._seconds_since_edit = 0.0
            self._apply_editing_key(self._held_key)

    def draw_field(self, painter: Painter, size: tuple[int, int]) -> None:
        theme = DEFAULT_THEME
        full_height = _HEIGHT_WITH_KEYBOARD if self.keyboard.is_visible else _HEIGHT
        width, height = min(_WIDTH, size[0] - 8), min(full_height, size[1] - 4)
        # A small window compresses the layout, but not the text below `_MIN_TEXT_SIZE`.
        ratio = height / full_height
        margin = _MARGIN * min(ratio, (width / _WIDTH) ** 2)
        panel = BoundingBox((size[0] - width) // 2, (size[1] - height) // 4, width, height)

        def get_row(top: float, bottom: float) -> BoundingBox:
            return BoundingBox(
                panel.x + margin, panel.y + top * ratio, width - 2 * margin, (bottom - top) * ratio
            )

        painter.rect(0, 0, *size, "#00000088")
        painter.rect(*panel, theme.panel, radius=14 * ratio)
        painter.rect(*panel, theme.focus, radius=14 * ratio, stroke=1)
        text_size = max(_TEXT_SIZE * ratio // 1, _MIN_TEXT_SIZE)
        draw_line(
            painter, self._label, get_row(8, 44), theme.text, text_size - 1, align="left", bold=True
        )
        self._draw_input_box(painter, get_row(48, 94), text_size)
        if self.keyboard.is_visible:
            self._draw_keyboard(painter, get_row(104, full_height - 14))
        else:
            self._draw_buttons(painter, get_row(108, 152))

    def _draw_keyboard(self, painter: Painter, box: BoundingBox) -> None:
        keyboard = self.keyboard
        draw_keyboard(painter, keyboard, box)
        self._buttons = {
            key.label: (get_key_box(key, box), partial(keyboard.press_key, key))
            for key in keyboard.keys
        }

    def _draw_buttons(self, painter: Painter, row: BoundingBox) -> None:
        width = min(2 * _BUTTON_WIDTH + 8, row.width)
        boxes = row._replace(x=row.right - width, width=width).split_columns(2, 8)
        self._buttons = {}
        for box, accept in zip(boxes, (False, True), strict=True):
            label = translate("OK") if accept else translate("Cancel")
            draw_button(painter, label, box, DEFAULT_THEME, size=16, is_focused=accept)
            self._buttons[label] = (box, partial(self.close_field, accept=accept))

    def _draw_input_box(self, painter: Painter, box: BoundingBox, size: float) -> None:
        def measure_offset(text: str) -> float:
            return painter.text_width(self.line.before + text, size=size)

        theme = DEFAULT_THEME
        text_box = box._replace(x=box.x + 12, width=box.width - 24)
        center_y = box.center.y
        painter.rect(*box, theme.pad, radius=box.height / 6)
        painter.rect(*box, theme.accent, radius=box.height / 6, stroke=2)
        start, end = measure_offset(""), measure_offset(self._composition)
        caret = measure_offset(self._composition[: self._composition_caret])
        left = text_box.x - max(end + 2 - text_box.width, 0)
        painter.push()
        painter.clip(*text_box)
        text = self.line.before + self._composition + self.line.after
        painter.text(text, left, center_y, theme.text, size=size)
        painter.rect(left + start, center_y + size * 2 / 3, end - start, 2, theme.accent)
        if self._seconds_since_edit // _BLINK_SECONDS % 2 == 0:
            painter.rect(left + caret, center_y - size * 0.6, 2, size * 1.2, theme.text)
        painter.pop()
        # Position the IME candidate list.
        pygame.key.set_text_input_rect((left + start, box.y, 1, box.height))

    def _handle_key_down(self, key: int, modifiers: int) -> None:
        # Windows reports AltGr as Ctrl+Alt.
        is_command = modifiers & (pygame.KMOD_CTRL | pygame.KMOD_META)
        if key in (pygame.K_RETURN, pygame.K_KP_ENTER, pygame.K_ESCAPE):
            self.close_field(accept=key != pygame.K_ESCAPE)
        elif key == pygame.K_v and is_command and not modifiers & pygame.KMOD_ALT:
            self.line = self.line.insert_text(pygame.scrap.get_text())
        else:
            self._held_key = key
            self._seconds_until_repeat = _REPEAT_DELAY_SECONDS
            self._apply_editing_key(key)

    def _apply_editing_key(self, key: int) -> None:
        if key in _EDITING_KEYS:
            self.line = _EDITING_KEYS[key](self.line)
