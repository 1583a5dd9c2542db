"""Defines `ButtonMenu`, a vertical menu, and `MenuPanel`, a modal panel with a `ButtonMenu`."""

from collections.abc import Callable
from typing import Any, NamedTuple

from driftlands.screens import palette
from driftlands.screens.widgets import PlayerInput, draw_inline_text, get_ui_scale
from inputframe import BoundingBox, Host, MenuInput, Painter, Vec2

_ROW_HEIGHT = 54
_BUTTON_SIZE = Vec2(260, 44)
_PANEL_WIDTH = 360
_HEADING_HEIGHT = 68
_DISABLED_ALPHA = 0.25


class MenuItem(NamedTuple):
    """The `label` of a menu button, and the `callback` to call when the button is activated."""

    label: str
    callback: Callable[[], None]


class ButtonMenu:
    """A column of buttons. Gamepad, keyboard or pointer input selects the focused button."""

    def __init__(self, host: Host[Any], items: list[MenuItem]) -> None:
        self.items = items
        self.focus_index = 0
        self._host = host
        self._previous_point: Vec2 | None = None

    def handle_input(self, menu: MenuInput, top_center: Vec2) -> None:
        """Handle the `menu` input. `top_center` is the first button's position, in layout units."""
        previous_index = self.focus_index
        hovered_index = None
        if menu.point is not None:
            point = menu.point / get_ui_scale(self._host.size)
            hovered_index = next(
                (
                    index
                    for index, box in enumerate(self._get_button_boxes(top_center))
                    if box.contains_point(point)
                ),
                None,
            )
        has_moved = self._previous_point is not None and menu.point != self._previous_point
        self._previous_point = menu.point
        if hovered_index is not None and (has_moved or menu.click):
            self.focus_index = hovered_index
        self.focus_index = (self.focus_index + int(menu.step.y)) % len(self.items)
        if self.focus_index != previous_index:
            self._host.announce(self.items[self.focus_index].label)
        if menu.submit or (menu.click and hovered_index is not None):
            self.items[self.focus_index].callback()

    def draw_buttons(self, painter: Painter, top_center: Vec2) -> None:
        """Draw the buttons with `painter`, in a column from `top_center` (layout units)."""
        for index, (x, y, width, height) in enumerate(self._get_button_boxes(top_center)):
            is_focused = index == self.focus_index
            painter.rect(
                x, y + 4, width, height, palette.EMBER if is_focused else palette.NIGHT, radius=12
            )
            painter.rect(
                x, y, width, height, palette.GOLD if is_focused else palette.SLATE, radius=12
            )
            center_y = y + height / 2
            color = palette.INK if is_focused else palette.CREAM
            label = self.items[index].label
            painter.text(label, top_center.x, center_y, color, size=19, align="center", bold=True)
            if is_focused:
                painter.polygon(
                    ((x + 16, center_y - 7), (x + 27, center_y), (x + 16, center_y + 7)), color
                )

    def _get_button_boxes(self, top_center: Vec2) -> list[BoundingBox]:
        left = top_center.x - _BUTTON_SIZE.x / 2
        return [
            BoundingBox(left, top_center.y + index * _ROW_HEIGHT, *_BUTTON_SIZE)
            for index in range(len(self.items))
        ]


class MenuPanel:
    """A panel with a heading, a body of `body_height` that a subclass draws, and a menu."""

    body_height = 0

    def __init__(
        self,
        host: Host[Any],
        player_input: PlayerInput,
        name: str,
        heading: str,
        items: list[MenuItem],
    ) -> None:
        self.name = name
        self.closed = False
        self.menu = ButtonMenu(host, items)
        self._host = host
        self._player_input = player_input
        self._heading = heading
        host.announce(f"{heading}. {items[0].label}")

    @property
    def is_accepting_input(self) -> bool:
        """Whether a press activates a button. The buttons are dimmed otherwise."""
        return not self._player_input.is_menu_guarded

    def close(self) -> None:
        """Set `closed`, so that `PanelStack` removes this panel."""
        self.closed = True

    def update(self, menu: MenuInput) -> None:
        """Close this panel if `menu.cancel` is true; otherwise pass `menu` to the buttons."""
        if menu.cancel:
            self.close()
        else:
            self.menu.handle_input(menu, self._get_menu_position(self._get_bounds(self._host.size)))

    def draw(self, painter: Painter, size: Vec2) -> None:
        """Dim a window of `size` and draw this panel with `painter`."""
        box = x, y, width, height = self._get_bounds(size)
        center_x = box.center.x
        painter.rect(0, 0, *size, palette.apply_alpha(palette.NIGHT, 0.55))
        painter.push(scale=get_ui_scale(size))
        painter.rect(x, y, width, height, palette.INK, radius=20)
        painter.rect(x + 5, y + 5, width - 10, height - 10, palette.SLATE, radius=16, stroke=2)
        painter.text(
            self._heading, center_x, y + 38, palette.GOLD, size=26, align="center", bold=True
        )
        painter.push(center_x, y + _HEADING_HEIGHT)
        self.draw_body(painter)
        painter.pop()
        painter.push(alpha=1.0 if self.is_accepting_input else _DISABLED_ALPHA)
        self.menu.draw_buttons(painter, self._get_menu_position(box))
        player_input = self._player_input
        hint = (
            player_input.get_prompt("UI/Submit"),
            "Choose  ",
            player_input.get_prompt("UI/Cancel"),
            "Back",
        )
        draw_inline_text(
            painter,
            ["Tap to choose"] if player_input.is_using_touch else hint,
            center_x,
            y + height - 27,
            width,
            size=12,
        )
        painter.pop()
        painter.pop()

    def draw_body(self, painter: Painter) -> None:
        """Draw the panel body with `painter`, whose origin is the top center of the body."""

    def _get_bounds(self, size: Vec2) -> BoundingBox:
        width, height = size / get_ui_scale(size)
        panel_height = _HEADING_HEIGHT + self.body_height + _ROW_HEIGHT * len(self.menu.items) + 48
        return BoundingBox(
            (width - _PANEL_WIDTH) / 2, (height - panel_height) / 2, _PANEL_WIDTH, panel_height
        )

    def _get_menu_position(self, box: BoundingBox) -> Vec2:
        return Vec2(box.center.x, box.y + _HEADING_HEIGHT + self.body_height)
