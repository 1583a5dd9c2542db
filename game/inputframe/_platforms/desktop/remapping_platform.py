"""The `Platform` for an unchanged pygame game on the desktop."""

from collections.abc import Callable
from pathlib import Path

import pygame

from inputframe._model.keys import KEYS
from inputframe._platform_api.event_router import EventRouter
from inputframe._platform_api.platform import InspectionHooks
from inputframe._platforms.desktop.dialog import ModalDialog
from inputframe._platforms.desktop.platform import DesktopPlatform
from inputframe._platforms.desktop.remapping_window import RemappingWindow

#: The remapper submits keys itself, named by their keycodes.
_KEYBOARD_EVENTS = (pygame.KEYDOWN, pygame.KEYUP, pygame.KEYMAPCHANGED)
#: Replaces the labels of the player's layout, which are by position.
_US_KEY_LABELS = {key.name: key.label for key in KEYS.values() if key.printable}


class RemappingDesktopPlatform(DesktopPlatform):
    """Uses the open `window` of the game in `game_directory`. `on_quit` precedes `pygame.quit`."""

    def __init__(
        self, game_directory: Path, window: RemappingWindow, on_quit: Callable[[], None]
    ) -> None:
        super().__init__(game_directory, window)
        self.has_debugger = False  # F8 is the game's.
        pygame.register_quit(on_quit)

    def attach_router(self, router: EventRouter, hooks: InspectionHooks) -> None:
        super().attach_router(router, hooks)
        router.set_key_labels(_US_KEY_LABELS)

    async def _run_dialog(self, dialog: ModalDialog) -> None:
        with self._router.suppress_keyboard():
            await super()._run_dialog(dialog)

    def _dispatch_events(self, events: list[pygame.Event]) -> None:
        super()._dispatch_events([event for event in events if event.type not in _KEYBOARD_EVENTS])
