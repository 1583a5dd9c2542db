"""Converts between pygame's `K_` constants and the paths of keyboard controls."""

from inputframe._internal_api import KEYS

_IRREGULAR_CONSTANTS = {
    "enter": "RETURN",
    "contextMenu": "MENU",
    "back": "AC_BACK",
    **{f"{direction}Arrow": direction.upper() for direction in ("up", "down", "left", "right")},
    **{
        f"{side}{modifier}": f"{side[0]}{modifier}".upper()
        for side in ("left", "right")
        for modifier in ("Ctrl", "Shift", "Alt", "Meta")
    },
    **{name: f"KP_{name[6:].upper()}" for name in KEYS if name.startswith("numpad")},
}
#: pygame has no constant for these.
_UNNAMED_KEYS = {"OEM1", "OEM2", "OEM3", *(f"f{number}" for number in range(16, 25))}

CONSTANTS_BY_PATH = {
    f"<Keyboard>/{name}": "K_"
    + _IRREGULAR_CONSTANTS.get(name, name if len(name) == 1 else name.upper())
    for name in KEYS
    if name not in _UNNAMED_KEYS
}
_PATHS_BY_NAME = {
    **{constant[2:].casefold(): path for path, constant in CONSTANTS_BY_PATH.items()},
    **{f"kp{digit}": f"<Keyboard>/numpad{digit}" for digit in range(10)},
    **{
        f"{side[0]}{alias}": f"<Keyboard>/{side}Meta"
        for side in ("left", "right")
        for alias in ("gui", "super")
    },
    "numlockclear": "<Keyboard>/numLock",
    "scrollock": "<Keyboard>/scrollLock",
    "break": "<Keyboard>/pause",
    "enter": "<Keyboard>/enter",
    "print": "<Keyboard>/printScreen",
    " ": "<Keyboard>/space",
}
#: pygame's other constants, for which a US keyboard has no key.
_UNSUPPORTED_NAMES = {
    *("ampersand", "asterisk", "at", "caret", "colon", "dollar", "exclaim", "greater", "hash"),
    *("leftparen", "less", "percent", "plus", "question", "quotedbl", "rightparen", "underscore"),
    *("clear", "currencysubunit", "currencyunit", "euro", "help", "mode", "power", "sysreq"),
    "unknown",
}


def find_key_path(constant: str) -> str | None:
    """Return the path for `constant`, such as "K_a". Letter case and the prefix are optional."""
    return _PATHS_BY_NAME.get(_normalize_constant(constant))


def is_unsupported_key(constant: str) -> bool:
    """Return whether `constant` exists in pygame, but has no path."""
    return _normalize_constant(constant) in _UNSUPPORTED_NAMES


def _normalize_constant(constant: str) -> str:
    return constant.casefold().removeprefix("pygame.").removeprefix("pg.").removeprefix("k_")
