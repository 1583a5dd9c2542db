"""A simulated gamepad for tests."""

from __future__ import annotations

import itertools
from typing import NamedTuple, Protocol

from inputframe_web.testing.frame import Frame

XBOX_PAD = "Xbox Wireless Controller (STANDARD GAMEPAD Vendor: 045e Product: 0b13)"
_X_AXIS_INDEX = {"leftStick": 0, "rightStick": 2}


class PadState(NamedTuple):
    """The state of a pad, in the format of the Gamepad API."""

    id: str
    mapping: str
    motors: bool
    buttons: list[float]
    axes: list[float]


class RumbleRequest(NamedTuple):
    """A rumble request. `strong` and `weak` are in [0, 1]; all zeros stops the motors."""

    strong: float
    weak: float
    seconds: float


class PadDriver(Protocol):
    """The members of `GameDriver` that a `VirtualPad` uses."""

    paused: bool
    pads: list[VirtualPad]

    def step(self) -> Frame: ...

    def set_pad_state(self, index: int, state: PadState | None) -> None: ...

    def drain_rumbles(self, index: int) -> list[RumbleRequest]: ...


class VirtualPad:
    """A pad created by `GameDriver.plug_pad`. Changes take effect on the game's next frame.

    A `button` argument is a name such as `"buttonSouth"` or `"dpad/up"`, or a Gamepad API button
    index.
    """

    def __init__(self, driver: PadDriver, state: PadState) -> None:
        self._driver = driver
        self._state = state
        self._buttons, self._axes = state.buttons, state.axes
        self._rumbles: list[RumbleRequest] = []
        #: The index in `navigator.getGamepads()`, or None while unplugged.
        self.index: int | None = None

    @property
    def rumbles(self) -> list[RumbleRequest]:
        """The game's rumble requests for this pad, oldest first."""
        self._collect_rumbles()
        return list(self._rumbles)

    def press(self, button: str | int) -> None:
        """Set `button` to 1."""
        self.set(button, 1.0)

    def release(self, button: str | int) -> None:
        """Set `button` to 0."""
        self.set(button, 0.0)

    def tap(self, button: str | int) -> Frame:
        """Press and release `button`, one frame each, and return the input frame of the press."""
        self.press(button)
        frame = self._driver.step()
        self.release(button)
        self._driver.step()
        return frame

    def set(self, button: str | int, value: float) -> None:
        """Set `button`, which may be a trigger, to `value` in [0, 1]."""
        self._buttons[_get_button_index(button)] = value
        self.send_state()

    def tilt(self, stick: str, x: float, y: float) -> None:
        """Set `stick`, `"leftStick"` or `"rightStick"`, to (`x`, `y`). Up is a `y` of -1."""
        if stick not in _X_AXIS_INDEX:
            raise ValueError(
                f"Unknown stick {stick!r}; expected one of: {', '.join(_X_AXIS_INDEX)}"
            )
        self._axes[_X_AXIS_INDEX[stick] : _X_AXIS_INDEX[stick] + 2] = x, y
        self.send_state()

    def set_axis(self, axis: int, value: float) -> None:
        """Set the axis at Gamepad API index `axis` to `value`, as for a pad with no mapping."""
        self._axes[axis] = value
        self.send_state()

    def unplug(self) -> None:
        """Disconnect the pad, and reset all buttons and axes to 0."""
        self._collect_rumbles()
        if self.index is not None:
            self._driver.set_pad_state(self.index, None)
        self.index = None
        self._buttons[:] = [0.0] * len(self._buttons)
        self._axes[:] = [0.0] * len(self._axes)

    def plug(self, index: int | None = None) -> None:
        """Connect the pad at `index`, or by default at the first unused index.

        A paused game advances one frame.
        """
        used_indexes = {pad.index for pad in self._driver.pads}
        if self.index is not None:
            raise ValueError(f"The pad is already connected at index {self.index}")
        if index is not None and index in used_indexes:
            raise ValueError(f"Another pad is already connected at index {index}")
        free_indexes = (
            candidate for candidate in itertools.count() if candidate not in used_indexes
        )
        self.index = next(free_indexes) if index is None else index
        self.send_state()
        if self._driver.paused:
            self._driver.step()

    def send_state(self) -> None:
        """Send the pad's state to the driver, whose copy of the state is cleared by a reload."""
        if self.index is not None:
            self._driver.set_pad_state(self.index, self._state)

    def _collect_rumbles(self) -> None:
        if self.index is not None:
            self._rumbles += self._driver.drain_rumbles(self.index)


def _get_button_index(button: str | int) -> int:
    from inputframe._internal_api import STANDARD_PAD_BUTTONS

    if isinstance(button, int):
        return button
    if button not in STANDARD_PAD_BUTTONS:
        raise ValueError(
            f"Unknown button {button!r}; expected one of: {', '.join(STANDARD_PAD_BUTTONS)}"
        )
    return STANDARD_PAD_BUTTONS.index(button)
