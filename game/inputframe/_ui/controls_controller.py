"""The controller of the controls screen: input handling, export and import."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from functools import partial
from typing import Any

from inputframe._model.controls import DeviceType
from inputframe._model.translation import translate, translate_plural
from inputframe._model.vec2 import Vec2
from inputframe._persistence.bindings_file import FILE_NAME
from inputframe._persistence.records import MAX_RECORD_SIZE, RecordError, summarize_notices
from inputframe._persistence.store import StoreError
from inputframe._persistence.synchronizer import SaveState
from inputframe._persistence.transfer import (
    ImportPlan,
    apply_import,
    export_settings,
    get_formats,
    plan_import,
)
from inputframe._platform_api.drawing.painter import Painter
from inputframe._platform_api.overlay_view import OverlayView
from inputframe._runtime.consumption import end_hold
from inputframe._runtime.player_actions import PlayerActions
from inputframe._runtime.raw_pad import RawPad
from inputframe._ui.controls_items import ControlsItem, ControlsItemKind
from inputframe._ui.controls_layout import ControlsLayout, get_value_box
from inputframe._ui.controls_model import ControlsModel, FocusArea, FocusTarget, ScreenCommand
from inputframe._ui.controls_view import ControlsView
from inputframe._ui.menu_controls import MenuControls
from inputframe._ui.menu_input import MenuInput
from inputframe._ui.protocols import SettingsHost
from inputframe._ui.screen_layout import select_view
from inputframe._ui.theme import DEFAULT_THEME, Theme

#: The maximum interval between the two clicks of a double click.
_DOUBLE_CLICK_SECONDS = 0.5
_DOUBLE_CLICK_DISTANCE = 19


class ControlsController:
    """Applies menu input to a `ControlsModel`, and executes export and import requests."""

    def __init__(self, host: SettingsHost, theme: Theme | None, player: PlayerActions[Any]) -> None:
        self._host = host
        self._theme = theme or DEFAULT_THEME
        self._model = ControlsModel(player, self._create_host_items)
        self._first_row = 0.0
        #: The game's own view in the last `draw`, which hit testing must also use.
        self._custom_view: OverlayView | None = None
        self._pointer_position: Vec2 | None = None
        #: The position of the click that opened the dialog, and the seconds since then.
        self._opening_click: Vec2 | None = None
        self._seconds_since_click = 0.0
        self._announced_texts = ("", "")
        self._import_task: asyncio.Task[None] | None = None
        device = host.player.last_device
        if device and device.type is DeviceType.TOUCHSCREEN:
            self._focus_touch_editor()

    @property
    def closed(self) -> bool:
        """Whether the screen has been closed."""
        return self._model.is_closed

    def describe_focus(self) -> str:
        """Return the screen reader text for the focused element."""
        return self._model.describe_focus()

    def close(self) -> None:
        """Close the screen, and cancel any rebind or import in progress."""
        self._model.close()
        if self._import_task is not None:
            self._import_task.cancel()

    def update(self, menu: MenuInput) -> None:
        """Apply one frame of `menu` input to the controls screen."""
        model = self._model
        was_rebinding = model.rebind is not None and model.dialog is None
        model.poll_rebind()
        self._seconds_since_click += self._host.dt
        if not was_rebinding:
            self._handle_input(menu)
        pending_command = model.pending_command
        model.pending_command = None
        if pending_command is ScreenCommand.EXPORT:
            self._export_settings()
        elif pending_command is ScreenCommand.IMPORT:
            self._start_import()
        if model.is_closed:
            self.close()
        self._announce_changes()

    def draw(self, painter: Painter | None = None, size: Vec2 | None = None) -> None:
        """Draw the controls screen with `painter`, in a view of `size`.

        Without arguments it is drawn over the game, at the screen's resolution where possible.
        Otherwise the defaults are `Host.painter` and `Host.size`.
        """
        self._custom_view = select_view(self._host, painter, size) if painter or size else None
        view = ControlsView(
            self._get_view().painter, self._model, self._compute_layout(), self._theme
        )
        view.draw_screen(self._host.settings.save_state)

    def _focus_touch_editor(self) -> None:
        """Show the row of the touch editor, if any, since a finger cannot rebind a key."""
        if self._host.touch_controls.editable_widgets:
            model = self._model
            model.activate_target(FocusTarget(FocusArea.TAB, len(model.tabs) - 1))
            index = [item.on_activate for item in model.items].index(self._request_touch_editor)
            model.set_focus(FocusTarget(FocusArea.ITEM, index))
            self._scroll_to_focus()

    def _create_host_items(self) -> list[ControlsItem]:
        host = self._host
        items = []
        if host.settings.save_state is SaveState.TEMPORARY:
            items.append(
                ControlsItem(
                    ControlsItemKind.BUTTON,
                    translate("Keep this link's controls"),
                    translate("Keep"),
                    on_activate=self._confirm_link_settings,
                )
            )
        if host.touch_controls.editable_widgets:
            items.append(
                ControlsItem(
                    ControlsItemKind.BUTTON,
                    translate("Move and resize the touch controls"),
                    translate("Start"),
                    on_activate=self._request_touch_editor,
                )
            )
        for pad in host.router.raw_pads.values():
            label = (
                translate("Set up {pad}", pad=pad.name) if pad.name else translate("Set up the pad")
            )
            items.append(
                ControlsItem(
                    ControlsItemKind.BUTTON,
                    label,
                    translate("Start"),
                    on_activate=partial(self._request_pad_setup, pad),
                )
            )
        return items

    def _confirm_link_settings(self, _: int) -> None:
        def save_link_settings() -> None:
            self._host.settings.keep_link_settings()
            self._model.set_message(translate("These controls are now your own."))

        detail = translate("They replace the controls that you have saved for this game.")
        self._model.request_confirmation(
            translate("Keep this link's controls?"), detail, translate("Keep"), save_link_settings
        )

    def _request_touch_editor(self, _: int) -> None:
        self._host.touch_controls.is_edit_requested = True

    def _request_pad_setup(self, pad: RawPad, _: int) -> None:
        self._host.router.pad_to_set_up = pad

    def _compute_layout(self) -> ControlsLayout:
        view = self._get_view()
        return ControlsLayout(self._model, view.size, int(self._first_row), view.safe_area)

    def _get_view(self) -> OverlayView:
        return self._custom_view or self._host.overlay

    def _handle_input(self, menu: MenuInput) -> None:
        model = self._model
        previous_tab = (model.player, model.tab_index)
        has_moved = menu.point is not None and self._pointer_position not in (None, menu.point)
        self._pointer_position = menu.point or self._pointer_position
        if menu.scroll and not model.dialog:
            self._scroll_to_row(self._first_row + menu.scroll * 2)
        if menu.cancel:
            model.handle_cancel()
        elif menu.submit:
            model.activate_target(model.focus)
        elif menu.step:
            model.move_focus(menu.step)
            self._scroll_to_focus()
        elif self._pointer_position is not None and (has_moved or menu.click):
            self._handle_pointer(self._pointer_position, is_click=menu.click)
        if (model.player, model.tab_index) != previous_tab:
            self._first_row = 0

    def _handle_pointer(self, point: Vec2, *, is_click: bool) -> None:
        model = self._model
        layout = self._compute_layout()
        point = self._get_view().convert_point(point) / layout.scale
        if is_click and self._is_dialog_double_click(point):
            return
        if is_click and not model.dialog and layout.scroll_bar.contains_point(point):
            ratio = (point.y - layout.rows.y) / layout.rows.height
            self._scroll_to_row(round(ratio * len(model.items) - layout.visible_row_count / 2))
        elif hit := layout.find_target(point):
            target, box = hit
            if (
                target.area is FocusArea.ITEM
                and model.items[target.position].kind is ControlsItemKind.HEADING
            ):
                return
            if is_click:
                value_box = get_value_box(box)
                is_on_left_arrow = value_box.x <= point.x < value_box.x + value_box.width / 3
                model.activate_target(target, -1 if is_on_left_arrow else 1)
            else:
                model.set_focus(target)

    def _is_dialog_double_click(self, point: Vec2) -> bool:
        """Return whether a click at `point` completes a double click that opened the dialog."""
        if not self._model.dialog:
            self._opening_click = point
            self._seconds_since_click = 0.0
            return False
        is_near = (
            self._opening_click is not None
            and abs(point - self._opening_click) < _DOUBLE_CLICK_DISTANCE
        )
        return is_near and self._seconds_since_click < _DOUBLE_CLICK_SECONDS

    def _scroll_to_row(self, row: float) -> None:
        self._first_row = min(max(row, 0), self._compute_layout().max_first_row)

    def _scroll_to_focus(self) -> None:
        area, index, _ = self._model.focus
        if area is FocusArea.ITEM:
            # Leave one row of margin, so that a heading or the following row stays visible.
            min_first_row = index + 2 - self._compute_layout().visible_row_count
            self._scroll_to_row(
                min(max(self._first_row, min_first_row), max(index - 1, min(min_first_row, index)))
            )

    def _announce_changes(self) -> None:
        texts = (self._model.message, self._model.describe_focus())
        changed_texts = [
            text
            for text, previous_text in zip(texts, self._announced_texts, strict=True)
            if text and text != previous_text
        ]
        self._announced_texts = texts
        if changed_texts:
            self._host.announce_text(" ".join(changed_texts))

    def _export_settings(self) -> None:
        try:
            text = export_settings(
                get_formats(self._host.player.config, self._host.router.pad_mappings)
            )
            self._model.set_message(self._host.export_file(FILE_NAME, text))
        except StoreError as error:
            self._model.set_message(str(error), is_warning=True)

    def _start_import(self) -> None:
        async def import_settings() -> None:
            try:
                text = await self._host.import_file(FILE_NAME, MAX_RECORD_SIZE)
            except StoreError as error:
                self._model.set_message(str(error), is_warning=True)
            else:
                if text is not None:
                    self._confirm_import(text)

        if self._import_task is not None:
            self._import_task.cancel()
        self._import_task = asyncio.ensure_future(import_settings())

    def _confirm_import(self, text: str) -> None:
        try:
            plan = plan_import(self._host.player.config, self._host.router.pad_mappings, text)
        except RecordError as error:
            self._model.set_message(
                translate("Nothing was imported: {reason}.", reason=error), is_warning=True
            )
            return
        if not plan.replaced_count:
            self._apply_import(plan)
            return
        detail = translate(
            "It replaces {count} of your own settings. To keep a copy of them, "
            "cancel and export first.",
            count=plan.replaced_count,
        )
        self._model.request_confirmation(
            translate("Import this file?"),
            detail,
            translate("Import"),
            lambda: self._apply_import(plan),
        )

    def _apply_import(self, plan: ImportPlan) -> None:
        host = self._host
        apply_import(plan, get_formats(host.player.config, host.router.pad_mappings))
        host.settings.schedule_save()
        applied_count = sum(load_report.applied for load_report in plan.reports)
        skipped = [entry for load_report in plan.reports for entry in load_report.skipped]
        message = translate_plural(
            "Imported {count} change.", "Imported {count} changes.", applied_count
        )
        if skipped:
            message += " " + translate(
                "Left out {count}: {reason}.", count=len(skipped), reason=skipped[0].reason
            )
        self._model.set_message(message, is_warning=bool(skipped))
        if plan.reports[0].notices:
            host.show_notice(summarize_notices(plan.reports[0]))


async def run_controls_screen(
    host: SettingsHost,
    theme: Theme | None,
    backdrop: Callable[[], object] | None,
    player: PlayerActions[Any] | None = None,
) -> None:
    screen = ControlsController(host, theme, player or host.player)
    with host.player.suspend_players(MenuControls) as menu:
        end_hold(menu, MenuControls.navigate)
        try:
            while not screen.closed:
                if backdrop is None:
                    host.overlay.painter.clear((theme or DEFAULT_THEME).panel)
                else:
                    backdrop()
                screen.draw()
                await host.wait_for_frame()
                screen.update(menu.frame.to_menu_input())
        finally:
            screen.close()
