"""`HostSession`, which runs the frame loop for one player's input on one platform."""

import logging
from collections.abc import Awaitable, Callable, Coroutine
from functools import partial
from os import PathLike
from pathlib import Path
from time import perf_counter
from typing import Any, Generic, TypeVar

from inputframe._app.crash_reporter import CrashReporter
from inputframe._app.current_run import begin_run
from inputframe._app.launch_options import LaunchOptions
from inputframe._app.overlays import OverlayManager
from inputframe._app.session_settings import SessionSettings
from inputframe._model.frame import InputFrame
from inputframe._model.translation import translate
from inputframe._model.vec2 import Vec2
from inputframe._persistence.asset_reload import reload_asset
from inputframe._persistence.game_store import GameStore
from inputframe._persistence.store import Store
from inputframe._platform_api.event_router import EventRouter
from inputframe._platform_api.overlay_view import OverlayView
from inputframe._platform_api.platform import InspectionHooks
from inputframe._replay.game_run import GameRun
from inputframe._replay.links import format_settings_link
from inputframe._replay.personal_text import describe_personal_text
from inputframe._replay.recorded_requests import RecordedStore, record_request
from inputframe._replay.recorder import ReplayRecorder
from inputframe._runtime.player_actions import PlayerActions
from inputframe._ui.touch_controls import TouchControls
from inputframe._ui.touch_layout import Insets

F = TypeVar("F", bound=InputFrame)

# A loop that omits `await` would otherwise freeze the tab.
_MAX_UNAWAITED_CALLS = 10
#: The limit of `dt`, so that a slow frame does not make a simulation jump.
_MAX_DT = 0.1
#: Holds and taps are timed in real seconds. A longer frame that also takes over twice as long as
#: the previous one is a stall, during which a key may have been released, so it is capped.
_MIN_STALL_SECONDS = 0.25
_LINK_ERROR_SECONDS = 30.0


