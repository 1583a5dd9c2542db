"""Detects the long press of the Menu action on the title screen that resets the bindings.

The Menu action cannot be rebound, so this reset is always available.
"""

from inputframe import ButtonState

HOLD_SECONDS = 3.0


class BindingResetTimer:
    """Measures how long the Menu action is held. `progress` ranges from 0 to 1."""

    def __init__(self) -> None:
        self.progress = 0.0
        self._is_armed = False

    def poll_hold_completion(self, menu: ButtonState, *, is_title_active: bool) -> bool:
        """Update `progress` from the button state `menu`, and return whether the hold just
        completed.

        `is_title_active` must be true, meaning that no panel is open, from the press onward.
        """
        self._is_armed = (self._is_armed or menu.pressed) and menu.held and is_title_active
        is_complete = self._is_armed and menu.held_for >= HOLD_SECONDS
        if is_complete:
            self._is_armed = False
        self.progress = menu.held_for / HOLD_SECONDS if self._is_armed else 0.0
        return is_complete
