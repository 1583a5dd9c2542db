"""Converts one pad's indexed buttons and axes into control events."""

from inputframe._model.controls import HALVES, MAX_RAW_AXES, MAX_RAW_BUTTONS, STANDARD_PAD_BUTTONS
from inputframe._platform_api.device_adapters.quantization import quantize_analog, quantize_raw_axis
from inputframe._platform_api.event_router import EventRouter
from inputframe._runtime.control_state import PRESS_POINT
from inputframe._runtime.pad_slots import Motor

#: The button index of each direction of a raw pad's hat. Negative, to avoid real buttons' indices.
HAT_BUTTONS = {direction: -index for index, direction in enumerate(HALVES, start=1)}
_RAW_BUTTONS = {index: f"button{index + 1}" for index in range(MAX_RAW_BUTTONS)} | {
    index: f"hat/{direction}" for direction, index in HAT_BUTTONS.items()
}
_STANDARD_LAYOUT = ("Gamepad", dict(enumerate(STANDARD_PAD_BUTTONS)), ["leftStick", "rightStick"])
_RAW_LAYOUT = ("Joystick", _RAW_BUTTONS, ["stick"])
_RELEASE_THRESHOLD = 0.1


class PadAdapter:
    """Submits one pad's control events. Button and axis indices follow the W3C Gamepad API."""

    def __init__(
        self, router: EventRouter, name: str, vendor: int, *, standard: bool, motor: Motor | None
    ) -> None:
        self._router = router
        self._submit = router.submit_event
        self._model = (name, vendor)
        self._is_standard = standard
        self._motor = motor
        self._slot: int | None = None
        self._button_paths: dict[int, str] = {}
        self._stick_paths: list[str] = []
        self._buttons: dict[int, float] = {}
        self._sticks: dict[int, tuple[float, float]] = {}
        self._raw_axes: dict[int, float] = {}
        self._suppressed_buttons: set[int] = set()
        # Some mice and microphones enumerate as raw pads, so those connect on their first press.
        if standard:
            self._connect_pad()

    def set_button(self, button: int, value: float) -> None:
        value = quantize_analog(value)
        previous_value = self._buttons.get(button)
        self._buttons[button] = value
        if self._slot is None:
            if previous_value is None or not previous_value < PRESS_POINT <= value:
                return
            self.suppress_held_buttons()
            self._suppressed_buttons.discard(button)
            self._connect_pad()
        if button in self._suppressed_buttons:
            if value < _RELEASE_THRESHOLD:
                self._suppressed_buttons.remove(button)
        elif value != (previous_value or 0.0) and button in self._button_paths:
            self._submit(self._button_paths[button], value)

    def set_axes(self, pair_index: int, x: float, y: float) -> None:
        """Set axis `2 * pair_index` to `x` and axis `2 * pair_index + 1` to `y`.

        On a standard pad, each pair of axes is one stick.
        """
        if not self._is_standard:
            self._set_raw_axis(2 * pair_index, quantize_raw_axis(x))
            self._set_raw_axis(2 * pair_index + 1, quantize_raw_axis(y))
        value = (quantize_analog(x), quantize_analog(y))
        if value != self._sticks.get(pair_index, (0.0, 0.0)):
            self._sticks[pair_index] = value
            if pair_index < len(self._stick_paths):
                self._submit(self._stick_paths[pair_index], value)

    def suppress_held_buttons(self) -> None:
        """Ignore held buttons until their release, so that trigger jitter is not a new press."""
        self._suppressed_buttons = {
            button for button, value in self._buttons.items() if value >= _RELEASE_THRESHOLD
        }

    def disconnect_pad(self) -> None:
        if self._slot is not None:
            self._router.disconnect_pad(self._slot)

    def _set_raw_axis(self, axis: int, value: float) -> None:
        # An unused axis reports 0, which is skipped: for a trigger it would mean half pressed.
        if axis < MAX_RAW_AXES and value != self._raw_axes.get(axis, 0.0):
            self._raw_axes[axis] = value
            if self._slot is not None:
                self._submit_raw_axis(axis)

    def _submit_raw_axis(self, axis: int) -> None:
        self._submit(f"<Joystick>{self._slot}/axis{axis + 1}", self._raw_axes[axis])

    def _connect_pad(self) -> None:
        try:
            slot = self._router.connect_pad(
                *self._model, standard=self._is_standard, motor=self._motor
            )
        except ValueError:
            return  # No slot is free. The pad's next press retries.
        self._slot = slot
        device, buttons, sticks = _STANDARD_LAYOUT if self._is_standard else _RAW_LAYOUT
        self._button_paths = {index: f"<{device}>{slot}/{name}" for index, name in buttons.items()}
        self._stick_paths = [f"<{device}>{slot}/{name}" for name in sticks]
        for axis in self._raw_axes:
            self._submit_raw_axis(axis)
        for stick_index, path in enumerate(self._stick_paths):
            if stick_index in self._sticks:
                self._submit(path, self._sticks[stick_index])
