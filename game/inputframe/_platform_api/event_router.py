"""Records each event of a platform, and routes it to the input system."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from typing import Any, NamedTuple, Protocol

from inputframe._model.controls import PAD_DEVICES, DeviceType, InputControl, expand_control
from inputframe._model.paths import parse_path
from inputframe._platform_api.pad_redirection import PadReceiver, PadRedirection
from inputframe._replay.event_log import UNREAD_KEY, EventLog
from inputframe._replay.key_recorder import KeyRecorder
from inputframe._runtime.pad_slots import Motor
from inputframe._runtime.player_actions import PlayerActions
from inputframe._runtime.raw_pad import PadMapping, RawPad


class TouchReceiver(Protocol):
    """Decides whether each touch goes to an on-screen control or to the game."""

    def submit_touch(self, path: str, value: Any) -> None: ...
    def cancel_touches(self, prefix: str) -> None: ...


class _EventRoute(NamedTuple):
    handler: Callable[[str, Any], None]
    #: The path's code in the event log, or None for a key, which `KeyRecorder` records.
    path_code: int | None
    is_vector: bool


class EventRouter:
    """Sends each event to the touch controls, a raw pad's mapping, or the system of `player`.

    An axis of a raw pad must be submitted unclamped, since a centered hat reports a value above 1.
    """

    def __init__(
        self,
        player: PlayerActions[Any],
        event_log: EventLog,
        key_recorder: KeyRecorder | None = None,
        touch_receiver: TouchReceiver | None = None,
    ) -> None:
        self.player = player
        self.raw_pads: dict[int, RawPad] = {}
        self.pad_mappings: dict[str, PadMapping] = {}
        #: A pad for which the wizard is to open after this frame.
        self.pad_to_set_up: RawPad | None = None
        self.is_setting_up = False
        self._system = player.system
        self._event_log = event_log
        self._key_recorder = key_recorder
        self._touch_receiver = touch_receiver
        self._text_field_count = 0
        self._pad_redirection = PadRedirection(self.raw_pads, self.pad_mappings)
        self._routes: dict[str, _EventRoute] = {}

    def submit_event(self, path: str, value: Any) -> None:
        if self._pad_redirection.receivers and self._pad_redirection.redirect_event(path, value):
            return
        if path not in self._routes:
            self._routes[path] = self._create_route(path)
        handler, path_code, is_vector = self._routes[path]
        handler(path, value)
        if path_code is not None:
            self._event_log.append_numbers((path_code, *value) if is_vector else (path_code, value))

    def interrupt_controls(self, prefix: str = "") -> None:
        self._event_log.append_metadata_event("interrupt", prefix)
        if not prefix:
            self._pad_redirection.interrupt_receivers()
        if self._touch_receiver is not None:
            self._touch_receiver.cancel_touches(prefix)
        if self._touch_receiver is None or not prefix.startswith("<Touchscreen>/"):
            self._system.interrupt_controls(prefix)

    def connect_pad(
        self, name: str = "", vendor: int = 0, *, standard: bool = True, motor: Motor | None = None
    ) -> int:
        slot = self._system.connect_pad(name, vendor, motor, standard=standard)
        self._event_log.append_metadata_event("connect", name, vendor, standard, motor is not None)
        if not standard:
            pad = self.raw_pads[slot] = RawPad(
                slot, name, vendor, self._system.submit_event, self._system
            )
            bindings = self.player.config.asset.bindings.values()
            devices = {binding.control.device for binding in bindings if binding.control}
            # A game that binds joystick controls reads such a pad without a mapping.
            pad.offers_setup = DeviceType.GAMEPAD in devices and DeviceType.JOYSTICK not in devices
        return slot

    def disconnect_pad(self, slot: int) -> None:
        self._event_log.append_metadata_event("disconnect", slot)
        self.raw_pads.pop(slot, None)
        self._pad_redirection.remove_pad(slot)
        self._system.disconnect_pad(slot)

    def set_key_labels(self, labels: Mapping[str, str]) -> None:
        if not self._text_field_count:
            self._event_log.append_metadata_event("labels", dict(labels))
            self._system.set_key_labels(labels)

    @contextmanager
    def suppress_keyboard(self) -> Iterator[None]:
        """Withhold key events from the game and the event log, while a text field is open."""
        self._text_field_count += 1
        self._system.interrupt_controls("<Keyboard>")
        try:
            yield
        finally:
            self._text_field_count -= 1

    @contextmanager
    def redirect_pads(self, receiver: PadReceiver) -> Iterator[None]:
        """Send pad events to `receiver`, and withhold them from the game and the event log.

        Playback does not call this method: every effect on the game is in the event log.
        """
        redirection = self._pad_redirection
        redirection.interrupt_receivers()
        if self._system.pads:
            for device in sorted(PAD_DEVICES):
                self.interrupt_controls(f"<{device}>")
        redirection.receivers.append(receiver)
        try:
            yield
        finally:
            redirection.receivers.remove(receiver)
            if not redirection.receivers:
                for path, value in redirection.drain_final_events():
                    self.submit_event(path, value)

    def _create_route(self, path: str) -> _EventRoute:
        handler: Callable[[str, Any], None] = self._submit_unread_key
        if path != UNREAD_KEY:
            control = parse_path(path)
            first_member = expand_control(control)[0]
            if first_member.device is DeviceType.KEYBOARD:
                return _EventRoute(partial(self._submit_key, first_member), None, is_vector=False)
            if control.device is DeviceType.TOUCHSCREEN and self._touch_receiver is not None:
                handler = self._touch_receiver.submit_touch
            elif control.device is DeviceType.JOYSTICK:
                handler = partial(self._submit_raw_pad_event, control)
            else:
                handler = self._system.submit_event
        return _EventRoute(handler, *self._event_log.get_path_code(path))

    def _submit_unread_key(self, path: str, value: float) -> None:
        self._system.enqueue_callback(self._system.activate_keyboard)

    def _submit_key(self, key: InputControl, path: str, value: float) -> None:
        if not self._text_field_count:
            self._system.submit_event(path, value)
            if self._key_recorder is not None:
                self._key_recorder.record_event(key, value)

    def _submit_raw_pad_event(self, control: InputControl, path: str, value: Any) -> None:
        pad = self.raw_pads.get(control.pad)
        if pad is None:
            self._system.submit_event(path, value)
            return
        mapping = self.pad_mappings.get(pad.model)
        pad.handle_raw_event(control.name, value, mapping)
        if mapping is None and pad.offers_setup and control.name.startswith("button") and value:
            self.pad_to_set_up = pad
