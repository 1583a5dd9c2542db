"""`RemapLayout`, which describes the controls of a game that reads only pygame's input."""

from __future__ import annotations

import json
from collections.abc import Sequence
from typing import Literal, NamedTuple

from inputframe._model.action_names import derive_action_name, derive_attribute_names
from inputframe._model.asset import (
    DEFAULT_SCHEMES,
    ActionKind,
    ActionMap,
    ActionSpec,
    InputAsset,
    InputBinding,
)
from inputframe._model.controls import ControlType
from inputframe._model.labels import PadFamily, get_control_label
from inputframe._model.part_labels import format_part_label
from inputframe._model.paths import parse_path
from inputframe._model.translation import translate

MENU_ACTION = "Player/Open controls"
POINTER_ACTION = "Player/Move pointer"
TOUCH_POSITION_ACTION = "Touch/Position"
TOUCH_PRESS_ACTION = "Touch/Press"
MENU_BUTTON = "<Gamepad>/select"
_KEYBOARD_SCHEME, _PAD_SCHEME, _TOUCH_SCHEME = (scheme.name for scheme in DEFAULT_SCHEMES)
_COLUMN_COUNT = 2


class RemappedAction(NamedTuple):
    """One button of the game, or one `direction` of the movement called `name`."""

    name: str
    #: The paths of the keys and mouse buttons that the game reads. Other devices send the first.
    outputs: Sequence[str]
    gamepad: Sequence[str] = ()
    touch: Literal["", "button", "small", "dpad"] = ""
    direction: str = ""
    #: If empty, the action is shown under the name of its first output.
    label: str = ""

    @property
    def action_name(self) -> str:
        return "Player/" + derive_action_name(f"{self.name}_{self.direction}")

    def format_label(self) -> str:
        if not self.label:
            return get_control_label(parse_path(self.outputs[0]), PadFamily.GENERIC, {})
        return format_part_label(translate(self.label), self.direction)


class RemapLayout(NamedTuple):
    """The `actions` of an unchanged game, and what else its source reads."""

    actions: Sequence[RemappedAction]
    #: The paths of the controls that open the controls screen.
    menu: Sequence[str]
    #: The paths of the sticks that move the mouse pointer.
    pointer: Sequence[str] = ()
    #: The paths of the keys and mouse buttons that the game reads, but that no action lists.
    other_inputs: Sequence[str] = ()
    #: Whether the game reads typed text from key events.
    reads_text: bool = False

    def serialize(self) -> str:
        return json.dumps(self)

    @classmethod
    def parse(cls, text: str) -> RemapLayout:
        actions, *fields = json.loads(text)
        return cls([RemappedAction(*action) for action in actions], *fields)

    def create_asset(self) -> InputAsset:
        """Return the asset, labelled in the active language. Its ids match those of a class."""
        has_pad = bool(self.pointer) or any(action.gamepad for action in self.actions)
        specs = [_create_button(action, has_pad=has_pad) for action in self.actions]
        if self.pointer:
            bindings = _create_bindings(POINTER_ACTION, _PAD_SCHEME, self.pointer)
            specs.append(_create_vector(POINTER_ACTION, translate("Mouse pointer"), bindings))
        menu_bindings = [
            binding
            for path, scheme in zip(self.menu, (_KEYBOARD_SCHEME, _PAD_SCHEME), strict=False)
            for binding in _create_bindings(MENU_ACTION, scheme, [path])
        ]
        position, press = (
            _create_bindings(name, _TOUCH_SCHEME, [path])
            for name, path in (
                (TOUCH_POSITION_ACTION, "<Touchscreen>/touch0/position"),
                (TOUCH_PRESS_ACTION, "<Touchscreen>/touch0/press"),
            )
        )
        specs += (
            _create_spec(MENU_ACTION, translate("Controls"), menu_bindings)._replace(
                protected=True
            ),
            _create_vector(TOUCH_POSITION_ACTION, "", position),
            _create_spec(TOUCH_PRESS_ACTION, "", press),
        )
        attributes = derive_attribute_names([(spec.map, spec.name.split("/")[1]) for spec in specs])
        actions = (
            spec._replace(attribute=name) for spec, name in zip(specs, attributes, strict=True)
        )
        maps = (ActionMap("Player"), ActionMap("Touch", rebindable=False))
        return InputAsset("controls", maps, tuple(actions), ())


def _create_button(action: RemappedAction, *, has_pad: bool) -> ActionSpec:
    name = action.action_name
    bindings = _create_bindings(name, _KEYBOARD_SCHEME, action.outputs, _COLUMN_COUNT)
    if has_pad:
        bindings += _create_bindings(name, _PAD_SCHEME, action.gamepad, _COLUMN_COUNT)
    return _create_spec(name, action.format_label(), bindings)._replace(needs_hold=True)


def _create_spec(name: str, label: str, bindings: Sequence[InputBinding]) -> ActionSpec:
    map_name = name.partition("/")[0]
    return ActionSpec(
        name, map_name, "", label, ControlType.BUTTON, ActionKind.BUTTON, tuple(bindings)
    )


def _create_vector(name: str, label: str, bindings: Sequence[InputBinding]) -> ActionSpec:
    spec = _create_spec(name, label, bindings)
    return spec._replace(type=ControlType.VECTOR, kind=ActionKind.VALUE)


def _create_bindings(
    action_name: str, scheme: str, paths: Sequence[str], min_count: int = 0
) -> list[InputBinding]:
    """Return a binding for each of `paths`, then empty ones up to `min_count`."""
    family = {_KEYBOARD_SCHEME: "key", _PAD_SCHEME: "pad", _TOUCH_SCHEME: "touch"}[scheme]
    controls = [*map(parse_path, paths), *[None] * (min_count - len(paths))]
    return [
        InputBinding(
            f"{action_name}:{family}:{rank}:{control.name if control else ''}",
            action_name,
            str(control or ""),
            control,
            schemes=(scheme,),
        )
        for rank, control in enumerate(controls, 1)
    ]
