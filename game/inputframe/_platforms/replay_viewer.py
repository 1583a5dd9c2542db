"""Plays a replay on a browser or desktop platform, under the control of `ReplayControls`."""

from array import array
from functools import partial
from itertools import accumulate
from time import perf_counter
from typing import Any, cast

from inputframe._model.vec2 import Vec2
from inputframe._platform_api.drawing.deferred_painter import DeferredPainter
from inputframe._platform_api.drawing.painter import Painter
from inputframe._platform_api.event_router import EventRouter
from inputframe._platform_api.overlay_view import OverlayView
from inputframe._platform_api.platform import InspectionHooks, Platform
from inputframe._platforms.mixer_muter import MixerMuter
from inputframe._platforms.playback import PlaybackPlatform, ReplayEnded
from inputframe._replay.event_log import EventLog
from inputframe._replay.links import format_seed_fragment
from inputframe._replay.personal_text import describe_personal_text
from inputframe._ui.box import BoundingBox
from inputframe._ui.replay_controls import ReplayControls
from inputframe._ui.theme import DEFAULT_THEME

#: A seek shows one of its frames per this many refreshes of the display.
_PREVIEW_INTERVAL_REFRESHES = 15


class ReplayViewer(PlaybackPlatform):
    """Plays `event_log`, which is the decoded file `replay`, from `start_seconds`.

    `live_platform` draws, and supplies the viewer's input.
    """

    def __init__(
        self, event_log: EventLog, replay: bytes, live_platform: Platform, start_seconds: float
    ) -> None:
        super().__init__(event_log)
        self.painter = live_platform.painter
        self.has_debugger = live_platform.has_debugger
        self.url = live_platform.url
        self._replay = replay
        self._live_platform = live_platform
        #: Holds the last frame's overlay, to draw it again in each refresh of a paused replay.
        self._overlay_painter = DeferredPainter(lambda: self._live_overlay.painter)
        self._is_overlay_drawn = False
        frame_seconds = (seconds for code, seconds in event_log.iterate_entries() if not code)
        self._frame_end_seconds = array("d", accumulate(frame_seconds))
        self._seed_fragment = ""
        self._controls = ReplayControls(
            max(self._frame_end_seconds, default=0),
            start_seconds,
            restart_replay=live_platform.shell.restart_replay,
            play_seed=lambda: live_platform.shell.open_fragment(self._seed_fragment),
            get_real_time=perf_counter,
        )
        self._mixer_muter = MixerMuter()
        #: The area of the live view in which the last frame was drawn.
        self._viewport = BoundingBox(0, 0, 0, 0)
        self._is_viewport_pushed = False
        self._refreshes_until_preview = 0

    def attach_router(self, router: EventRouter, hooks: InspectionHooks) -> None:
        super().attach_router(router, hooks)
        draw_overlays = hooks.draw_overlays

        def draw_overlays_and_controls() -> None:
            draw_overlays()
            self._draw_recorded_overlay()
            self._draw_controls()

        hooks.draw_overlays = draw_overlays_and_controls
        hooks.get_replay = lambda: self._replay
        hooks.get_personal_text = partial(describe_personal_text, self.event_log)
        self._live_platform.attach_router(self._controls.create_router(), hooks)
        self._seed_fragment = format_seed_fragment(hooks.get_link(), self._live_platform.link)
        self._live_platform.shell.offer_replay_actions(self._seed_fragment)

    @property
    def _live_overlay(self) -> OverlayView:
        return self._live_platform.get_overlay()

    def get_overlay(self) -> OverlayView:
        overlay = super().get_overlay()
        if self._overlay_geometry:
            return overlay._replace(painter=cast("Painter", self._overlay_painter))
        return overlay

    async def wait_for_frame(self) -> float:
        if self._is_viewport_pushed:
            self.painter.pop()
        self._is_viewport_pushed = False
        self._mixer_muter.set_muted(self._controls.is_seeking)
        if self.frames < len(self._frame_end_seconds):
            while not self._controls.request_frame(self._frame_end_seconds[self.frames]):
                await self._present_frame()
        try:
            seconds = await super().wait_for_frame()
        except ReplayEnded:
            self._controls.finish("" if self.mismatch else None)
            while True:
                await self._present_frame()
        self._overlay_painter.discard_calls()
        self._push_viewport()
        return seconds

    def close(self, *arguments: Any, **options: Any) -> None:
        self._live_platform.close()

    def play_sound(self, wav: bytes, volume: float) -> None:
        if not self._controls.is_seeking:
            self._live_platform.play_sound(wav, volume)

    @property
    def _can_scale_game(self) -> bool:
        return getattr(self.painter, "can_scale_game", True)

    def _fit_above_bar(self, size: Vec2) -> BoundingBox:
        """Return the largest box with the aspect ratio of `size` above the control bar."""
        available_size = self._live_overlay.size - (0, self._controls.bar_height)
        size *= max(min(available_size.x / max(size.x, 1), available_size.y / max(size.y, 1)), 0.01)
        return BoundingBox(
            (available_size.x - size.x) / 2, (available_size.y - size.y) / 2, size.x, size.y
        )

    def _push_viewport(self) -> None:
        if self._can_scale_game:
            viewport = self._viewport = self._fit_above_bar(self.size)
        else:
            viewport = BoundingBox(0, 0, *self._live_platform.size)
        self.painter.push(viewport.x, viewport.y, scale=viewport.width / max(self.size.x, 1))
        self._is_viewport_pushed = True
        if self._can_hide_frame():
            self.painter.clip(0, 0, 0, 0)
        else:
            self.painter.clip(0, 0, *self.size)
            self._refreshes_until_preview = _PREVIEW_INTERVAL_REFRESHES

    def _can_hide_frame(self) -> bool:
        """Return whether a seek passes this frame, and no preview is due.

        A browser rasterizes after Python returns, so the seek's time budget cannot limit that work.
        """
        seek_seconds = self._controls.seek_seconds
        return (
            seek_seconds is not None
            and self._refreshes_until_preview > 0
            and self._can_scale_game
            and self.frames < len(self._frame_end_seconds)
            and self._frame_end_seconds[self.frames] <= seek_seconds
        )

    def _draw_recorded_overlay(self) -> None:
        """Draw the last frame's overlay above the control bar, at most once per refresh."""
        if self._is_overlay_drawn or not self._overlay_geometry:
            return
        self._is_overlay_drawn = True
        size = self.get_overlay().size
        box = self._fit_above_bar(size)
        painter = self._live_overlay.painter
        painter.push(box.x, box.y, scale=box.width / max(size.x, 1))
        painter.clip(0, 0, *size)
        self._overlay_painter.draw_calls()
        painter.pop()

    async def _present_frame(self) -> None:
        self._controls.update_bar(
            self._live_overlay, self._live_platform.shell, self.build_notice, self.mismatch_message
        )
        self._mixer_muter.set_muted(self._controls.is_seeking)
        self._draw_recorded_overlay()
        self._draw_controls()
        self._is_overlay_drawn = False
        self._refreshes_until_preview -= 1
        real_seconds = await self._live_platform.wait_for_frame()
        self._controls.update(real_seconds, self._live_overlay)

    def _draw_controls(self) -> None:
        overlay, viewport = self._live_overlay, self._viewport
        width, height = overlay.size
        if self._can_scale_game:
            for margin in (
                (0, 0, viewport.x, height),
                (viewport.right, 0, width, height),
                (0, 0, width, viewport.y),
                (0, viewport.bottom, width, height),
            ):
                overlay.painter.rect(*BoundingBox(*margin), DEFAULT_THEME.pad)
        self._controls.draw(overlay)
