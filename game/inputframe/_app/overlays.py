"""The touch controls, notices and debugger that the library draws over a game."""

from collections.abc import Callable

from inputframe._model.controls import DeviceType, InputControl
from inputframe._model.translation import translate
from inputframe._platform_api.overlay_view import OverlayView
from inputframe._runtime.control_state import ControlState
from inputframe._ui.notices import NoticeOverlay, draw_notice
from inputframe._ui.protocols import DebuggerHost
from inputframe._ui.touch_controls import TouchControls

_DEBUG_KEY = InputControl(DeviceType.KEYBOARD, "f8")


class OverlayManager:
    def __init__(
        self, host: DebuggerHost, touch_controls: TouchControls, *, has_debugger: bool
    ) -> None:
        self.notices = NoticeOverlay()
        self.is_drawn = False
        #: Further drawing, above the touch controls.
        self.layers: list[Callable[[OverlayView], None]] = []
        #: If true, `end_frame` draws only over one of the library's screens.
        self.is_drawn_by_game = False
        self._host = host
        self._touch_controls = touch_controls
        self._draw_debugger: Callable[[], None] | None = None
        # The state is created in either case, so that `raw.actuated` has one order in every build.
        debug_key_state = host.player.system.get_control_state(_DEBUG_KEY)
        if has_debugger:
            debug_key_state.observers.append(self)

    @property
    def is_debugging(self) -> bool:
        return self._draw_debugger is not None

    def handle_control_change(self, state: ControlState) -> None:
        """Toggle the debugger if `state` is a press of `_DEBUG_KEY` and has no other observer."""
        if state.value and len(state.observers) == 1:
            from inputframe._ui.debugger import DebuggerScreen

            self._draw_debugger = None if self.is_debugging else DebuggerScreen(self._host).draw

    def handle_control_interruption(self, state: ControlState) -> None:
        pass

    def end_frame(self) -> None:
        if not self.is_drawn_by_game or self._host.player.is_suspended:
            self.draw_overlays()

    def draw_overlays(self) -> None:
        """Draw the overlays, unless `is_drawn` is already true for this frame."""
        if self.is_drawn:
            return
        self.is_drawn = not self.is_drawn_by_game  # Such a game may flip several times in a frame.
        host = self._host
        overlay = host.overlay
        if self._touch_controls.widgets:
            self._touch_controls.draw_widgets(overlay.painter)
        for draw_layer in self.layers:
            draw_layer(overlay)
        # In a narrow view, notices must also clear the page's buttons in the bottom corner.
        bottom = overlay.size.y - overlay.safe_area[3] - (12 if overlay.size.x >= 600 else 60)
        assigner = host.player.system.device_assigner
        if assigner is not None and (index := assigner.find_disconnected_player()) is not None:
            text = translate(
                "Player {number}'s pad is unplugged. Plug it in, or join with another.",
                number=index + 1,
            )
            bottom -= draw_notice(overlay, text, bottom) + 8
        if self._draw_debugger is not None:
            self._draw_debugger()
        if self.notices:
            self.notices.draw_notices(overlay, host.dt, bottom)
