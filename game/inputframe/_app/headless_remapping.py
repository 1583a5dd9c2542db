"""Gives an unchanged pygame game its input in a headless test, through a `RemappingSession`."""

import asyncio
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress

from inputframe._app.game_recording import GameRecording
from inputframe._app.platform_selection import platform_factory
from inputframe._app.remapping_session import RemappingSession
from inputframe._assets.remap_layout import RemapLayout
from inputframe._model.vec2 import Vec2
from inputframe._persistence.store import MemoryStore
from inputframe._platform_api.device_adapters.quantization import quantize_seconds
from inputframe._platforms.browser.devices import (
    BridgeEvent,
    BrowserDevices,
    PageState,
    omit_key_events,
)
from inputframe._platforms.browser.wire import EventKind
from inputframe._platforms.headless import HeadlessPlatform
from inputframe._platforms.pygame_compat.nested_loop import suspend_running_loop
from inputframe._platforms.pygame_compat.sdl_input import SimulatedSdlInput
from inputframe._platforms.pygame_compat.window_detection import has_pygame_window
from inputframe._platforms.recording.call_recorder import CallRecorder
from inputframe._platforms.recording.pygame_calls import route_pygame_calls
from inputframe._platforms.recording.python_calls import route_python_calls
from inputframe._platforms.remapping.event_queue import GameEventQueue
from inputframe._replay.links import parse_seed
from inputframe._replay.recorded_files import RecordedFile


class _PadNames(dict[int, str]):
    """A `GamepadBridge` with each pad's `Gamepad.id`, by index."""

    def getId(self, index: int) -> str:
        return self[index]

    def rumble(self, index: int, strong: float, weak: float, seconds: float) -> None:
        """Ignore the request. Only the library's own screens can make one."""


class HeadlessControls:
    """Patches pygame's input for the whole process, and remaps it with `layout`.

    `link` has the seed, which is 0 by default, and `size` is the area of the touch controls.
    """

    def __init__(self, layout: RemapLayout, link: str, size: Sequence[float], game_id: str) -> None:
        self.store = MemoryStore()
        self.platform = HeadlessPlatform(
            parse_seed(link, "0"), Vec2(*map(float, size)), self.store, link
        )
        self.platform.game_id = game_id
        #: Whether one of the library's screens is open.
        self.is_paused = False
        self._layout = layout
        self._sdl_input = SimulatedSdlInput()
        self._queue = GameEventQueue()
        self._pad_names = _PadNames()
        self._events: list[BridgeEvent] = []
        #: The events that SDL has received, but not yet the session, which waits for a window.
        self._session_events: list[BridgeEvent] = []
        self._loop = asyncio.new_event_loop()
        self._task: asyncio.Task[None] | None = None

    def start_recording(
        self, get_seconds: Callable[[], float], saved_files: Sequence[RecordedFile]
    ) -> CallRecorder:
        """Seed `random` and record the game's calls. Call this after every other patch."""
        recorder = CallRecorder(self.platform.game_id, self.platform.seed, get_seconds)
        self._recording = GameRecording(recorder, lambda: saved_files)
        route_pygame_calls(recorder, self._queue)
        route_python_calls(recorder)
        return recorder

    def queue_events(self, events: list[BridgeEvent], pad_ids: dict[int, str]) -> None:
        """Queue `events` for the next frame. `pad_ids` has each pad's `Gamepad.id`, by index."""
        self._events += events
        self._pad_names.update(pad_ids)

    def run_frame(self, seconds: float) -> None:
        """Deliver the queued events, and run the session's part of a frame of `seconds`."""
        if self._task is None and has_pygame_window():
            self._task = self._loop.create_task(self._run_session())
            self._task.add_done_callback(lambda _: self._loop.stop())
            self._run_event_loop(self._task)
        events, self._events = self._events, []
        self._sdl_input.dispatch_events(events)
        self._session_events += events
        if self._task is None:
            return
        if sys.modules["pygame"].display.get_init():
            self._queue.collect_events()
        self._dispatch_to_session(self._session_events)
        self._session_events.clear()
        assert self.platform.frame_future
        self.platform.frame_future.set_result(quantize_seconds(seconds))
        self._run_event_loop(self._task)

    def get_frame(self) -> object:
        """Return the session's input frame as plain data, or None if there is no session."""
        return self._task and self.platform.hooks.get_frame()

    def get_link(self) -> str:
        return self.platform.hooks.get_link() if self._task else ""

    def close(self) -> None:
        """End the session, and save its settings."""
        if self._task and self._task.cancel():
            with suppress(asyncio.CancelledError):
                self._run_event_loop(self._task)

    def _dispatch_to_session(self, events: list[BridgeEvent]) -> None:
        for kind, *_ in events:
            if kind in (EventKind.BLUR, EventKind.FOCUS):
                self.platform.focused = kind == EventKind.FOCUS
                self.platform.loses_focus |= kind == EventKind.BLUR
        self._devices.dispatch_events(omit_key_events(events))

    def _run_event_loop(self, task: asyncio.Task[None]) -> None:
        with suspend_running_loop():
            self._loop.run_forever()
        if task.done():
            task.result()

    async def _run_session(self) -> None:
        platform_factory.set(lambda: self.platform)  # So that the system's language is ignored.
        remapping = RemappingSession(
            self._layout, self.platform, self._queue, self._set_paused, self._recording.run
        )
        try:
            await self._recording.start_session(remapping.session)
            self._devices = BrowserDevices(
                remapping.session.router, PageState(), self._pad_names, is_apple=False
            )
            await remapping.run_frames()
        finally:
            await remapping.session.close()

    def _set_paused(self, is_paused: bool) -> None:
        self.is_paused = is_paused
