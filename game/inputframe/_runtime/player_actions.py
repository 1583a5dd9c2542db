"""`PlayerActions`, which synchronizes one player's actions with the bindings, maps and devices."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any, Generic, TypeVar

from inputframe._assets.frame_class import compile_asset
from inputframe._assets.validation import find_referenced_action
from inputframe._bindings.config import BindingConfig
from inputframe._bindings.preferences import PreferenceConfig
from inputframe._bindings.shared_keyboard import set_first_player_scheme
from inputframe._model.action import ActionName
from inputframe._model.asset import InputAsset
from inputframe._model.controls import DeviceType, InputControl, get_primitives
from inputframe._model.frame import InputFrame
from inputframe._runtime.action_state import ActionState, create_action_state
from inputframe._runtime.binding_compiler import CompiledBinding, DevicePairing, compile_bindings
from inputframe._runtime.control_state import DeviceInstance
from inputframe._runtime.frame_builder import FrameBuilder
from inputframe._runtime.input_system import InputSystem
from inputframe._runtime.reconciliation import reconcile_bindings
from inputframe._runtime.suppressors import attach_suppressors
from inputframe.interactions import Combo

F = TypeVar("F", bound=InputFrame)
G = TypeVar("G", bound=InputFrame)


class PlayerActions(Generic[F]):
    """One player's actions for `config` on `system`. A primary player owns unassigned devices."""

    frame: F

    def __init__(
        self,
        system: InputSystem,
        config: BindingConfig,
        frame_type: type[F],
        *,
        is_primary: bool = True,
        preferences: PreferenceConfig | None = None,
    ) -> None:
        asset = config.asset
        self.system = system
        self.config = config
        self.preferences = preferences or config.preferences
        #: `PlayerRegistry` replaces this function.
        self.list_local_players: Callable[[], list[PlayerActions[F]]] = lambda: [self]
        self.frame_type = frame_type
        #: The public object that wraps this one, once there is one.
        self.facade: Any = None
        #: The maps that the game has enabled. `_active_maps` follows it during the next update.
        self.enabled_maps = set(asset.maps)
        self._active_maps = set(asset.maps)
        self.is_suspended = False
        #: None for a primary player, who has every pad that is not in `excluded_pad_slots`.
        self.pad_slots: set[int] | None = None if is_primary else set()
        self.excluded_pad_slots: set[int] = set()
        self.has_keyboard = is_primary
        #: False if the game cannot call `run_rumble`, so that the setting has no effect.
        self.can_rumble = True
        #: Devices whose controls can be captured by a rebind, but drive no action.
        self.ignored_devices: frozenset[DeviceType] = frozenset()
        #: Called with the new value when `suspend_players` changes `is_suspended`.
        self.suspension_observers: list[Callable[[bool], None]] = []
        self.last_device: DeviceInstance | None = None
        self.last_pad_slot = 0
        self.scheme = _get_initial_scheme(asset)
        self.restricted_scheme: str | None = None
        self._compilation_key: tuple[int, DevicePairing] | None = None
        self._compiled_bindings: dict[str, list[CompiledBinding]] = {}
        self._create_action_states()
        system.action_sets.append(self)
        config.observers.append(system.invalidate_bindings)
        self.resolve_bindings()
        self.commit_frame()

    def _create_action_states(self) -> None:
        asset = self.config.asset
        self._builder = FrameBuilder(self.frame_type, asset, self.scheme)
        self.actions = {
            name: create_action_state(self.system, self._builder, spec)
            for name, spec in asset.actions.items()
        }

    def commit_frame(self) -> None:
        self.frame = self._builder.commit_frame(self.system.frame_index)

    def get_action(self, name: ActionName) -> ActionState:
        return self.actions[self.config.asset.get_action(name).name]

    def create_sibling(
        self,
        config: BindingConfig,
        frame_type: type[G],
        *,
        is_primary: bool,
        preferences: PreferenceConfig | None = None,
    ) -> PlayerActions[G]:
        """Return a new player on the same `InputSystem`, with `config` and `frame_type`.

        If `is_primary`, the new player owns the unassigned devices and inherits `last_device`.
        `preferences` replaces those of `config`.
        """
        sibling = PlayerActions(
            self.system, config, frame_type, is_primary=is_primary, preferences=preferences
        )
        sibling.last_device = self.last_device if is_primary else None
        self.system.clear_active_device()
        self.system.invalidate_bindings()
        return sibling

    def detach_from_system(self) -> None:
        """Remove this player from `system`, and stop the player's actions in the next update."""
        self.is_suspended = True
        self.system.invalidate_bindings()
        self.system.action_sets.remove(self)
        self.config.observers.remove(self.system.invalidate_bindings)

    @contextmanager
    def suspend_players(self, frame_type: type[G]) -> Iterator[PlayerActions[G]]:
        """Suspend every player, and yield temporary actions of `frame_type`."""
        players = [player for player in self.system.action_sets if not player.is_suspended]
        config = BindingConfig(compile_asset(frame_type))
        temporary_player = self.create_sibling(config, frame_type, is_primary=True)
        for player in players:
            player.set_suspended(True)
        try:
            yield temporary_player
        finally:
            for player in players:
                player.set_suspended(False)
            temporary_player.detach_from_system()

    def set_suspended(self, is_suspended: bool) -> None:
        self.is_suspended = is_suspended
        for observer in self.suspension_observers:
            observer(is_suspended)

    # Bindings

    def get_compiled_bindings(self) -> dict[str, list[CompiledBinding]]:
        pairing = self.get_pairing()
        if self._compilation_key != (self.config.root.revision, pairing):
            compiled_bindings = compile_bindings(self.config, self.preferences, pairing)
            self._compiled_bindings = attach_suppressors(self.config.asset, compiled_bindings)
            self._compilation_key = (self.config.root.revision, pairing)
        return self._compiled_bindings

    def get_physical_chords(self) -> Iterator[frozenset[str]]:
        for compiled_bindings in self.get_compiled_bindings().values():
            for compiled in compiled_bindings:
                yield from compiled.iterate_physical_chords()

    def find_enabled_actions(self, primitive: InputControl) -> set[str]:
        """Return the names of the enabled actions that a button or a direction triggers."""
        return {
            name
            for name, action in self.actions.items()
            if action.is_enabled
            for compiled in action.compiled_bindings or ()
            if any(primitive in get_primitives(trigger) for trigger in compiled.iterate_triggers())
        }

    def resolve_bindings(self) -> None:
        compiled_bindings = self.get_compiled_bindings()
        for name, action in self.actions.items():
            if compiled_bindings[name] != action.compiled_bindings:
                reconcile_bindings(action, compiled_bindings[name], self._active_maps)
        self._link_combos()
        self._update_enabled_actions(self.actions.values())

    def rebuild_actions(self) -> None:
        """Recreate the actions from `config.asset`, preserving subscriptions and disabled maps."""
        asset, previous_actions = self.config.asset, self.actions
        for action in previous_actions.values():
            if action.is_enabled:
                action.stop_bindings()
        previous_maps = {action.spec.map for action in previous_actions.values()}
        disabled_maps = previous_maps - self.enabled_maps
        for maps in (self.enabled_maps, self._active_maps):
            maps.clear()
            maps.update(asset.maps.keys() - disabled_maps)
        if self.restricted_scheme not in asset.schemes:
            self.restricted_scheme = None
        if self.scheme not in asset.schemes:
            self.scheme = next(iter(asset.schemes))
        self._create_action_states()
        for name in self.actions.keys() & previous_actions.keys():
            self.actions[name].subscriptions = previous_actions[name].subscriptions

    def _link_combos(self) -> None:
        for action in self.actions.values():
            action.combo_steps = []
        for action in self.actions.values():
            for state in action.list_interaction_states():
                if not isinstance(state.interaction, Combo):
                    continue
                for step_name in dict.fromkeys(state.interaction.steps):
                    if step := find_referenced_action(self.config.asset, action.spec, step_name):
                        self.actions[step.name].combo_steps.append((state, step_name))

    # Maps

    def is_map_enabled(self, map_name: str) -> bool:
        return self.config.asset.get_map(map_name).name in self.enabled_maps

    def enable_map(self, map_name: str) -> None:
        name = self.config.asset.get_map(map_name).name
        if name not in self.enabled_maps:
            self.enabled_maps.add(name)
            self.system.enqueue_callback(partial(self._activate_map, name))

    def disable_map(self, map_name: str) -> None:
        name = self.config.asset.get_map(map_name).name
        if name in self.enabled_maps:
            self.enabled_maps.remove(name)
            self.system.schedule_before_events(partial(self._deactivate_map, name))

    def _activate_map(self, name: str) -> None:
        if name in self.enabled_maps:
            self._active_maps.add(name)
        self._update_map(name)

    def _deactivate_map(self, name: str) -> None:
        self._active_maps.discard(name)
        self._update_map(name)

    def _update_map(self, name: str) -> None:
        actions = self.actions.values()
        self._update_enabled_actions(action for action in actions if action.spec.map == name)

    def _update_enabled_actions(self, actions: Iterable[ActionState]) -> None:
        is_paused = self.is_suspended or self.system.is_capturing
        for action in actions:
            should_run = not is_paused and action.spec.map in self._active_maps
            if should_run and not action.is_enabled:
                action.start_bindings(
                    requires_new_press=action.is_button or action.requires_release
                )
            elif action.is_enabled and not should_run:
                action.stop_bindings()
        # A consuming map that changed may now suppress, or no longer suppress, other bindings.
        for action in self.actions.values():
            for binding in action.bindings:
                if action.is_enabled and binding.gates:
                    binding.handle_control_change(binding.last_trigger)

    # Devices and schemes

    def get_pairing(self) -> DevicePairing:
        slots = self.pad_slots
        if slots is None:
            slots = {1, *self.system.pads} - self.excluded_pad_slots
        return DevicePairing(
            tuple(sorted(slots)), self.has_keyboard, self.restricted_scheme, self.ignored_devices
        )

    def owns_device(self, device: DeviceInstance) -> bool:
        if device.pad_slot:
            return device.pad_slot in self.get_pairing().pad_slots
        return self.has_keyboard

    def handle_device_activity(self, device: DeviceInstance) -> None:
        if not self.owns_device(device):
            return
        self.last_device = device
        self.last_pad_slot = device.pad_slot or self.last_pad_slot
        self.select_device_scheme(device.type)

    def select_device_scheme(self, device_type: DeviceType) -> None:
        schemes = self.config.asset.schemes
        candidates = (schemes[self.scheme], *schemes.values())
        matches = [scheme for scheme in candidates if device_type in scheme.devices]
        matches += [scheme for scheme in candidates if device_type in scheme.optional]
        if matches and self.restricted_scheme is None:
            self._set_scheme(matches[0].name)

    def restrict_scheme(self, scheme: str | None) -> None:
        self.restricted_scheme = (
            None if scheme is None else self.config.asset.get_scheme(scheme).name
        )
        if self.pad_slots is None:
            set_first_player_scheme(self.config, self.restricted_scheme)
        self._set_scheme(self.restricted_scheme or self.scheme)
        self.system.clear_active_device()
        self.system.invalidate_bindings()

    def _set_scheme(self, name: str) -> None:
        if name != self.scheme:
            self.scheme = name
            self._builder.set_scheme(name)

    def run_rumble(self, strong: float, weak: float, seconds: float, pad_slot: int | None) -> bool:
        """Run the motors of `pad_slot` at the `strong` and `weak` intensities for `seconds`.

        `pad_slot` defaults to the slot of the last used device. Return whether the motors started.
        """
        if not pad_slot and self.last_device:
            pad_slot = self.last_device.pad_slot
        elif not pad_slot:
            pad_slot = min(self.get_pairing().pad_slots, default=0)
        return self.system.pads.run_motors(pad_slot, strong, weak, seconds, self.preferences.rumble)


def create_player(frame_type: type[F], asset: InputAsset) -> PlayerActions[F]:
    """Return a primary player for `frame_type` and `asset`, on a new `InputSystem`."""
    return PlayerActions(InputSystem(), BindingConfig(asset), frame_type)


def _get_initial_scheme(asset: InputAsset) -> str:
    keyboard_schemes = (
        scheme.name for scheme in asset.schemes.values() if DeviceType.KEYBOARD in scheme.devices
    )
    return next(keyboard_schemes, next(iter(asset.schemes)))
