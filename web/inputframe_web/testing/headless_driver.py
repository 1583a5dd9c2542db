"""`HeadlessDriver`, the devices and storage of the drivers that have no browser."""

from abc import abstractmethod

from inputframe._internal_api import BridgeEvent, EventFlag, EventKind
from inputframe_web.testing.driver import GameDriver, TouchPhase
from inputframe_web.testing.headless_devices import (
    HeadlessGamepads,
    HeadlessKeyboard,
    HeadlessMouse,
    create_event,
)
from inputframe_web.testing.virtual_pad import PadState, RumbleRequest

_TOUCH_KINDS = {
    "touchStart": EventKind.POINTER_DOWN,
    "touchMove": EventKind.POINTER_MOVE,
    "touchEnd": EventKind.POINTER_UP,
}


class HeadlessDriver(GameDriver):
    """The base of the drivers that `open_headless` creates.

    The virtual devices emit the same events as a page, so the browser's device adapters process the
    events.
    """

    def __init__(self) -> None:
        super().__init__(paused=True)
        self._stored_texts: dict[str, str] = {}
        self._events: list[BridgeEvent] = []
        self._gamepads = HeadlessGamepads(self._events)
        self._create_devices()

    @abstractmethod
    def close(self) -> None:
        """Stop the game."""

    def stored(self, name: str) -> str | None:
        return self._stored_texts.get(name)

    def store(self, name: str, text: str) -> None:
        self._stored_texts[name] = text

    def convert_point(self, x: float, y: float) -> tuple[float, float]:
        return x, y

    def set_pad_state(self, index: int, state: PadState | None) -> None:
        self._gamepads.set_state(index, state)

    def drain_rumbles(self, index: int) -> list[RumbleRequest]:
        return self._gamepads.rumbles.pop(index, [])

    def _create_devices(self) -> None:
        self.keyboard: HeadlessKeyboard = HeadlessKeyboard(self._events)
        self.mouse: HeadlessMouse = HeadlessMouse(self._events, self.keyboard)

    def _clear_events(self) -> None:
        """Discard the input that a stopped game has not received."""
        self._events.clear()
        self._gamepads = HeadlessGamepads(self._events)

    def _send_touch(self, phase: TouchPhase, touch_id: int, x: float, y: float) -> None:
        self._events.append(create_event(_TOUCH_KINDS[phase], touch_id, 0, EventFlag.TOUCH, x, y))
