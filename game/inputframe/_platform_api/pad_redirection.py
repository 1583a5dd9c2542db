"""Redirects pad events to a text field, so that neither the game nor its replay receives them."""

from collections.abc import Iterator, Mapping
from typing import Any, Protocol

from inputframe._model.controls import PAD_DEVICES, DeviceType, InputControl
from inputframe._model.paths import parse_path
from inputframe._runtime.raw_pad import PadMapping, RawPad


class PadReceiver(Protocol):
    """The consumer of redirected pad events."""

    def handle_pad_events(self, events: list[tuple[str, Any]]) -> None:
        """Handle the (path, value) `events` that one change of a pad produced."""

    def interrupt_controls(self) -> None:
        """End every hold without a release."""


class PadRedirection:
    """Sends pad events to the last of `receivers`."""

    def __init__(self, raw_pads: Mapping[int, RawPad], mappings: Mapping[str, PadMapping]) -> None:
        self.receivers: list[PadReceiver] = []
        self._raw_pads = raw_pads
        self._mappings = mappings
        #: Copies translate the events, since playback cannot repeat a change of an original.
        self._raw_pad_copies: dict[int, RawPad] = {}
        self._latest_values: dict[InputControl, Any] = {}
        self._translated_events: list[tuple[str, Any]] = []

    def redirect_event(self, path: str, value: Any) -> bool:
        """Send `value` to the receiver if `path` is a pad control. Return whether it was sent."""
        control = parse_path(path)
        if control.device not in PAD_DEVICES:
            return False
        pad = self._raw_pads.get(control.pad) if control.device is DeviceType.JOYSTICK else None
        if pad is None:
            events = [(path, value)]
        elif pad.listener is None:
            events = self._translate_raw_event(pad, control.name, value)
        else:
            return False  # The wizard is reading this pad.
        self._latest_values[control] = value
        self.receivers[-1].handle_pad_events(events)
        return True

    def interrupt_receivers(self) -> None:
        for receiver in self.receivers:
            receiver.interrupt_controls()

    def remove_pad(self, slot: int) -> None:
        self._raw_pad_copies.pop(slot, None)
        self._latest_values = {
            control: value for control, value in self._latest_values.items() if control.pad != slot
        }
        self.interrupt_receivers()

    def drain_final_events(self) -> Iterator[tuple[str, Any]]:
        """Yield the (path, value) events that update the game's axes after a redirection.

        A held button has no event, so the press that closed a text field triggers no action.
        """
        latest_values, self._latest_values = self._latest_values, {}
        self._raw_pad_copies.clear()
        for control, value in latest_values.items():
            if self._is_stale(control, value):
                yield str(control), value

    def _is_stale(self, control: InputControl, value: Any) -> bool:
        if control.name in ("leftStick", "rightStick", "stick"):
            return any(value)
        if control.name.startswith("axis"):
            return True
        pad = self._raw_pads.get(control.pad)
        return bool(pad and pad.values.get(control.name) and not value)

    def _translate_raw_event(self, pad: RawPad, name: str, value: Any) -> list[tuple[str, Any]]:
        if pad.number not in self._raw_pad_copies:
            self._raw_pad_copies[pad.number] = pad.create_copy(
                lambda *event: self._translated_events.append(event)
            )
        self._translated_events = []
        mapping = self._mappings.get(pad.model)
        self._raw_pad_copies[pad.number].handle_raw_event(name, value, mapping)
        return self._translated_events
