"""`RawControls`, which reads control values directly, without bindings."""

from typing import Any

from inputframe._model.controls import (
    PAD_DEVICES,
    DeviceType,
    InputControl,
    expand_control,
    get_traits,
)
from inputframe._model.paths import parse_path
from inputframe._runtime.control_state import PRESS_POINT, MotionState, PositionState
from inputframe._runtime.player_actions import PlayerActions
from inputframe._runtime.source_builder import SourceBuilder, get_rest_value
from inputframe._runtime.value_sources import MaxMagnitudeSource


class RawControls:
    """A player's unprocessed control values as of the last update. A claimed control reads 0."""

    def __init__(self, player: PlayerActions[Any]) -> None:
        self._player = player
        self._system = player.system

    def read(self, path: str | InputControl) -> Any:
        """Return the float or `Vec2` value at `path`. Raises `PathError` if `path` is invalid."""
        control = parse_path(str(path))
        builder = SourceBuilder(self._system)
        sources = [
            builder.build_control_source(member._replace(pad=slot))
            for member in expand_control(control)
            for slot in self._get_pad_slots(member)
            if self._is_connected(slot)
        ]
        self._system.polled_states.update(
            state for state in builder.control_states if state.raw_value
        )
        return MaxMagnitudeSource(sources, get_rest_value(get_traits(control).type)).value

    def actuated(self) -> list[InputControl]:
        """Return a new list of this player's controls that are pressed or deflected."""
        states = [
            state
            for control, state in self._system.control_states.items()
            if abs(state.value) >= PRESS_POINT
            and not isinstance(state, PositionState | MotionState)
            and self._is_connected(control.pad)
            and self._player.owns_device(state.device)
        ]
        self._system.polled_states.update(states)
        return [state.control for state in states]

    def has_devices_for(self, scheme: str) -> bool:
        """Return whether the devices that `scheme` requires are connected.

        A touchscreen counts as connected after its first touch.
        """
        pairing = self._player.get_pairing()
        present = {DeviceType.KEYBOARD, DeviceType.MOUSE} if pairing.has_keyboard else set()
        touchscreen = self._system.devices.get((DeviceType.TOUCHSCREEN, 0))
        if pairing.has_keyboard and touchscreen and touchscreen.was_used:
            present.add(DeviceType.TOUCHSCREEN)
        for pad in self._system.pads.values():
            if pad.connected and pad.number in pairing.pad_slots:
                present.add(DeviceType.GAMEPAD if pad.standard else DeviceType.JOYSTICK)
        _, required, optional = self._player.config.asset.get_scheme(scheme)
        return present.issuperset(required) and not present.isdisjoint((*required, *optional))

    def _get_pad_slots(self, control: InputControl) -> tuple[int, ...]:
        if control.pad or control.device not in PAD_DEVICES:
            return (control.pad,)
        return self._player.get_pairing().pad_slots

    def _is_connected(self, pad_slot: int) -> bool:
        pad = self._system.pads.get(pad_slot)
        return not pad_slot or (pad is not None and pad.connected)
