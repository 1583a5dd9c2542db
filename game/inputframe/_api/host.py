"""The `Host` class, which provides platform-independent services to a running game."""

import asyncio
from collections.abc import Callable, Coroutine, Sequence
from os import PathLike
from typing import Any, Generic, TypeVar

from inputframe._api.input import Input
from inputframe._app.session import HostSession
from inputframe._model.frame import InputFrame
from inputframe._model.plain_data import convert_to_plain_data
from inputframe._model.vec2 import Vec2
from inputframe._persistence.store import Store
from inputframe._persistence.synchronizer import SaveState
from inputframe._ui.theme import Theme
from inputframe._ui.touch_layout import TouchControl

F = TypeVar("F", bound=InputFrame)


class Host(Generic[F]):
    """Provides a game's frame loop, drawing, sound and storage. `connect` creates the instance."""

    def __init__(self, session: HostSession[F], controls: Input[F]) -> None:
        self.__wrapped__ = session
        #: The live input: maps, claims, prompts and bindings.
        self.controls = controls
        #: The painter for the game's view.
        self.painter = session.painter
        #: This game's saved files. No name collides with the library's own files.
        self.store: Store = session.game_store

    def next_frame(self) -> Coroutine[Any, Any, F]:
        """Present the current frame, wait for the next frame, and return the new input frame.

        The result must be awaited.
        """
        return self.__wrapped__.wait_for_frame()

    @property
    def dt(self) -> float:
        """The seconds between the last two frames, at most 0.1."""
        return self.__wrapped__.dt

    @property
    def seed(self) -> int:
        """The game's random seed, which is read from the launch link or else generated randomly.

        `link` includes the seed.
        """
        return self.__wrapped__.seed

    @seed.setter
    def seed(self, seed: int) -> None:
        self.__wrapped__.seed = seed

    @property
    def tunables(self) -> dict[str, float]:
        """The value of each `Tunable` passed to `connect`. `link` includes changed values."""
        return self.__wrapped__.tunables

    @tunables.setter
    def tunables(self, tunables: dict[str, float]) -> None:
        self.__wrapped__.tunables = tunables

    @property
    def size(self) -> Vec2:
        """The view's width and height, in the units of drawing and of pointer positions."""
        return self.__wrapped__.platform.size

    @property
    def safe_area(self) -> tuple[float, float, float, float]:
        """The left, top, right and bottom insets for a phone's notch and rounded corners."""
        return self.__wrapped__.platform.safe_area

    @property
    def focused(self) -> bool:
        """Whether the game has the keyboard focus."""
        return self.__wrapped__.platform.focused

    @property
    def disturbed(self) -> bool:
        """Whether focus, fullscreen or pointer lock was lost in this frame.

        A game should pause when this property is true.
        """
        return self.__wrapped__.platform.disturbed

    @property
    def reduced_motion(self) -> bool:
        """Whether the player's system has the reduced motion setting on."""
        return self.__wrapped__.platform.reduced_motion

    @property
    def is_playback(self) -> bool:
        """Whether the game is being played back from a replay.

        Use this to skip effects outside the game, such as telemetry. The game's state must not
        depend on it.
        """
        return self.__wrapped__.run.is_playback

    @property
    def save_state(self) -> SaveState:
        """The `SaveState` of the latest change to the bindings or preferences."""
        return self.__wrapped__.settings.save_state

    def keep_link_settings(self) -> None:
        """Replace the player's saved bindings and preferences with the launch link's settings."""
        self.__wrapped__.settings.keep_link_settings()

    def play_sound(self, wav: bytes, volume: float = 1.0) -> None:
        """Play `wav`, the bytes of a WAV file, at a `volume` from 0 to 1."""
        self.__wrapped__.platform.play_sound(wav, volume)

    def announce(self, text: str) -> None:
        """Send `text` to a screen reader."""
        self.__wrapped__.announce_text(text)

    def notify(self, text: str) -> None:
        """Show `text` over the game temporarily, and send `text` to a screen reader."""
        self.__wrapped__.show_notice(text)

    def lock_pointer(self, locked: bool) -> None:
        """If `locked`, hide the pointer and report only motion deltas.

        Otherwise release the lock.
        """
        self.__wrapped__.platform.lock_pointer(locked)

    def set_touch_controls(self, layout: Sequence[TouchControl]) -> None:
        """Set the on-screen controls to `layout`, visible while the touchscreen is active."""
        self.__wrapped__.touch_controls.set_layout(layout)

    async def edit_touch_controls(
        self, theme: Theme | None = None, backdrop: Callable[[], object] | None = None
    ) -> None:
        """Let the player move and resize the touch controls, until the player closes the editor.

        The result is saved with the player's preferences. The game's actions are suspended
        meanwhile. `theme` and `backdrop` are as for `show_controls`. If the game has never set
        touch controls, this method returns at once.
        """
        from inputframe._ui.touch_editor import run_touch_editor

        await run_touch_editor(self.__wrapped__, theme, backdrop)

    def ask_text(self, label: str, initial: str = "", limit: int = 200) -> asyncio.Task[str | None]:
        """Open a text field titled `label`, with the text `initial` and at most `limit` characters.

        Await the returned task, or continue with frames until `task.done()` is true. The task's
        result is the text, or None if the player cancels. Cancelling the task closes the field.
        Actions get no key events while the field is open.

        The recording omits the text. If the game saves the text and reads it back, the Share dialog
        shows that file before offering the replay.
        """
        return asyncio.ensure_future(self.__wrapped__.ask_text(label, initial, limit))

    def expose(
        self,
        *,
        state: Callable[[], object] | None = None,
        frame: Callable[[], object] | None = None,
    ) -> None:
        """Register the `state` and `frame` callbacks that tests read. Playback verifies `state`."""
        if state is not None:
            self.__wrapped__.recorder.get_state = lambda: convert_to_plain_data(state())
        if frame is not None:
            self.__wrapped__.hooks.get_frame = lambda: convert_to_plain_data(frame())

    def link(self) -> str:
        """Return a link to this game with the current seed, tunables, bindings and preferences."""
        return self.__wrapped__.format_link()

    def replay(self) -> bytes:
        """Return the current recording as the bytes of a replay file."""
        return self.__wrapped__.recorder.create_replay()

    def log_event(self, name: str, /, **fields: object) -> None:
        """Add the event `name`, with `fields` and the replay time, to this run's reports.

        The limits are those of `inputframe.log_event`.
        """
        self.__wrapped__.run.log_event(name, fields)

    def share(self) -> None:
        """Open the Share dialog, which offers `link`, `replay` and a report to the player."""
        if message := self.__wrapped__.platform.share_game():
            self.notify(message)

    def watch(self, file: str | PathLike[str], reload: Callable[[], object]) -> None:
        """Under `inputframe play`, call `reload` when `file` is saved, instead of restarting.

        If `reload` raises `ValueError`, the message is shown and the game continues. The asset's
        file is always watched.
        """
        self.__wrapped__.watch_file(file, reload)

    async def show_controls(
        self, theme: Theme | None = None, backdrop: Callable[[], object] | None = None
    ) -> None:
        """Run the controls screen in the colors of `theme`, until the player closes the screen.

        The game's actions are suspended meanwhile. `backdrop` is called in each frame to draw the
        background.
        """
        from inputframe._ui.controls_controller import run_controls_screen

        await run_controls_screen(self.__wrapped__, theme, backdrop)
