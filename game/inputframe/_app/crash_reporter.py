"""Records a game's first unhandled exception, and saves the replay that reproduces the crash."""

import asyncio
import sys
from typing import Any

from inputframe._platform_api.platform import Platform
from inputframe._replay.game_run import GameRun
from inputframe._replay.recorder import ReplayRecorder


class CrashReporter:
    def __init__(self, recorder: ReplayRecorder, platform: Platform, run: GameRun) -> None:
        self._run = run
        self._recorder = recorder
        self._platform = platform

    def report_crash(self, error_type: str, error: BaseException | None = None) -> None:
        """Record a crash of `error_type`. `error` defaults to the exception being handled."""
        if not self._recorder.has_crashed:
            self._run.error = error or sys.exception()
            self._recorder.record_crash(error_type)
            self._platform.save_crash_replay(self._recorder.create_replay())

    def install_handler(self) -> None:
        """Install an event loop exception handler that reports crashes of background tasks."""
        loop = asyncio.get_running_loop()
        self._previous_handler = loop.get_exception_handler()
        loop.set_exception_handler(self._handle_background_error)

    def remove_handler(self) -> None:
        loop = asyncio.get_running_loop()
        if loop.get_exception_handler() == self._handle_background_error:
            loop.set_exception_handler(self._previous_handler)

    def _handle_background_error(
        self, loop: asyncio.AbstractEventLoop, context: dict[str, Any]
    ) -> None:
        try:
            if isinstance(error := context.get("exception"), Exception):
                self.report_crash(type(error).__name__, error)
        finally:
            if self._previous_handler is None:
                loop.default_exception_handler(context)
            else:
                self._previous_handler(loop, context)
