"""The modal screen on which the player moves and resizes the touch controls."""

from collections.abc import Callable
from typing import Protocol

from inputframe._bindings.preferences import TOUCH_SCALE_RANGE, TouchPlacement
from inputframe._model.vec2 import Vec2
from inputframe._ui.menu_controls import MenuControls
from inputframe._ui.protocols import SettingsHost
from inputframe._ui.theme import DEFAULT_THEME, Theme
from inputframe._ui.touch_area import Circle
from inputframe._ui.touch_controls import TouchControls
from inputframe._ui.touch_editor_panel import (
    EditorCommand,
    EditorPanel,
    get_instruction,
    place_panel,
)
from inputframe._ui.touch_widgets import TouchWidget

_SCALE_STEP = 0.125
#: A touch this many radii from a control's center selects it.
_HIT_RATIO = 1.3
#: A shorter movement is a tap, which selects a control and leaves it in place.
_DRAG_THRESHOLD = 4


class TouchEditorHost(SettingsHost, Protocol):
    @property
    def touch_controls(self) -> TouchControls: ...


class TouchEditor:
    """Applies pointer input to the placements in the preferences of `host.player`."""

    def __init__(self, host: TouchEditorHost, theme: Theme) -> None:
        self.is_closed = False
        self._host = host
        self._controls = host.touch_controls
        self._theme = theme
        self._selected: TouchWidget | None = None
        #: Where the current press on `_selected` began.
        self._press_point: Vec2 | None = None
        #: The circle of `_selected` during a drag. It is saved when the drag ends.
        self._dragged_circle: Circle | None = None
        self._place_panel()

    def update(self, menu: MenuControls) -> None:
        self._controls.read_geometry()
        if self._controls.area != self._panel_area:
            self._press_point = self._dragged_circle = None
            self._place_panel()
        point = self._host.overlay.convert_point(menu.point)
        if menu.cancel.pressed or menu.submit.pressed:
            self.is_closed = True
        elif menu.click.pressed:
            self._handle_press(point)
        elif self._selected and self._press_point is not None:
            self._drag_widget(self._selected, point - self._press_point)
        if not menu.click.held:
            self._end_drag()

    def draw(self) -> None:
        painter = self._host.overlay.painter
        for widget, circle in self._controls.get_circles().items():
            if widget is self._selected:
                circle = self._dragged_circle or circle
                painter.circle(*circle.center, circle.radius + 5, self._theme.accent, stroke=3)
            self._controls.draw_widget(painter, widget, circle)
        if self._dragged_circle is None:
            self._panel.draw_panel(painter, self._theme, has_selection=self._selected is not None)

    def _place_panel(self) -> None:
        self._panel_area = self._controls.area
        circles = self._controls.get_circles().values()
        self._panel = EditorPanel(place_panel(self._panel_area, circles))

    def _handle_press(self, point: Vec2) -> None:
        if self._panel.box.contains_point(point):
            self._run_command(self._panel.find_command(point))
            return
        distances = {
            widget: distance
            for widget, circle in self._controls.get_circles().items()
            if (distance := abs(point - circle.center) / circle.radius) <= _HIT_RATIO
        }
        self._selected = min(distances, key=distances.__getitem__, default=None)
        self._press_point = point

    def _drag_widget(self, widget: TouchWidget, offset: Vec2) -> None:
        if self._dragged_circle or abs(offset) >= _DRAG_THRESHOLD:
            center, radius = self._controls.get_circles()[widget]
            circle = Circle(center + offset, radius)
            self._dragged_circle = self._controls.area.constrain_circle(circle)

    def _end_drag(self) -> None:
        if self._selected and self._dragged_circle:
            center = self._dragged_circle.center
            self._save_placement(self._selected, center, self._get_scale(self._selected))
            self._place_panel()
        self._press_point = self._dragged_circle = None

    def _run_command(self, command: EditorCommand | None) -> None:
        if command is EditorCommand.DONE:
            self.is_closed = True
        elif command is EditorCommand.RESET:
            self._host.player.preferences.reset_touch_placements(self._controls.area.orientation)
            self._selected = None
            self._place_panel()
        elif command is not None and self._selected:
            step = _SCALE_STEP if command is EditorCommand.ENLARGE else -_SCALE_STEP
            minimum, maximum = TOUCH_SCALE_RANGE
            scale = min(max(self._get_scale(self._selected) + step, minimum), maximum)
            center = self._controls.get_circles()[self._selected].center
            self._save_placement(self._selected, center, scale)

    def _get_scale(self, widget: TouchWidget) -> float:
        placements = self._host.player.preferences.touch_placements
        saved = placements.get((self._controls.area.orientation, widget.id))
        return saved.scale if saved else 1.0

    def _save_placement(self, widget: TouchWidget, center: Vec2, scale: float) -> None:
        area = self._controls.area
        x, y = area.compute_offsets(center)
        placement = TouchPlacement(round(x), round(y), scale)
        self._host.player.preferences.set_touch_placement(area.orientation, widget.id, placement)


async def run_touch_editor(
    host: TouchEditorHost, theme: Theme | None = None, backdrop: Callable[[], object] | None = None
) -> None:
    """Run the editor until the player closes it, while the game's actions are suspended."""
    controls = host.touch_controls
    controls.is_edit_requested = False
    if not controls.editable_widgets:
        return
    theme = theme or DEFAULT_THEME
    controls.cancel_touches("")
    controls.read_geometry()
    editor = TouchEditor(host, theme)
    host.announce_text(get_instruction(has_selection=False))
    with host.player.suspend_players(MenuControls) as menu:
        while not editor.is_closed:
            if backdrop is not None:
                backdrop()
            overlay = host.overlay
            # A translucent shade needs pixels that are drawn again, or a layer of their own.
            has_layer = overlay.painter is not host.painter or overlay.size != host.size
            overlay.painter.clear(theme.shade if backdrop or has_layer else theme.focus)
            editor.draw()
            await host.wait_for_frame()
            editor.update(menu.frame)
    # A zero-length update gives the game a frame with no editor input.
    host.player.system.advance_frame(0)
