"""A driver that runs the game in the test process, without a browser."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from inputframe import Headless, MemoryStore
from inputframe._internal_api import BrowserDevices, EventKind, PageState
from inputframe_web.testing.errors import GameEndedError, GameError
from inputframe_web.testing.frame import Frame
from inputframe_web.testing.headless_devices import create_event
from inputframe_web.testing.headless_driver import HeadlessDriver


class HeadlessGame(HeadlessDriver):
    """The driver of a game that uses the library. The game's exceptions propagate from `step`."""

    def __init__(self, game_directory: Path, fragment: str, size: Sequence[float]) -> None:
        super().__init__()
        self._game_directory = game_directory
        self._fragment = fragment
        self._size = size
        self._store = MemoryStore(self._stored_texts)
        self._start_game()

    @property
    def texts(self) -> list[str]:
        """The strings that the last frame drew with the painter."""
        return self._game.texts

    @property
    def announced(self) -> list[str]:
        """The last 100 screen reader announcements, including notices."""
        return self._game.announced

    def answer_text(self, text: str | None) -> None:
        """Submit `text` to the field that `Host.ask_text` opened, or cancel if `text` is None."""
        self._game.answer_text(text)

    def step(self, frames: int = 1, dt: float = 1 / 60) -> Frame:
        self._gamepads.poll_pads()
        self._flush_events()
        try:
            self._game.step(frames, dt)
        except RuntimeError as error:
            if str(error) == "cannot run a frame: the game has ended":
                raise GameEndedError(str(error)) from None
            raise
        return self.frame()

    def frame(self) -> Frame:
        frame: Frame = self._game.frame()
        return frame

    def state(self) -> Any:
        return self._game.state()

    def blur(self) -> None:
        self._events.append(create_event(EventKind.BLUR))
        self._flush_events()
        self._game.blur()

    def focus(self) -> None:
        self._game.focus()

    def link(self) -> str:
        return self._game.link()

    def replay(self) -> bytes:
        return self._game.replay()

    def get_view_size(self) -> tuple[float, float]:
        width, height = self._size
        return width, height

    def screenshot(self) -> bytes:
        from inputframe_web.testing.screenshots import encode_png

        pygame = sys.modules.get("pygame")
        if not (pygame and (surface := pygame.display.get_surface())):
            raise GameError(
                "A headless game has pixels only if it opens a pygame window. For a game that "
                "draws with host.painter, use the `game` fixture."
            )
        return encode_png(surface.size, pygame.image.tobytes(surface, "RGB"))

    def close(self) -> None:
        """Stop the game, and wait for pending saves to complete."""
        self._game.close()

    def _start_game(self) -> None:
        self._game = Headless(
            self._game_directory, size=self._size, store=self._store, link=self._fragment
        )
        self._clear_events()
        self._devices = BrowserDevices(
            self._game.__wrapped__.platform.router, PageState(), self._gamepads, is_apple=False
        )

    def _flush_events(self) -> None:
        self._devices.dispatch_events(self._events)
        self._events.clear()

    def _restart_game(self) -> None:
        self.close()
        self._start_game()

    def _reset_game(self) -> None:
        self.close()
        self._stored_texts.clear()
        self._create_devices()
        self._start_game()

    def _inspect_game(self, method: str, argument: str) -> str:
        raise GameError(
            "evaluate() is for a game that does not use inputframe. Pass the values to "
            "host.expose(state=...), and read them with state()."
        )

    def _list_bound_controls(self) -> list[str]:
        return self._game.__wrapped__.platform.router.player.config.asset.list_control_paths()
