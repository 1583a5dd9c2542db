"""Defines `LocalPlayers`, which manages player one and an optional second gamepad player."""

from driftlands.data import InputRules
from driftlands.input.adapter import InputAdapter, InputContext
from driftlands.input.controls import Controls
from inputframe import DeviceType, Input, InputPrompt, MenuInput, Players

# No action uses this button by default, so a single player who switches to a gamepad never joins by
# accident.
JOIN_PATH = "<Gamepad>/select"


class LocalPlayers:
    """Holds one `InputAdapter` per player, and selects the menu input of either player."""

    def __init__(self, controls: Input[Controls], rules: InputRules) -> None:
        self.first_adapter = InputAdapter(controls, rules)
        #: Player one's adapter, and then player two's.
        self.adapters = [self.first_adapter]
        #: The adapter of the player who last opened or operated a panel.
        self.menu_adapter = self.first_adapter
        self._controls = controls
        self._rules = rules
        self._players = Players(controls, limit=2, join_on=[JOIN_PATH])
        self._pad_count = 0
        self._has_moved_without_pad = False

    @property
    def menu(self) -> MenuInput:
        """The menu input of `menu_adapter`, with player one's pointer position."""
        return self.menu_adapter.menu._replace(point=self.first_adapter.menu.point)

    @property
    def join_prompt(self) -> InputPrompt | None:
        """The join button's prompt, or None if no gamepad is available for a second player."""
        if len(self.adapters) > 1:
            return None
        first_pad_slot = self._players.get_pad_slot(self._controls)
        for pad in self._controls.pads:
            is_free = pad.number != first_pad_slot or self._can_reassign_pad(pad.number)
            # A pad without the standard layout may have no join button.
            if pad.connected and pad.standard and is_free:
                return self._controls.label(_get_join_path(pad.number))
        return None

    @property
    def menu_player(self) -> Input[Controls]:
        """The player of `menu_adapter`, on whose settings the controls panel opens."""
        return self._players[self.adapters.index(self.menu_adapter)]

    def reset_controls(self) -> None:
        """Restore the default bindings and preferences of both players, joined or not."""
        for index in range(self._players.limit):
            bindings = self._players.get_bindings(index)
            bindings.reset()
            bindings.reset_preferences()

    def update_menu_adapter(self) -> None:
        """Set `menu_adapter` to the last adapter whose menu input has an action in this frame."""
        for adapter in self.adapters:
            if _has_menu_action(adapter.menu):
                self.menu_adapter = adapter

    def guard_menus(self, *, opener: InputAdapter | None = None) -> None:
        """Call `InputAdapter.guard_menu` for every player except the top panel's `opener`."""
        for adapter in self.adapters:
            if adapter is not opener:
                adapter.guard_menu()

    def poll_join(self) -> bool:
        """Return whether a player joined in this frame, and add an adapter for that player."""
        players = self._players
        if (
            self.first_adapter.current_snapshot.move
            and self._controls.device is not DeviceType.GAMEPAD
        ):
            self._has_moved_without_pad = True
        if len(self.adapters) > 1:
            return False
        if len(players) > 1:
            self.adapters.append(InputAdapter(players[1], self._rules))
        return len(players) > 1

    def remove_second_player(self) -> None:
        """Remove player two, so that the bot controls the companion."""
        for player in list(self._players)[1:]:
            self._players.remove(player)
        del self.adapters[1:]
        self.menu_adapter = self.first_adapter

    def is_second_pad_disconnected(self) -> bool:
        """Return whether player two's gamepad is disconnected."""
        return any(player is not self._controls for player in self._players.dropped)

    def poll_pad_disconnect(self) -> bool:
        """Return whether the number of connected gamepads fell since the previous call."""
        previous_count = self._pad_count
        self._pad_count = len([pad for pad in self._controls.pads if pad.connected])
        return self._pad_count < previous_count

    def set_rules(self, rules: InputRules) -> None:
        """Apply `rules` to every adapter, and store `rules` for adapters that are added later."""
        self._rules = rules
        for adapter in self.adapters:
            adapter.set_rules(rules)

    def set_context(self, context: InputContext) -> None:
        """Switch every adapter to `context`. `InputContext.TITLE` also removes player two."""
        if context is InputContext.TITLE:
            self.remove_second_player()
            self._has_moved_without_pad = False
        for adapter in self.adapters:
            adapter.set_context(context)
        self._players.joining = self.first_adapter.has_world_input

    def set_captured(self, is_captured: bool) -> None:
        """Pass `is_captured` to `InputAdapter.set_captured` for every player."""
        for adapter in self.adapters:
            adapter.set_captured(is_captured)
        self._players.joining = self.first_adapter.has_world_input

    def _can_reassign_pad(self, pad_slot: int) -> bool:
        """Return whether the join button gives player one's pad, in `pad_slot`, to player two."""
        return self._has_moved_without_pad and not self.first_adapter.is_control_bound(
            _get_join_path(pad_slot)
        )


def _get_join_path(pad_slot: int) -> str:
    return JOIN_PATH.replace(">", f">{pad_slot}")


def _has_menu_action(menu: MenuInput) -> bool:
    return bool(menu.step or menu.scroll) or menu.submit or menu.cancel or menu.click
