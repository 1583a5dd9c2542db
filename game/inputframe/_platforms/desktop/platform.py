"""The `Platform` of a desktop window."""

from __future__ import annotations

import asyncio
import os
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pygame

from inputframe._model.vec2 import Vec2
from inputframe._persistence.file_store import FileStore, get_config_directory
from inputframe._persistence.migrating_store import open_migrating_store
from inputframe._persistence.store import Store
from inputframe._platform_api.device_adapters.quantization import quantize_seconds
from inputframe._platform_api.drawing.painter import Painter
from inputframe._platform_api.event_router import EventRouter
from inputframe._platform_api.game_shell import GameShell
from inputframe._platform_api.overlay_view import OverlayView
from inputframe._platform_api.platform import InspectionHooks
from inputframe._platforms.desktop import files, sharing
from inputframe._platforms.desktop.events import SdlEventAdapter
from inputframe._platforms.desktop.game_window import GameWindow
from inputframe._platforms.desktop.process_shell import ProcessShell
from inputframe._platforms.desktop.report import ReportFile, create_report
from inputframe._platforms.desktop.speaker import SoundPlayer
from inputframe._platforms.desktop.watcher import FileWatcher
from inputframe._platforms.desktop.window import DesktopWindow
from inputframe._platforms.project.environment import SEED_VARIABLE, WATCH_VARIABLE
from inputframe._platforms.project.game_info import read_game_info
from inputframe._platforms.project.launch_link import read_launch_link
from inputframe._platforms.project.storage_id import get_storage_ids, save_storage_id
from inputframe._platforms.pygame_compat.window_detection import has_pygame_window
from inputframe._replay.links import parse_seed

if TYPE_CHECKING:
    from inputframe._platforms.desktop.dialog import ModalDialog
    from inputframe._platforms.desktop.text_field import TextField

#: If the game requests no frame for this long, an open text field runs its own frames.
_IDLE_SECONDS = 0.05


