"""The `Platform` without a window, whose frames a test advances."""

import asyncio
from typing import Any

from inputframe._model.translation import translate
from inputframe._model.vec2 import Vec2
from inputframe._persistence.store import Store
from inputframe._platform_api.drawing.null_painter import NullPainter
from inputframe._platform_api.drawing.painter import Painter
from inputframe._platform_api.event_router import EventRouter
from inputframe._platform_api.game_shell import GameShell
from inputframe._platform_api.overlay_view import OverlayView
from inputframe._platform_api.platform import InspectionHooks
from inputframe._ui.pad_keyboard import PadKeyboard
from inputframe._ui.text_line import TextLine


class _HeadlessTextField:
    def __init__(self, line: TextLine, router: EventRouter) -> None:
        self.line = line
        self.result_future: asyncio.Future[str | None] = asyncio.get_running_loop().create_future()
        self.keyboard = PadKeyboard(self, router.player)

    def close_field(self, *, accept: bool) -> None:
        if not self.result_future.done():
            self.result_future.set_result(self.line.text if accept else None)


class HeadlessPlatform:
    def __init__(self, seed: int, size: Vec2, store: Store, link: str) -> None:
        self.null_painter = NullPainter()
        self.painter: Painter = self.null_painter
        self.store = store
        self.size = size
        self.seed = seed
        self.focused = True
        self.disturbed = False
        self.reduced_motion = False
        self.has_debugger = True
        self.safe_area = (0.0, 0.0, 0.0, 0.0)
        self.game_id = ""
        self.link = link
        self.shell = GameShell(link)
        self.url = ""
        self.replay_header: dict[str, Any] | None = None
        self.crash_replay: bytes | None = None
        self.text_field: asyncio.Future[str | None] | None = None
        self.announced: list[str] = []
        #: The text of each exported file, by name. `import_file` reads from it too.
        self.files: dict[str, str] = {}
        self.frame_future: asyncio.Future[float] | None = None
        self.loses_focus = False
        self._fields: list[_HeadlessTextField] = []

    def attach_router(self, router: EventRouter, hooks: InspectionHooks) -> None:
        self.router = router
        self.hooks = hooks

    def get_overlay(self) -> OverlayView:
        return OverlayView(self.painter, self.size, self.safe_area)

    async def wait_for_frame(self) -> float:
        loop = asyncio.get_running_loop()
        self.frame_future = loop.create_future()
        loop.stop()
        seconds = await self.frame_future
        self.disturbed = self.loses_focus
        self.loses_focus = False
        self.null_painter.begin_frame()
        if self._fields:
            self._fields[-1].keyboard.advance_time(seconds)
        return seconds

    def close(self) -> None:
        pass

    def play_sound(self, wav: bytes, volume: float) -> None:
        pass

    def announce_text(self, text: str) -> None:
        self.announced = [*self.announced[-99:], text]

    def lock_pointer(self, locked: bool) -> None:
        pass

    def export_file(self, name: str, text: str) -> str:
        self.files[name] = text
        return translate("Exported {name}.", name=name)

    async def import_file(self, name: str, max_bytes: int) -> str | None:
        return self.files.get(name)

    async def ask_text(self, label: str, initial_text: str, max_length: int) -> str | None:
        line = TextLine("", "", max_length).insert_text(initial_text)
        field = _HeadlessTextField(line, self.router)
        self.text_field = field.result_future
        self._fields.append(field)
        try:
            with self.router.redirect_pads(field.keyboard):
                self._request_field_frame(field)
                return await field.result_future
        finally:
            self._fields.remove(field)

    def _request_field_frame(self, field: _HeadlessTextField) -> None:
        """Return control to the test, whose next step goes to `field` if the game awaits it."""

        def run_field_frame(future: asyncio.Future[float]) -> None:
            field.keyboard.advance_time(future.result())
            if not field.result_future.done():
                self._request_field_frame(field)

        loop = asyncio.get_running_loop()
        if self.frame_future is None or self.frame_future.done():
            self.frame_future = loop.create_future()
            self.frame_future.add_done_callback(run_field_frame)
        loop.stop()

    def share_game(self) -> str:
        return ""

    def save_crash_replay(self, replay: bytes) -> None:
        self.crash_replay = replay
