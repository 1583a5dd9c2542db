"""The state and behavior of the controls screen, without drawing or storage."""

from collections.abc import Callable
from enum import Enum, StrEnum, auto
from functools import partial
from typing import Any, NamedTuple

from inputframe._bindings.rules import RebindError, Resolution
from inputframe._model.asset import InputBinding
from inputframe._model.controls import DeviceType
from inputframe._model.translation import mark_translatable, translate
from inputframe._model.vec2 import Vec2
from inputframe._rebind.messages import RebindMessages
from inputframe._rebind.operation import CANCEL_CONTROLS, LISTEN_SECONDS, Rebind, RebindState
from inputframe._runtime.player_actions import PlayerActions
from inputframe._ui.controls_items import (
    ControlsItem,
    ControlsItemKind,
    create_binding_items,
    create_preference_items,
)
from inputframe._ui.controls_tabs import ControlsTab, list_tabs
from inputframe._ui.menu_input import get_sign


class ScreenCommand(StrEnum):
    RESET = mark_translatable("Reset")
    EXPORT = mark_translatable("Export")
    IMPORT = mark_translatable("Import")
    DONE = mark_translatable("Done")


class FocusArea(Enum):
    PLAYER = auto()
    TAB = auto()
    ITEM = auto()
    COMMAND = auto()
    DIALOG_BUTTON = auto()


class FocusTarget(NamedTuple):
    """A focusable element, identified by `area` and by the index `position` in that area.

    `column` is 1 for the secondary binding of an item.
    """

    area: FocusArea
    position: int
    column: int = 0


class ConfirmDialog(NamedTuple):
    title: str
    detail: str
    #: The callback for each button label. Cancelling the dialog runs the last.
    buttons: dict[str, Callable[[], None]]


COMMANDS = tuple(ScreenCommand)


