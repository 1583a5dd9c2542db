"""Defines the stack of open modal panels. Only the top panel receives input."""

from typing import Protocol

from driftlands.input.local_players import LocalPlayers
from inputframe import MenuInput, Painter, Vec2


class ModalPanel(Protocol):
    """The interface of a modal panel. An unhandled cancel input must close the panel."""

    name: str

    @property
    def closed(self) -> bool: ...

    def close(self) -> None: ...

    def update(self, menu: MenuInput) -> None: ...

    def draw(self, painter: Painter, size: Vec2) -> None: ...


class PanelStack:
    """Holds the open panels, and updates input capture whenever the top panel changes."""

    def __init__(self, local_players: LocalPlayers) -> None:
        self._local_players = local_players
        self._panels: list[ModalPanel] = []

    @property
    def top(self) -> ModalPanel | None:
        """The panel that receives input, or None if the stack is empty."""
        return self._panels[-1] if self._panels else None

    @property
    def names(self) -> list[str]:
        """The names of the open panels, from the bottom of the stack to the top."""
        return [panel.name for panel in self._panels]

    def push_panel(self, panel: ModalPanel) -> None:
        """Push `panel` onto the stack, and capture the input of all players."""
        self._panels.append(panel)
        self._local_players.set_captured(True)

    def remove_all_panels(self) -> None:
        """Remove every panel from the stack, and release the input capture."""
        self._panels.clear()
        self._local_players.set_captured(False)

    def update_top_panel(self) -> None:
        """Pass this frame's input to the top panel, and remove that panel if closed.

        The Inventory action closes the bag panel, and the Menu action closes the debugger panel.
        """
        top = self._panels[-1]
        self._local_players.update_menu_adapter()
        snapshots = [adapter.current_snapshot for adapter in self._local_players.adapters]
        if top.name == "bag" and any(snapshot.inventory.pressed for snapshot in snapshots):
            top.close()
        elif top.name == "test" and any(snapshot.menu.pressed for snapshot in snapshots):
            top.close()  # The debugger ignores a single Cancel, so that Cancel can be tested.
        else:
            top.update(self._local_players.menu)
        if top.closed and top in self._panels:
            self._panels.remove(top)
            self._local_players.set_captured(bool(self._panels))
