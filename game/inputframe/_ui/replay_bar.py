"""The layout and drawing of the replay viewer's bar."""

from collections.abc import Sequence
from enum import StrEnum

from inputframe._model.translation import mark_translatable, translate
from inputframe._model.vec2 import Vec2
from inputframe._platform_api.overlay_view import OverlayView
from inputframe._ui.box import BoundingBox
from inputframe._ui.glyphs import draw_arrowhead
from inputframe._ui.text_fitting import truncate_text, wrap_text
from inputframe._ui.theme import DEFAULT_THEME

#: The bar is scaled down in a view that is lower than this.
_FULL_SCALE_VIEW_HEIGHT = 320
#: In a narrower bar, the status has a row of its own.
_MIN_SINGLE_ROW_WIDTH = 620
# The width of the corner that the page's toolbar covers.
_TOOLBAR_WIDTH = 140
_PADDING = 10
_BUTTON_SIZE = 44
_BUTTON_GAP = 6
_TEXT_BUTTON_WIDTH = 150
_TIMELINE_HEIGHT = 30
_LINE_HEIGHT = 17
_MESSAGE_FONT_SIZE = 13
_MAX_LINES_PER_MESSAGE = 5


class BarButton(StrEnum):
    RESTART = "restart"
    PAUSE = "pause"
    STEP = "step"
    SLOWER = "slower"
    FASTER = "faster"
    WATCH_AGAIN = "watch_again"
    PLAY_SEED = "play_seed"


_END_LABELS = {
    BarButton.WATCH_AGAIN: mark_translatable("Watch again"),
    BarButton.PLAY_SEED: mark_translatable("Play this seed"),
}
END_BUTTONS = tuple(_END_LABELS)
PLAYBACK_BUTTONS = tuple(button for button in BarButton if button not in END_BUTTONS)


