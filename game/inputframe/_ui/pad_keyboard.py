"""The state and behavior of the on-screen keyboard with which a pad edits a text field."""

from enum import Enum, StrEnum
from typing import Any, NamedTuple, Protocol

from inputframe._assets.declarations import button, vector
from inputframe._assets.frame_class import compile_asset
from inputframe._model.frame import InputFrame
from inputframe._model.translation import mark_translatable, translate
from inputframe._model.vec2 import Vec2
from inputframe._rebind.prompts import InputPrompt, get_control_prompt
from inputframe._runtime.player_actions import PlayerActions, create_player
from inputframe._ui.menu_input import MenuInput
from inputframe._ui.text_line import TextLine

COLUMN_COUNT = 10
ROW_COUNT = 6


class KeyCommand(StrEnum):
    """The function of a key. Each value is also the name of an action of `_KeyboardControls`."""

    CHARACTER = "character"
    SHIFT = "shift"
    SPACE = "space"
    DELETE = "delete"
    PAGE = "page"
    CANCEL = "cancel"
    ACCEPT = "accept"


class _ShiftState(Enum):
    OFF = 0
    ONCE = 1
    LOCKED = 2


class _Page(NamedTuple):
    label: str
    rows: tuple[str, ...]


_PAGES = (
    _Page("abc", ("1234567890", "abcdefghij", "klmnopqrst", "uvwxyz.,'-")),
    _Page("àéñ", ("àáâãäåæçèé", "êëìíîïñòóô", "õöøœßùúûüý", "ÿąćčęłńśšż")),
    _Page("?!@", ("?!@#$%&*()", "-_+=/\\:;\"'", ".,<>[]{}|~", "^`¿¡€£¥«»°")),
)
#: The rows below the characters, as (command, column span) pairs.
_COMMAND_ROWS = (
    ((KeyCommand.SHIFT, 3), (KeyCommand.SPACE, 4), (KeyCommand.DELETE, 3)),
    ((KeyCommand.PAGE, 3), (KeyCommand.CANCEL, 4), (KeyCommand.ACCEPT, 3)),
)
_LABELS = {
    KeyCommand.SHIFT: mark_translatable("Shift"),
    KeyCommand.SPACE: mark_translatable("Space"),
    KeyCommand.DELETE: mark_translatable("Delete"),
    KeyCommand.CANCEL: mark_translatable("Cancel"),
    KeyCommand.ACCEPT: mark_translatable("OK"),
}
_SHORTCUTS = {
    KeyCommand.SHIFT: "leftTrigger",
    KeyCommand.SPACE: "buttonNorth",
    KeyCommand.DELETE: "buttonWest",
    KeyCommand.PAGE: "rightTrigger",
    KeyCommand.CANCEL: "buttonEast",
    KeyCommand.ACCEPT: "start",
}


def _get_shortcut_path(command: KeyCommand, slot: int = 0) -> str:
    return f"<Gamepad>{slot or ''}/{_SHORTCUTS[command]}"


class _KeyboardControls(InputFrame):
    navigate = vector("*/{Hatswitch}", "*/{Primary2DMotion}", interactions="repeat")
    character = button("*/{Submit}")
    shift = button(_get_shortcut_path(KeyCommand.SHIFT))
    space = button(_get_shortcut_path(KeyCommand.SPACE))
    delete = button(_get_shortcut_path(KeyCommand.DELETE), interactions="repeat")
    page = button(_get_shortcut_path(KeyCommand.PAGE))
    cancel = button(_get_shortcut_path(KeyCommand.CANCEL))
    accept = button(_get_shortcut_path(KeyCommand.ACCEPT))
    caret_left = button("<Gamepad>/leftShoulder", interactions="repeat")
    caret_right = button("<Gamepad>/rightShoulder", interactions="repeat")


class VirtualKey(NamedTuple):
    """A key that covers `span` columns from `column`. `shortcut` is its pad button, if any."""

    command: KeyCommand
    label: str
    row: int
    column: int
    span: int = 1
    shortcut: InputPrompt = InputPrompt()
    #: True for the Shift key while it applies.
    is_active: bool = False


class EditableField(Protocol):
    """A platform's text field."""

    line: TextLine

    def close_field(self, *, accept: bool) -> None:
        """Close the field, with its text as the result if `accept`, and otherwise with None."""


