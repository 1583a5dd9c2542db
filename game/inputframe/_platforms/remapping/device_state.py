"""`GameDeviceState`, the keyboard and mouse state that follows the events that a game receives."""

from collections.abc import Iterable
from typing import Any

import pygame

from inputframe._platforms.remapping.key_codes import create_key_state

MODIFIERS_BY_SCANCODE = {
    pygame.KSCAN_LSHIFT: pygame.KMOD_LSHIFT,
    pygame.KSCAN_RSHIFT: pygame.KMOD_RSHIFT,
    pygame.KSCAN_LCTRL: pygame.KMOD_LCTRL,
    pygame.KSCAN_RCTRL: pygame.KMOD_RCTRL,
    pygame.KSCAN_LALT: pygame.KMOD_LALT,
    pygame.KSCAN_RALT: pygame.KMOD_RALT,
    pygame.KSCAN_LGUI: pygame.KMOD_LGUI,
    pygame.KSCAN_RGUI: pygame.KMOD_RGUI,
}
#: In the order of `mouse.get_pressed`.
_MOUSE_BUTTONS = (
    *(pygame.BUTTON_LEFT, pygame.BUTTON_MIDDLE, pygame.BUTTON_RIGHT),
    *(pygame.BUTTON_X1, pygame.BUTTON_X2),
)


class _ButtonSet:
    """The buttons that are down, and those that went down or up in the last pump."""

    def __init__(self) -> None:
        self.held: frozenset[int] = frozenset()
        self.pressed = self.released = self.held

    def apply_edge(self, button: int, *, is_down: bool) -> None:
        if is_down and button not in self.held:
            self.held |= {button}
            self.pressed |= {button}
        elif not is_down:
            self.held -= {button}
            self.released |= {button}


class GameDeviceState:
    """Replaces the polling functions of `pygame.key` and `pygame.mouse` on construction."""

    def __init__(self) -> None:
        self._original: dict[str, Any] = vars(pygame.mouse) | {"get_mods": pygame.key.get_mods}
        self.reset_state()
        vars(pygame.key).update(
            get_pressed=lambda: create_key_state(self._keys.held),
            get_just_pressed=lambda: create_key_state(self._keys.pressed),
            get_just_released=lambda: create_key_state(self._keys.released),
            get_mods=self.get_modifiers,
        )
        vars(pygame.mouse).update(
            get_pressed=self._get_mouse_buttons,
            get_just_pressed=lambda: _list_mouse_buttons(self._buttons.pressed),
            get_just_released=lambda: _list_mouse_buttons(self._buttons.released),
            get_pos=self.get_position,
            set_pos=self._set_position,
            get_rel=self._take_motion,
            get_focused=lambda: bool(self.virtual_position or self._original["get_focused"]()),
        )

    def reset_state(self) -> None:
        self._keys, self._buttons = _ButtonSet(), _ButtonSet()
        #: The pointer position that a pad or a finger has set, until the mouse moves.
        self.virtual_position: tuple[int, int] | None = None
        #: The motion by a pad or a finger since the last `get_rel`.
        self.virtual_motion = pygame.Vector2()
        #: Whether SDL's motion since then includes a finger's, which the game must not receive.
        self.has_withheld_motion = False

    def apply_events(self, events: Iterable[pygame.Event]) -> None:
        """Update the state with the `events` of one pump."""
        keys, buttons = self._keys, self._buttons
        keys.pressed = keys.released = buttons.pressed = buttons.released = frozenset()
        for event in events:
            if event.type in (pygame.KEYDOWN, pygame.KEYUP):
                if scancode := getattr(event, "scancode", 0):
                    keys.apply_edge(scancode, is_down=event.type == pygame.KEYDOWN)
            elif event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
                is_down = event.type == pygame.MOUSEBUTTONDOWN
                buttons.apply_edge(getattr(event, "button", 0), is_down=is_down)

    def get_modifiers(self) -> int:
        modifiers: int = self._original["get_mods"]()
        for scancode in self._keys.held:
            modifiers |= MODIFIERS_BY_SCANCODE.get(scancode, 0)
        return modifiers

    def get_position(self, desktop: bool = False) -> tuple[int, int]:
        position: tuple[int, int] = self._original["get_pos"](desktop)
        return position if desktop else self.virtual_position or position

    def _set_position(self, *position: object) -> None:
        self._original["set_pos"](*position)
        self.virtual_position = None

    def _take_motion(self) -> tuple[int, int]:
        motion = self._original["get_rel"]()
        x, y = self.virtual_motion + ((0, 0) if self.has_withheld_motion else motion)
        self.virtual_motion = pygame.Vector2()
        self.has_withheld_motion = False
        return round(x), round(y)

    def _get_mouse_buttons(self, num_buttons: int = 3, desktop: bool = False) -> tuple[bool, ...]:
        buttons: tuple[bool, ...] = self._original["get_pressed"](num_buttons, desktop)
        return buttons if desktop else _list_mouse_buttons(self._buttons.held)[:num_buttons]


def _list_mouse_buttons(buttons: frozenset[int]) -> tuple[bool, ...]:
    return tuple(button in buttons for button in _MOUSE_BUTTONS)
