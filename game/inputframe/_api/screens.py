"""The screens that a game can embed in its menus."""

from typing import Any

from inputframe._api.host import Host
from inputframe._api.input import Input
from inputframe._ui.controls_controller import ControlsController
from inputframe._ui.controls_tester import ControlsTesterScreen
from inputframe._ui.debugger import DebuggerScreen
from inputframe._ui.theme import Theme


class ControlsScreen(ControlsController):
    """A screen for rebinding, preferences, reset, export and import, usable with any one device.

    Call `update` and `draw` in each frame until `closed` is true. A game without menus can `await
    host.show_controls()` instead. The screen opens on the settings of `player`, by default the
    first player.
    """

    def __init__(
        self, host: Host[Any], theme: Theme | None = None, *, player: Input[Any] | None = None
    ) -> None:
        super().__init__(host.__wrapped__, theme, (player or host.controls).__wrapped__)


class ControlsTester(ControlsTesterScreen):
    """Shows a player each pressed control, the actions that it is bound to, and the sticks.

    Call `update` and `draw` in each frame until `closed` is true. The screen has buttons to test
    the rumble and to close the screen.
    """

    def __init__(self, host: Host[Any], theme: Theme | None = None) -> None:
        super().__init__(host.__wrapped__, theme)


class Debugger(DebuggerScreen):
    """Shows raw controls, sticks with their dead zones, each action, and why a press was ignored.

    The debugger is for authors; `ControlsTester` is for players. F8 toggles the debugger as an
    overlay under `inputframe play`, in tests, and in a published game that sets `debugger = true`.
    To use the debugger as a screen, call `update` and `draw` in each frame until `closed` is true.
    The screen has buttons to test the rumble and to close the debugger.
    """

    def __init__(self, host: Host[Any], theme: Theme | None = None) -> None:
        super().__init__(host.__wrapped__, theme)
