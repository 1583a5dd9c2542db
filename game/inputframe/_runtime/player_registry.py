"""`PlayerRegistry`, which assigns pads to local players."""

from collections.abc import Container
from typing import Generic, TypeVar

from inputframe._bindings.shared_keyboard import reserve_scheme
from inputframe._model.controls import DeviceType, InputControl
from inputframe._model.frame import InputFrame
from inputframe._runtime.control_state import ControlState, DeviceInstance, StickState
from inputframe._runtime.player_actions import PlayerActions

F = TypeVar("F", bound=InputFrame)


class PlayerRegistry(Generic[F]):
    """The players that share the asset of `primary`. Pressing `join_controls` adds a player."""

    def __init__(
        self, primary: PlayerActions[F], limit: int, join_controls: Container[InputControl]
    ) -> None:
        self.players = [primary]
        self.is_joining = False
        #: The index of each other player's saved profile, which stays when another player leaves.
        self._profile_indexes: dict[PlayerActions[F], int] = {}
        self.limit = limit
        self._primary = primary
        self._system = primary.system
        self._join_controls = join_controls
        self._joined_players: list[PlayerActions[F]] = []
        self._join_frame_index = -1
        #: The pad that the primary player has used, which therefore cannot join; 0 for none.
        self._primary_pad_slot = primary.last_pad_slot
        #: The primary player's device before an unassigned pad was used.
        self._previous_primary_device = primary.last_device
        #: Whether that pad has been used only while joining was closed, as in a menu.
        self._is_primary_pad_provisional = True
        #: Whether it has been the primary player's pad while joining was open. Another pad that is
        #: used in a menu then does not replace it.
        self._is_primary_pad_retained = False
        #: The last device other than a pad that the primary player used while joining was open.
        self._primary_pad_alternative: DeviceInstance | None = None
        self._system.device_assigner = self
        primary.list_local_players = self.players.copy

    def set_joining(self, is_joining: bool) -> None:
        if is_joining != self.is_joining:
            self.is_joining = is_joining
            self._is_primary_pad_retained = bool(self._primary_pad_slot)
            self._system.clear_active_device()

    def list_joined_players(self) -> list[PlayerActions[F]]:
        is_current = self._join_frame_index == self._system.frame_index
        return list(self._joined_players) if is_current else []

    def list_disconnected_players(self) -> list[PlayerActions[F]]:
        return [player for player in self.players if self._is_pad_disconnected(player)]

    def find_disconnected_player(self) -> int | None:
        disconnected = self.list_disconnected_players() if len(self.players) > 1 else []
        return self.players.index(disconnected[0]) if disconnected else None

    def get_pad_slot(self, player: PlayerActions[F]) -> int | None:
        if player.pad_slots is None:
            return self._primary_pad_slot or None
        return min(player.pad_slots, default=None)

    def add_player(self, pad_slot: int | None, scheme: str | None = None) -> PlayerActions[F]:
        primary, asset = self._primary, self._primary.config.asset
        if len(self.players) >= self.limit:
            raise ValueError(f"cannot add a player: the limit is {self.limit} players")
        if pad_slot in primary.excluded_pad_slots:
            raise ValueError(f"pad {pad_slot} is already assigned to another player")
        scheme = scheme and asset.get_scheme(scheme).name
        index = min(set(range(1, len(self.players) + 1)) - {*self._profile_indexes.values()})
        profile = primary.config.get_profile(index)
        if scheme and pad_slot is None:
            reserve_scheme(primary.config, scheme)
        player = primary.create_sibling(
            primary.config if pad_slot is None else profile,
            primary.frame_type,
            is_primary=False,
            preferences=profile.preferences,
        )
        self._profile_indexes[player] = index
        player.list_local_players = self.players.copy
        player.has_keyboard = pad_slot is None
        for map_name in asset.maps:
            if map_name not in primary.enabled_maps:
                player.disable_map(map_name)
        player.restrict_scheme(scheme)
        if pad_slot is not None:
            player.last_pad_slot = pad_slot
            player.select_device_scheme(DeviceType.GAMEPAD)
        self.players.append(player)
        self._assign_pad(player, pad_slot)
        return player

    def remove_player(self, player: PlayerActions[F]) -> None:
        if player is self._primary:
            raise ValueError("the first player cannot be removed")
        self.players.remove(player)
        del self._profile_indexes[player]
        self._assign_pad(player, None)
        player.detach_from_system()

    def assign_device(self, state: ControlState) -> bool:
        slot, primary = state.device.pad_slot, self._primary
        if not slot and self.is_joining:
            self._primary_pad_alternative = state.device
        if not slot or slot in primary.excluded_pad_slots:
            return True
        if slot == self._primary_pad_slot:
            return self._keep_primary_pad(state)
        if state.control._replace(pad=0) in self._join_controls and self._try_join_player(state):
            return True
        # Another person may move a pad before joining, which must not give it to the primary.
        may_join_later = self._primary_pad_slot or isinstance(state, StickState)
        is_retained = self._is_primary_pad_retained and self._is_connected(self._primary_pad_slot)
        if primary.last_device and (may_join_later if self.is_joining else is_retained):
            if primary.last_device.pad_slot in (0, self._primary_pad_slot):
                self._previous_primary_device = primary.last_device
            return False
        self._primary_pad_slot = slot
        self._is_primary_pad_provisional = not self.is_joining
        return not (self.is_joining and self._primary_pad_alternative)

    def _keep_primary_pad(self, state: ControlState) -> bool:
        """Let the primary player's pad join, if that player also plays without it.

        The press must be unambiguous: of a control that has no action, or on a pad that has served
        only in menus. Return False to be called for the pad's next event too.
        """
        primary = self._primary
        if not self.is_joining:
            return True
        # No action is enabled during the controls screen or a rebind, so no press is unambiguous.
        if primary.is_suspended or self._system.is_capturing:
            self._is_primary_pad_provisional = False
            return False
        is_join = state.control._replace(pad=0) in self._join_controls
        is_unbound = is_join and not primary.find_enabled_actions(state.control)
        other_pad = self._get_other_pad()
        if is_unbound and other_pad and self._try_join_player(state):
            self._primary_pad_slot = primary.last_pad_slot = other_pad.pad_slot
            return True
        if not self._primary_pad_alternative:
            return True
        if not is_join:
            self._is_primary_pad_provisional &= isinstance(state, StickState)
        elif self._is_primary_pad_provisional or is_unbound:
            self._previous_primary_device = self._primary_pad_alternative
            return self._try_join_player(state)
        return False

    def _get_other_pad(self) -> DeviceInstance | None:
        """Return the primary player's last device, if it is a connected pad that is unassigned."""
        device = self._primary.last_device
        if device and device.pad_slot != self._primary_pad_slot:
            return device if self._is_connected(device.pad_slot) else None
        return None

    def _is_connected(self, slot: int) -> bool:
        pad = self._system.pads.get(slot)
        return pad is not None and pad.connected

    def _try_join_player(self, state: ControlState) -> bool:
        """Assign the pad of `state` to a disconnected or new player. Return True on success."""
        slot, disconnected = state.device.pad_slot, self.list_disconnected_players()
        can_add = self.is_joining and self._primary.last_device and len(self.players) < self.limit
        if not (disconnected or (can_add and not self._system.is_capturing)):
            return False
        state.suppress_until_release()
        if disconnected:
            self._assign_pad(disconnected[0], slot)
        else:
            self._joined_players = [*self.list_joined_players(), self.add_player(slot)]
            self._join_frame_index = self._system.frame_index
        return True

    def _is_pad_disconnected(self, player: PlayerActions[F]) -> bool:
        slot, device = self.get_pad_slot(player), player.last_device
        if slot is None or (device is not None and not device.pad_slot):
            return False
        return not self._is_connected(slot)

    def _assign_pad(self, player: PlayerActions[F], slot: int | None) -> None:
        primary, previous_slot = self._primary, self.get_pad_slot(player)
        if player is primary:
            self._primary_pad_slot = slot or 0
        else:
            player.pad_slots = {slot} if slot else set()
            if self._primary_pad_slot == slot:
                self._primary_pad_slot = 0
        primary.excluded_pad_slots = {
            assigned_slot for other in self.players for assigned_slot in other.pad_slots or ()
        }
        if primary.last_pad_slot in primary.excluded_pad_slots:
            primary.last_pad_slot = self._primary_pad_slot
            primary.last_device = self._previous_primary_device
        if previous_slot is not None:
            self._system.release_pad_slot(previous_slot)
        self._system.clear_active_device()
        self._system.invalidate_bindings()
        # Immediately, or the rest of this frame's events from that pad would reach the primary.
        primary.resolve_bindings()
