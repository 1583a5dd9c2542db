"""Converts between control paths and pygame's codes for keys and mouse buttons.

A game names a key by its keycode, which follows the keyboard layout. So here a path such as
`<Keyboard>/w` is the key that types W, at any position.
"""

from functools import lru_cache

import pygame

from inputframe._model.keys import KEYS, KeyDefinition

_SCANCODE_COUNT = 512
_SCANCODE_FLAG = 1 << 30
_CONTROL_CHARACTERS = {
    "enter": "\r",
    "escape": "\x1b",
    "backspace": "\b",
    "tab": "\t",
    "space": " ",
    "delete": "\x7f",
}


def _get_keycode(key: KeyDefinition) -> int:
    character = _CONTROL_CHARACTERS.get(key.name, key.label.lower())
    return ord(character) if len(character) == 1 else key.scancode | _SCANCODE_FLAG


KEYCODES_BY_PATH = {f"<Keyboard>/{name}": _get_keycode(key) for name, key in KEYS.items()}
KEYCODES_BY_PATH["<Keyboard>/contextMenu"] = pygame.K_MENU  # The only constant for that key.
MOUSE_BUTTONS_BY_PATH = {
    "<Mouse>/leftButton": pygame.BUTTON_LEFT,
    "<Mouse>/middleButton": pygame.BUTTON_MIDDLE,
    "<Mouse>/rightButton": pygame.BUTTON_RIGHT,
    "<Mouse>/backButton": pygame.BUTTON_X1,
    "<Mouse>/forwardButton": pygame.BUTTON_X2,
}
PATHS_BY_MOUSE_BUTTON = {button: path for path, button in MOUSE_BUTTONS_BY_PATH.items()}
_PATHS_BY_KEYCODE = {keycode: path for path, keycode in KEYCODES_BY_PATH.items()}
_PATHS_BY_SCANCODE = {key.scancode: f"<Keyboard>/{name}" for name, key in KEYS.items()}


def find_key_path(event: pygame.Event) -> str:
    """Return the path of the key of `event`, by its position if a US layout lacks its keycode."""
    return _PATHS_BY_KEYCODE.get(event.key) or _PATHS_BY_SCANCODE.get(event.scancode, "")


def get_scancode(keycode: int) -> int:
    # Indexing this tuple by keycode is pygame's only keycode-to-scancode conversion.
    scancodes = pygame.key.ScancodeWrapper(range(_SCANCODE_COUNT))  # type: ignore[arg-type]
    return scancodes[keycode]


@lru_cache(maxsize=16)
def create_key_state(scancodes: frozenset[int]) -> pygame.key.ScancodeWrapper:
    """Return the result of `key.get_pressed` while the keys with `scancodes` are down."""
    return pygame.key.ScancodeWrapper(code in scancodes for code in range(_SCANCODE_COUNT))
