"""Converts the browser's pointer and wheel events into mouse control events."""

from math import copysign

from inputframe._model.controls import MOUSE_BUTTONS
from inputframe._platform_api.device_adapters.pointer_adapters import CursorAdapter, WheelAdapter
from inputframe._platform_api.event_router import EventRouter
from inputframe._platforms.browser.wire import EventFlag

_BUTTON_PATHS = {1 << bit: f"<Mouse>/{name}" for bit, name in enumerate(MOUSE_BUTTONS)}
_DELTA_MODE_LINE, _DELTA_MODE_PAGE = 1, 2
#: The pixel delta of one slow wheel notch on macOS. Trackpad deltas are never multiples of it.
_MAC_NOTCH_PIXELS = 4.000244140625


def convert_to_notches(delta: float, mode: int) -> float:
    """Return the wheel `delta` in notches. `mode` is the event's `deltaMode`.

    A notch is typically 100 or 120 pixels, 3 lines or 1 page. Page zoom and system settings change
    those values, so a nearby `delta` is also one notch.
    """
    if mode == _DELTA_MODE_PAGE or not delta:
        return delta
    magnitude = abs(delta)
    if mode == _DELTA_MODE_LINE:
        is_single_notch = magnitude in (1, 2, 4, 5)
        delta_per_notch = 3
    else:
        is_single_notch = 60 <= magnitude <= 150 or magnitude % _MAC_NOTCH_PIXELS == 0
        delta_per_notch = 120 if magnitude % 120 == 0 else 100
    return copysign(1, delta) if is_single_notch else delta / delta_per_notch


class MouseAdapter:
    """Converts browser mouse and pen events to mouse control events."""

    def __init__(self, router: EventRouter) -> None:
        self._router = router
        self._wheel = WheelAdapter(router)
        self._buttons = 0
        self.cursor = CursorAdapter(router, "<Mouse>")

    def set_buttons(self, buttons: int, *, is_pointer_down: bool) -> None:
        """Submit the changes in the `buttons` mask.

        The browser reports the press of a second button in a `pointermove` event. If no button is
        held, changes are ignored unless `is_pointer_down`.
        """
        # Buttons without a pointerdown were pressed outside the canvas, or before a blur.
        if buttons == self._buttons or not (is_pointer_down or self._buttons):
            return
        changed_buttons = buttons ^ self._buttons
        self._buttons = buttons
        for bit, path in _BUTTON_PATHS.items():
            if changed_buttons & bit:
                self._router.submit_event(path, 1.0 if buttons & bit else 0.0)

    def handle_wheel(self, x: float, y: float, mode: int, flags: int) -> None:
        is_page_zoom = flags & EventFlag.CTRL and not flags & EventFlag.CANCELLED
        if not is_page_zoom:
            self._wheel.submit_scroll(convert_to_notches(x, mode), convert_to_notches(y, mode))

    def interrupt_buttons(self) -> None:
        self.reset_state()
        self._router.interrupt_controls("<Mouse>")

    def reset_state(self) -> None:
        """Clear the buttons without submitting events. Call this method after an interrupt."""
        self._buttons = 0