class PadKeyboard:
    """Edits `field` with the pad events that `EventRouter.redirect_pads` sends.

    The keyboard has its own input system, so it works whether or not the game runs frames. It
    starts visible if the active device of `game_player` is a pad, and any pad input shows it.
    """

    def __init__(self, field: EditableField, game_player: PlayerActions[Any]) -> None:
        self._field = field
        self._game_player = game_player
        self._player = create_player(_KeyboardControls, compile_asset(_KeyboardControls))
        self._pad_slot = _find_active_pad_slot(game_player)
        self._page_index = 0
        self._shift_state = _ShiftState.OFF
        self._row = 1
        self._column = 0
        self._is_closed = False
        self.is_visible = bool(self._pad_slot)
        self.keys = self._create_keys()

    @property
    def focused_key(self) -> VirtualKey:
        return next(
            key
            for key in self.keys
            if key.row == self._row and key.column <= self._column < key.column + key.span
        )

    def handle_pad_events(self, events: list[tuple[str, Any]]) -> None:
        for path, value in events:
            self._player.system.submit_event(path, value)
        self.advance_time(0)

    def interrupt_controls(self) -> None:
        self._player.system.interrupt_controls()

    def advance_time(self, seconds: float) -> None:
        """Apply the pending pad input, and advance the repeat timers by `seconds`."""
        self._player.system.advance_frame(seconds)
        frame = self._player.frame
        step = MenuInput.get_navigation_step(frame.status(_KeyboardControls.navigate))
        commands = [command for command in KeyCommand if frame.status(command.value).performed]
        caret_offset = frame.caret_right.performed - frame.caret_left.performed
        if self._is_closed or not (step or commands or caret_offset):
            return
        if self._pad_slot != self._player.last_pad_slot:
            self._pad_slot = self._player.last_pad_slot
            self.keys = self._create_keys()
        if self.is_visible:
            self._move_focus(step)
        if caret_offset:
            self._field.line = self._field.line.move_caret(caret_offset)
        for command in commands:
            if command is not KeyCommand.CHARACTER:
                self._run_command(command)
            elif self.is_visible:
                self.press_key(self.focused_key)
        self.is_visible = True

    def press_key(self, key: VirtualKey) -> None:
        """Run the command of `key`, for a pad's press or a pointer's click."""
        self._run_command(key.command, key.label)

    def _run_command(self, command: KeyCommand, character: str = "") -> None:
        field = self._field
        if self._is_closed:
            return
        match command:
            case KeyCommand.CHARACTER:
                field.line = field.line.insert_text(character)
                if self._shift_state is _ShiftState.ONCE:
                    self._shift_state = _ShiftState.OFF
            case KeyCommand.SPACE:
                field.line = field.line.insert_text(" ")
            case KeyCommand.DELETE:
                field.line = field.line.delete_backward()
            case KeyCommand.SHIFT:
                self._shift_state = _ShiftState((self._shift_state.value + 1) % len(_ShiftState))
            case KeyCommand.PAGE:
                self._page_index = (self._page_index + 1) % len(_PAGES)
            case KeyCommand.CANCEL | KeyCommand.ACCEPT:
                self._is_closed = True
                field.close_field(accept=command is KeyCommand.ACCEPT)
        self.keys = self._create_keys()

    def _move_focus(self, step: Vec2) -> None:
        key = self.focused_key
        if step.x:
            self._column = (key.column + (key.span if step.x > 0 else -1)) % COLUMN_COUNT
            self._column = self.focused_key.column + self.focused_key.span // 2
        self._row = (self._row + int(step.y)) % ROW_COUNT

    def _create_keys(self) -> list[VirtualKey]:
        character_rows = _PAGES[self._page_index].rows
        keys = [
            VirtualKey(KeyCommand.CHARACTER, self._apply_shift(character), row, column)
            for row, characters in enumerate(character_rows)
            for column, character in enumerate(characters)
        ]
        for row, commands in enumerate(_COMMAND_ROWS, len(character_rows)):
            column = 0
            for command, span in commands:
                shortcut_path = _get_shortcut_path(command, self._pad_slot)
                shortcut = get_control_prompt(self._game_player, shortcut_path)
                is_active = command is KeyCommand.SHIFT and self._shift_state is not _ShiftState.OFF
                label = self._get_label(command)
                keys.append(VirtualKey(command, label, row, column, span, shortcut, is_active))
                column += span
        return keys

    def _apply_shift(self, character: str) -> str:
        # The uppercase form of "ß" has two characters.
        is_shifted = self._shift_state is not _ShiftState.OFF and len(character.upper()) == 1
        return character.upper() if is_shifted else character

    def _get_label(self, command: KeyCommand) -> str:
        if command is KeyCommand.PAGE:
            return _PAGES[(self._page_index + 1) % len(_PAGES)].label
        if command is KeyCommand.SHIFT and self._shift_state is _ShiftState.LOCKED:
            return translate("Caps lock")
        return translate(_LABELS[command])


def _find_active_pad_slot(player: PlayerActions[Any]) -> int:
    """Return the slot of the pad that any local player used last, or 0 for another device."""
    active_devices = (device for device in player.system.devices.values() if device.is_active)
    device = next(active_devices, player.last_device)
    return device.pad_slot if device else 0
