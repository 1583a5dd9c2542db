"""The screen on which a player sees what each control is called and what it does."""

from typing import Any

from inputframe._model.controls import DeviceType, InputControl
from inputframe._model.translation import translate
from inputframe._model.vec2 import ZERO, Vec2
from inputframe._platform_api.drawing.painter import Painter
from inputframe._platform_api.overlay_view import OverlayView
from inputframe._rebind.prompts import get_control_prompt
from inputframe._runtime.control_state import PRESS_POINT, AxisState, ControlState
from inputframe._runtime.player_actions import PlayerActions
from inputframe._ui.box import BoundingBox
from inputframe._ui.diagnosis import get_actuated_states
from inputframe._ui.glyphs import draw_prompt, has_icon, measure_prompt_width
from inputframe._ui.inspection_screen import RUMBLE_BUTTON, InspectionScreen
from inputframe._ui.menu_input import MenuInput
from inputframe._ui.pad_control_names import get_glyph_name, get_position_name
from inputframe._ui.protocols import DebuggerHost
from inputframe._ui.screen_layout import PanelLayout, draw_line, draw_paragraph, fit_panel
from inputframe._ui.theme import Theme

_MAX_SIZE = Vec2(440, 400)
_PADDING = 8
_TITLE_HEIGHT = 32
_ROW_HEIGHT = 26
_MAX_RECENT_PRESSES = 12
_STICK_AREA_SIZE = 84


