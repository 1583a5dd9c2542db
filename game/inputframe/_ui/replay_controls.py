"""`ReplayControls`, the replay viewer's user interface, for any kind of playback."""

from collections.abc import Callable

from inputframe._assets.declarations import button, vector
from inputframe._assets.frame_class import compile_asset
from inputframe._model.frame import InputFrame
from inputframe._model.translation import DeferredMessage, translate
from inputframe._platform_api.event_router import EventRouter
from inputframe._platform_api.game_shell import GameShell
from inputframe._platform_api.overlay_view import OverlayView
from inputframe._replay.event_log import EventLog
from inputframe._runtime.player_actions import create_player
from inputframe._ui.replay_bar import END_BUTTONS, PLAYBACK_BUTTONS, BarButton, ReplayBar
from inputframe._ui.replay_transport import ReplayTransport

_SKIP_SECONDS = 5
#: A backward skip restarts the game, so it first waits this long for further presses.
_RESTART_DELAY_SECONDS = 0.6
_MIN_HINT_VIEW_WIDTH = 640


class _ViewerActions(InputFrame):
    restart = button("<Keyboard>/r", "<Keyboard>/home", "<Gamepad>/buttonNorth")
    pause = button("<Keyboard>/space", "<Gamepad>/buttonSouth")
    step = button("<Keyboard>/rightArrow", "<Gamepad>/dpad/right", interactions="repeat")
    slower = button("<Keyboard>/downArrow", "<Gamepad>/dpad/down")
    faster = button("<Keyboard>/upArrow", "<Gamepad>/dpad/up")
    skip_back = button("<Keyboard>/j", "<Gamepad>/leftShoulder", interactions="repeat")
    skip_forward = button("<Keyboard>/l", "<Gamepad>/rightShoulder", interactions="repeat")
    focus_left = button("<Keyboard>/leftArrow", "<Gamepad>/dpad/left", "<Gamepad>/leftStick/left")
    focus_right = button(
        "<Keyboard>/rightArrow", "<Gamepad>/dpad/right", "<Gamepad>/leftStick/right"
    )
    submit = button("<Keyboard>/enter", "<Keyboard>/space", "<Gamepad>/buttonSouth")
    point = vector("<Pointer>/position")
    click = button("<Pointer>/press")


