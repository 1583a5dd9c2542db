"""The debugger screen, which displays device state, action state and ignored presses."""

from collections.abc import Iterable, Iterator
from itertools import islice

from inputframe._model.controls import DeviceType, InputControl
from inputframe._model.states import ActionPhase, ButtonState
from inputframe._model.vec2 import ZERO, Vec2
from inputframe._platform_api.drawing.painter import Color, Painter
from inputframe._platform_api.overlay_view import OverlayView
from inputframe._rebind.prompts import get_control_prompt
from inputframe._runtime.action_state import ActionState
from inputframe._runtime.control_state import ControlState
from inputframe._runtime.raw_controls import RawControls
from inputframe._ui.box import BoundingBox
from inputframe._ui.diagnosis import diagnose_control, get_actuated_states
from inputframe._ui.inspection_screen import InspectionScreen
from inputframe._ui.menu_input import MenuInput
from inputframe._ui.protocols import DebuggerHost
from inputframe._ui.screen_layout import PanelLayout
from inputframe._ui.text_fitting import truncate_text
from inputframe._ui.theme import Theme
from inputframe.processors import StickDeadzone

_COLUMN_WIDTH = 330
_LINE_HEIGHT = 17
_PANEL_HEIGHT = 480
_STICK_RADIUS = 34
_MAX_RECENT_PRESSES = 9

#: The left-aligned text, the right-aligned text, and their color.
_Line = tuple[str, str, Color]


