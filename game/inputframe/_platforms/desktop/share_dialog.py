"""Shows the saved text that a report includes, before the report is exported."""

import pygame

from inputframe._model.translation import translate
from inputframe._model.vec2 import Vec2
from inputframe._platform_api.drawing.painter import Painter
from inputframe._platforms.desktop.dialog import ModalDialog
from inputframe._ui.box import BoundingBox
from inputframe._ui.theme import DEFAULT_THEME

_MAX_SIZE = Vec2(460, 260)
_FONT_SIZE = 10
_LINE_HEIGHT = 14
_PADDING = 6
_SCROLL_KEYS = {pygame.K_UP: -1, pygame.K_DOWN: 1}
_PAGE_KEYS = {pygame.K_PAGEUP: -1, pygame.K_PAGEDOWN: 1}
_PAGE_BUTTONS = {pygame.CONTROLLER_BUTTON_DPAD_UP: -1, pygame.CONTROLLER_BUTTON_DPAD_DOWN: 1}


class ShareDialog(ModalDialog):
    def __init__(self, personal_text: str) -> None:
        super().__init__(_MAX_SIZE)
        self.is_accepted = False
        self._first_line = 0
        self._text = personal_text
        self._lines: list[str] = []
        self._column_count = self._row_count = 0

    def handle_event(self, event: pygame.Event) -> bool:
        offset = 0
        if event.type == pygame.MOUSEWHEEL:
            offset = -3 * event.y
        elif event.type == pygame.KEYDOWN:
            offset = _SCROLL_KEYS.get(event.key) or _PAGE_KEYS.get(event.key, 0) * self._row_count
        elif event.type == pygame.CONTROLLERBUTTONDOWN:
            offset = _PAGE_BUTTONS.get(event.button, 0) * self._row_count
        if self.is_closed or not offset:
            return super().handle_event(event)
        self._first_line = max(
            min(self._first_line + offset, len(self._lines) - self._row_count), 0
        )
        return True

    def _get_texts(self) -> tuple[str, str, str]:
        hint = translate("Enter or the pad's bottom button saves it. Esc cancels.")
        if len(self._lines) > self._row_count:
            hint = translate(
                "Enter or the pad's bottom button saves it. Esc cancels. "
                "Up and Down scroll: line {line} of {total}.",
                line=self._first_line + 1,
                total=len(self._lines),
            )
        return translate("The report includes this saved text"), translate("Save the report"), hint

    def _draw_content(self, painter: Painter, box: BoundingBox) -> None:
        self._row_count = max(int((box.height - _PADDING) // _LINE_HEIGHT), 1)
        # Each column is one em wide, so that the widest characters fit.
        column_count = max(int((box.width - 2 * _PADDING) // _FONT_SIZE), 1)
        if column_count != self._column_count:
            self._column_count = column_count
            self._lines = [
                line[start : start + column_count]
                for line in self._text.splitlines()
                for start in range(0, max(len(line), 1), column_count)
            ]
        painter.rect(*box, DEFAULT_THEME.pad, radius=6)
        lines = self._lines[self._first_line : self._first_line + self._row_count]
        for index, line in enumerate(lines):
            y = box.y + _PADDING / 2 + (index + 0.5) * _LINE_HEIGHT
            painter.text(line, box.x + _PADDING, y, DEFAULT_THEME.text, size=_FONT_SIZE)

    def _handle_accept(self) -> bool:
        self.is_accepted = True
        return True
