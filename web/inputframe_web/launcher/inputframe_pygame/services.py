"""Runs the library beside a game that does not use it: its controls, or a replay's viewer."""

import asyncio
from collections.abc import Callable
from contextlib import AbstractContextManager
from contextvars import Context
from typing import Any

import inputframe_bridge as bridge
import pygame
from inputframe_saved_files import get_saved_files
from inputframe_task_runner import is_service_task
from pyodide.ffi import create_proxy, to_js

from inputframe._unchanged_game_api import (
    STORAGE_CALL,
    CallRecorder,
    GameEventQueue,
    GameRecording,
    GameTime,
    RecordedFile,
    RemapLayout,
    RemappingBrowserPlatform,
    RemappingSession,
    format_replay_link,
    parse_seed,
    route_function,
    route_pygame_calls,
    route_python_calls,
    translate,
)
from inputframe_pygame import playback
from inputframe_pygame.pygbag_api import StorageProxy
from inputframe_pygame.scheduler import FrameScheduler


class GameServices:
    """Replaces pygame's event queue at once, and starts a service task when the game has a window.

    `page` is the API of page/pygame/index.js, and `layout_text` is a serialized `RemapLayout`. An
    exception in the task is raised inside `report_exceptions`.
    """

    def __init__(
        self,
        page: Any,
        scheduler: FrameScheduler,
        layout_text: str,
        report_exceptions: Callable[[], AbstractContextManager[None]],
    ) -> None:
        self._page = page
        self._scheduler = scheduler
        self._layout = RemapLayout.parse(layout_text)
        self._report_exceptions = report_exceptions
        self._queue = GameEventQueue()
        self._game_time = GameTime()
        self._recording: GameRecording | None = None
        scheduler.has_services = True
        scheduler.on_wait = self._start_task

    def route_calls(self) -> None:
        """Start to record the game's calls, or to play the link's replay. It is the last patch."""
        self._playback, self._link_error = playback.open_playback(self._page, self._scheduler)
        if self._playback:
            StorageProxy.is_read_only = True
            self._route_calls(self._playback.player)
            return
        saved_files = get_saved_files()
        saved_files.restore_deferred_files()
        scheduler = self._scheduler
        recorder = CallRecorder(bridge.gameId, parse_seed(bridge.fragment), lambda: scheduler.now)
        self._recording = GameRecording(
            recorder, lambda: [RecordedFile(*file) for file in saved_files.list_initial_files()]
        )
        self._route_calls(recorder)
        scheduler.on_await = recorder.begin_wait

    def _route_calls(self, log: Any) -> None:
        route_pygame_calls(log, self._queue)
        route_python_calls(log)
        route_function(log, StorageProxy, "__getitem__", STORAGE_CALL)

    def handle_crash(self, error: BaseException) -> None:
        """Give the page the replay that leads to `error`, even if no service task has started."""
        if self._recording:
            self._recording.recorder.record_crash(type(error).__name__)
            replay = self._recording.recorder.create_replay()
            link = format_replay_link(bridge.url, replay)
            bridge.saveCrashReplay(to_js(replay), link, self._recording.describe_personal_text())

    def _start_task(self) -> None:
        if pygame.display.get_surface():
            self._scheduler.on_wait = None
            self._page.frames.holdFrames()
            loop = asyncio.get_event_loop()
            self._task = loop.create_task(self._run_service(), context=Context())

    async def _run_service(self) -> None:
        is_service_task.set(True)
        with self._report_exceptions():
            if self._recording:
                await self._run_controls(self._recording)
            elif self._playback:
                await playback.run_viewer(self._page, self._playback)

    async def _run_controls(self, recording: GameRecording) -> None:
        platform = RemappingBrowserPlatform(self._queue)
        remapping = RemappingSession(
            self._layout, platform, self._queue, self._set_paused, recording.run
        )
        await recording.start_session(remapping.session)
        if self._link_error:
            remapping.session.show_notice(self._link_error())
        if self._layout.menu:
            open_menu = create_proxy(remapping.remapper.request_menu)
            self._page.controls.addToolbarButton(translate("Controls"), open_menu)
        if self._page.controls.prefersTouch:
            remapping.show_touch_controls()
        self._page.frames.releaseFrames()
        await remapping.run_frames()

    def _set_paused(self, is_paused: bool) -> None:
        self._scheduler.is_paused = is_paused
        self._game_time.set_paused(is_paused)
