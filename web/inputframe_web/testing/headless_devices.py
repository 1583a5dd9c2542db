"""Headless replacements for Playwright's keyboard and mouse, and for the bridge's pad polling."""

import sys
from functools import reduce
from itertools import zip_longest
from operator import or_
from typing import Literal

from inputframe._internal_api import (
    KEYS_BY_INDEX,
    MODIFIERS,
    BridgeEvent,
    EventFlag,
    EventKind,
    format_value,
)
from inputframe_web.testing.virtual_pad import PadState, RumbleRequest

Button = Literal["left", "right", "middle"]

_BUTTON_BITS = {"left": 1, "right": 2, "middle": 4}
_INDEX_BY_CODE = {key.code: key_index for key_index, key in enumerate(KEYS_BY_INDEX)}
_INDEX_BY_KEY_NAME = (
    _INDEX_BY_CODE
    | {
        character: _INDEX_BY_CODE[key.code]
        for key in reversed(KEYS_BY_INDEX)
        if len(key.label) == 1
        for character in (key.label, key.label.lower())
    }
    | {name: _INDEX_BY_CODE[f"{name}Left"] for name in ("Shift", "Control", "Alt", "Meta")}
    | {" ": _INDEX_BY_CODE["Space"]}
    | {"ControlOrMeta": _INDEX_BY_CODE["MetaLeft" if sys.platform == "darwin" else "ControlLeft"]}
)


def create_event(
    kind: int, source: int = 0, detail: int = 0, flags: int = 0, x: float = 0, y: float = 0
) -> BridgeEvent:
    """Return an event tuple of `kind`, `source`, `detail`, `flags`, `x` and `y`.

    The tuple has the same layout as the JavaScript bridge's events.
    """
    return kind, source, detail, flags, float(x), float(y), 0.0, 0.0


class HeadlessKeyboard:
    """A keyboard that accepts Playwright's key names."""

    def __init__(self, events: list[BridgeEvent]) -> None:
        self._events = events
        self._held_keys: set[str] = set()

    @property
    def modifiers(self) -> int:
        """The flags of the modifier keys that are down."""
        return reduce(or_, (MODIFIERS.get(name, 0) for name in self._held_keys), 0)

    def down(self, key: str) -> None:
        """Press `key`, or send a repeat event if `key` is already down."""
        key_index = _get_key_index(key)
        name = KEYS_BY_INDEX[key_index].name
        repeat_flag = EventFlag.REPEAT if name in self._held_keys else 0
        self._held_keys.add(name)
        self._events.append(
            create_event(EventKind.KEY_DOWN, key_index, 0, self.modifiers | repeat_flag)
        )

    def up(self, key: str) -> None:
        """Release `key`."""
        key_index = _get_key_index(key)
        self._held_keys.discard(KEYS_BY_INDEX[key_index].name)
        self._events.append(create_event(EventKind.KEY_UP, key_index, 0, self.modifiers))

    def press(self, key: str) -> None:
        """Press and release `key`, which may be a chord such as `"Control+s"`, between frames."""
        chord = key.split("+")
        for part in chord:
            self.down(part)
        for part in reversed(chord):
            self.up(part)


def _get_key_index(key: str) -> int:
    if key not in _INDEX_BY_KEY_NAME:
        raise ValueError(
            f"Unknown key {format_value(key)}; expected a name like 'KeyW', 'w' or 'ArrowUp'"
        )
    return _INDEX_BY_KEY_NAME[key]


class HeadlessMouse:
    """A headless mouse with the same method signatures as Playwright's mouse."""

    def __init__(self, events: list[BridgeEvent], keyboard: HeadlessKeyboard) -> None:
        self._events = events
        self._keyboard = keyboard
        self._position = 0.0, 0.0
        self._buttons = 0

    def move(self, x: float, y: float, *, steps: int = 1) -> None:
        """Move to (`x`, `y`) in view coordinates, in `steps` equal increments."""
        from_x, from_y = self._position
        for remaining_steps in reversed(range(steps)):
            self._position = (
                x + (from_x - x) * remaining_steps / steps,
                y + (from_y - y) * remaining_steps / steps,
            )
            self._queue_pointer_event(EventKind.POINTER_MOVE)

    def down(self, *, button: Button = "left") -> None:
        """Press `button`."""
        self._buttons |= _BUTTON_BITS[button]
        self._queue_pointer_event(EventKind.POINTER_DOWN)

    def up(self, *, button: Button = "left") -> None:
        """Release `button`."""
        self._buttons &= ~_BUTTON_BITS[button]
        self._queue_pointer_event(EventKind.POINTER_UP)

    def click(self, x: float, y: float, *, button: Button = "left") -> None:
        """Move to (`x`, `y`), then press and release `button`, all between two frames."""
        self.move(x, y)
        self.down(button=button)
        self.up(button=button)

    def wheel(self, delta_x: float, delta_y: float) -> None:
        """Scroll by `delta_x` and `delta_y` pixels. One wheel notch is 100 pixels."""
        self._events.append(
            create_event(EventKind.WHEEL, 0, 0, self._keyboard.modifiers, delta_x, delta_y)
        )

    def _queue_pointer_event(self, kind: int) -> None:
        flags = self._keyboard.modifiers
        self._events.append(create_event(kind, 0, self._buttons, flags, *self._position))


class HeadlessGamepads:
    """Virtual pads that are polled once per frame, as in a browser."""

    def __init__(self, events: list[BridgeEvent]) -> None:
        self._events = events
        #: The `Gamepad.id` of each connected pad, by index.
        self.ids: dict[int, str] = {}
        self._changed_states: dict[int, PadState] = {}
        self.rumbles: dict[int, list[RumbleRequest]] = {}

    def getId(self, index: int) -> str:
        """Return the `Gamepad.id` of the pad at `index`."""
        return self.ids.get(index, "")

    def rumble(self, index: int, strong: float, weak: float, seconds: float) -> None:
        """Record a rumble request for pad `index`, at `strong` and `weak` for `seconds`."""
        effect = RumbleRequest(strong, weak, seconds) if seconds else RumbleRequest(0, 0, 0)
        self.rumbles.setdefault(index, []).append(effect)

    def set_state(self, index: int, state: PadState | None) -> None:
        """Set the pad at `index` to `state`, or disconnect the pad if `state` is None."""
        if state is not None:
            self._changed_states[index] = state
            return
        self._changed_states.pop(index, None)
        if self.ids.pop(index, None) is not None:
            self._events.append(create_event(EventKind.PAD_DISCONNECTED, index))

    def poll_pads(self) -> None:
        """Queue events for the pads that changed since the last poll."""
        for index, pad in sorted(self._changed_states.items()):
            if index not in self.ids:
                self.ids[index] = pad.id
                flags = 0
                if pad.mapping == "standard":
                    flags |= EventFlag.STANDARD
                if pad.motors:
                    flags |= EventFlag.MOTORS
                self._events.append(
                    create_event(EventKind.PAD_CONNECTED, index, len(pad.buttons), flags)
                )
            for button, value in enumerate(pad.buttons):
                self._events.append(create_event(EventKind.PAD_BUTTON, index, button, 0, value))
            for pair_index, axes in enumerate(
                zip_longest(pad.axes[::2], pad.axes[1::2], fillvalue=0.0)
            ):
                self._events.append(create_event(EventKind.PAD_AXES, index, pair_index, 0, *axes))
        self._changed_states.clear()