class HostSession(Generic[F]):
    """The implementation of `Host`.

    `custom_store` replaces `options.platform.store`, except during the playback of a replay.
    The session begins a run of its own, unless it only serves the controls of the existing `run`.
    """

    def __init__(
        self,
        player: PlayerActions[F],
        options: LaunchOptions,
        custom_store: Store | None,
        run: GameRun | None = None,
    ) -> None:
        platform = self.platform = options.platform
        self.player = player
        self.painter = platform.painter
        self.seed = platform.seed
        self.tunables = options.tunables
        self.dt = self.busy_seconds = self._replay_seconds = 0.0
        is_live = platform.replay_header is None
        self.run = run or begin_run(lambda: self._replay_seconds, is_playback=not is_live)
        self.recorder = ReplayRecorder(platform, player.system, options.tunables, options.settings)
        self.recorder.on_full = lambda: self.show_notice(
            translate("The recording is full: a replay ends here.")
        )
        self.crash_reporter = CrashReporter(self.recorder, platform, self.run)
        event_log = self.recorder.event_log
        self.touch_controls = TouchControls(player, platform)
        self.router = EventRouter(player, event_log, self.recorder.keys, self.touch_controls)

        store = custom_store if custom_store and is_live else platform.store
        self.game_store = RecordedStore(GameStore(store) if is_live else store, event_log)
        self.settings = SessionSettings(
            player.config,
            self.router.pad_mappings,
            RecordedStore(store, event_log),
            options.settings,
            self.show_notice,
            partial(platform.shell.remove_link_field, "settings"),
        )

        self._tunable_defaults = options.tunable_defaults
        self.overlays = OverlayManager(
            self, self.touch_controls, has_debugger=platform.has_debugger
        )
        self._reload_callbacks: dict[Path, Callable[[], object]] = {}
        self._unawaited_call_count = 0
        self._previous_frame_seconds = 0.0
        self._frame_start_time: float | None = None
        self.hooks = self._create_hooks()
        if player.config.asset.file is not None:
            self.watch_file(player.config.asset.file, partial(reload_asset, player))
        self._show_launch_notices(options)

    def _create_hooks(self) -> InspectionHooks:
        return InspectionHooks(
            get_frame=lambda: self.player.frame.to_data(),
            get_state=lambda: self.recorder.get_state(),
            get_link=self.format_link,
            get_replay=self.recorder.create_replay,
            get_personal_text=partial(describe_personal_text, self.recorder.event_log),
            run=self.run,
            sample_state=self.recorder.sample_state,
            frame_samples=self.recorder.frame_samples,
            report_crash=self.crash_reporter.report_crash,
            notify=self.show_notice,
            watched_files=self._reload_callbacks,
            on_file_changed=self._handle_file_change,
            draw_overlays=self.overlays.draw_overlays,
        )

    def _show_launch_notices(self, options: LaunchOptions) -> None:
        for message in options.errors:
            self.overlays.notices.add_notice(message, _LINK_ERROR_SECONDS)
            self.announce_text(message)
        if options.settings:
            self.show_notice(
                translate(
                    "This link's controls last for this visit. Controls has a way to keep them."
                )
            )

    @property
    def size(self) -> Vec2:
        return self.platform.size

    @property
    def safe_area(self) -> Insets:
        return self.platform.safe_area

    @property
    def overlay(self) -> OverlayView:
        return self.platform.get_overlay()

    async def start_session(self) -> None:
        await self.settings.load_settings()
        self.platform.attach_router(self.router, self.hooks)
        self.crash_reporter.install_handler()

    async def close(self) -> None:
        self.crash_reporter.remove_handler()
        self.recorder.is_between_frames = True
        try:
            self.player.system.interrupt_controls()
            if self.platform.replay_header is None:
                await self.settings.flush_changes()
        finally:
            self.platform.close()

    def wait_for_frame(self) -> Coroutine[Any, Any, F]:
        self._unawaited_call_count += 1
        if self._unawaited_call_count > _MAX_UNAWAITED_CALLS:
            raise RuntimeError("next_frame() was not awaited: write `await host.next_frame()`")
        return self._run_frame()

    async def _run_frame(self) -> F:
        self._unawaited_call_count = 0
        self._end_frame()
        self._begin_frame(await self.platform.wait_for_frame())
        if self.router.pad_to_set_up is not None:
            from inputframe._ui.pad_setup import set_up_pad

            await set_up_pad(self)
        if self.touch_controls.is_edit_requested:
            from inputframe._ui.touch_editor import run_touch_editor

            await run_touch_editor(self)
        return self.player.frame

    def _end_frame(self) -> None:
        self.settings.save_changed_settings()
        if self._frame_start_time is not None:
            self.busy_seconds = perf_counter() - self._frame_start_time
        self.overlays.end_frame()
        self.recorder.end_frame()

    def _begin_frame(self, seconds: float) -> None:
        self.recorder.begin_frame(seconds)
        self._replay_seconds += seconds
        self.dt = input_seconds = seconds
        if seconds > _MAX_DT:
            self.dt = _MAX_DT
            input_seconds = min(seconds, max(_MIN_STALL_SECONDS, 2 * self._previous_frame_seconds))
        self._previous_frame_seconds = seconds
        self.overlays.is_drawn = False
        self._frame_start_time = perf_counter() if self.overlays.is_debugging else None
        self.player.system.advance_frame(input_seconds)
        if self.recorder.keys.presses:
            self.recorder.keys.restore_observed_presses()

    def announce_text(self, text: str) -> None:
        self.platform.announce_text(text)

    def show_notice(self, text: str) -> None:
        self.overlays.notices.add_notice(text)
        self.announce_text(text)

    async def ask_text(self, label: str, initial_text: str, max_length: int) -> str | None:
        with self.router.suppress_keyboard():
            request = self.platform.ask_text(label, initial_text, max_length)
            return await record_request(self.recorder.event_log, "text", request, is_private=True)

    def export_file(self, name: str, text: str) -> str:
        return self.platform.export_file(name, text)

    def import_file(self, name: str, max_bytes: int) -> Awaitable[str | None]:
        request = self.platform.import_file(name, max_bytes)
        return record_request(self.recorder.event_log, f"import {name}", request)

    def format_link(self) -> str:
        changed_tunables = {
            name: value
            for name, value in self.tunables.items()
            if value != self._tunable_defaults.get(name, value)
        }
        settings = self.settings.format_link_settings()
        return format_settings_link(self.platform.url, self.seed, changed_tunables, settings)

    def watch_file(self, path: str | PathLike[str], reload: Callable[[], object]) -> None:
        self._reload_callbacks[Path(path).resolve()] = reload

    def _handle_file_change(self, path: Path) -> None:
        config = self.player.config
        previous_messages = {note.message for note in config.asset.notes}
        try:
            self._reload_callbacks[path]()
        except ValueError as error:
            logging.getLogger("inputframe").error("%s", error)
            self.show_notice(str(error))
            return
        notes = [str(note) for note in config.asset.notes if note.message not in previous_messages]
        self.overlays.notices.clear()
        self.show_notice(f"{path.name}: {'; '.join(notes)}" if notes else f"Reloaded {path.name}.")
