"""Converts pygame events into control events, without accessing the queue or the window."""

import sys

import pygame

from inputframe._model.keys import KEYS
from inputframe._platform_api.device_adapters.pointer_adapters import (
    CursorAdapter,
    TouchAdapter,
    WheelAdapter,
)
from inputframe._platform_api.event_router import EventRouter
from inputframe._platforms.desktop.pads import SdlPadManager

_KEY_PATHS = {key.scancode: f"<Keyboard>/{key.name}" for key in KEYS.values()}
_PRINTABLE_KEYS = {key.scancode: key.name for key in KEYS.values() if key.printable}
_BUTTON_PATHS = {
    pygame.BUTTON_LEFT: "<Mouse>/leftButton",
    pygame.BUTTON_MIDDLE: "<Mouse>/middleButton",
    pygame.BUTTON_RIGHT: "<Mouse>/rightButton",
    pygame.BUTTON_X1: "<Mouse>/backButton",
    pygame.BUTTON_X2: "<Mouse>/forwardButton",
}
_MOUSE_EVENTS = (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)
# A Mac has no touchscreen, and SDL reports its trackpad as one.
_TOUCH_EVENTS = (
    () if sys.platform == "darwin" else (pygame.FINGERDOWN, pygame.FINGERMOTION, pygame.FINGERUP)
)
_SCANCODE_COUNT = 512
_KEYCODES = range(ord("!"), 0x1100)  # Latin to Georgian


class SdlEventAdapter:
    """Converts one frame's SDL events as a batch, since a conversion can depend on later events."""

    def __init__(self, router: EventRouter) -> None:
        self.focused = True
        #: Whether the last batch of events included a focus loss.
        self.disturbed = False
        self._router = router
        self._held_paths: set[str] = set()
        self._cursor = CursorAdapter(router, "<Mouse>")
        self._wheel = WheelAdapter(router)
        self._touches = TouchAdapter(router)
        self._pads = SdlPadManager(router)
        self._read_keyboard_layout()

    def handle_events(self, events: list[pygame.Event], size: tuple[float, float]) -> None:
        """Submit `events`. The view's `size` scales SDL's normalized touch positions."""
        focus_loss_count = [event.type for event in events].count(pygame.WINDOWFOCUSLOST)
        self.disturbed = focus_loss_count > 0
        for event in events:
            if focus_loss_count and event.type in (pygame.KEYUP, pygame.MOUSEBUTTONUP):
                continue  # SDL synthesizes releases just before it reports a focus loss.
            if event.type in (pygame.KEYDOWN, pygame.KEYUP):
                self._set_button(
                    _KEY_PATHS.get(event.scancode), is_down=event.type == pygame.KEYDOWN
                )
            elif event.type in _MOUSE_EVENTS:
                if not getattr(event, "touch", False):
                    self._handle_mouse_event(event)
            elif event.type == pygame.MOUSEWHEEL:
                # SDL accumulates fractional notches, and pygame drops events with no whole notch.
                self._wheel.submit_scroll(event.x, -event.y)
            elif event.type in _TOUCH_EVENTS:
                self._handle_touch_event(event, event.x * size[0], event.y * size[1])
            elif event.type == pygame.WINDOWFOCUSLOST:
                focus_loss_count -= 1
                self.focused = False
                self.interrupt_controls()
            elif event.type == pygame.WINDOWFOCUSGAINED:
                self.focused = True
            elif event.type == pygame.KEYMAPCHANGED:
                self._read_keyboard_layout()
        self._pads.handle_events(events)

    def interrupt_controls(self) -> None:
        """Interrupt all held controls, without release events."""
        self._router.interrupt_controls()
        self._held_paths.clear()
        self._touches.reset_state()
        self._pads.suppress_held_buttons()

    def _set_button(self, path: str | None, *, is_down: bool) -> None:
        if path is not None and is_down != (path in self._held_paths):
            if is_down:
                self._held_paths.add(path)
            else:
                self._held_paths.remove(path)
            self._router.submit_event(path, float(is_down))

    def _handle_mouse_event(self, event: pygame.Event) -> None:
        if not pygame.mouse.get_relative_mode():
            self._cursor.submit_position(*event.pos)
        elif event.type == pygame.MOUSEMOTION:
            self._cursor.submit_delta(*event.rel)
        if event.type != pygame.MOUSEMOTION:
            self._set_button(
                _BUTTON_PATHS.get(event.button), is_down=event.type == pygame.MOUSEBUTTONDOWN
            )

    def _handle_touch_event(self, event: pygame.Event, x: float, y: float) -> None:
        if event.type == pygame.FINGERDOWN:
            self._touches.begin_touch(event.finger_id, x, y)
        elif event.type == pygame.FINGERMOTION:
            self._touches.move_touch(event.finger_id, x, y)
        else:
            self._touches.end_touch(event.finger_id, x, y)

    def _read_keyboard_layout(self) -> None:
        # Indexing this tuple by keycode is pygame's only keycode-to-scancode conversion.
        scancodes_by_keycode = pygame.key.ScancodeWrapper(range(_SCANCODE_COUNT))  # type: ignore[arg-type]
        names = ((_PRINTABLE_KEYS.get(scancodes_by_keycode[code]), chr(code)) for code in _KEYCODES)
        self._router.set_key_labels({name: label for name, label in names if name})
