"""Runs a `RemappingSession` from inside the event pumps of a game on the desktop."""

import asyncio
import os
import threading
from contextlib import suppress
from pathlib import Path

from inputframe._app.remapping_session import RemappingSession
from inputframe._assets.remap_layout import RemapLayout
from inputframe._platforms.desktop.display_mode import DisplayMode
from inputframe._platforms.desktop.remapping_platform import RemappingDesktopPlatform
from inputframe._platforms.desktop.remapping_window import RemappingWindow, preserve_clip
from inputframe._platforms.pygame_compat.nested_loop import suspend_running_loop
from inputframe._platforms.pygame_compat.window_detection import has_pygame_window
from inputframe._platforms.remapping.event_queue import GameEventQueue
from inputframe._platforms.remapping.game_time import GameTime


class DesktopControls:
    """Gives the game in `game_directory` the controls of `layout`. Create it before the game runs.

    Each pump runs one frame of the session, or all frames until an open screen is closed.
    """

    def __init__(self, layout: RemapLayout, game_directory: Path) -> None:
        # SDL reads this as the game initializes it, which is before the session opens any pad.
        os.environ.setdefault("SDL_GAMECONTROLLER_USE_BUTTON_LABELS", "0")
        self._layout = layout
        self._game_directory = game_directory
        self._queue = GameEventQueue()
        self._display_mode = DisplayMode()
        self._game_time = GameTime()
        self._game_time.replace_clock()
        self._loop = asyncio.new_event_loop()
        self._task: asyncio.Task[None] | None = None
        self._window: RemappingWindow | None = None
        self._queue.on_pump = self._run_frame

    def close(self) -> None:
        """End the session, and save its settings. A later pump with a window starts another."""
        if self._task is None:
            return
        task, self._task = self._task, None
        task.cancel()
        with suspend_running_loop(), suppress(asyncio.CancelledError):
            self._loop.run_until_complete(task)

    def _run_frame(self) -> None:
        is_main_thread = threading.current_thread() is threading.main_thread()
        if self._loop.is_running() or not (is_main_thread and has_pygame_window()):
            return
        if self._task is None:
            self._task = self._loop.create_task(self._run_session())
            self._task.add_done_callback(lambda task: task.cancelled() or self._loop.stop())
        with suspend_running_loop(), preserve_clip():
            self._loop.run_forever()
            if self._task.done():
                task, self._task = self._task, None
                task.result()
            elif self._window and self._window.is_screen_aborted:
                self.close()  # Cancellation closes every nested screen and dialog.

    async def _run_session(self) -> None:
        window = self._window = RemappingWindow(self._queue, self._display_mode)
        platform = RemappingDesktopPlatform(self._game_directory, window, self.close)

        def set_paused(is_paused: bool) -> None:
            window.set_covered(is_paused)
            self._game_time.set_paused(is_paused)

        remapping = RemappingSession(self._layout, platform, self._queue, set_paused)
        remapping.session.overlays.is_drawn_by_game = True
        try:
            await remapping.session.start_session()
            await remapping.run_frames()
        finally:
            remapping.remapper.close()
            await remapping.session.close()
