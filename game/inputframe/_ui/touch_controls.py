"""Routes each touch to an on-screen control or to the game."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from inputframe._model.asset import InputBinding
from inputframe._model.controls import (
    MAX_SCREEN_CONTROLS,
    MAX_TOUCHES,
    ControlType,
    DeviceType,
    InputControl,
    get_part,
)
from inputframe._model.translation import mark_translatable, translate
from inputframe._model.vec2 import ZERO, Vec2
from inputframe._platform_api.drawing.painter import Painter
from inputframe._platform_api.platform import Platform
from inputframe._runtime.player_actions import PlayerActions
from inputframe._ui.touch_area import Circle, TouchArea, compute_touch_area
from inputframe._ui.touch_drawing import TouchRenderer
from inputframe._ui.touch_layout import TouchControl
from inputframe._ui.touch_placement import place_controls
from inputframe._ui.touch_widgets import TouchOutput, TouchWidget

# Hit radii, as multiples of the drawn radius, since touches are imprecise.
_BUTTON_HIT_RATIO = 1.3
_STICK_HIT_RATIO = 2.0
_DIRECTION_LABELS = {
    "up": mark_translatable("Up"),
    "down": mark_translatable("Down"),
    "left": mark_translatable("Left"),
    "right": mark_translatable("Right"),
}


class TouchControls:
    """The on-screen controls. Captured touches are excluded from the game's touch indices."""

    def __init__(self, player: PlayerActions[Any], platform: Platform) -> None:
        self._player = player
        self._platform = platform
        self._layout: list[TouchControl] = []
        self.widgets: list[TouchWidget] = []
        #: The last layout that was not empty, since a game may remove its controls in a menu.
        self.editable_widgets: list[TouchWidget] = []
        #: Whether the touch editor is to open after this frame.
        self.is_edit_requested = False
        self._controls: dict[object, InputControl] = {}
        self._positions: dict[str, Vec2] = {}
        #: The target of each active touch: a widget, the path of a game touch, or None if ignored.
        self._targets: dict[str, TouchWidget | str | None] = {}
        self._renderer: TouchRenderer | None = None
        self._placement_key: object = None
        self._default_circles: dict[TouchWidget, Circle] = {}
        self.read_geometry()

    # Layout

    def set_layout(self, layout: Sequence[TouchControl]) -> None:
        layout = list(layout)
        if layout == self._layout:
            return
        self.read_geometry()
        previous_widgets = {widget.id: widget for widget in self.widgets}
        id_counts: Counter[str] = Counter()
        widgets = []
        for spec in layout:
            widget = TouchWidget(spec, self._player.config.asset)
            id_counts[widget.id] += 1
            if id_counts[widget.id] > 1:
                widget.id += f"#{id_counts[widget.id]}"
            widget.paths = [self._bind_output(widget, output) for output in widget.outputs]
            if spec.art:
                self._get_renderer(self._overlay.painter).load_art(spec.art)
            previous = previous_widgets.get(widget.id)
            widgets.append(previous if previous and previous.spec == spec else widget)
        self._layout = layout
        self.widgets = widgets
        self.editable_widgets = widgets or self.editable_widgets
        for touch_path, target in tuple(self._targets.items()):
            if isinstance(target, TouchWidget) and target not in self.widgets:
                self.cancel_touches(touch_path)
                self._targets[touch_path] = None

    def _bind_output(self, widget: TouchWidget, output: TouchOutput) -> str:
        """Bind the actions of `output` to a `<Touchscreen>` control, and return its path."""
        config = self._player.config
        # Each output has a permanent control, so a layout change recompiles no bindings.
        key = (widget.id, output.direction)
        is_new = key not in self._controls
        if is_new:
            if len(self._controls) == MAX_SCREEN_CONTROLS:
                raise ValueError(f"a game can have at most {MAX_SCREEN_CONTROLS} touch controls")
            kind = "button" if output.type is ControlType.BUTTON else "stick"
            name = f"{kind}{len(self._controls) + 1}"
            self._controls[key] = InputControl(DeviceType.TOUCHSCREEN, name)
        control = self._controls[key]
        source = get_part(control, "x") if output.type is ControlType.AXIS else control
        if is_new:
            for action in output.actions:
                binding = InputBinding(
                    f"{action.name}:{control.name}", action.name, str(source), source
                )
                config.on_screen_bindings.setdefault(action.name, []).append(binding)
            config.notify_observers()
        label = _DIRECTION_LABELS.get(output.direction, widget.label)
        self._player.system.set_key_labels({str(source): translate(label)})
        return str(control)

    def read_geometry(self) -> None:
        """Take the platform's current geometry. Call this method only during a frame.

        Touches are routed by the last frame's geometry, which is what a replay has for them.
        """
        self._overlay = self._platform.get_overlay()
        self._game_size = self._platform.size

    @property
    def area(self) -> TouchArea:
        return compute_touch_area(self._overlay, self._game_size)

    def get_default_circles(self) -> dict[TouchWidget, Circle]:
        """Return the circle of each of `editable_widgets`, without the player's changes."""
        widgets, area = self.editable_widgets, self.area
        if self._placement_key != (widgets, area):
            self._placement_key = (widgets, area)
            circles = place_controls([widget.spec for widget in widgets], area)
            self._default_circles = dict(zip(widgets, circles, strict=True))
        return self._default_circles

    def get_circles(self) -> dict[TouchWidget, Circle]:
        """Return the circle of each of `editable_widgets`, in the overlay's units."""
        circles = dict(self.get_default_circles())
        if placements := self._player.preferences.touch_placements:
            area = self.area
            for widget, default in circles.items():
                if saved := placements.get((area.orientation, widget.id)):
                    center = area.resolve_offsets(saved.x, saved.y)
                    radius = default.radius * saved.scale
                    circles[widget] = area.constrain_circle(Circle(center, radius))
        return circles

    def get_visible_widgets(self) -> list[TouchWidget]:
        player = self._player
        if player.last_device is None or player.last_device.type is not DeviceType.TOUCHSCREEN:
            return []
        if player.is_suspended or player.system.is_capturing:
            return []
        enabled_maps = player.enabled_maps
        return [widget for widget in self.widgets if not widget.maps.isdisjoint(enabled_maps)]

    # Touches

    def submit_touch(self, path: str, value: Any) -> None:
        touch_path, _, part = path.rpartition("/")
        if part == "position":
            self._positions[touch_path] = Vec2(*value)
        elif part == "press" and value and touch_path not in self._targets:
            self._begin_touch(touch_path)
            return
        target = self._targets.get(touch_path)
        if isinstance(target, str):
            self._player.system.submit_event(f"{target}/{part}", value)
        elif target and target.directions and part == "position":
            previous_values = target.get_values()
            position = self._overlay.convert_point(self._positions[touch_path])
            target.move_touch(position, *self.get_circles()[target])
            self._submit_values(target, previous_values)
        if part == "press" and not value:
            self._targets.pop(touch_path, None)
            if isinstance(target, TouchWidget):
                previous_values = target.get_values()
                target.reset_state()
                self._submit_values(target, previous_values)

    def cancel_touches(self, prefix: str) -> None:
        """Interrupt the touches whose path starts with `prefix`, without a release event."""
        for touch_path in tuple(self._targets):
            if prefix and not f"{touch_path}/".startswith(f"{prefix}/"):
                continue
            target = self._targets.pop(touch_path)
            if isinstance(target, TouchWidget):
                target.reset_state()
                for path in target.paths:
                    self._player.system.interrupt_controls(path)
            elif target is not None:
                self._player.system.interrupt_controls(target)

    def _begin_touch(self, touch_path: str) -> None:
        game_position = self._positions.get(touch_path, ZERO)
        position = self._overlay.convert_point(game_position)
        widget = self._find_widget(position)
        if widget is None:
            paths = (f"<Touchscreen>/touch{index}" for index in range(MAX_TOUCHES))
            game_touch_path = next(path for path in paths if path not in self._targets.values())
            self._targets[touch_path] = game_touch_path
            self._player.system.submit_event(f"{game_touch_path}/position", game_position)
            self._player.system.submit_event(f"{game_touch_path}/press", 1.0)
        elif widget.touch_origin is None:
            self._targets[touch_path] = widget
            previous_values = widget.get_values()
            widget.touch_origin = position
            widget.move_touch(position, *self.get_circles()[widget])
            self._submit_values(widget, previous_values)
        else:
            self._targets[touch_path] = None

    def _find_widget(self, position: Vec2) -> TouchWidget | None:
        """Return the nearest visible widget in range of `position`. A stick has low priority."""
        distances = {}
        if widgets := self.get_visible_widgets():
            circles = self.get_circles()
            for widget in widgets:
                distance = abs(position - circles[widget].center) / circles[widget].radius
                if distance <= (_STICK_HIT_RATIO if widget.is_stick else _BUTTON_HIT_RATIO):
                    distances[widget] = distance
        return min(distances, key=lambda item: (item.is_stick, distances[item]), default=None)

    def _submit_values(self, widget: TouchWidget, previous_values: Sequence[object]) -> None:
        for path, value, previous in zip(
            widget.paths, widget.get_values(), previous_values, strict=True
        ):
            if value != previous:
                self._player.system.submit_event(path, value)

    # Drawing

    def draw_widgets(self, painter: Painter) -> None:
        self.read_geometry()
        if widgets := self.get_visible_widgets():
            circles = self.get_circles()
            for widget in widgets:
                self.draw_widget(painter, widget, circles[widget])

    def draw_widget(self, painter: Painter, widget: TouchWidget, circle: Circle) -> None:
        self._get_renderer(painter).draw_widget(widget, circle)

    def _get_renderer(self, painter: Painter) -> TouchRenderer:
        if self._renderer is None or self._renderer.painter is not painter:
            self._renderer = TouchRenderer(painter)
        return self._renderer