class DesktopPlatform:
    """Runs a game in the game's pygame window or a new window.

    Closing the window raises `SystemExit`.
    """

    def __init__(self, game_directory: Path, window: DesktopWindow | None = None) -> None:
        self._game = game = read_game_info(game_directory)
        self._game_directory = game_directory
        self._storage_ids = get_storage_ids(game_directory, game)
        self._share_task: asyncio.Task[None] | None = None
        self.game_id = game.id
        self.link = read_launch_link()
        self.url = game.url
        self.shell: GameShell = ProcessShell(self.link)
        self._window = window or (GameWindow if has_pygame_window() else DesktopWindow)(game.title)
        self._painter = self._window.painter
        self._sound_player = SoundPlayer()
        #: Held by whichever of the game, a dialog or a text field is presenting frames.
        self._window_lock = asyncio.Lock()
        self._fields: list[TextField] = []
        self._frame_request_count = 0
        self._is_pointer_lock_requested = False
        self.painter: Painter = self._painter
        self.store: Store = open_migrating_store(
            lambda storage_id: FileStore(get_config_directory(storage_id)), self._storage_ids
        )
        self.size = Vec2(*map(float, self._window.surface.size))
        self.seed = parse_seed(self.link, os.environ.get(SEED_VARIABLE, ""))
        self.replay_header: dict[str, Any] | None = None
        self.safe_area = (0.0, 0.0, 0.0, 0.0)
        self.focused = True
        self.disturbed = False
        self.reduced_motion = False
        self._is_under_cli = os.environ.get(WATCH_VARIABLE) == "1"
        self.has_debugger = game.has_debugger or self._is_under_cli

    def attach_router(self, router: EventRouter, hooks: InspectionHooks) -> None:
        draw_overlays = hooks.draw_overlays

        def draw_overlays_and_field() -> None:
            draw_overlays()
            if self._fields:
                self._fields[-1].draw_field(self._painter, self._window.surface.size)

        hooks.draw_overlays = draw_overlays_and_field
        self._window.attach_router(router, hooks)
        self._event_adapter = SdlEventAdapter(router)
        self._router = router
        self._hooks = hooks
        self._watcher = FileWatcher(hooks) if self._is_under_cli else None

    def get_overlay(self) -> OverlayView:
        return self._window.get_overlay() or OverlayView(self.painter, self.size, self.safe_area)

    async def wait_for_frame(self) -> float:
        self._frame_request_count += 1
        async with self._window_lock:
            seconds = await self._present_frame()
            events = self._window.read_events(include_quit=True)
            if any(event.type == pygame.QUIT for event in events):
                raise SystemExit
            if self._watcher is not None:
                self._watcher.poll_files(seconds)
            self._dispatch_events(events)
            return quantize_seconds(seconds)

    def close(self) -> None:
        while self._fields:
            self._fields.pop().result_future.cancel()
        if self._share_task is not None:
            self._share_task.cancel()
        if get_config_directory(self._storage_ids[0]).exists():
            save_storage_id(self._game_directory, self._game)
        self._window.close()

    def share_game(self) -> str:
        outcome = sharing.copy_link(self._game, self._hooks.get_link())
        report = create_report(self._game, self._hooks, self._hooks.get_replay())
        if not report.personal_text:
            return f"{outcome} {sharing.export_report(report)}".strip()
        if self._share_task is None or self._share_task.done():
            self._share_task = asyncio.ensure_future(self._confirm_export(report))
        return outcome

    async def _confirm_export(self, report: ReportFile) -> None:
        from inputframe._platforms.desktop.share_dialog import ShareDialog

        dialog = ShareDialog(report.personal_text)
        await self._run_dialog(dialog)
        if dialog.is_accepted:
            self._hooks.notify(sharing.export_report(report))

    def save_crash_replay(self, replay: bytes) -> None:
        report = create_report(self._game, self._hooks, replay)
        sharing.report_crash(self._storage_ids[0], replay, report)

    def play_sound(self, wav: bytes, volume: float) -> None:
        self._sound_player.play_sound(wav, volume)

    def announce_text(self, text: str) -> None:
        """Ignore `text`, since SDL has no screen reader support."""

    def lock_pointer(self, locked: bool) -> None:
        self._is_pointer_lock_requested = locked
        pygame.mouse.set_relative_mode(locked and not self._fields)

    def export_file(self, name: str, text: str) -> str:
        return files.export_file(name, text.encode())

    async def import_file(self, name: str, max_bytes: int) -> str | None:
        from inputframe._platforms.desktop.import_dialog import ImportDialog

        dialog = ImportDialog(name)
        await self._run_dialog(dialog)
        return (
            None
            if dialog.selected_path is None
            else files.import_file(dialog.selected_path, max_bytes)
        )

    async def _run_dialog(self, dialog: ModalDialog) -> None:
        async with self._window_lock:
            backdrop = self._window.surface.copy()
            self._event_adapter.interrupt_controls()
            while not dialog.is_closed and not pygame.event.peek(pygame.QUIT):
                dialog.draw_dialog(self.get_overlay())
                await self._window.present_frame()
                events = self._window.read_events(include_quit=False)
                self._dispatch_events([event for event in events if not dialog.handle_event(event)])
            self._window.surface.blit(backdrop)

    async def ask_text(self, label: str, initial_text: str, max_length: int) -> str | None:
        from inputframe._platforms.desktop.text_field import TextField

        field = TextField(label, initial_text, max_length, self._router.player)
        if not self._fields:
            # The game may have set relative mode directly.
            self._is_pointer_lock_requested = pygame.mouse.get_relative_mode()
        self._fields.append(field)
        self._update_input_modes()
        try:
            with self._router.redirect_pads(field.keyboard):
                return await self._wait_for_field(field)
        finally:
            if field in self._fields:
                self._fields.remove(field)
                self._update_input_modes()

    async def _wait_for_field(self, field: TextField) -> str | None:
        """Return the result of `field`, and present frames while the game requests none."""
        timeout_seconds = _IDLE_SECONDS
        while not field.result_future.done():
            previous_request_count = self._frame_request_count
            await asyncio.wait([field.result_future], timeout=timeout_seconds)
            timeout_seconds = _IDLE_SECONDS
            if previous_request_count == self._frame_request_count and not (
                self._window_lock.locked() or field.result_future.done()
            ):
                if pygame.event.peek(pygame.QUIT):
                    return None
                timeout_seconds = 0
                async with self._window_lock:
                    await self._present_frame()
                    self._dispatch_events(self._window.read_events(include_quit=False))
        return field.result_future.result()

    def _update_input_modes(self) -> None:
        self._window.set_text_input(bool(self._fields))
        self.lock_pointer(self._is_pointer_lock_requested)

    async def _present_frame(self) -> float:
        """Present a frame with the newest text field on top, then restore the game's pixels."""
        if not self._fields:
            return await self._window.present_frame()
        field = self._fields[-1]
        surface = self._window.surface
        background = surface.copy()
        self._painter.begin_frame(surface)
        field.draw_field(self._painter, surface.size)
        try:
            seconds = await self._window.present_frame()
        finally:
            if pygame.display.get_init():
                self._window.surface.blit(background)
        field.advance_key_repeat(seconds)
        return seconds

    def _dispatch_events(self, events: list[pygame.Event]) -> None:
        if self._fields:
            events = [event for event in events if not self._fields[-1].handle_event(event)]
        surface = self._window.surface
        self._painter.begin_frame(surface)
        self.size = Vec2(*map(float, surface.size))
        self._event_adapter.handle_events(events, self.size)
        self.focused = self._event_adapter.focused
        self.disturbed = self._event_adapter.disturbed
