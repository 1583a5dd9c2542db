"""Converts the browser's key events into presses, correcting for missing and spurious events."""

from inputframe._model.keys import KeyDefinition
from inputframe._platform_api.event_router import EventRouter
from inputframe._platforms.browser.held_keys import HeldKeys
from inputframe._platforms.browser.wire import MODIFIERS, EventFlag

_IME_KEY_CODE = 229
_ALT_GRAPH_MILLISECONDS = 50
_ANY_MODIFIER = (
    EventFlag.CTRL | EventFlag.SHIFT | EventFlag.ALT | EventFlag.META | EventFlag.ALT_GRAPH
)
_HELD_FLAGS = MODIFIERS | {"rightAlt": EventFlag.ALT | EventFlag.ALT_GRAPH}


class KeyboardAdapter:
    """Converts browser key events to control events. Call `flush_pending_ctrl` after each batch."""

    def __init__(self, router: EventRouter, *, is_apple: bool) -> None:
        self._router = router
        self._is_apple = is_apple
        self._held_keys = HeldKeys(_HELD_FLAGS, EventFlag.META, self._submit_release)
        self._labels: dict[str, str] = {}
        self._ctrl_time_ms = 0.0
        self._is_alt_graph_held = False
        #: A left Ctrl press is deferred, since Windows sends a synthetic one before AltGr.
        self.has_pending_ctrl = False

    def handle_key_down(
        self, key: KeyDefinition, character: int, flags: int, time_ms: float, key_code: float
    ) -> None:
        name = key.name
        if name == "rightAlt" and not flags & EventFlag.REPEAT:
            self._discard_synthetic_ctrl(time_ms)
        self.sync_modifiers(flags)
        if flags & (EventFlag.COMPOSING | EventFlag.REPEAT) or key_code == _IME_KEY_CODE:
            return
        if not flags & _ANY_MODIFIER:
            self.update_label(key, character)
        if name == "capsLock" and self._is_apple:
            self._tap_key(name)
        elif name != "leftCtrl":
            if self._is_apple:
                self._held_keys.release_before_press(name, flags)
            self._press_key(name)
        elif name not in self._held_keys and not self._is_alt_graph_held:
            self._ctrl_time_ms = time_ms
            self.has_pending_ctrl = True

    def handle_key_up(self, key: KeyDefinition, flags: int) -> None:
        self.flush_pending_ctrl()
        if key.name == "capsLock" and self._is_apple:
            self._tap_key(key.name)
        self._held_keys.release_key(key.name)
        self.sync_modifiers(flags)

    def sync_modifiers(self, flags: int) -> None:
        """Release each held modifier absent from `flags`, since keyup events can be lost."""
        self.flush_pending_ctrl()
        self._held_keys.release_inactive_modifiers(flags)

    def update_label(self, key: KeyDefinition, character: int) -> None:
        text = chr(character).lower()
        if key.printable and text.isprintable() and self._labels.get(key.name) != text:
            self._labels[key.name] = text
            self._router.set_key_labels({key.name: text})

    def flush_pending_ctrl(self) -> None:
        if self.has_pending_ctrl:
            self.has_pending_ctrl = False
            self._press_key("leftCtrl")

    def reset_state(self) -> None:
        """Clear the held keys without submitting events. Call this method after an interrupt."""
        self._held_keys.clear()
        self.has_pending_ctrl = self._is_alt_graph_held = False

    def _discard_synthetic_ctrl(self, time_ms: float) -> None:
        if time_ms - self._ctrl_time_ms >= _ALT_GRAPH_MILLISECONDS:
            return
        if self.has_pending_ctrl:
            self.has_pending_ctrl = False
            self._is_alt_graph_held = True
        elif "leftCtrl" in self._held_keys:  # Ctrl and AltGr arrived in different frames.
            self._held_keys.release_key("leftCtrl", is_silent=True)
            self._router.interrupt_controls("<Keyboard>/leftCtrl")
            self._is_alt_graph_held = True

    def _tap_key(self, name: str) -> None:
        self._press_key(name)
        self._held_keys.release_key(name)

    def _press_key(self, name: str) -> None:
        if name not in self._held_keys:
            self._held_keys.add_key(name)
            self._router.submit_event(f"<Keyboard>/{name}", 1.0)

    def _submit_release(self, name: str) -> None:
        self._router.submit_event(f"<Keyboard>/{name}", 0.0)
        if name == "rightAlt":
            self._is_alt_graph_held = False
