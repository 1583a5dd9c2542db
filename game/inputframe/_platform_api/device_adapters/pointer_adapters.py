"""Converts mouse motion, wheel and touch readings into control events."""

from typing import NamedTuple

from inputframe._model.controls import MAX_TOUCHES
from inputframe._platform_api.device_adapters.quantization import quantize_distance
from inputframe._platform_api.event_router import EventRouter

_STEPS_PER_NOTCH = 1024


class CursorAdapter:
    """Submits a pointer's position, and the delta from its previous position."""

    def __init__(self, router: EventRouter, prefix: str) -> None:
        self._submit = router.submit_event
        self._position_path = f"{prefix}/position"
        self._delta_path = f"{prefix}/delta"
        self._previous_position: tuple[float, float] | None = None

    def submit_position(self, x: float, y: float) -> None:
        previous = self._previous_position
        position = (quantize_distance(x), quantize_distance(y))
        if position == previous:
            return
        self._previous_position = position
        self._submit(self._position_path, position)
        if previous is not None:
            self._submit(self._delta_path, (position[0] - previous[0], position[1] - previous[1]))

    def submit_delta(self, dx: float, dy: float) -> None:
        """Submit the delta (`dx`, `dy`) without a position, for a locked pointer."""
        self._previous_position = None
        if dx or dy:
            self._submit(self._delta_path, (quantize_distance(dx), quantize_distance(dy)))


class WheelAdapter:
    """Submits scrolling in notches, and carries the rounding remainder over to the next event."""

    def __init__(self, router: EventRouter) -> None:
        self._submit = router.submit_event
        self._remainder = (0.0, 0.0)

    def submit_scroll(self, x: float, y: float) -> None:
        x += self._remainder[0]
        y += self._remainder[1]
        delta = (
            round(x * _STEPS_PER_NOTCH) / _STEPS_PER_NOTCH,
            round(y * _STEPS_PER_NOTCH) / _STEPS_PER_NOTCH,
        )
        self._remainder = (x - delta[0], y - delta[1])
        if delta != (0.0, 0.0):
            self._submit("<Mouse>/scroll", delta)


class _ActiveTouch(NamedTuple):
    prefix: str
    cursor: CursorAdapter


class TouchAdapter:
    """Maps each platform touch id to the lowest free `<Touchscreen>/touchN`."""

    def __init__(self, router: EventRouter) -> None:
        self._router = router
        self._touches: dict[int, _ActiveTouch] = {}

    def begin_touch(self, touch_id: int, x: float, y: float) -> None:
        self.cancel_touch(touch_id)
        used_prefixes = {prefix for prefix, _ in self._touches.values()}
        for index in range(MAX_TOUCHES):
            prefix = f"<Touchscreen>/touch{index}"
            if prefix not in used_prefixes:
                self._touches[touch_id] = _ActiveTouch(prefix, CursorAdapter(self._router, prefix))
                self.move_touch(touch_id, x, y)
                self._router.submit_event(f"{prefix}/press", 1.0)
                return

    def move_touch(self, touch_id: int, x: float, y: float) -> None:
        if touch := self._touches.get(touch_id):
            touch.cursor.submit_position(x, y)

    def end_touch(self, touch_id: int, x: float, y: float) -> None:
        self.move_touch(touch_id, x, y)
        if touch := self._touches.pop(touch_id, None):
            self._router.submit_event(f"{touch.prefix}/press", 0.0)

    def cancel_touch(self, touch_id: int) -> None:
        if touch := self._touches.pop(touch_id, None):
            self._router.interrupt_controls(touch.prefix)

    def cancel_all_touches(self) -> None:
        for touch_id in tuple(self._touches):
            self.cancel_touch(touch_id)

    def reset_state(self) -> None:
        """Discard all touches without submitting events. Call this method after an interrupt."""
        self._touches.clear()
