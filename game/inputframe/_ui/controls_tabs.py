"""Lists the tabs of one player on the controls screen."""

from typing import Any, NamedTuple

from inputframe._bindings.rows import list_rows
from inputframe._model.asset import ControlScheme
from inputframe._model.controls import PAD_DEVICES, DeviceType
from inputframe._model.translation import mark_translatable, translate
from inputframe._runtime.player_actions import PlayerActions

_KEYBOARD_TITLE = mark_translatable("Keyboard & mouse")
_TITLES = {
    "KeyboardMouse": _KEYBOARD_TITLE,
    "Keyboard&Mouse": _KEYBOARD_TITLE,
    "Keyboard": mark_translatable("Keyboard"),
    "Gamepad": mark_translatable("Gamepad"),
}


class ControlsTab(NamedTuple):
    title: str
    #: Empty for the tab of preferences.
    scheme: str = ""


def list_tabs(player: PlayerActions[Any]) -> list[ControlsTab]:
    """Return a tab for each scheme that `player` can rebind, then the tab of preferences."""
    return [
        *(
            ControlsTab(translate(_TITLES.get(name, name)), name)
            for name, scheme in player.config.asset.schemes.items()
            if _can_rebind_scheme(player, scheme)
        ),
        ControlsTab(translate("Preferences")),
    ]


def _can_rebind_scheme(player: PlayerActions[Any], scheme: ControlScheme) -> bool:
    devices = {*scheme.devices, *scheme.optional} - {DeviceType.TOUCHSCREEN}
    if not player.has_keyboard:
        devices &= {*PAD_DEVICES}
    elif player.pad_slots is not None:
        devices -= {*PAD_DEVICES}
    players = player.list_local_players()
    owners = [other for other in players if other.restricted_scheme == scheme.name]
    if len(players) > 1 and player not in owners:
        is_taken = owners and scheme.name in player.config.rules.player_schemes
        if is_taken or player.restricted_scheme:
            return False
    return bool(devices) and any(
        row.binding.control for row in list_rows(player.config, scheme.name)
    )