class ControlsTesterScreen(InspectionScreen):
    """Lists the latest pressed controls with the labels of their actions, and shows the sticks."""

    def __init__(self, host: DebuggerHost, theme: Theme | None = None) -> None:
        super().__init__(host, theme)
        #: The pressed controls, newest first.
        self._recent_states: list[ControlState] = []
        #: A raw pad's trigger rests at -1 or 1, so an axis is measured from its initial value.
        self._axis_rest_values: dict[ControlState, float] = {
            state: state.raw_value
            for state in get_actuated_states(self._player)
            if isinstance(state, AxisState)
        }
        self._held_states = self._list_held_states()
        self._pad_slot = self._player.last_pad_slot

    def update(self, menu: MenuInput) -> None:
        """Record the new presses, and apply one frame of `menu` input.

        The first cancel input only focuses the Done button, and a press that is no menu input
        moves the focus back, so that a player who tries every control stays on the screen.
        """
        held_states = self._list_held_states()
        new_states = [state for state in held_states if state not in self._held_states]
        self._held_states = held_states
        # The focus depends on these keys, so a replay must include them.
        self._player.system.polled_states.update(held_states)
        for state in new_states:
            self._pad_slot = state.control.pad or self._pad_slot
        older_states = [state for state in self._recent_states if state not in new_states]
        self._recent_states = [*new_states, *older_states][:_MAX_RECENT_PRESSES]
        has_button_press = any(isinstance(state.raw_value, float) for state in new_states)
        if menu.step.y or (has_button_press and not (menu.submit or menu.cancel)):
            self._focused_button = RUMBLE_BUTTON
        super().update(menu)

    def _list_held_states(self) -> list[ControlState]:
        return [
            state
            for state in get_actuated_states(self._player)
            if abs(state.raw_value - self._axis_rest_values.get(state, state.rest_value))
            >= PRESS_POINT
        ]

    def _compute_layout(self, view: OverlayView) -> PanelLayout:
        return fit_panel(view, _MAX_SIZE)

    def _get_button_row(self, panel: BoundingBox) -> BoundingBox:
        height = min(panel.height * 0.13, 38)
        return BoundingBox(
            panel.x + _PADDING, panel.bottom - _PADDING - height, panel.width - 2 * _PADDING, height
        )

    def _draw_screen(self, layout: PanelLayout) -> None:
        view, scale, panel = layout
        theme, painter = self._theme, view.painter
        painter.rect(0, 0, *view.size, theme.shade)
        painter.push(scale=scale)
        painter.rect(*panel, theme.panel, radius=10)
        buttons = self._get_button_row(panel)
        title_box = buttons._replace(y=panel.y, height=_TITLE_HEIGHT)
        draw_line(painter, translate("Test my controls"), title_box, theme.text, 16, bold=True)
        body = buttons._replace(y=title_box.bottom, height=buttons.y - title_box.bottom - 4)
        if pad_slot := self._find_displayed_pad_slot():
            body = self._draw_sticks(painter, body, pad_slot)
        self._draw_presses(painter, body)
        self._draw_buttons(painter, panel, 13)
        painter.pop()

    def _find_displayed_pad_slot(self) -> int:
        slots = [pad.number for pad in self._player.system.pads.list_pads() if pad.connected]
        return self._pad_slot if self._pad_slot in slots else min(slots, default=0)

    def _draw_sticks(self, painter: Painter, body: BoundingBox, pad_slot: int) -> BoundingBox:
        """Draw the sticks of `pad_slot` at one side of `body`, and return the remaining area."""
        if body.width > body.height:
            width = min(_STICK_AREA_SIZE, body.width * 0.22)
            top_box = body._replace(x=body.right - width, width=width, height=body.height / 2)
            boxes = [top_box, top_box._replace(y=top_box.bottom)]
            remainder = body._replace(width=body.width - width - _PADDING)
        else:
            row = body._replace(y=body.bottom - _STICK_AREA_SIZE, height=_STICK_AREA_SIZE)
            boxes = row.split_columns(2, _PADDING)
            remainder = body._replace(height=body.height - _STICK_AREA_SIZE)
        for name, box in zip(("leftStick", "rightStick"), boxes, strict=True):
            self._draw_stick(painter, InputControl(DeviceType.GAMEPAD, name, pad_slot), box)
        return remainder

    def _draw_stick(self, painter: Painter, control: InputControl, box: BoundingBox) -> None:
        theme = self._theme
        state = self._player.system.control_states.get(control)
        value = state.raw_value if state else ZERO
        label_box = box._replace(y=box.bottom - 16, height=14)
        radius = (min(box.width, box.height - 16) - 4) / 2
        center = Vec2(box.center.x, label_box.y - radius - 1)
        painter.circle(*center, radius, theme.raised)
        color = theme.accent if abs(value) >= PRESS_POINT else theme.muted
        painter.circle(*center + value * radius * 0.7, radius * 0.3, color)
        draw_line(painter, get_position_name(control.name), label_box, theme.muted, 11)

    def _draw_presses(self, painter: Painter, box: BoundingBox) -> None:
        if not self._recent_states:
            text = translate("Press any key or button, or move a stick, to see what it does.")
            draw_paragraph(painter, text, box, self._theme.muted, 14)
        for index, state in enumerate(self._recent_states[: int(box.height // _ROW_HEIGHT)]):
            row = box._replace(y=box.y + index * _ROW_HEIGHT, height=_ROW_HEIGHT - 2)
            self._draw_press(painter, state, row)

    def _draw_press(self, painter: Painter, state: ControlState, row: BoundingBox) -> None:
        theme = self._theme
        is_held = state in self._held_states
        painter.rect(*row, theme.focus if is_held else theme.raised, radius=5)
        if is_held:
            painter.rect(*row, theme.accent, radius=5, stroke=1.5)
        prompt = get_control_prompt(self._player, state.control)
        draw_prompt(painter, prompt, row.x + 4, row.center.y, 19, theme)
        left = row.x + measure_prompt_width(painter, prompt, 19) + 9
        middle = max(row.x + row.width * 0.48, left)
        name = get_glyph_name(prompt.glyphs[0])
        if has_icon(prompt.glyphs[0]) and len(name) > 1:  # Other glyphs show their own name.
            name_box = row._replace(x=left, width=middle - left - 4)
            draw_paragraph(painter, name, name_box, theme.text, 12, align="left")
        labels = _list_action_labels(self._player, state)
        text = ", ".join(labels) or translate("Not used in this game")
        labels_box = row._replace(x=middle, width=row.right - middle - 4)
        color = theme.accent if labels else theme.muted
        draw_paragraph(painter, text, labels_box, color, 12, align="left")


def _list_action_labels(player: PlayerActions[Any], state: ControlState) -> list[str]:
    """Return the translated labels of every local player's actions that read `state`.

    Actions of maps that cannot be rebound, such as menus, are listed only if there are no others.
    """
    asset = player.config.asset
    actions = [
        action.spec
        for action_set in player.system.action_sets
        if isinstance(action_set, PlayerActions) and action_set.config.asset is asset
        for action in action_set.actions.values()
        if any(state in binding.control_states for binding in action.bindings)
    ]
    rebindable_actions = [action for action in actions if asset.maps[action.map].rebindable]
    return list(dict.fromkeys(translate(action.label) for action in rebindable_actions or actions))
