"""`GameHost`, which runs the game's frames as the test process requests them."""

import atexit
import gc
import io
import os
import pickle
import traceback
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NoReturn

from inputframe_test_hooks.inspection import GameInspector

from inputframe._internal_api import GameLayout, create_headless_controls
from inputframe_headless.connection import ParentConnection
from inputframe_headless.entry_script import run_entry_script
from inputframe_headless.event_loop import PageEventLoop
from inputframe_headless.launcher_patches import create_scheduler, patch_pygame


class GameHost:
    """Patches this process for the game of `connection`, and serves requests between frames.

    A request is a method's name, its arguments and the stored texts. A reply is the method's
    result, the stored texts, and the outcome of a game that has stopped.
    """

    def __init__(self, connection: ParentConnection) -> None:
        settings = connection.settings
        self._connection = connection
        self._layout: GameLayout = settings["layout"]
        self._pending_frame_count, self._frame_seconds = 1, 1 / 60
        self._outcome: dict[str, Any] | None = None
        self._inspector = GameInspector(str(self._layout.directory))
        self._loop = PageEventLoop(self._run_frame, lambda: self._scheduler.now)
        self._scheduler, self._advance_time = create_scheduler(
            self._loop, self._inspector, settings["launcher_directory"]
        )
        self._controls = create_headless_controls(
            settings["controls"], settings["link"], settings["size"], settings["game_id"]
        )
        self._controls.store.texts.update(settings["texts"])
        patch_pygame(self._scheduler, settings["font_directory"])
        self._recorder = self._controls.start_recording(
            lambda: self._scheduler.now, settings["saved_files"]
        )
        self._scheduler.on_await = self._recorder.begin_wait

    def run_game(self) -> NoReturn:
        """Run the game, and keep serving requests after it has ended or crashed."""
        try:
            run_entry_script(self._layout, self._loop)
            raise SystemExit
        except BaseException as error:
            self._outcome = self._describe_outcome(error)
        while True:
            self._serve_requests()
            self._pending_frame_count = 0

    def _describe_outcome(self, error: BaseException) -> dict[str, Any]:
        """Return an empty dict for a normal exit, and otherwise the traceback of `error`."""
        if isinstance(error, SystemExit):
            vars(atexit)["_run_exitfuncs"]()  # Games save in these.
            if not error.code:
                return {}
        self._recorder.record_crash(type(error).__name__)
        summary = traceback.TracebackException.from_exception(error)
        summary.stack[:] = [entry for entry in summary.stack if not _is_runner_file(entry.filename)]
        outcome: dict[str, Any] = {"traceback": "".join(summary.format())}
        # The test process must not import the game's modules to rebuild an exception.
        is_plain = all(isinstance(argument, str | int | float) for argument in error.args)
        if is_plain and isinstance(error, Exception) and type(error).__module__ == "builtins":
            with suppress(Exception):
                outcome["exception"] = pickle.dumps(type(error)(*error.args))
        return outcome

    def _run_frame(self) -> None:
        with self._recorder.exclude_calls():
            if self._pending_frame_count:
                self._connection.restart_watchdog()
            else:
                self._serve_requests()
            self._pending_frame_count -= 1
            self._controls.run_frame(self._frame_seconds)
        self._scheduler.is_paused = self._controls.is_paused
        self._advance_time(self._frame_seconds, True)

    def _serve_requests(self) -> None:
        """Reply to the last step, and answer requests until one asks for more frames."""
        controls = self._controls
        methods: dict[str, Callable[..., object]] = {
            "step": self._begin_step,
            "frame": controls.get_frame,
            "link": controls.get_link,
            "texts": lambda: controls.platform.null_painter.texts,
            "announced": lambda: controls.platform.announced,
            "replay": self._recorder.create_replay,
            "inspect": self._inspector.handle_request,
            "flush": self._flush_saves,
        }
        self._pending_frame_count = 0
        result: object = controls.get_frame()
        while not self._pending_frame_count:
            reply = result, controls.store.texts, self._outcome
            if (request := self._connection.exchange_messages(reply)) is None:
                os._exit(0)
            method, arguments, texts = request
            controls.store.texts.update(texts)
            result = methods[method](*arguments)

    def _begin_step(
        self, frame_count: int, seconds: float, events: list[Any], pad_ids: dict[int, str]
    ) -> object:
        self._pending_frame_count, self._frame_seconds = frame_count, seconds
        self._controls.queue_events(events, pad_ids)
        return self._controls.get_frame()

    def _flush_saves(self) -> None:
        """Save the settings and flush the game's open files, as a page does before it closes."""
        self._controls.close()
        for candidate in gc.get_objects():
            if issubclass(
                type(candidate), io.TextIOWrapper | io.BufferedWriter | io.BufferedRandom
            ):
                with suppress(OSError, ValueError):
                    candidate.flush()


def _is_runner_file(filename: str) -> bool:
    """Return whether `filename` belongs to this package, asyncio or a frozen module."""
    directory_name = filename.replace("\\", "/").rpartition("/")[0].rpartition("/")[2]
    return directory_name in ("inputframe_headless", "asyncio") or filename.startswith("<frozen ")