class ReplayControls:
    """The controls of a replay of `duration_seconds`, which first seeks to `start_seconds`.

    The caller submits live input to `create_router()`, and runs each recorded frame like this:

        while not controls.request_frame(end_seconds):
            controls.draw(overlay)
            controls.update(await platform.wait_for_frame(), overlay)

    `restart_replay` must start the game again, with the replay at the given time. `play_seed` must
    start it without the replay. `get_real_time` is as in `ReplayTransport`.
    """

    def __init__(
        self,
        duration_seconds: float,
        start_seconds: float,
        *,
        restart_replay: Callable[[float], None],
        play_seed: Callable[[], None],
        get_real_time: Callable[[], float],
    ) -> None:
        self.player = create_player(_ViewerActions, compile_asset(_ViewerActions))
        #: Sentences that the bar shows, such as the description of a mismatch.
        self._warnings: list[str] = []
        #: The height that `draw` covers at the bottom of the view, as of the last `update_bar`.
        self.bar_height = 0.0
        self._transport = ReplayTransport(duration_seconds, get_real_time)
        self._restart_replay = restart_replay
        self._play_seed = play_seed
        self._end_message: str | None = None
        self._focused_button = END_BUTTONS[0]
        #: The time that a drag or a backward skip has selected, until the seek to it starts.
        self._selected_seconds: float | None = None
        self._selection_delay_seconds = 0.0
        self._is_dragging = False
        if start_seconds > 0:
            self._transport.seek_forward(start_seconds)

    @property
    def is_seeking(self) -> bool:
        """Whether frames run as fast as possible. The caller mutes the game meanwhile."""
        return self._transport.seek_seconds is not None

    @property
    def seek_seconds(self) -> float | None:
        """The replay time at which the current seek ends, or None if there is no seek."""
        return self._transport.seek_seconds

    @property
    def has_ended(self) -> bool:
        return self._end_message is not None

    def create_router(self) -> EventRouter:
        """Return a router for the viewer's own input, which is not recorded."""
        stopped_log = EventLog()
        stopped_log.stop_recording()
        return EventRouter(self.player, stopped_log)

    def request_frame(self, end_seconds: float) -> bool:
        """Return whether the frame that ends at the replay time `end_seconds` may run now.

        After true, the caller must run that frame. After false, it must refresh the display and
        call `update` before the next request.
        """
        if self.has_ended or self._selected_seconds is not None:
            return False
        return self._transport.request_frame(end_seconds)

    def finish(self, message: str | None = None) -> None:
        """Show "Watch again" and "Play this seed", with `message` or else a default sentence."""
        self._end_message = translate("The replay has ended.") if message is None else message
        self._transport.seek_seconds = None

    def update(self, real_seconds: float, view: OverlayView) -> None:
        """Handle the input of a refresh of `view`, `real_seconds` after the previous refresh."""
        self.player.system.advance_frame(real_seconds)
        frame = self.player.frame
        if frame.click.pressed or self._is_dragging:
            self._handle_pointer(view)
        self._handle_buttons()
        if self._selected_seconds is None:
            self._transport.advance_time(real_seconds)
        elif not self._is_dragging:
            self._selection_delay_seconds -= real_seconds
            if self._selection_delay_seconds <= 0:
                self._seek_to(self._selected_seconds)

    def update_bar(
        self,
        view: OverlayView,
        shell: GameShell,
        build_notice: str | None,
        mismatch: DeferredMessage | None,
    ) -> None:
        """Show `build_notice` and `mismatch`, and have `shell` reserve the bar's area of `view`."""
        mismatch_notice = mismatch.format_translation() if mismatch else None
        self._warnings = list(filter(None, (build_notice, mismatch_notice)))
        height = self._create_bar(view).height
        if height != self.bar_height:
            self.bar_height = height
            shell.reserve_bar_height(height)

    def draw(self, view: OverlayView) -> None:
        duration_seconds = self._transport.duration_seconds or 1
        self._create_bar(view).draw(
            self._format_status(),
            min(self._transport.position_seconds / duration_seconds, 1),
            min(self._get_target_seconds() / duration_seconds, 1),
            is_paused=self._transport.is_paused,
            focused_button=self._focused_button if self.has_ended else None,
        )

    def _create_bar(self, view: OverlayView) -> ReplayBar:
        message = self._end_message or ""
        if not (self.has_ended or self._warnings) and view.size.x >= _MIN_HINT_VIEW_WIDTH:
            message = translate(
                "Space pauses, Right steps, Up and Down set the speed, J and L seek, R restarts."
            )
        return ReplayBar(view, self._warnings, message, has_ended=self.has_ended)

    def _get_target_seconds(self) -> float:
        transport = self._transport
        targets = (self._selected_seconds, transport.seek_seconds, transport.position_seconds)
        return next(seconds for seconds in targets if seconds is not None)

    def _format_status(self) -> str:
        transport = self._transport
        target_seconds = self._get_target_seconds()
        if self._selected_seconds is not None:
            return translate("Go to {time}", time=_format_time(target_seconds))
        if self.is_seeking:
            percent = int(100 * transport.position_seconds / (target_seconds or 1))
            return translate(
                "Seeking to {time}: {percent}%", time=_format_time(target_seconds), percent=percent
            )
        return translate(
            "{time} / {duration}   {speed}x   frame {frame}",
            time=_format_time(transport.position_seconds),
            duration=_format_time(transport.duration_seconds),
            speed=f"{transport.speed:g}",
            frame=transport.frame_count,
        )

    def _handle_pointer(self, view: OverlayView) -> None:
        frame, bar = self.player.frame, self._create_bar(view)
        point = view.convert_point(frame.point)
        if frame.click.pressed:
            self._is_dragging = bar.is_on_timeline(point)
            if clicked_button := bar.find_button(point):
                self._activate_button(clicked_button)
        if self._is_dragging:
            if frame.click.pressed or frame.click.held:
                ratio = bar.get_timeline_ratio(point)
                self._selected_seconds = ratio * self._transport.duration_seconds
            self._selection_delay_seconds = 0
            self._is_dragging = frame.click.held

    def _handle_buttons(self) -> None:
        frame = self.player.frame
        if direction := bool(frame.skip_forward.performed) - bool(frame.skip_back.performed):
            self._skip_seconds(direction * _SKIP_SECONDS)
        if not self.has_ended:
            for bar_button in PLAYBACK_BUTTONS:
                if frame[bar_button.value].performed:
                    self._activate_button(bar_button)
        elif frame.restart.pressed:
            self._activate_button(BarButton.RESTART)
        elif frame.submit.pressed:
            self._activate_button(self._focused_button)
        elif frame.focus_left.pressed or frame.focus_right.pressed:
            self._focused_button = END_BUTTONS[frame.focus_right.pressed]

    def _activate_button(self, bar_button: BarButton) -> None:
        match bar_button:
            case BarButton.RESTART | BarButton.WATCH_AGAIN:
                self._restart_at(0)
            case BarButton.PLAY_SEED:
                self._play_seed()
            case BarButton.PAUSE:
                self._transport.toggle_pause()
            case BarButton.STEP:
                self._transport.step_frame()
            case BarButton.SLOWER | BarButton.FASTER:
                self._transport.change_speed(1 if bar_button is BarButton.FASTER else -1)

    def _skip_seconds(self, offset_seconds: float) -> None:
        transport = self._transport
        seconds = self._get_target_seconds() + offset_seconds
        self._selected_seconds = min(max(seconds, 0), transport.duration_seconds)
        is_backward = self._selected_seconds < transport.position_seconds
        self._selection_delay_seconds = _RESTART_DELAY_SECONDS if is_backward else 0

    def _seek_to(self, seconds: float) -> None:
        self._selected_seconds = None
        if seconds < self._transport.position_seconds:
            self._restart_at(seconds)
        elif not self.has_ended:
            self._transport.seek_forward(seconds)
            self._transport.advance_time(0)

    def _restart_at(self, seconds: float) -> None:
        # A page runs further frames until its reload begins.
        self._transport.is_paused = True
        self._transport.seek_seconds = None
        self._restart_replay(seconds)


def _format_time(seconds: float) -> str:
    return f"{int(seconds // 60)}:{int(seconds % 60):02}"
