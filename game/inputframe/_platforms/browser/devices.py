"""Dispatches each bridge event to its device's adapter."""

import logging
from collections.abc import Iterable, Iterator
from functools import partial
from typing import Protocol

from inputframe._model.vec2 import Vec2
from inputframe._platform_api.device_adapters.pad_adapter import PadAdapter
from inputframe._platform_api.device_adapters.pointer_adapters import TouchAdapter
from inputframe._platform_api.event_router import EventRouter
from inputframe._platforms.browser.keyboard import KeyboardAdapter
from inputframe._platforms.browser.mouse import MouseAdapter
from inputframe._platforms.browser.pad_id import parse_pad_id
from inputframe._platforms.browser.wire import KEYS_BY_INDEX, EventFlag, EventKind

BridgeEvent = tuple[int, int, int, int, float, float, float, float]
#: Includes the D-pad. Firefox reports the standard mapping for some devices that are not pads.
_MIN_STANDARD_BUTTONS = 16


def omit_key_events(events: Iterable[BridgeEvent]) -> Iterator[BridgeEvent]:
    """Yield `events` except for those of keys, which an `InputRemapper` takes from SDL."""
    return (event for event in events if not EventKind.KEY_DOWN <= event[0] <= EventKind.KEY_LABEL)


class GamepadBridge(Protocol):
    """The interface of `bridge/gamepads.js`."""

    def getId(self, index: int) -> str: ...
    def rumble(self, index: int, strong: float, weak: float, seconds: float) -> None: ...


class PageState:
    """The page's size, focus and settings, updated by bridge events."""

    size = Vec2()
    safe_area = (0.0, 0.0, 0.0, 0.0)
    focused = False
    #: Whether focus, fullscreen or pointer lock was lost since the last frame began.
    has_pending_interruption = False
    reduced_motion = False


class BrowserDevices:
    """The keyboard, mouse, touchscreen and pads of one page."""

    def __init__(
        self, router: EventRouter, page: PageState, gamepads: GamepadBridge, *, is_apple: bool
    ) -> None:
        self._router = router
        self._page = page
        self._gamepads = gamepads
        self._keyboard = KeyboardAdapter(router, is_apple=is_apple)
        self._mouse = MouseAdapter(router)
        self._touches = TouchAdapter(router)
        self._pads: dict[int, PadAdapter] = {}

    def dispatch_events(self, events: Iterable[BridgeEvent]) -> None:
        """Submit `events`, whose fields are documented in `EventKind`."""
        for kind, source, detail, flags, x, y, dx, dy in events:
            if kind == EventKind.PAD_AXES:
                self._pads[source].set_axes(detail, x, y)
            elif kind == EventKind.PAD_BUTTON:
                self._pads[source].set_button(detail, x)
            elif EventKind.POINTER_MOVE <= kind <= EventKind.POINTER_CANCEL:
                self._keyboard.sync_modifiers(flags)
                if flags & EventFlag.TOUCH:
                    self._handle_touch_event(kind, source, x, y)
                else:
                    self._handle_mouse_event(kind, detail, flags, (x, y), (dx, dy))
            elif EventKind.KEY_DOWN <= kind <= EventKind.KEY_LABEL:
                self._handle_key_event(kind, source, detail, flags, x, y)
            elif kind == EventKind.WHEEL:
                self._keyboard.sync_modifiers(flags)
                self._mouse.handle_wheel(x, y, detail, flags)
            elif kind in (
                EventKind.PAD_CONNECTED,
                EventKind.PAD_DISCONNECTED,
                EventKind.PADS_DENIED,
            ):
                self._handle_pad_connection(kind, source, detail, flags)
            elif kind == EventKind.SAFE_AREA:
                self._page.safe_area = (x, y, dx, dy)
            else:
                self._handle_page_event(kind, detail, x, y)
        if self._keyboard.has_pending_ctrl:
            self._keyboard.flush_pending_ctrl()

    def _handle_key_event(
        self, kind: int, key_index: int, character: int, flags: int, time_ms: float, key_code: float
    ) -> None:
        if key_index < 0:
            return
        key = KEYS_BY_INDEX[key_index]
        if kind == EventKind.KEY_DOWN:
            self._page.focused = True
            self._keyboard.handle_key_down(key, character, flags, time_ms, key_code)
        elif kind == EventKind.KEY_UP:
            self._keyboard.handle_key_up(key, flags)
        else:
            self._keyboard.update_label(key, character)

    def _handle_mouse_event(
        self,
        kind: int,
        buttons: int,
        flags: int,
        position: tuple[float, float],
        motion: tuple[float, float],
    ) -> None:
        if kind == EventKind.POINTER_CANCEL:
            self._mouse.interrupt_buttons()
            return
        if flags & EventFlag.LOCKED:
            self._mouse.cursor.submit_delta(*motion)
        else:
            self._mouse.cursor.submit_position(*position)
        is_pointer_down = kind == EventKind.POINTER_DOWN
        if is_pointer_down:
            self._page.focused = True
        self._mouse.set_buttons(buttons, is_pointer_down=is_pointer_down)

    def _handle_touch_event(self, kind: int, touch_id: int, x: float, y: float) -> None:
        if kind == EventKind.POINTER_MOVE:
            self._touches.move_touch(touch_id, x, y)
        elif kind == EventKind.POINTER_DOWN:
            self._page.focused = True
            self._touches.begin_touch(touch_id, x, y)
        elif kind == EventKind.POINTER_UP:
            self._touches.end_touch(touch_id, x, y)
        else:
            self._touches.cancel_touch(touch_id)

    def _handle_pad_connection(self, kind: int, index: int, button_count: int, flags: int) -> None:
        if kind == EventKind.PAD_CONNECTED:
            name, vendor = parse_pad_id(self._gamepads.getId(index))
            standard = bool(flags & EventFlag.STANDARD) and button_count >= _MIN_STANDARD_BUTTONS
            motor = partial(self._gamepads.rumble, index) if flags & EventFlag.MOTORS else None
            self._pads[index] = PadAdapter(
                self._router, name, vendor, standard=standard, motor=motor
            )
        elif kind == EventKind.PAD_DISCONNECTED:
            self._pads.pop(index).disconnect_pad()
        else:
            logging.getLogger("inputframe").warning("This page is not allowed to use gamepads.")

    def _handle_page_event(self, kind: int, detail: int, x: float, y: float) -> None:
        page = self._page
        if kind == EventKind.RESIZE:
            page.size = Vec2(x, y)
        elif kind == EventKind.REDUCED_MOTION:
            page.reduced_motion = bool(detail)
        elif kind == EventKind.FOCUS:
            page.focused = True
        elif kind == EventKind.COVERED:  # A text field may receive the pointers' releases.
            self._mouse.interrupt_buttons()
            self._touches.cancel_all_touches()
        else:
            if kind == EventKind.BLUR:
                page.focused = False
            page.has_pending_interruption = True
            self._interrupt_devices()

    def _interrupt_devices(self) -> None:
        self._router.interrupt_controls()
        self._keyboard.reset_state()
        self._mouse.reset_state()
        self._touches.reset_state()
        for pad in self._pads.values():
            pad.suppress_held_buttons()
