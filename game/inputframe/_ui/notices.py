"""Draws timed notification messages over the game."""

from inputframe._platform_api.overlay_view import OverlayView
from inputframe._ui.text_fitting import wrap_text
from inputframe._ui.theme import DEFAULT_THEME

DEFAULT_NOTICE_SECONDS = 8.0
_MAX_NOTICES = 3
_MAX_NOTICE_LENGTH = 400
_FONT_SIZE = 15
#: The font size in a view that is lower than `_COMPACT_VIEW_HEIGHT`.
_COMPACT_FONT_SIZE = 10
_COMPACT_VIEW_HEIGHT = 300


class NoticeOverlay(dict[str, float]):
    """Maps each visible message to its remaining display time in seconds."""

    def add_notice(self, text: str, seconds: float = DEFAULT_NOTICE_SECONDS) -> None:
        self[text[:_MAX_NOTICE_LENGTH]] = seconds
        if len(self) > _MAX_NOTICES:
            del self[next(iter(self))]

    def draw_notices(self, view: OverlayView, dt: float, bottom: float) -> None:
        for text, remaining_seconds in tuple(self.items()):
            bottom -= draw_notice(view, text, bottom, min(remaining_seconds * 2, 1)) + 8
            self[text] = remaining_seconds - dt
            if remaining_seconds <= dt:
                del self[text]


def draw_notice(view: OverlayView, text: str, bottom: float, alpha: float = 1) -> float:
    """Draw `text` in `view` at opacity `alpha`, and return the height of the text's box.

    The box ends at `bottom`, and is centered horizontally in the safe area.
    """
    theme, painter = DEFAULT_THEME, view.painter
    left, _, right, _ = view.safe_area
    available_width = view.size.x - left - right
    size = _COMPACT_FONT_SIZE if view.size.y < _COMPACT_VIEW_HEIGHT else _FONT_SIZE
    line_height, padding_x, padding_y = size * 1.4, size * 1.2, size * 0.8
    lines = wrap_text(painter, text, min(available_width - 2 * padding_x - 28, 620), size)
    width = max((painter.text_width(line, size=size) for line in lines), default=0) + 2 * padding_x
    height = len(lines) * line_height + 2 * padding_y
    painter.push(left + (available_width - width) / 2, bottom - height, alpha=alpha)
    painter.rect(0, 0, width, height, theme.panel, radius=8)
    painter.rect(0, 0, width, height, theme.accent, radius=8, stroke=1.5)
    for index, line in enumerate(lines):
        y = padding_y + (index + 0.5) * line_height
        painter.text(line, padding_x, y, theme.text, size=size)
    painter.pop()
    return height
