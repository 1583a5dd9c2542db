"""Defines `SettingsPanel`, and themed subclasses of `ControlsScreen` and `ControlsTester`."""

from collections.abc import Callable
from typing import Any

from driftlands.input.local_players import LocalPlayers
from driftlands.options import PlayerOptions
from driftlands.screens import palette
from driftlands.screens.menu import MenuItem, MenuPanel
from driftlands.screens.widgets import PlayerInput
from inputframe import ControlsScreen, ControlsTester, Host, Theme

_SOUND_ITEM_INDEX = 1
_THEME = Theme(
    shade=palette.apply_alpha(palette.NIGHT, 0.55),
    panel=palette.INK,
    raised=palette.apply_alpha(palette.SLATE, 0.6),
    focus=palette.SLATE,
    accent=palette.GOLD,
    on_accent=palette.INK,
    text=palette.CREAM,
    muted=palette.MIST,
    warning=palette.ROSE,
)


class ControlsPanel(ControlsScreen):
    """A `ControlsScreen` with the game's theme, for editing bindings and input preferences."""

    name = "controls"

    def __init__(self, host: Host[Any], local_players: LocalPlayers) -> None:
        super().__init__(host, _THEME, player=local_players.menu_player)


class TesterPanel(ControlsTester):
    """A `ControlsTester` with the game's theme, which shows what each control does."""

    name = "test"

    def __init__(self, host: Host[Any]) -> None:
        super().__init__(host, _THEME)


class SettingsPanel(MenuPanel):
    """The settings menu: controls, sound, binding reset and the controls test."""

    def __init__(
        self,
        host: Host[Any],
        player_input: PlayerInput,
        options: PlayerOptions,
        *,
        open_controls: Callable[[], None],
        open_tester: Callable[[], None],
        reset_controls: Callable[[], None],
    ) -> None:
        self._options = options
        items = [
            MenuItem("Controls", open_controls),
            self._create_sound_item(),
            MenuItem("Reset controls", reset_controls),
            MenuItem("Test my controls", open_tester),
            MenuItem("Back", self.close),
        ]
        super().__init__(host, player_input, "settings", "Settings", items)

    def _create_sound_item(self) -> MenuItem:
        return MenuItem("Sound: off" if self._options.is_muted else "Sound: on", self._toggle_sound)

    def _toggle_sound(self) -> None:
        self._options.toggle_mute()
        self.menu.items[_SOUND_ITEM_INDEX] = item = self._create_sound_item()
        self._host.announce(item.label)
