"""Draws the controls screen."""

from math import ceil, tau

from inputframe._model.controls import DeviceType
from inputframe._model.translation import mark_translatable, translate
from inputframe._persistence.synchronizer import SaveState
from inputframe._platform_api.drawing.painter import Align, Color, Painter
from inputframe._rebind.operation import LISTEN_SECONDS, Rebind
from inputframe._rebind.prompts import get_control_prompt
from inputframe._ui.box import BoundingBox
from inputframe._ui.controls_items import BindingCell, ControlsItem, ControlsItemKind
from inputframe._ui.controls_layout import ControlsLayout
from inputframe._ui.controls_model import (
    COMMANDS,
    ConfirmDialog,
    ControlsModel,
    FocusArea,
    FocusTarget,
)
from inputframe._ui.glyphs import draw_arrowhead, draw_prompt, has_icon, measure_prompt_width
from inputframe._ui.text_fitting import truncate_text, wrap_text
from inputframe._ui.theme import Theme

_SAVE_STATE_LABELS = {
    SaveState.SAVING: mark_translatable("Saving…"),
    SaveState.SAVED: mark_translatable("Saved"),
    SaveState.FAILED: mark_translatable("Not saved"),
    SaveState.TEMPORARY: mark_translatable("From a link, for this visit"),
}


