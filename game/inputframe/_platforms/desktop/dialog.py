"""The base class of the desktop's modal dialogs, which SDL 2 does not provide."""

from abc import ABC, abstractmethod

import pygame

from inputframe._model.vec2 import Vec2
from inputframe._platform_api.drawing.painter import Painter
from inputframe._platform_api.overlay_view import OverlayView
from inputframe._ui.box import BoundingBox
from inputframe._ui.screen_layout import draw_button, draw_paragraph, fit_panel
from inputframe._ui.theme import DEFAULT_THEME

_PRESS_EVENTS = (pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN, pygame.CONTROLLERBUTTONDOWN)
#: pygame also reports each wheel notch as a press of one of these buttons.
_WHEEL_BUTTONS = (pygame.BUTTON_WHEELUP, pygame.BUTTON_WHEELDOWN)
_ROW_HEIGHT = 28


class ModalDialog(ABC):
    """A one-button dialog.

    The Enter key or the pad's south button accepts the dialog. The Escape key or another pad button
    cancels the dialog.
    """

    def __init__(self, max_size: Vec2) -> None:
        self._max_size = max_size
        self.is_closed = False
        self._button_rect = pygame.Rect()

    def handle_event(self, event: pygame.Event) -> bool:
        """Handle `event`, and return whether the dialog consumed it."""
        if self.is_closed or event.type not in _PRESS_EVENTS:
            return False
        if event.type == pygame.KEYDOWN:
            is_accepted = event.key == pygame.K_RETURN
            always_closes = event.key == pygame.K_ESCAPE
        elif event.type == pygame.CONTROLLERBUTTONDOWN:
            is_accepted = event.button == pygame.CONTROLLER_BUTTON_A
            always_closes = True
        elif event.button in _WHEEL_BUTTONS:
            return True
        else:
            is_accepted = self._button_rect.collidepoint(event.pos)
            always_closes = True
        self.is_closed = (is_accepted and self._handle_accept()) or always_closes
        return True

    def draw_dialog(self, view: OverlayView) -> None:
        theme, painter = DEFAULT_THEME, view.painter
        _, scale, panel = fit_panel(view, self._max_size)
        title_box, button_box, hint_box = (
            panel._replace(y=y, height=_ROW_HEIGHT)
            for y in (panel.y, panel.bottom - 2 * _ROW_HEIGHT, panel.bottom - _ROW_HEIGHT + 2)
        )
        title, label, hint = self._get_texts()
        painter.clear(theme.panel)
        painter.push(scale=scale)
        draw_paragraph(painter, title, title_box, theme.text, 16)
        content_height = button_box.y - title_box.bottom - 6
        self._draw_content(painter, panel._replace(y=title_box.bottom, height=content_height))
        if label:
            width = min(painter.text_width(label, size=13, bold=True) + 32, panel.width)
            button_box = button_box._replace(x=panel.center.x - width / 2, width=width)
            draw_button(painter, label, button_box, theme, is_focused=True)
            self._button_rect = pygame.Rect(
                [length * scale / view.game_scale for length in button_box]
            )
        draw_paragraph(painter, hint, hint_box, theme.muted, 11)
        painter.pop()

    @abstractmethod
    def _get_texts(self) -> tuple[str, str, str]:
        """Return the title, the button's label or "" for no button, and the hint."""

    def _draw_content(self, painter: Painter, box: BoundingBox) -> None:  # noqa: B027
        """Draw the content between the title and the button in `box`. The default has none."""

    @abstractmethod
    def _handle_accept(self) -> bool:
        """Handle activation of the accept button, and return whether to close the dialog."""
