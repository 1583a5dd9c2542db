"""The `Platform` implementation for a browser page, which uses the JavaScript bridge."""

import asyncio
import json
import os
from collections.abc import Awaitable, Callable, Iterator
from functools import partial
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING, Any

import inputframe_bridge as bridge
from pyodide.ffi import JsException, create_proxy, to_js

from inputframe._model.translation import translate
from inputframe._model.vec2 import Vec2
from inputframe._persistence.migrating_store import open_migrating_store
from inputframe._persistence.store import Store, StoreError
from inputframe._platform_api.device_adapters.quantization import quantize_seconds
from inputframe._platform_api.drawing.painter import Painter
from inputframe._platform_api.event_router import EventRouter
from inputframe._platform_api.game_shell import GameShell
from inputframe._platform_api.imported_file import decode_imported_file
from inputframe._platform_api.overlay_view import OverlayView
from inputframe._platform_api.platform import DEBUGGER_VARIABLE, InspectionHooks
from inputframe._platforms.browser import wire
from inputframe._platforms.browser.defaults import list_cancelled_defaults
from inputframe._platforms.browser.devices import BridgeEvent, BrowserDevices, PageState
from inputframe._platforms.browser.frame_future import FrameFuture
from inputframe._platforms.browser.indexeddb import IndexedDBStore
from inputframe._platforms.browser.page_shell import PageShell
from inputframe._platforms.browser.painter import CanvasPainter
from inputframe._replay.links import format_replay_link, parse_seed
from inputframe._replay.loading import find_link_error

if TYPE_CHECKING:
    from inputframe._platforms.browser.text_field import BrowserTextField

_EVENT_BYTES = wire.EVENT.size
_EVENT_CAPACITY = 512
_MAX_CACHED_SOUNDS = 256
_BUSY = -1


