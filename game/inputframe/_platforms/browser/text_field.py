"""The Python side of `bridge/text-field.js`: an `<input>` with an on-screen keyboard for pads."""

import json
from collections.abc import Callable
from typing import Any

import inputframe_bridge as bridge
from pyodide.ffi import create_proxy

from inputframe._model.translation import translate
from inputframe._runtime.player_actions import PlayerActions
from inputframe._ui.pad_control_names import get_glyph_name
from inputframe._ui.pad_keyboard import PadKeyboard, VirtualKey
from inputframe._ui.text_line import TextLine
from inputframe._ui.theme import DEFAULT_THEME


class BrowserTextField:
    """An open text field. `on_animation_frame` receives the seconds of each animation frame."""

    def __init__(
        self,
        label: str,
        initial_text: str,
        max_length: int,
        player: PlayerActions[Any],
        on_animation_frame: Callable[[float], None],
    ) -> None:
        self._max_length = max_length
        self.keyboard = PadKeyboard(self, player)
        request = {
            "label": label,
            "initial": initial_text[:max_length],
            "limit": max_length,
            "acceptLabel": translate("OK"),
            "cancelLabel": translate("Cancel"),
            "colors": DEFAULT_THEME._asdict(),
        }
        self._dialog = bridge.promptForText(json.dumps(request))
        self._shown_state: object = None
        callbacks = (on_animation_frame, self._handle_key_click, self._hide_keyboard)
        self._proxies = [create_proxy(callback) for callback in callbacks]
        self._dialog.setCallbacks(*self._proxies)
        self._update_keyboard_element()

    @property
    def line(self) -> TextLine:
        before, after = json.loads(self._dialog.getText())
        return TextLine(before, after, self._max_length)

    @line.setter
    def line(self, line: TextLine) -> None:
        self._dialog.setText(line.before, line.after)

    async def wait_for_result(self) -> str | None:
        """Return the accepted text or None. The field is closed on any exit."""
        try:
            text: str | None = await self._dialog.result
        finally:
            self.close_field(accept=False)
            for proxy in self._proxies:
                proxy.destroy()
        return text and text[: self._max_length]

    def close_field(self, *, accept: bool) -> None:
        self._dialog.close(accept)

    def advance_time(self, seconds: float) -> None:
        self.keyboard.advance_time(seconds)
        self._update_keyboard_element()

    def _handle_key_click(self, index: int) -> None:
        self.keyboard.press_key(self.keyboard.keys[index])
        self._update_keyboard_element()

    def _hide_keyboard(self) -> None:
        self.keyboard.is_visible = False
        self._update_keyboard_element()

    def _update_keyboard_element(self) -> None:
        keyboard = self.keyboard
        keys = keyboard.keys if keyboard.is_visible else []
        focused_key = keyboard.focused_key if keys else None
        if (keys, focused_key) != self._shown_state:
            self._shown_state = (keys, focused_key)
            descriptions = [_describe_key(key, is_focused=key is focused_key) for key in keys]
            self._dialog.showKeys(json.dumps(descriptions))


def _describe_key(key: VirtualKey, *, is_focused: bool) -> dict[str, object]:
    return {
        "label": key.label,
        "span": key.span,
        "shortcut": " ".join(map(get_glyph_name, key.shortcut.glyphs)),
        "isFocused": is_focused,
        "isActive": key.is_active,
    }
