"""The interface that the browser, desktop, headless and playback platforms implement."""

from collections.abc import Awaitable, Callable, Collection
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol

from inputframe._model.vec2 import Vec2
from inputframe._persistence.store import Store
from inputframe._platform_api.drawing.painter import Painter
from inputframe._platform_api.event_router import EventRouter
from inputframe._platform_api.game_shell import GameShell
from inputframe._platform_api.overlay_view import OverlayView
from inputframe._replay.game_run import GameRun

#: The environment variable that a site's launcher sets to "1" if the site has the F8 debugger.
DEBUGGER_VARIABLE = "INPUTFRAME_DEBUGGER"


@dataclass
class InspectionHooks:
    """The callbacks through which a page, a test or a file watcher accesses a running game."""

    #: Both return JSON-serializable data.
    get_frame: Callable[[], object]
    get_state: Callable[[], object]
    #: The playtest link, and the bytes of the replay so far.
    get_link: Callable[[], str]
    get_replay: Callable[[], bytes]
    #: The saved and imported text in that replay, which the player must see before sending it.
    get_personal_text: Callable[[], str]
    #: The events and the replay time, for a report.
    run: GameRun
    #: Adds the state to `frame_samples`, as a request for a replay in a frame does.
    sample_state: Callable[[], object]
    frame_samples: Collection[object]
    #: Records a crash that occurred outside Python, given the name of its type.
    report_crash: Callable[[str], None]
    notify: Callable[[str], None]
    #: The files that the game can reload without a restart, and the handler for a change of one.
    watched_files: Collection[Path]
    on_file_changed: Callable[[Path], None]
    #: For a game that flips its own display: draws the overlays now instead of in `next_frame`.
    draw_overlays: Callable[[], None]


class Platform(Protocol):
    """Provides device events, drawing, storage and frame timing, but no action logic."""

    painter: Painter
    store: Store
    size: Vec2
    #: The left, top, right and bottom insets that a phone's notch and rounded corners obscure.
    safe_area: tuple[float, float, float, float]
    seed: int
    game_id: str
    #: The link or fragment that the game was opened with, and the base URL of the game's links.
    link: str
    url: str
    shell: GameShell
    #: The header of the replay that this platform plays, if it plays one.
    replay_header: dict[str, Any] | None
    focused: bool
    #: Whether focus, fullscreen or pointer lock was lost since the previous frame.
    disturbed: bool
    reduced_motion: bool
    #: Whether F8 opens the debugger.
    has_debugger: bool

    def attach_router(self, router: EventRouter, hooks: InspectionHooks) -> None:
        """Start submitting device events to `router`, and register the callbacks in `hooks`."""

    def get_overlay(self) -> OverlayView:
        """Return the area for the library's screens and touch controls, in this frame."""

    def wait_for_frame(self) -> Awaitable[float]:
        """Present the current frame, wait for the next frame, and return the elapsed seconds.

        The device events received during the wait are submitted to the router. The elapsed time and
        all analog values are quantized.
        """

    def close(self) -> None:
        """Stop event delivery, and release the resources that `attach_router` acquired."""

    def play_sound(self, wav: bytes, volume: float) -> None:
        """Play the WAV data `wav` at `volume`. Decoded sounds are cached by their bytes."""

    def announce_text(self, text: str) -> None:
        """Send `text` to a screen reader, if the platform supports one."""

    def lock_pointer(self, locked: bool) -> None:
        """Request pointer lock if `locked` is true, and otherwise release the lock.

        The request takes effect when the platform allows it. A locked pointer reports only deltas.
        """

    def export_file(self, name: str, text: str) -> str:
        """Export `text` as the file `name`, and return a message that states the file's location.

        Raises `StoreError`.
        """

    def import_file(self, name: str, max_bytes: int) -> Awaitable[str | None]:
        """Prompt for a file to import, and return the file's text, or None if the player cancels.

        `name` is the file name that the export used. Raises `StoreError` if the file is unreadable
        or larger than `max_bytes`.
        """

    def ask_text(self, label: str, initial_text: str, max_length: int) -> Awaitable[str | None]:
        """Show a text field titled `label`, with `initial_text` and at most `max_length`
        characters.

        Return the entered text, or None if the player cancels. The game may keep running frames
        meanwhile. Cancelling the awaitable closes the field. A live platform redirects pads to a
        `PadKeyboard` while the field is open.
        """

    def share_game(self) -> str:
        """Share the link and replay that `InspectionHooks` provides.

        Return a status message for the player, or an empty string if there is no message.
        """

    def save_crash_replay(self, replay: bytes) -> None:
        """Store `replay` for the crash report.

        The session calls this method after the game raises an exception and before `close`.
        """
