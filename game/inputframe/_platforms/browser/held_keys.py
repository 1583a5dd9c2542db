"""Tracks the held keys, and infers the keyup events that a browser does not send.

This module must import nothing from inputframe: a pygame site includes it as the top-level module
`inputframe_held_keys`, with or without the library.
"""

from collections.abc import Callable, Mapping


class HeldKeys:
    """A set of key names, which calls `on_release` with each key that it releases.

    While a modifier key is held, every event has at least one of its bits in `flags_by_modifier`.
    `meta_flag` is the bit of the Meta keys.
    """

    def __init__(
        self,
        flags_by_modifier: Mapping[str, int],
        meta_flag: int,
        on_release: Callable[[str], None],
    ) -> None:
        self._flags_by_modifier = flags_by_modifier
        self._meta_flag = meta_flag
        self._on_release = on_release
        self._keys: dict[str, None] = {}

    def __contains__(self, key: str) -> bool:
        return key in self._keys

    def add_key(self, key: str) -> None:
        self._keys[key] = None

    def clear(self) -> None:
        """Remove every key without calling `on_release`."""
        self._keys.clear()

    def release_key(self, key: str, *, is_silent: bool = False) -> None:
        """Release `key` if it is held. If `is_silent`, `on_release` is not called for `key`."""
        if key not in self._keys:
            return
        del self._keys[key]
        if not is_silent:
            self._on_release(key)
        if self._flags_by_modifier.get(key) == self._meta_flag:
            # macOS sends no keyup for a key that is released while Meta is held.
            for other in [held for held in self._keys if held not in self._flags_by_modifier]:
                self.release_key(other)

    def release_inactive_modifiers(self, flags: int) -> None:
        """Release each held modifier that is absent from an event's `flags`.

        Windows sends one keyup for both Shift keys, and system shortcuts consume others.
        """
        for key in [held for held in self._keys if held in self._flags_by_modifier]:
            if not flags & self._flags_by_modifier[key]:
                self.release_key(key)

    def release_before_press(self, key: str, flags: int) -> None:
        """Release `key` before its keydown with `flags`. In Cmd+Z, Z, the first Z has no keyup."""
        if flags & self._meta_flag and key not in self._flags_by_modifier:
            self.release_key(key)
