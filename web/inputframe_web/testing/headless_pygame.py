"""A driver that runs an unchanged pygame game in a child process, without a browser."""

from collections.abc import Sequence
from contextlib import ExitStack, suppress
from typing import Any

from inputframe._internal_api import EventKind
from inputframe_web.source.game import GameSource
from inputframe_web.source.game_controls import resolve_controls
from inputframe_web.testing.errors import GameError
from inputframe_web.testing.frame import Frame
from inputframe_web.testing.game_process import GameProcess
from inputframe_web.testing.game_sandbox import GameSandbox
from inputframe_web.testing.headless_devices import create_event
from inputframe_web.testing.headless_driver import HeadlessDriver


class HeadlessPygame(HeadlessDriver):
    """Runs a copy of `game`, which hangs if one frame takes over `timeout` seconds of real time."""

    def __init__(
        self, game: GameSource, fragment: str, size: Sequence[float], timeout: float
    ) -> None:
        if not timeout > 0:
            raise ValueError(f"timeout must be a positive number of seconds, not {timeout!r}")
        super().__init__()
        self.unchanged_game = game
        self._settings = {
            "controls": resolve_controls(game),
            "game_id": game.info.id,
            "link": fragment,
            "size": tuple(size),
            "timeout": timeout,
        }
        self._sandbox = GameSandbox(game)
        with ExitStack() as cleanup:
            cleanup.callback(self._sandbox.close)
            self._start_game()
            cleanup.pop_all()

    @property
    def texts(self) -> list[str]:
        """The strings that the library's screens drew in the last frame."""
        return list(self._process.call_method("texts"))

    @property
    def announced(self) -> list[str]:
        """The last 100 screen reader announcements, including notices."""
        return list(self._process.call_method("announced"))

    def step(self, frames: int = 1, dt: float = 1 / 60) -> Frame:
        __tracebackhide__ = True
        self._gamepads.poll_pads()
        events = self._events.copy()
        self._events.clear()
        frame: Frame = self._process.call_method(
            "step", len(range(frames)), float(dt), events, self._gamepads.ids
        )
        self._process.check_outcome()
        return frame

    def frame(self) -> Frame:
        frame: Frame = self._process.call_method("frame")
        return frame

    def state(self) -> Any:
        return None

    def blur(self) -> None:
        self._events.append(create_event(EventKind.BLUR))

    def focus(self) -> None:
        self._events.append(create_event(EventKind.FOCUS))

    def link(self) -> str:
        return str(self._process.call_method("link"))

    def replay(self) -> bytes:
        return bytes(self._process.call_method("replay"))

    def close(self) -> None:
        self._process.close()
        self._sandbox.close()

    def _inspect_game(self, method: str, argument: str) -> str:
        return str(self._process.call_method("inspect", method, argument))

    def _start_game(self) -> None:
        self._clear_events()
        self._process = GameProcess(self._sandbox, self._settings, self._stored_texts)
        with ExitStack() as cleanup:
            cleanup.callback(self._process.close)
            self._process.wait_for_first_frame()
            cleanup.pop_all()

    def _restart_game(self) -> None:
        with suppress(GameError):  # The process of a game that hung is gone.
            self._process.call_method("flush")
        self._process.close()
        self._start_game()

    def _reset_game(self) -> None:
        self._process.close()
        self._sandbox.reset_files()
        self._stored_texts.clear()
        self._create_devices()
        self._start_game()