class BrowserPlatform(PageState):
    """Exchanges two buffers with JavaScript once per frame: input events and drawing commands."""

    def __init__(self) -> None:
        page = json.loads(bridge.describePage())
        self.link: str = page["fragment"]
        self.url: str = page["url"]
        self.shell: GameShell = PageShell(bridge.shell)
        self.game_id: str = bridge.gameId
        self.replay_header: dict[str, Any] | None = None
        left, top, right, bottom = map(float, page["safeArea"])
        self.safe_area = (left, top, right, bottom)
        self.seed = parse_seed(self.link)
        self.size = Vec2(*map(float, page["size"]))
        self.disturbed = False
        self.reduced_motion = page["reducedMotion"]
        self.has_debugger = os.environ.get(DEBUGGER_VARIABLE) == "1"
        self.store: Store = open_migrating_store(
            partial(IndexedDBStore, bridge.database), page["storageIds"]
        )
        self._canvas = CanvasPainter(bridge)
        self.painter: Painter = self._canvas
        self._is_apple = page["platform"].startswith(("Mac", "iP"))
        self._event_buffer = memoryview(bytearray(_EVENT_BYTES * _EVENT_CAPACITY))
        self._proxies: list[Any] = []
        self._sound_ids: dict[bytes, int] = {}
        self._frame_future: FrameFuture | None = None
        self._fields: list[BrowserTextField] = []
        self._is_in_frame = False
        self._is_pointer_lock_requested = False
        self._revision = -1

    def attach_router(self, router: EventRouter, hooks: InspectionHooks) -> None:
        probes: dict[str, Callable[[], object]] = {
            "frame": lambda: hooks.get_frame(),
            "state": lambda: hooks.get_state(),
            "link": hooks.get_link,
            "replayLink": lambda: format_replay_link(self.url, hooks.get_replay()),
            "personalText": hooks.get_personal_text,
            "reportCrash": lambda: hooks.report_crash("a browser error"),
            "boundControls": lambda: router.player.config.asset.list_control_paths(),
            "watchedFiles": lambda: [str(path) for path in hooks.watched_files],
        }

        def run_probe(name: str) -> str:
            return json.dumps(probes[name]())

        def get_replay() -> Any:
            return to_js(hooks.get_replay())

        def handle_file_change(path: str, data: Any) -> None:
            Path(path).write_bytes(data.to_bytes())
            hooks.on_file_changed(Path(path))

        # This proxy is never destroyed, so that the page can also validate a link after a crash.
        bridge.setLinkChecker(create_proxy(partial(find_link_error, game_id=self.game_id)))
        self._hooks = hooks
        self._router = router
        self._system = router.player.system
        self._loop = asyncio.get_running_loop()
        exports = (
            self._event_buffer,
            self._handle_animation_frame,
            self._drain_events,
            run_probe,
            get_replay,
            handle_file_change,
        )
        self._proxies = [create_proxy(export) for export in exports]
        self._session = bridge.attachGame(wire.serialize_tables(), *self._proxies)
        self._devices = BrowserDevices(router, self, self._session.pads, is_apple=self._is_apple)

    def get_overlay(self) -> OverlayView:
        return OverlayView(self.painter, self.size, self.safe_area)

    def wait_for_frame(self) -> Awaitable[float]:
        if self._system.revision != self._revision:
            self._update_cancelled_defaults()
        future = self._frame_future
        if future is None or future.done():
            future = self._frame_future = FrameFuture(loop=self._loop)
            if not self._is_in_frame:
                bridge.presentFrame(self._canvas.flush_commands())
        return future

    def close(self) -> None:
        for field in self._fields:
            field.close_field(accept=False)
        self._is_pointer_lock_requested = False
        bridge.detachGame(self._canvas.flush_commands())
        self._canvas.close()
        if self._frame_future is not None:
            self._frame_future.cancel()
        # Deferred, since `close` may be running inside a call to one of these proxies.
        while self._proxies:
            self._loop.call_soon(self._proxies.pop().destroy)

    def share_game(self) -> str:
        bridge.requestShareDialog()
        return ""

    def save_crash_replay(self, replay: bytes) -> None:
        link = format_replay_link(self.url, replay)
        bridge.saveCrashReplay(to_js(replay), link, self._hooks.get_personal_text())

    def play_sound(self, wav: bytes, volume: float) -> None:
        sound_id = self._sound_ids.get(wav)
        if sound_id is None:
            if len(self._sound_ids) >= _MAX_CACHED_SOUNDS:
                self._sound_ids.clear()
            sound_id = self._sound_ids[wav] = len(self._sound_ids)
            bridge.audioPlayer.loadSound(sound_id, to_js(wav))
        if volume > 0:
            bridge.audioPlayer.playSound(sound_id, min(volume, 1))

    def announce_text(self, text: str) -> None:
        bridge.announceText(text)

    def lock_pointer(self, locked: bool) -> None:
        self._is_pointer_lock_requested = locked
        self._session.lockPointer(locked and not self._fields)

    def export_file(self, name: str, text: str) -> str:
        bridge.downloadFile(name, text)
        return translate("Downloaded {name}.", name=name)

    async def import_file(self, name: str, max_bytes: int) -> str | None:
        if not bridge.canChooseFile():
            raise StoreError(translate("This browser opens a file only on a click or a key press."))
        try:
            data = await bridge.chooseFile(PurePosixPath(name).suffix, max_bytes + 1)
        except JsException:
            raise StoreError(translate("The imported file cannot be read.")) from None
        return None if data is None else decode_imported_file(data.to_bytes(), max_bytes)

    async def ask_text(self, label: str, initial_text: str, max_length: int) -> str | None:
        from inputframe._platforms.browser.text_field import BrowserTextField

        def handle_animation_frame(seconds: float) -> None:
            # The frame loop polls pads only while the game awaits a frame.
            if field is self._fields[-1] and (not self._frame_future or self._frame_future.done()):
                self._session.pads.poll()
                self._drain_events(self._session.events.takeCount())
                field.advance_time(quantize_seconds(seconds))

        field = BrowserTextField(
            label, initial_text, max_length, self._router.player, handle_animation_frame
        )
        self._fields.append(field)
        self.lock_pointer(self._is_pointer_lock_requested)
        try:
            with self._router.redirect_pads(field.keyboard):
                return await field.wait_for_result()
        finally:
            self._fields.remove(field)
            self.lock_pointer(self._is_pointer_lock_requested)

    def _handle_animation_frame(self, event_count: int, seconds: float) -> int:
        if event_count:
            self._drain_events(event_count)
        if self._fields:
            self._fields[-1].advance_time(quantize_seconds(seconds))
        future = self._frame_future
        self._frame_future = None
        if future is None or future.done():
            return _BUSY
        self.disturbed = self.has_pending_interruption
        self.has_pending_interruption = False
        self._is_in_frame = True
        try:
            future.resume_task(quantize_seconds(seconds))
        except SystemExit:
            pass  # The task stores it as its result, like any other exception.
        finally:
            self._is_in_frame = False
        return _BUSY if self._frame_future is None else self._canvas.flush_commands()

    def _drain_events(self, event_count: int) -> None:
        self._devices.dispatch_events(self._read_events(event_count))

    def _read_events(self, count: int) -> Iterator[BridgeEvent]:
        return wire.EVENT.iter_unpack(self._event_buffer[: count * _EVENT_BYTES])

    def _update_cancelled_defaults(self) -> None:
        self._revision = self._system.revision
        bridge.setCancelledDefaults(json.dumps(self._list_cancelled_defaults()))

    def _list_cancelled_defaults(self) -> list[str]:
        system = self._system
        return list_cancelled_defaults(system.get_bound_chords(), is_capturing=system.is_capturing)
