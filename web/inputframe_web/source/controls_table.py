"""Validates `[tool.inputframe.controls]`, and assigns pad controls to the entries without one."""

from collections.abc import Mapping
from typing import Any, NoReturn

from inputframe import ControlType, DeviceType, PathError, parse_path
from inputframe._internal_api import (
    MENU_BUTTON,
    RemapLayout,
    RemappedAction,
    derive_label,
    format_value,
    get_traits,
    suggest_name,
)
from inputframe_web.source.input_usage import InputUsage
from inputframe_web.source.key_names import CONSTANTS_BY_PATH, find_key_path, is_unsupported_key

MAX_ENTRIES = 120
_MAX_TOUCH_CONTROLS = 12
_MAX_PLAYERS = 4
DIRECTIONS = ("up", "down", "left", "right")
_FIELDS = ("key", "mouse", *DIRECTIONS, "gamepad", "touch", "label", "player")
_MOUSE_PATHS = {
    name: f"<Mouse>/{name}Button" for name in ("left", "right", "middle", "back", "forward")
}
_BUTTONS = (
    *("buttonSouth", "buttonWest", "buttonEast", "buttonNorth", "rightTrigger", "rightShoulder"),
    *("leftShoulder", "leftTrigger", "start", "rightStickPress", "leftStickPress"),
)
_MENU_KEYS = [f"<Keyboard>/f{key_number}" for key_number in (1, 2, 4, 9, 10, 7, 6)]


class ControlsTableError(ValueError):
    """An invalid entry. The message starts with the entry's dotted key."""


class TableEntry:
    """One validated entry. `gamepad` is None until a control is assigned."""

    def __init__(self, name: str, value: object) -> None:
        self.name = name
        fields: dict[str, Any] = value if isinstance(value, dict) else {"key": value}
        self._fields = fields
        if not name.replace("_", "").strip() or "/" in name:
            self._fail("", "an action's name must not be empty, and must not contain '/'")
        for key in sorted(fields.keys() - _FIELDS):
            hint = suggest_name(key, _FIELDS) or f"; expected one of: {', '.join(_FIELDS)}"
            self._fail("", f"unknown key {format_value(key)}{hint}")
        mouse_names = [text.lower().removesuffix("button") for text in self._read_strings("mouse")]
        self.is_pointer = mouse_names == ["position"]
        self.directions = {key: self._read_keys(key) for key in DIRECTIONS if key in fields}
        self.outputs = self._read_keys("key")
        if not self.is_pointer:
            self.outputs += self._convert_buttons(mouse_names)
        if [bool(self.directions), bool(self.outputs), self.is_pointer].count(True) != 1:
            self._fail(
                "",
                "expected a `key` or a `mouse` button, or directions such as `left`, or "
                '`mouse = "position"`, and only one of the three',
            )
        self.label = fields.get("label", derive_label(name))
        if not isinstance(self.label, str):
            self._fail("label", f"expected a string, not {format_value(self.label)}")
        self.player = fields.get("player", 0)
        if "player" in fields and (
            type(self.player) is not int or not 1 <= self.player <= _MAX_PLAYERS
        ):
            self._fail(
                "player",
                f"expected a number from 1 to {_MAX_PLAYERS}, not {format_value(self.player)}",
            )
        self.touch = fields.get("touch")
        if not isinstance(self.touch, bool | None) and self.touch != "small":
            self._fail("touch", f'expected true, false or "small", not {format_value(self.touch)}')
        self.gamepad = self._read_gamepad() if fields.get("gamepad", True) is not True else None

    def _fail(self, key: str, message: str) -> NoReturn:
        raise ControlsTableError(f"{'.'.join(filter(None, (self.name, key)))}: {message}")

    def _read_strings(self, key: str) -> list[str]:
        value = self._fields.get(key, [])
        items = value if isinstance(value, list) else [value]
        if not all(isinstance(item, str) for item in items):
            self._fail(key, f"expected a string or a list of strings, not {format_value(value)}")
        return list(dict.fromkeys(item.strip() for item in items))

    def _read_keys(self, key: str) -> list[str]:
        paths = []
        for constant in self._read_strings(key):
            if "," in constant.strip(","):
                self._fail(
                    key, f'expected a list like ["K_a", "K_b"], not {format_value(constant)}'
                )
            if is_unsupported_key(constant):
                self._fail(
                    key,
                    f"{format_value(constant)} has no key of its own on a US keyboard, so it "
                    "cannot be remapped. Remove it; the game still receives it from a keyboard",
                )
            if not (path := find_key_path(constant)):
                hint = suggest_name(constant, CONSTANTS_BY_PATH.values()) or ', such as "K_SPACE"'
                self._fail(key, f"{format_value(constant)} is not one of pygame's keys{hint}")
            paths.append(path)
        if key in DIRECTIONS and not paths:
            self._fail(key, "expected at least one key")
        return list(dict.fromkeys(paths))

    def _convert_buttons(self, names: list[str]) -> list[str]:
        for name in names:
            if name == "position":
                self._fail("mouse", '"position" cannot be in a list with a button; use two entries')
            if name not in _MOUSE_PATHS:
                choices = ", ".join((*_MOUSE_PATHS, "position"))
                self._fail("mouse", f"expected one of {choices}, not {format_value(name)}")
        return [_MOUSE_PATHS[name] for name in dict.fromkeys(names)]

    def _read_gamepad(self) -> list[str]:
        names = []
        for text in [] if self._fields["gamepad"] is False else self._read_strings("gamepad"):
            try:
                control = parse_path(text if text.startswith("<") else f"<Gamepad>/{text}")
            except PathError as error:
                self._fail("gamepad", str(error))
            expected = ControlType.BUTTON if self.outputs else ControlType.VECTOR
            if control.device is not DeviceType.GAMEPAD or get_traits(control).type is not expected:
                example = '"buttonSouth"' if self.outputs else '"leftStick", "rightStick" or "dpad"'
                self._fail(
                    "gamepad", f"expected a control like {example}, not {format_value(text)}"
                )
            if str(control._replace(pad=0)) == MENU_BUTTON:
                self._fail("gamepad", "select opens the controls screen; choose another button")
            if control.pad and control.pad != self.player:
                self._fail(
                    "gamepad",
                    f"{format_value(text)} selects a gamepad by number; set `player` instead",
                )
            names.append(control.name)
        return list(dict.fromkeys(names))

    def list_pad_paths(self, direction: str = "") -> list[str]:
        suffix = f"/{direction}" if direction else ""
        return [f"<Gamepad>{self.player or ''}/{name}{suffix}" for name in self.gamepad or ()]