class ControlsView:
    def __init__(
        self, painter: Painter, model: ControlsModel, layout: ControlsLayout, theme: Theme
    ) -> None:
        self._painter = painter
        self._model = model
        self._layout = layout
        self._theme = theme

    def draw_screen(self, save_state: SaveState) -> None:
        painter = self._painter
        model = self._model
        layout = self._layout
        theme = self._theme
        painter.push(scale=layout.scale)
        self._draw_modal_panel(layout.panel)
        self._draw_title(save_state)
        for index, box in enumerate(layout.tabs):
            self._draw_button(
                model.tabs[index].title,
                box,
                FocusTarget(FocusArea.TAB, index),
                is_selected=index == model.tab_index,
            )
        for index, box in layout.items.items():
            area, position, column = model.focus
            is_focused = (area, position) == (FocusArea.ITEM, index)
            self._draw_item(model.items[index], box, column if is_focused else None)
        self._draw_scroll_bar()
        color = theme.warning if model.is_warning else theme.muted
        self._draw_paragraph(model.message or self._get_hint(), layout.message, color, size=14)
        for index, box in enumerate(layout.commands):
            self._draw_button(
                translate(COMMANDS[index].value), box, FocusTarget(FocusArea.COMMAND, index)
            )
        if model.dialog:
            self._draw_confirm_dialog(model.dialog)
        elif model.rebind and model.is_listening:
            self._draw_rebind_dialog(model.rebind)
        painter.pop()

    def _draw_title(self, save_state: SaveState) -> None:
        """Draw a button for each of several players, or else the title, and `save_state`."""
        layout, model, theme = self._layout, self._model, self._theme
        for index, box in enumerate(layout.players):
            self._draw_button(
                translate("Player {number}", number=index + 1)
                if box.width > 70
                else str(index + 1),
                box,
                FocusTarget(FocusArea.PLAYER, index),
                is_selected=model.players[index] is model.player,
            )
        if layout.is_compact:
            return
        if not layout.players:
            self._draw_text(translate("Controls"), layout.title, theme.text, size=24, bold=True)
        if label := _SAVE_STATE_LABELS.get(save_state):
            color = theme.warning if save_state is SaveState.FAILED else theme.muted
            left = layout.players[-1].right + 6 if layout.players else layout.title.center.x - 50
            box = layout.title._replace(x=left, width=layout.title.right - left)
            self._draw_text(translate(label), box, color, size=14, align="right")

    def _get_hint(self) -> str:
        if self._model.has_secondary_column:
            return translate("Choose a primary or a secondary control, then press a new one.")
        if self._model.tab.scheme:
            return translate("Choose a row, then press the control that you want for it.")
        return ""

    def _draw_modal_panel(self, box: BoundingBox) -> None:
        self._painter.rect(0, 0, *self._layout.view, self._theme.shade)
        self._painter.rect(*box, self._theme.panel, radius=14)
        self._painter.rect(*box, self._theme.focus, radius=14, stroke=1.5)

    def _draw_text(
        self,
        text: str,
        box: BoundingBox,
        color: Color,
        *,
        size: float = 16,
        align: Align = "left",
        bold: bool = False,
    ) -> None:
        x = {"left": box.x, "center": box.center.x, "right": box.right}[align]
        fitted = truncate_text(self._painter, text, box.width, size, bold=bold)
        self._painter.text(fitted, x, box.center.y, color, size=size, align=align, bold=bold)

    def _draw_paragraph(self, text: str, box: BoundingBox, color: Color, *, size: float) -> None:
        lines = wrap_text(self._painter, text, box.width, size)
        if len(lines) * size * 1.3 > box.height:
            size *= 0.8
            lines = wrap_text(self._painter, text, box.width, size)
        line_height = size * 1.3
        del lines[int(box.height // line_height) :]
        for index, line in enumerate(lines):
            y = box.center.y + (index - (len(lines) - 1) / 2) * line_height
            self._painter.text(line, box.center.x, y, color, size=size, align="center")

    def _draw_button(
        self, label: str, box: BoundingBox, target: FocusTarget, *, is_selected: bool = False
    ) -> None:
        theme = self._theme
        is_focused = self._model.focus == target
        if is_selected:
            background = theme.accent
        elif is_focused:
            background = theme.focus
        else:
            background = theme.raised
        self._painter.rect(*box, background, radius=8)
        if is_focused:
            self._painter.rect(
                *box, theme.text if is_selected else theme.accent, radius=8, stroke=2.5
            )
        size = 15 if self._painter.text_width(label, size=15, bold=True) <= box.width - 8 else 12
        self._draw_text(
            label,
            box,
            theme.on_accent if is_selected else theme.text,
            size=size,
            align="center",
            bold=True,
        )

    def _draw_item(self, item: ControlsItem, row: BoundingBox, focused_column: int | None) -> None:
        is_focused = focused_column is not None
        painter = self._painter
        theme = self._theme
        y = row.center.y
        if item.kind is ControlsItemKind.HEADING:
            self._draw_text(
                item.label.upper(),
                BoundingBox(row.x + 4, row.y + 6, row.width, row.height - 8),
                theme.muted,
                size=12,
                bold=True,
            )
            painter.rect(row.x, row.bottom - 3, row.width, 1, theme.raised)
            return
        if is_focused:
            focus_box = BoundingBox(row.x + 1, row.y + 1, row.width - 2, row.height - 2)
            painter.rect(*focus_box, theme.focus, radius=8)
            if len(item.cells) > 1:
                cell_box = self._layout.get_cell_box(row, focused_column or 0)
                focus_box = focus_box._replace(x=cell_box.x + 1, width=cell_box.width - 1)
            painter.rect(*focus_box, theme.accent, radius=8, stroke=2)
        if item.is_changed:
            painter.circle(row.x + 12, y, 3, theme.accent)
        value_box = self._layout.get_cell_box(row, 0)
        label_box = BoundingBox(row.x + 22, row.y, value_box.x - row.x - 22, row.height)
        size = 16 if painter.text_width(item.label, size=16) <= label_box.width else 13
        self._draw_text(
            item.label, label_box, theme.muted if item.is_locked else theme.text, size=size
        )
        if item.kind is ControlsItemKind.SETTING:
            self._draw_text(item.value, value_box, theme.text, size=15, align="center")
            painter.push(value_box.center.x, y)
            for direction in ("left", "right"):
                draw_arrowhead(
                    painter,
                    direction,
                    value_box.width / 2 - 16,
                    6,
                    theme.accent if is_focused else theme.muted,
                )
            painter.pop()
            return
        if not item.cells:
            self._draw_text(
                item.value,
                value_box._replace(width=value_box.width - 14),
                theme.muted,
                size=13,
                align="right",
            )
        for column, cell in enumerate(item.cells):
            self._draw_cell(cell, self._layout.get_cell_box(row, column), is_locked=item.is_locked)

    def _draw_cell(self, cell: BindingCell, box: BoundingBox, *, is_locked: bool) -> None:
        painter, glyphs = self._painter, cell.prompt.glyphs
        height = min(26, box.height - 5)
        width = measure_prompt_width(painter, cell.prompt, height)
        if width > box.width - 10:
            height, width = height * (box.width - 10) / width, box.width - 10
        x = box.right - 6 - width
        draw_prompt(painter, cell.prompt, x, box.center.y, height, self._theme)
        if is_locked:
            note = translate("Locked")
        elif not glyphs or (has_icon(glyphs[0]) and len(cell.text) > 1):
            note = cell.text
        else:
            return
        note_box = box._replace(x=box.x + 4, width=x - box.x - 10)
        size = 13 if painter.text_width(note, size=13) <= note_box.width else 11
        self._draw_text(note, note_box, self._theme.muted, size=size, align="right")

    def _draw_scroll_bar(self) -> None:
        layout = self._layout
        if layout.max_first_row:
            x = layout.rows.right
            top = layout.rows.y + 2
            height = layout.rows.height - 4
            thumb_height = max(
                height
                * layout.visible_row_count
                / (layout.visible_row_count + layout.max_first_row),
                24,
            )
            offset = (height - thumb_height) * layout.first_row / layout.max_first_row
            self._painter.rect(x, top, 8, height, self._theme.raised, radius=4)
            self._painter.rect(x, top + offset, 8, thumb_height, self._theme.muted, radius=4)

    def _get_dialog_row(self, top: float, height: float) -> BoundingBox:
        dialog = self._layout.dialog
        padding = self._layout.metrics.padding
        return BoundingBox(dialog.x + padding, dialog.y + top, dialog.width - 2 * padding, height)

    def _draw_confirm_dialog(self, dialog: ConfirmDialog) -> None:
        self._draw_modal_panel(self._layout.dialog)
        self._draw_paragraph(dialog.title, self._get_dialog_row(22, 56), self._theme.text, size=20)
        self._draw_paragraph(
            dialog.detail, self._get_dialog_row(84, 60), self._theme.muted, size=16
        )
        for index, (label, box) in enumerate(
            zip(dialog.buttons, self._layout.dialog_buttons, strict=True)
        ):
            self._draw_button(label, box, FocusTarget(FocusArea.DIALOG_BUTTON, index))

    def _draw_rebind_dialog(self, rebind: Rebind) -> None:
        painter = self._painter
        model = self._model
        theme = self._theme
        self._draw_modal_panel(self._layout.dialog)
        self._draw_paragraph(
            rebind.message.rstrip(".。"), self._get_dialog_row(16, 56), theme.text, size=20
        )
        countdown_box = self._get_dialog_row(84, 68)
        painter.circle(*countdown_box.center, 30, theme.raised, stroke=6)
        remaining_ratio = rebind.remaining_seconds / LISTEN_SECONDS
        painter.arc(
            *countdown_box.center,
            30,
            -tau / 4,
            tau * (remaining_ratio - 0.25),
            theme.accent,
            stroke=6,
        )
        self._draw_text(
            str(ceil(rebind.remaining_seconds - 1e-6)),
            countdown_box,
            theme.text,
            size=24,
            align="center",
            bold=True,
        )
        player = model.player
        uses_pad = DeviceType.GAMEPAD in player.config.asset.get_scheme(player.frame.scheme).devices
        cancel_prompt = get_control_prompt(
            player, "<Gamepad>/start" if uses_pad else "<Keyboard>/escape"
        )
        hint = translate("or wait, to cancel")
        line = self._get_dialog_row(172, 28)
        width = measure_prompt_width(painter, cancel_prompt) + 8 + painter.text_width(hint, size=14)
        x = line.center.x - width / 2
        x += draw_prompt(painter, cancel_prompt, x, line.center.y, theme=theme) + 8
        painter.text(hint, x, line.center.y, theme.muted, size=14)
