"""Builds the list items of the controls screen."""

from collections.abc import Callable, Iterator
from enum import Enum, auto
from typing import Any, NamedTuple

from inputframe._bindings.rows import list_rows
from inputframe._model.asset import ActionSpec, InputBinding
from inputframe._model.labels import PadFamily
from inputframe._model.translation import mark_translatable, translate
from inputframe._rebind.prompts import InputPrompt, get_control_prompt
from inputframe._runtime.player_actions import PlayerActions

_FAMILY_LABELS = {
    None: mark_translatable("Automatic"),
    PadFamily.XBOX: "Xbox",
    PadFamily.PLAYSTATION: "PlayStation",
    PadFamily.NINTENDO: "Nintendo",
    PadFamily.GENERIC: mark_translatable("By position"),
}
_ON_OFF_LABELS = {False: mark_translatable("Off"), True: mark_translatable("On")}
#: For each preference: its label, and the label of each of its values, in order.
_CHOICES: dict[str, tuple[str, dict[Any, str]]] = {
    "dead_zone": (
        mark_translatable("{action}: dead zone"),
        {
            None: mark_translatable("Default"),
            **{percent / 100: f"{percent}%" for percent in range(0, 55, 5)},
        },
    ),
    "sensitivity": (
        mark_translatable("{action}: sensitivity"),
        {percent / 100: f"{percent}%" for percent in (25, 50, 75, 100, 125, 150, 200, 300, 400)},
    ),
    "invert_x": (mark_translatable("{action}: invert left and right"), _ON_OFF_LABELS),
    "invert_y": (mark_translatable("{action}: invert up and down"), _ON_OFF_LABELS),
    "toggle": (
        mark_translatable("{action}: hold or toggle"),
        {False: mark_translatable("Hold"), True: mark_translatable("Toggle")},
    ),
}


class ControlsItemKind(Enum):
    HEADING = auto()
    BINDING = auto()
    SETTING = auto()
    BUTTON = auto()


class BindingCell(NamedTuple):
    """The primary or the secondary `binding` of a row. `text` names its control."""

    binding: InputBinding
    prompt: InputPrompt
    text: str


class ControlsItem(NamedTuple):
    kind: ControlsItemKind
    label: str
    value: str = ""
    is_changed: bool = False
    is_locked: bool = False
    cells: tuple[BindingCell, ...] = ()
    #: Called with 1 or -1. Selects a setting's next or previous value, or runs a button's action.
    on_activate: Callable[[int], None] | None = None


def create_binding_items(player: PlayerActions[Any], scheme: str) -> list[ControlsItem]:
    rows = list_rows(player.config, scheme)
    has_headings = len({row.map for row in rows}) > 1
    items = []
    heading = ""
    for row in rows:
        if has_headings and row.map != heading:
            heading = row.map
            items.append(ControlsItem(ControlsItemKind.HEADING, translate(heading)))
        bindings = (row.binding, None if row.read_only else row.secondary)
        cells = tuple(_create_cell(player, binding) for binding in bindings if binding)
        items.append(
            ControlsItem(
                ControlsItemKind.BINDING,
                row.label,
                cells[0].text,
                row.changed,
                row.read_only,
                cells,
            )
        )
    return items


def _create_cell(player: PlayerActions[Any], binding: InputBinding) -> BindingCell:
    prompt = get_control_prompt(player, binding.control) if binding.control else InputPrompt()
    return BindingCell(binding, prompt, prompt.text or translate("Not set"))


def create_preference_items(player: PlayerActions[Any]) -> list[ControlsItem]:
    config = player.preferences
    glyphs = _create_setting_item(
        translate("Button names"), _FAMILY_LABELS, config.glyphs, None, config.set_glyph_family
    )
    strengths = {
        0: _ON_OFF_LABELS[False],
        **{percent / 100: f"{percent}%" for percent in (25, 50, 75, 100)},
    }
    rumble = _create_setting_item(
        translate("Rumble"), strengths, config.rumble, 1, config.set_rumble_strength
    )
    return [
        glyphs,
        *([rumble] if player.can_rumble else []),
        *(
            item
            for action in player.config.asset.actions.values()
            for item in _create_action_items(player, action)
        ),
    ]


def _create_action_items(player: PlayerActions[Any], action: ActionSpec) -> Iterator[ControlsItem]:
    preference = player.preferences.get_preference(action.name)
    for name in action.preferences:
        label, choices = _CHOICES[name]

        def set_preference(value: Any, name: str = name) -> None:
            player.preferences.set_preferences(action.name, {name: value})

        default = preference._field_defaults[name]
        yield _create_setting_item(
            translate(label, action=translate(action.label)),
            choices,
            getattr(preference, name),
            default,
            set_preference,
        )


def _create_setting_item(
    label: str, choices: dict[Any, str], value: Any, default: Any, set_value: Callable[[Any], None]
) -> ControlsItem:
    if value not in choices:
        # A saved file may contain a value between two of the choices.
        extended_choices = {**choices, value: f"{value:.0%}"}
        choices = {
            key: extended_choices[key]
            for key in sorted(extended_choices, key=lambda choice: -1 if choice is None else choice)
        }
    values = list(choices)

    def cycle_value(direction: int) -> None:
        set_value(values[(values.index(value) + direction) % len(values)])

    return ControlsItem(
        ControlsItemKind.SETTING,
        label,
        translate(choices[value]),
        value != default,
        on_activate=cycle_value,
    )