def create_layout(
    table: Mapping[str, object], usage: InputUsage, *, is_drafted: bool = False
) -> RemapLayout:
    """Return the layout for `table`, in a game with `usage`. Raises `ControlsTableError`.

    If `is_drafted`, the names are guesses, so players see each action under the name of its key.
    """
    entries = assign_pad_controls(table, usage)
    actions = []
    touch_count = 0
    for entry in entries:
        label = "" if is_drafted else entry.label
        has_touch = entry.touch
        if has_touch is None:  # A touch on the canvas already acts as the mouse.
            is_click = entry.outputs[:1] == [_MOUSE_PATHS["left"]]
            has_touch = not (usage.reads_touches or is_click or entry.player > 1)
        has_touch = has_touch and not entry.is_pointer and touch_count < _MAX_TOUCH_CONTROLS
        touch_count += bool(has_touch)
        for direction, paths in entry.directions.items():
            pad_paths = entry.list_pad_paths(direction)
            actions.append(
                RemappedAction(
                    entry.name, paths, pad_paths, "dpad" if has_touch else "", direction, label
                )
            )
        if entry.outputs:
            action = RemappedAction(entry.name, entry.outputs, entry.list_pad_paths(), label=label)
            if has_touch:
                action = action._replace(touch="small" if entry.touch == "small" else "button")
            actions.append(action)
    _check_unique_names(actions)
    outputs = {path for action in actions for path in action.outputs}
    read_paths = {use.path for use in usage.key_uses}
    if usage.reads_clicks:
        read_paths.update(_MOUSE_PATHS.values())
    menu_key = next(
        (key for key in _MENU_KEYS if key not in outputs | read_paths), "<Keyboard>/pause"
    )
    has_pad = any(entry.gamepad for entry in entries) and not usage.reads_pads
    return RemapLayout(
        actions,
        [menu_key, *([MENU_BUTTON] if has_pad else [])],
        [path for entry in entries if entry.is_pointer for path in entry.list_pad_paths()],
        sorted(read_paths - outputs),
        "unicode" in usage.names,
    )


def assign_pad_controls(table: Mapping[str, object], usage: InputUsage) -> list[TableEntry]:
    """Return the entries of `table`. Each without `gamepad` gets controls that no other has."""
    if len(table) > MAX_ENTRIES:
        raise ControlsTableError(f"{len(table)} actions are over the limit of {MAX_ENTRIES}")
    entries = [TableEntry(name, value) for name, value in table.items()]
    for entry in [] if usage.reads_pads else entries:
        if entry.gamepad is not None:
            continue
        peers = [
            other
            for other in entries
            if 0 in (entry.player, other.player) or other.player == entry.player
        ]
        used = {name.partition("/")[0] for other in peers for name in other.gamepad or ()}
        count = 1
        if entry.is_pointer:
            # A later movement needs the left stick more than the pointer does.
            has_movement = any(other.directions and other.gamepad is None for other in peers)
            choices = ["rightStick"] if has_movement else ["leftStick", "rightStick"]
        elif entry.directions:
            choices = ["leftStick", "dpad", "rightStick"]
            is_last = not any(
                other.directions and other.gamepad is None for other in peers if other is not entry
            )
            count = 2 if is_last and not used & set(choices[:2]) else 1
        else:
            is_click = entry.outputs[0] in _MOUSE_PATHS.values() and "buttonSouth" in used
            choices = [*(["rightTrigger"] if is_click else []), *_BUTTONS]
        entry.gamepad = [name for name in choices if name not in used][:count]
    return entries


def _check_unique_names(actions: list[RemappedAction]) -> None:
    names: dict[str, RemappedAction] = {}
    for action in actions:
        other = names.setdefault(action.action_name.casefold(), action)
        if other is not action:
            raise ControlsTableError(
                f"{action.name}: its name is that of {format_value(other.name)}; rename one"
            )