class ControlsModel:
    def __init__(
        self, player: PlayerActions[Any], get_extra_items: Callable[[], list[ControlsItem]] = list
    ) -> None:
        #: The local players, who each have their own tabs.
        self.players = player.list_local_players()
        self._get_extra_items = get_extra_items
        self._select_player(player)
        self.rebind: Rebind | None = None
        self.dialog: ConfirmDialog | None = None
        self.focused_button = 0
        self.message = ""
        self.is_warning = False
        self.is_closed = False
        #: A pending export or import, which the controller executes and clears.
        self.pending_command: ScreenCommand | None = None
        self._cache_key: object = None
        self._cached_items: list[ControlsItem] = []
        self._focus = self._list_focus_rows()[1]

    @property
    def items(self) -> list[ControlsItem]:
        player = self.player
        key = (player, self.tab_index, player.system.revision, player.last_pad_slot)
        if key != self._cache_key:
            if scheme := self.tab.scheme:
                self._cached_items = create_binding_items(player, scheme)
            else:
                self._cached_items = create_preference_items(player)
            self._cache_key = key
        return self._cached_items + ([] if self.tab.scheme else self._get_extra_items())

    @property
    def tab(self) -> ControlsTab:
        return self.tabs[self.tab_index]

    @property
    def has_secondary_column(self) -> bool:
        return any(len(item.cells) > 1 for item in self.items)

    @property
    def focus(self) -> FocusTarget:
        if self._focus.area is FocusArea.ITEM and self._focus.position >= len(self.items):
            self._focus = FocusTarget(FocusArea.COMMAND, COMMANDS.index(ScreenCommand.DONE))
        if self.dialog:
            return FocusTarget(FocusArea.DIALOG_BUTTON, self.focused_button)
        area, index, column = self._focus
        has_column = area is FocusArea.ITEM and column < len(self.items[index].cells)
        return FocusTarget(area, index, column if has_column else 0)

    @property
    def is_listening(self) -> bool:
        return self.rebind is not None and self.rebind.state is RebindState.LISTENING

    def describe_focus(self) -> str:
        """Return the screen reader text for the focused element."""
        area, index, column = self.focus
        if self.rebind and self.is_listening:
            return self.rebind.message
        if self.dialog:
            title, detail, buttons = self.dialog
            return f"{title} {detail} {list(buttons)[index]}"
        if area is FocusArea.ITEM:
            return _describe_item(self.items[index], column)
        if area is FocusArea.TAB:
            return translate("{title} tab", title=self.tabs[index].title)
        if area is FocusArea.PLAYER:
            return translate("Player {number}", number=index + 1)
        return translate(COMMANDS[index].value)

    def move_focus(self, step: Vec2) -> None:
        """Move the focus between rows by `step.y`, or apply `step.x` within the focused row."""
        area, index, column = self.focus
        horizontal_step = get_sign(step.x)
        item = self.items[index] if area is FocusArea.ITEM else None
        if self.dialog:
            direction = horizontal_step or get_sign(step.y)
            self.focused_button = (index + direction) % len(self.dialog.buttons)
        elif step.y:
            rows = self._list_focus_rows()
            # A row of buttons appears once, as its default target.
            current = (
                FocusTarget(area, index),
                FocusTarget(area, self._get_default_position(area)),
            )
            row_index = next((row for row, target in enumerate(rows) if target in current), 0)
            target = rows[(row_index + get_sign(step.y)) % len(rows)]
            self._focus = target._replace(column=self._focus.column)
        elif area is FocusArea.COMMAND:
            self._focus = FocusTarget(area, (index + horizontal_step) % len(COMMANDS))
        elif area is FocusArea.PLAYER:
            self.activate_target(FocusTarget(area, (index + horizontal_step) % len(self.players)))
        elif item and item.kind is ControlsItemKind.SETTING and item.on_activate:
            item.on_activate(horizontal_step)
        elif item and 0 <= column + horizontal_step < len(item.cells):
            self._focus = FocusTarget(area, index, column + horizontal_step)
        elif horizontal_step:
            self._select_tab((self.tab_index + horizontal_step) % len(self.tabs))

    def set_focus(self, target: FocusTarget) -> None:
        if target.area is FocusArea.DIALOG_BUTTON:
            self.focused_button = target.position
        elif target.area not in (FocusArea.TAB, FocusArea.PLAYER):
            self._focus = target

    def activate_target(self, target: FocusTarget, direction: int = 1) -> None:
        area, index, column = target
        self.set_focus(target)
        if self.dialog:
            callbacks = list(self.dialog.buttons.values())
            self.dialog = None
            callbacks[index]()
        elif area is FocusArea.PLAYER:
            self._select_player(self.players[index])
            self._focus = target
            self.set_message("")
        elif area is FocusArea.TAB:
            self._select_tab(index)
        elif area is FocusArea.COMMAND:
            self._execute_command(COMMANDS[index])
        elif on_activate := self.items[index].on_activate:
            on_activate(direction)
        elif self.items[index].cells:
            self._edit_cell(self.items[index], column)
        self.poll_rebind()

    def handle_cancel(self) -> None:
        if self.dialog:
            self.activate_target(FocusTarget(FocusArea.DIALOG_BUTTON, len(self.dialog.buttons) - 1))
        else:
            self.close()

    def close(self) -> None:
        if self.rebind:
            self.rebind.cancel()
        self.is_closed = True

    def set_message(self, message: str, *, is_warning: bool = False) -> None:
        self.message = message[:1].upper() + message[1:]
        self.is_warning = is_warning

    def request_confirmation(
        self, title: str, detail: str, label: str, action: Callable[[], None]
    ) -> None:
        """Open a dialog with `title` and `detail`, whose `label` button calls `action`.

        The Cancel button has the initial focus, since `action` is destructive.
        """
        if self.rebind:
            self.rebind.cancel()
        self._open_dialog(
            title, detail, {label: action, translate("Cancel"): lambda: None}, focused_button=1
        )

    def poll_rebind(self) -> None:
        """Show a dialog or the result message if the rebind has stopped listening."""
        rebind = self.rebind
        if rebind is None or self.is_listening or self.dialog:
            return
        if rebind.state is RebindState.CONFLICT and rebind.exchange_refusal:
            self.set_message(f"{rebind.message} {rebind.consequence}", is_warning=True)
            rebind.cancel()
            self.rebind = None
        elif rebind.state is RebindState.CONFLICT:
            label = translate("Exchange") if rebind.binding.control else translate("Continue")
            self._open_rebind_dialog(rebind, label, partial(rebind.resolve, Resolution.EXCHANGE), 0)
        elif rebind.state is RebindState.OVERLAP:
            self._open_rebind_dialog(rebind, translate("Use for both"), rebind.confirm, 1)
        else:
            self.rebind = None
            self.set_message(rebind.message, is_warning=rebind.refusal is not None)
            # A page cannot cancel Ctrl+W, so crouching with Ctrl while walking would close the tab.
            if any(move.new and move.new.name.endswith(("Ctrl", "Meta")) for move in rebind.moves):
                warning = translate("With W or T, a browser takes it as a shortcut.")
                self.set_message(f"{rebind.message} {warning}", is_warning=True)

    def _get_default_position(self, area: FocusArea) -> int:
        """Return the index of the initially focused element of `area`, or -1 if there is none."""
        return {
            FocusArea.PLAYER: self.players.index(self.player),
            FocusArea.TAB: self.tab_index,
            FocusArea.COMMAND: COMMANDS.index(ScreenCommand.DONE),
        }.get(area, -1)

    def _list_focus_rows(self) -> list[FocusTarget]:
        """Return the first target of each row. The order is cyclic, and starts with the tabs."""
        items = (
            FocusTarget(FocusArea.ITEM, index)
            for index, item in enumerate(self.items)
            if item.kind is not ControlsItemKind.HEADING
        )
        last_areas = [FocusArea.COMMAND, *([FocusArea.PLAYER] if len(self.players) > 1 else [])]
        return [
            FocusTarget(FocusArea.TAB, self.tab_index),
            *items,
            *(FocusTarget(area, self._get_default_position(area)) for area in last_areas),
        ]

    def _select_player(self, player: PlayerActions[Any]) -> None:
        self.player = player
        self.tabs = list_tabs(player)
        schemes = [tab.scheme for tab in self.tabs]
        self.tab_index = schemes.index(player.scheme) if player.scheme in schemes else 0

    def _select_tab(self, tab_index: int) -> None:
        was_in_list = self._focus.area is FocusArea.ITEM
        self.tab_index = tab_index
        self._focus = self._list_focus_rows()[1 if was_in_list and self.tab.scheme else 0]
        self.set_message("")

    def _edit_cell(self, item: ControlsItem, column: int) -> None:
        """Start a rebind, or first offer to clear a secondary binding that is set."""
        cell = item.cells[column]
        if not (column and cell.binding.control):
            self._start_rebind(cell.binding)
            return
        buttons = {
            translate("Change"): lambda: self._start_rebind(cell.binding),
            translate("Clear"): lambda: self._clear_binding(cell.binding),
            translate("Cancel"): lambda: None,
        }
        self._open_dialog(_describe_item(item, column), "", buttons, focused_button=0)

    def _clear_binding(self, binding: InputBinding) -> None:
        config, messages = self.player.config, RebindMessages(self.player, binding)
        try:
            changes = config.rules.plan_changes(config.overrides, binding, None, Resolution.SHARE)
        except RebindError as error:
            self.set_message(messages.format_refusal(error), is_warning=True)
        else:
            config.apply_changes(changes)
            self.set_message(messages.format_changes(changes))

    def _start_rebind(self, binding: InputBinding) -> None:
        scheme = self.player.config.asset.get_scheme(self.tab.scheme)
        cancel_on = [*CANCEL_CONTROLS, "<Touchscreen>/press"]
        # A player with only a pointer or only a pad must be able to cancel in another device's tab.
        for device, path in (
            (DeviceType.MOUSE, "<Mouse>/leftButton"),
            (DeviceType.GAMEPAD, "<Gamepad>/east"),
        ):
            if device not in (*scheme.devices, *scheme.optional):
                cancel_on.append(path)
        self.set_message("")
        self.rebind = Rebind(
            self.player, binding, scheme.name, cancel_on, LISTEN_SECONDS, confirm_overlaps=True
        )

    def _open_dialog(
        self, title: str, detail: str, buttons: dict[str, Callable[[], None]], focused_button: int
    ) -> None:
        self.dialog = ConfirmDialog(title, detail, buttons)
        self.focused_button = focused_button

    def _open_rebind_dialog(
        self, rebind: Rebind, label: str, accept: Callable[[], None], focused_button: int
    ) -> None:
        buttons = {label: accept, translate("Cancel"): rebind.cancel}
        self._open_dialog(rebind.message, rebind.consequence, buttons, focused_button)

    def _execute_command(self, command: ScreenCommand) -> None:
        if command is ScreenCommand.DONE:
            self.close()
        elif command is ScreenCommand.RESET:
            buttons = {
                translate("This tab"): self._reset_tab,
                translate("Everything"): self._reset_everything,
                translate("Cancel"): lambda: None,
            }
            detail = translate("This tab is {title}.", title=self.tab.title)
            if self.player.config.root.profiles:
                detail += " " + translate("Everything includes the other players' controls.")
            self._open_dialog(
                translate("Go back to the defaults?"), detail, buttons, focused_button=2
            )
        else:
            self.pending_command = command

    def _reset_tab(self) -> None:
        config = self.player.config
        if self.tab.scheme:
            config.reset_actions(list(config.asset.actions.values()), self.tab.scheme)
        else:
            self.player.preferences.reset_preferences()
        self.set_message(translate("The defaults are back."))

    def _reset_everything(self) -> None:
        root = self.player.config.root
        for config in (root, *root.profiles.values()):
            config.reset_all_bindings()
            config.preferences.reset_preferences()
        self.set_message(translate("The defaults are back."))


def _describe_item(item: ControlsItem, column: int) -> str:
    if column:
        control = item.cells[column].text
        return translate("{action}, secondary: {control}", action=item.label, control=control)
    if item.is_locked:
        return translate("{action}: {control}, locked", action=item.label, control=item.value)
    return f"{item.label}: {item.value}"
