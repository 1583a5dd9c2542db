"""Defines the confirmation dialog for irreversible actions."""

from collections.abc import Callable
from typing import Any

from driftlands.screens import palette
from driftlands.screens.menu import MenuItem, MenuPanel
from driftlands.screens.widgets import PlayerInput
from inputframe import Host, MenuInput, Painter

#: Clicks are ignored for this long after opening, so that a double click cannot confirm.
_DOUBLE_CLICK_SECONDS = 0.5


class ConfirmDialog(MenuPanel):
    """Calls `item.callback` if the player confirms. The initial focus is on Cancel."""

    body_height = 36

    def __init__(
        self, host: Host[Any], player_input: PlayerInput, warning: str, item: MenuItem
    ) -> None:
        self._warning = warning
        self._elapsed_seconds = 0.0
        items = [
            MenuItem("Cancel", self.close),
            MenuItem(item.label, self._create_closing_callback(item.callback)),
        ]
        super().__init__(host, player_input, "confirm", f"{item.label}?", items)
        host.announce(f"{item.label}? {warning} Cancel")

    def update(self, menu: MenuInput) -> None:
        self._elapsed_seconds += self._host.dt
        super().update(
            menu._replace(click=menu.click and self._elapsed_seconds > _DOUBLE_CLICK_SECONDS)
        )

    def draw_body(self, painter: Painter) -> None:
        painter.text(self._warning, 0, 8, palette.CREAM, size=15, align="center")

    def _create_closing_callback(self, callback: Callable[[], None]) -> Callable[[], None]:
        def close_dialog_and_run_callback() -> None:
            self.close()
            callback()

        return close_dialog_and_run_callback
