"""Corrects the key events that SDL receives from the page."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from pyodide.ffi import create_proxy

if TYPE_CHECKING:
    from inputframe._internal_api import HeldKeys
else:  # A top-level copy of the same module, so that a game need not import the library.
    from inputframe_held_keys import HeldKeys

#: Reload, fullscreen and developer tools. SDL would cancel their default actions.
_BROWSER_SHORTCUT_KEYS = ("F5", "F11", "F12")
_FLAGS_BY_MODIFIER = {"Shift": 1, "Control": 2, "Alt": 4, "Meta": 8, "AltGraph": 16}
_FLAGS_BY_CODE = {
    f"{name}{side}": _FLAGS_BY_MODIFIER[name]
    for name in ("Shift", "Control", "Alt", "Meta")
    for side in ("Left", "Right")
} | {"AltRight": _FLAGS_BY_MODIFIER["Alt"] | _FLAGS_BY_MODIFIER["AltGraph"]}


class LostKeyUpDetector:
    """Calls `release_key` with the code of each key whose keyup event SDL does not receive."""

    def __init__(self, release_key: Callable[[str], None]) -> None:
        self._held_keys = HeldKeys(_FLAGS_BY_CODE, _FLAGS_BY_MODIFIER["Meta"], release_key)

    def handle_event(self, event_type: str, code: str, modifiers: str, is_on_canvas: bool) -> None:
        """Process a DOM event of `event_type` for the key `code`, before SDL does.

        `modifiers` has the names of the active modifiers, separated by spaces. SDL receives the
        event only if it `is_on_canvas`.
        """
        flags = sum(_FLAGS_BY_MODIFIER[name] for name in modifiers.split())
        if event_type == "keyup":
            self._held_keys.release_key(code, is_silent=is_on_canvas)
        self._held_keys.release_inactive_modifiers(flags)
        if event_type == "keydown" and is_on_canvas:
            self._held_keys.release_before_press(code, flags)
            self._held_keys.add_key(code)


def patch_keyboard(page: Any) -> None:
    """Configure `page`, the API of page/pygame/keyboard.js."""
    page.preserveDefaultActions(*_BROWSER_SHORTCUT_KEYS)
    page.attachListener(create_proxy(LostKeyUpDetector(page.releaseKey).handle_event))
