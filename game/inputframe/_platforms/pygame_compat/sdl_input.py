"""`SimulatedSdlInput`, which gives SDL's dummy video driver a keyboard, mouse and touchscreen."""

from collections.abc import Iterable
from typing import Any

import pygame

from inputframe._model.keys import KeyDefinition
from inputframe._platforms.browser.devices import BridgeEvent
from inputframe._platforms.browser.wire import KEYS_BY_INDEX, EventFlag, EventKind
from inputframe._platforms.pygame_compat.game_display import get_display_size
from inputframe._platforms.remapping.device_state import MODIFIERS_BY_SCANCODE
from inputframe._platforms.remapping.key_codes import KEYCODES_BY_PATH

#: In the order of the bits of `PointerEvent.buttons`.
_MOUSE_BUTTONS = (pygame.BUTTON_LEFT, pygame.BUTTON_RIGHT, pygame.BUTTON_MIDDLE)
_SHIFTED_CHARACTERS = str.maketrans("`1234567890-=[]\\;',./", '~!@#$%^&*()_+{}|:"<>?')
_FINGER_EVENT_TYPES = {
    EventKind.POINTER_DOWN: pygame.FINGERDOWN,
    EventKind.POINTER_MOVE: pygame.FINGERMOTION,
    EventKind.POINTER_UP: pygame.FINGERUP,
}
_WHEEL_NOTCH_PIXELS = 100


