"""The `Headless` class, which runs a game without a window, one frame at a time."""

from collections.abc import Sequence
from contextlib import ExitStack
from typing import Any, Self, cast

from inputframe._api.input import Input
from inputframe._app.game_runner import GameRunner
from inputframe._model.translation import SOURCE_CATALOG, get_catalog, set_catalog
from inputframe._model.vec2 import Vec2
from inputframe._persistence.store import MemoryStore, Store
from inputframe._platform_api.device_adapters.quantization import quantize_seconds
from inputframe._platforms.headless import HeadlessPlatform
from inputframe._platforms.pygame_compat.entry_point import Main
from inputframe._replay.links import parse_seed

_DEFAULT_DT = 1 / 60


class Headless:
    """Runs a game without a window, up to the end of its first frame.

    `main` is the game's `async def main`, or the path of the game's `main.py` or directory. With a
    path, the game's directory is the working directory. Call `submit` to queue events, then call
    `step` to run frames. `step` raises the exceptions of the game and of its background tasks.
    The language is English, unless `link` has a field such as `lang=fr`.
    """

    def __init__(
        self,
        main: Main,
        *,
        seed: int = 0,
        size: Sequence[float] = (1280, 720),
        store: Store | None = None,
        link: str = "",
    ) -> None:
        self._platform = HeadlessPlatform(
            parse_seed(link, str(seed)), Vec2(*map(float, size)), store or MemoryStore(), link
        )
        self._catalog = SOURCE_CATALOG
        set_catalog(self._catalog)
        runner = self.__wrapped__ = GameRunner(main, self._platform)
        with ExitStack() as cleanup:
            cleanup.callback(runner.close)
            with runner.use_game_directory():
                self._run_event_loop()
                if not runner.has_ended:
                    self._run_frame(_DEFAULT_DT)
            cleanup.pop_all()

    @property
    def controls(self) -> Input[Any]:
        """The game's `Input`. Events submitted directly to this object are not recorded."""
        return cast("Input[Any]", self._platform.router.player.facade)

    def submit(self, path: str, value: float | Sequence[float]) -> None:
        """Submit `value` for the control at `path`, through the recorder and the touch controls."""
        self._platform.router.submit_event(path, value)

    def replay(self) -> bytes:
        """Return the current recording as the bytes of a replay file."""
        self._restore_language()
        return self._platform.crash_replay or self._platform.hooks.get_replay()

    def link(self) -> str:
        """Return the game's playtest link, as a URL fragment without a base URL."""
        return self._platform.hooks.get_link()

    def answer_text(self, text: str | None) -> None:
        """Submit `text` in the field that `Host.ask_text` opened.

        A `text` of None cancels the field.
        """
        field = self._platform.text_field
        if field is None or field.done():
            raise RuntimeError("answer_text() has no text field: Host.ask_text() is not pending")
        field.set_result(text)

    @property
    def announced(self) -> list[str]:
        """The last 100 texts sent to a screen reader, including notices."""
        return self._platform.announced

    @property
    def texts(self) -> list[str]:
        """The strings that were drawn in the last frame."""
        return self._platform.null_painter.texts

    def step(self, frames: int = 1, dt: float = _DEFAULT_DT) -> Any:
        """Run `frames` frames of `dt` seconds each, and return the result of `frame()`."""
        with self.__wrapped__.use_game_directory():
            for _ in range(frames):
                self._run_frame(dt)
            return self.frame()

    def _run_frame(self, dt: float) -> None:
        tick = self._platform.frame_future
        if tick is None or self.__wrapped__.has_ended:
            raise RuntimeError("cannot run a frame: the game has ended")
        if not tick.done():
            tick.set_result(quantize_seconds(dt))
        self._run_event_loop()

    def _run_event_loop(self) -> None:
        self._restore_language()
        self.__wrapped__.run_event_loop()
        self._catalog = get_catalog()

    def _restore_language(self) -> None:
        """Activate this game's catalog, which another game in the process may have replaced."""
        set_catalog(self._catalog)

    def frame(self) -> Any:
        """Return the last frame as JSON-compatible data."""
        return self._platform.hooks.get_frame()

    def state(self) -> Any:
        """Return the result of the `state` callback of `Host.expose`, as JSON-compatible data."""
        self._restore_language()
        return self._platform.hooks.get_state()

    def blur(self) -> None:
        """Simulate a loss of window focus, starting with the next frame."""
        self._platform.focused = False
        self._platform.loses_focus = True
        self._platform.router.interrupt_controls()

    def focus(self) -> None:
        """Restore the window focus after `blur`."""
        self._platform.focused = True

    def close(self) -> None:
        """Stop the game, after all pending saves have finished."""
        self.__wrapped__.close()
        self._catalog = SOURCE_CATALOG

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