class ReplayBar:
    """One frame's layout at the bottom of `view`: text, the timeline, the buttons and the status.

    The text is `warnings` and then `message`. If `has_ended`, the buttons are `END_BUTTONS`.
    """

    def __init__(
        self, view: OverlayView, warnings: Sequence[str], message: str, *, has_ended: bool
    ) -> None:
        self._painter = view.painter
        self._scale = min(max(view.size.y / _FULL_SCALE_VIEW_HEIGHT, 0.5), 1)
        self._size = view.size / self._scale
        left, _, right, bottom = (inset / self._scale for inset in view.safe_area)
        self._left = left + _PADDING
        self._width = max(self._size.x - right - _PADDING - self._left, 100)
        self._is_narrow = self._width < _MIN_SINGLE_ROW_WIDTH
        self._lines = [
            (line, color)
            for texts, color in ((warnings, DEFAULT_THEME.warning), ([message], DEFAULT_THEME.text))
            for text in texts
            for line in self._wrap_message(text)
        ]
        self._last_row_top = self._size.y - bottom - _BUTTON_GAP - _BUTTON_SIZE
        buttons_top = self._last_row_top - (_BUTTON_SIZE + 2 if self._is_narrow else 0)
        self._timeline = BoundingBox(
            self._left, buttons_top - _TIMELINE_HEIGHT, self._width, _TIMELINE_HEIGHT
        )
        self._top = self._timeline.y - max(len(self._lines), 1) * _LINE_HEIGHT - _BUTTON_GAP
        buttons = END_BUTTONS if has_ended else PLAYBACK_BUTTONS
        pitch = (_TEXT_BUTTON_WIDTH if has_ended else _BUTTON_SIZE) + _BUTTON_GAP
        row_width = self._width if self._is_narrow else len(buttons) * pitch - _BUTTON_GAP
        self._button_row = BoundingBox(self._left, buttons_top, row_width, _BUTTON_SIZE)
        boxes = self._button_row.split_columns(len(buttons), _BUTTON_GAP)
        self._button_boxes = dict(zip(buttons, boxes, strict=True))

    @property
    def height(self) -> float:
        """The distance from the bar's top to the view's bottom, in the view's units."""
        return (self._size.y - self._top) * self._scale

    def find_button(self, point: Vec2) -> BarButton | None:
        boxes = self._button_boxes.items()
        return next((name for name, box in boxes if box.contains_point(point / self._scale)), None)

    def is_on_timeline(self, point: Vec2) -> bool:
        """Return whether `point` is in the timeline's row, which is as high as a button."""
        area = BoundingBox(0, self._timeline.bottom - _BUTTON_SIZE, self._size.x, _BUTTON_SIZE)
        return area.contains_point(point / self._scale)

    def get_timeline_ratio(self, point: Vec2) -> float:
        """Return the position of `point` along the timeline, from 0 to 1."""
        return min(max((point.x / self._scale - self._left) / self._width, 0), 1)

    def draw(
        self,
        status: str,
        position_ratio: float,
        target_ratio: float,
        *,
        is_paused: bool,
        focused_button: BarButton | None,
    ) -> None:
        """Draw the timeline filled up to `position_ratio`, with its handle at `target_ratio`."""
        painter, theme = self._painter, DEFAULT_THEME
        painter.push(scale=self._scale)
        painter.rect(0, self._top, self._size.x, self._size.y - self._top, theme.panel)
        for index, (line, color) in enumerate(self._lines):
            y = self._top + _BUTTON_GAP + (index + 0.5) * _LINE_HEIGHT
            painter.text(line, self._left, y, color, size=_MESSAGE_FONT_SIZE)
        y = self._timeline.center.y
        painter.rect(self._left, y - 2, self._width, 4, theme.focus)
        painter.rect(self._left, y - 2, self._width * position_ratio, 4, theme.accent)
        painter.circle(self._left + self._width * target_ratio, y, 7, theme.accent)
        for button, box in self._button_boxes.items():
            self._draw_button(button, box, is_paused=is_paused, is_focused=button is focused_button)
        self._draw_status(status)
        painter.pop()

    def _wrap_message(self, text: str) -> list[str]:
        lines = wrap_text(self._painter, text[:600], self._width, _MESSAGE_FONT_SIZE)
        if len(lines) > _MAX_LINES_PER_MESSAGE:
            overflow = " ".join(lines[_MAX_LINES_PER_MESSAGE - 1 :])
            lines[_MAX_LINES_PER_MESSAGE - 1 :] = [
                truncate_text(self._painter, overflow, self._width, _MESSAGE_FONT_SIZE)
            ]
        return lines

    def _draw_status(self, status: str) -> None:
        left = self._left if self._is_narrow else self._button_row.right + 14
        width = self._left + self._width + _PADDING - _TOOLBAR_WIDTH - left
        size = 13 if self._is_narrow else 14
        text = truncate_text(self._painter, status, max(width, 1), size)
        y = self._last_row_top + _BUTTON_SIZE / 2
        self._painter.text(text, left, y, DEFAULT_THEME.muted, size=size)

    def _draw_button(
        self, button: BarButton, box: BoundingBox, *, is_paused: bool, is_focused: bool
    ) -> None:
        painter, theme = self._painter, DEFAULT_THEME
        color = theme.on_accent if is_focused else theme.text
        painter.rect(*box, theme.accent if is_focused else theme.raised, radius=6)
        painter.push(*box.center)
        if button in END_BUTTONS:
            label = truncate_text(painter, translate(_END_LABELS[button]), box.width - 8, 15)
            painter.text(label, 0, 0, color, size=15, align="center")
        elif button in (BarButton.SLOWER, BarButton.FASTER):
            painter.rect(-6, -1, 12, 2, color)
            if button is BarButton.FASTER:
                painter.rect(-1, -6, 2, 12, color)
        elif button is BarButton.RESTART:
            draw_arrowhead(painter, "left", -5, 6, color)
            painter.rect(-7, -6, 2, 12, color)
        elif button is BarButton.PAUSE and not is_paused:
            painter.rect(-5, -6, 4, 12, color)
            painter.rect(1, -6, 4, 12, color)
        else:
            draw_arrowhead(painter, "right", -5, 6, color)
            if button is BarButton.STEP:
                painter.rect(4, -6, 2, 12, color)
        painter.pop()