class DebuggerScreen(InspectionScreen):
    """The input debugger: an overlay, or a screen with buttons once `update` has been called."""

    def __init__(self, host: DebuggerHost, theme: Theme | None = None) -> None:
        super().__init__(host, theme)
        self._presses: dict[ControlState, list[tuple[str, str]]] = {}
        self._is_screen = False

    def update(self, menu: MenuInput) -> None:
        """Apply one frame of `menu` input. The first cancel input only focuses the Done button."""
        self._is_screen = True
        super().update(menu)

    def _draw_screen(self, layout: PanelLayout) -> None:
        view, scale, panel = layout
        theme, painter = self._theme, view.painter
        if self._is_screen:
            painter.rect(0, 0, *view.size, theme.shade)
        painter.push(scale=scale)
        painter.push(alpha=1 if self._is_screen else 0.85)
        painter.rect(*panel, theme.panel, radius=10)
        painter.pop()
        footer_height = 46 if self._is_screen else 0
        inner = BoundingBox(
            panel.x + 14, panel.y + 10, panel.width - 28, panel.height - 20 - footer_height
        )
        if panel.width > 2 * _COLUMN_WIDTH:
            devices_box, actions_box = inner.split_columns(2, 20)
        else:
            devices_box = inner._replace(height=inner.height / 2)
            actions_box = devices_box._replace(y=devices_box.bottom)
        self._draw_devices(painter, devices_box)
        self._draw_actions(painter, actions_box)
        if self._is_screen:
            self._draw_buttons(painter, panel, 15)
        painter.pop()

    def _compute_layout(self, view: OverlayView) -> PanelLayout:
        left, top, right, bottom = view.safe_area
        size = view.size - (left + right, top + bottom)
        if size.x >= size.y:
            panel_size = Vec2(2 * _COLUMN_WIDTH + 48, _PANEL_HEIGHT)
        else:
            panel_size = Vec2(_COLUMN_WIDTH + 28, 2 * _PANEL_HEIGHT - 160)
        max_scale = 1.2 if self._is_screen else 0.9
        scale = max(
            min(size.x / (panel_size.x + 16), size.y / (panel_size.y + 16), max_scale), 0.01
        )
        corner = (size / scale - panel_size) / 2 if self._is_screen else Vec2(8, 8)
        panel = BoundingBox(corner.x + left / scale, corner.y + top / scale, *panel_size)
        return PanelLayout(view, scale, panel)

    def _get_button_row(self, panel: BoundingBox) -> BoundingBox:
        return BoundingBox(panel.x + 14, panel.bottom - 48, panel.width - 28, 36)

    def _draw_lines(self, painter: Painter, box: BoundingBox, lines: Iterable[_Line]) -> None:
        row_count = max(int(box.height // _LINE_HEIGHT), 0)
        for row, (left_text, right_text, color) in enumerate(islice(lines, row_count)):
            y = box.y + (row + 0.5) * _LINE_HEIGHT
            is_heading = color == self._theme.accent
            right_text = truncate_text(painter, right_text, box.width * 0.62, 12)
            available_width = box.width - painter.text_width(right_text, size=12) - 8
            painter.text(
                truncate_text(painter, left_text, available_width, 12),
                box.x,
                y,
                color,
                size=12,
                bold=is_heading,
            )
            painter.text(right_text, box.right, y, color, size=12, align="right")

    def _draw_devices(self, painter: Painter, box: BoundingBox) -> None:
        system = self._player.system
        connected_slots = [pad.number for pad in system.pads.list_pads() if pad.connected][:2]
        sticks = [
            InputControl(DeviceType.GAMEPAD, f"{side}Stick", slot)
            for slot in connected_slots
            for side in ("left", "right")
        ]
        for index, control in enumerate(sticks):
            self._draw_stick(
                painter,
                control,
                Vec2(box.x + 38 + 84 * index, box.bottom - _STICK_RADIUS - 20),
            )
        if sticks:
            box = box._replace(height=box.height - 92)
        self._draw_lines(painter, box, self._generate_device_lines())

    def _generate_device_lines(self) -> Iterator[_Line]:
        host = self._host
        player = self._player
        theme = self._theme
        busy_text = "" if self._is_screen else f", game {host.busy_seconds * 1000:.1f} ms"
        timing = f"frame {host.dt * 1000:.1f} ms{busy_text}"
        yield "Devices", timing, theme.accent
        x, y = RawControls(player).read("<Pointer>/position")
        yield f"Scheme: {player.frame.scheme}", f"pointer {x:.0f}, {y:.0f}", theme.text
        for pad in player.system.pads.list_pads():
            label = f"Pad {pad.number}: {pad.name}"
            if pad.connected:
                yield label, pad.family.value if pad.standard else "raw", theme.text
            else:
                yield label, "unplugged", theme.muted
        if not player.system.pads.list_pads():
            yield "No pad: press one of its buttons", "", theme.muted
        yield "", "", theme.text
        yield "Latest presses", "", theme.accent
        actuated_states = get_actuated_states(player)
        for control_state in actuated_states:
            self._presses.pop(control_state, None)
            self._presses[control_state] = list(diagnose_control(player, control_state))
        self._presses = dict(list(self._presses.items())[-_MAX_RECENT_PRESSES:])
        for control_state, diagnoses in reversed(self._presses.items()):
            yield (
                str(control_state.control),
                _format_value(control_state.raw_value),
                theme.text if control_state in actuated_states else theme.muted,
            )
            for action, blocker in diagnoses[:3]:
                yield (
                    f"    {action}",
                    blocker or "works",
                    theme.warning if blocker else theme.muted,
                )

    def _draw_stick(self, painter: Painter, control: InputControl, center: Vec2) -> None:
        theme = self._theme
        # Creating a missing state would change the order of `raw.actuated`, and so a replay.
        state = self._player.system.control_states.get(control)
        dead_zone = self._find_dead_zone(state) if state else 0.0
        value = state.raw_value if state else ZERO
        painter.circle(*center, _STICK_RADIUS, theme.raised)
        painter.circle(*center, _STICK_RADIUS * dead_zone, theme.warning)
        painter.circle(*center + value * _STICK_RADIUS, 3.5, theme.text)
        label = f"{control.name.removesuffix('Stick')} {control.pad}"
        painter.text(
            label, center.x, center.y + _STICK_RADIUS + 10, theme.muted, size=11, align="center"
        )

    def _find_dead_zone(self, stick: ControlState) -> float:
        for action in self._player.actions.values():
            for binding in action.bindings:
                if stick not in binding.trigger_bindings:
                    continue
                compiled = binding.compiled
                for processor in (*compiled.parts[0].processors, *compiled.processors):
                    if isinstance(processor, StickDeadzone):
                        return processor.min
        return 0.0

    def _draw_actions(self, painter: Painter, box: BoundingBox) -> None:
        frame = self._player.frame
        theme = self._theme
        actions = list(self._player.actions.values())
        if len(actions) >= box.height // _LINE_HEIGHT:
            order = (
                ActionPhase.PERFORMED,
                ActionPhase.STARTED,
                ActionPhase.WAITING,
                ActionPhase.DISABLED,
            )
            actions.sort(key=lambda action: order.index(frame.status(action.spec.name).phase))
        heading = ("Actions", "value, winning binding, phase", theme.accent)
        self._draw_lines(painter, box, [heading, *map(self._format_action_line, actions[:60])])

    def _format_action_line(self, action: ActionState) -> _Line:
        player = self._player
        name = action.spec.name
        phase = player.frame.status(name).phase
        value = player.frame[name]
        binding = action.get_active_binding()
        if phase in (ActionPhase.WAITING, ActionPhase.DISABLED) or binding is None:
            return name, phase.value, self._theme.muted
        value_text = (
            f"{value.held_for:.1f} s" if isinstance(value, ButtonState) else _format_value(value)
        )
        prompt = get_control_prompt(player, binding.get_active_trigger().control)
        return name, f"{value_text}  {prompt}  {phase}", self._theme.text


def _format_value(value: float | Vec2) -> str:
    digits = 2 if abs(value) < 10 else 0
    components = value if isinstance(value, Vec2) else (value,)
    return ", ".join(f"{component:.{digits}f}" for component in components)