class SimulatedSdlInput:
    """Converts bridge events to those that SDL creates in a page, with a US keyboard layout.

    It patches pygame on construction, which must precede that of `GameEventQueue`.
    """

    def __init__(self) -> None:
        self._events: list[pygame.Event] = []
        self._held_keys: dict[KeyDefinition, None] = {}
        self._button_bits = 0
        self._position = self._last_read_position = (0, 0)
        self._has_mouse_focus = False
        self._has_key_focus = True
        self._finger_positions: dict[int, tuple[float, float]] = {}
        #: The finger that also acts as the mouse.
        self._primary_finger: int | None = None
        self._read_real_events = pygame.event.get
        vars(pygame.event).update(get=self._take_events)
        vars(pygame.key).update(get_focused=lambda: self._has_key_focus)
        vars(pygame.mouse).update(
            get_pos=lambda desktop=False: self._position,
            set_pos=self._set_position,
            get_rel=self._take_motion,
            get_focused=lambda: self._has_mouse_focus,
        )

    def dispatch_events(self, events: Iterable[BridgeEvent]) -> None:
        """Queue SDL's events for `events`, whose positions are in the display surface's pixels."""
        for kind, source, detail, flags, x, y, _, _ in events:
            if kind in (EventKind.KEY_DOWN, EventKind.KEY_UP):
                self._set_key(KEYS_BY_INDEX[source], is_down=kind == EventKind.KEY_DOWN)
            elif kind in _FINGER_EVENT_TYPES and flags & EventFlag.TOUCH:
                self._update_finger(kind, source, x, y)
            elif kind in _FINGER_EVENT_TYPES:
                self._update_mouse(x, y, detail, is_touch=False)
            elif kind == EventKind.WHEEL:
                self._scroll_wheel(x / _WHEEL_NOTCH_PIXELS, -y / _WHEEL_NOTCH_PIXELS)
            elif kind in (EventKind.BLUR, EventKind.FOCUS):
                self._set_focus(has_focus=kind == EventKind.FOCUS)

    def _take_events(self) -> list[pygame.Event]:
        real_events = self._read_real_events()
        events, self._events = self._events, []
        return real_events + events

    def _queue_event(self, event_type: int, **attributes: Any) -> None:
        self._events.append(pygame.Event(event_type, attributes, window=None))

    def _set_key(self, key: KeyDefinition, *, is_down: bool) -> None:
        is_change = is_down != (key in self._held_keys)
        if is_down:
            self._held_keys[key] = None
        else:
            self._held_keys.pop(key, None)
        modifiers = sum(MODIFIERS_BY_SCANCODE.get(held.scancode, 0) for held in self._held_keys)
        keycode = KEYCODES_BY_PATH[f"<Keyboard>/{key.name}"]
        text = chr(keycode) if keycode <= pygame.K_DELETE else ""
        if modifiers & pygame.KMOD_SHIFT:
            text = text.upper().translate(_SHIFTED_CHARACTERS)
        if is_change:
            event_type = pygame.KEYDOWN if is_down else pygame.KEYUP
            attributes = {"key": keycode, "mod": modifiers, "scancode": key.scancode}
            self._queue_event(event_type, unicode=text, **attributes)
        if is_down and text and text.isprintable() and not modifiers & ~pygame.KMOD_SHIFT:
            self._queue_event(pygame.TEXTINPUT, text=text)

    def _update_mouse(self, x: float, y: float, button_bits: int, *, is_touch: bool) -> None:
        width, height = get_display_size()
        position = int(min(max(x, 0), width - 1)), int(min(max(y, 0), height - 1))
        origin = self._position if self._has_mouse_focus else position
        if position != self._position or not self._has_mouse_focus:
            motion = position[0] - origin[0], position[1] - origin[1]
            buttons = tuple(self._button_bits >> bit & 1 for bit in (0, 2, 1))
            self._queue_event(
                pygame.MOUSEMOTION, pos=position, rel=motion, buttons=buttons, touch=is_touch
            )
        if not self._has_mouse_focus:
            self._last_read_position = position
        self._position, self._has_mouse_focus = position, True
        for bit, button in enumerate(_MOUSE_BUTTONS):
            if (button_bits ^ self._button_bits) >> bit & 1:
                self._queue_button(button, is_down=bool(button_bits >> bit & 1), is_touch=is_touch)
        self._button_bits = button_bits

    def _queue_button(self, button: int, *, is_down: bool, is_touch: bool = False) -> None:
        event_type = pygame.MOUSEBUTTONDOWN if is_down else pygame.MOUSEBUTTONUP
        self._queue_event(event_type, pos=self._position, button=button, touch=is_touch, clicks=1)

    def _scroll_wheel(self, x: float, y: float) -> None:
        if int(y):
            button = pygame.BUTTON_WHEELUP if y > 0 else pygame.BUTTON_WHEELDOWN
            self._queue_button(button, is_down=True)
            self._queue_button(button, is_down=False)
        amounts = {"x": int(x), "y": int(y), "precise_x": x, "precise_y": y}
        self._queue_event(pygame.MOUSEWHEEL, flipped=False, touch=False, **amounts)

    def _update_finger(self, kind: int, finger_id: int, x: float, y: float) -> None:
        width, height = get_display_size()
        is_lifted = kind == EventKind.POINTER_UP
        if kind == EventKind.POINTER_DOWN:
            if not (0 <= x < width and 0 <= y < height):
                return
            if self._primary_finger is None:
                self._primary_finger = finger_id
        elif finger_id not in self._finger_positions:
            return
        last_x, last_y = self._finger_positions.pop(finger_id, (x, y))
        if not is_lifted:
            self._finger_positions[finger_id] = x, y
        if finger_id == self._primary_finger:
            self._update_mouse(x, y, int(not is_lifted), is_touch=True)
            self._primary_finger = None if is_lifted else finger_id
        position = {"x": x / width, "y": y / height, "pressure": 1.0}
        motion = {"dx": (x - last_x) / width, "dy": (y - last_y) / height}
        self._queue_event(
            _FINGER_EVENT_TYPES[kind], touch_id=1, finger_id=finger_id, **position, **motion
        )

    def _set_focus(self, *, has_focus: bool) -> None:
        if has_focus == self._has_key_focus:
            return
        self._has_key_focus = has_focus
        for key in [] if has_focus else list(self._held_keys):
            self._set_key(key, is_down=False)
        state = pygame.APPINPUTFOCUS
        self._events.append(pygame.Event(pygame.ACTIVEEVENT, gain=int(has_focus), state=state))
        self._queue_event(pygame.WINDOWFOCUSGAINED if has_focus else pygame.WINDOWFOCUSLOST)

    def _set_position(self, *position: Any) -> None:
        x, y = pygame.Vector2(*position)
        self._position = self._last_read_position = int(x), int(y)

    def _take_motion(self) -> tuple[int, int]:
        (x, y), (last_x, last_y) = self._position, self._last_read_position
        self._last_read_position = self._position
        return x - last_x, y - last_y
