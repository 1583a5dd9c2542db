"""Functions that declare actions and bindings as the attributes of a frame class."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from inspect import currentframe
from typing import Any, Literal, TypedDict, TypeVar, Unpack

from inputframe._model.action import Action
from inputframe._model.asset import TRIGGER_PART, ActionKind, DirectionMode
from inputframe._model.definitions import (
    ActionDefinition,
    BindingDefinition,
    PipelineSpec,
    Preference,
)
from inputframe._model.spelling import suggest_name
from inputframe._model.states import ButtonState
from inputframe._model.vec2 import Vec2

T = TypeVar("T")
BindingLike = str | BindingDefinition
PartLike = BindingLike | list[BindingLike]


class ActionOptions(TypedDict, total=False):
    map: str
    name: str
    kind: ActionKind
    processors: PipelineSpec
    interactions: PipelineSpec
    label: str
    protected: bool
    linked_to: str
    former_names: list[str]
    preferences: list[Preference]
    secondary: bool
    needs_hold: bool
    side_labels: tuple[str, str]


class BindingOptions(TypedDict, total=False):
    processors: PipelineSpec
    interactions: PipelineSpec
    schemes: str | Sequence[str]
    fixed: bool


def button(*bindings: BindingLike, **options: Unpack[ActionOptions]) -> Action[ButtonState]:
    """Return a `ButtonState` action with `bindings` and `options`.

    `options` accepts `map`, which defaults to "Player", `name`, `kind`, `processors`,
    `interactions`, `label`, `side_labels`, `protected`, `linked_to`, `former_names`, `preferences`,
    `secondary` and `needs_hold`.
    """
    return _declare_action(ButtonState, bindings, options)


def axis(*bindings: BindingLike, **options: Unpack[ActionOptions]) -> Action[float]:
    """Return a float-valued action with `bindings`. `options` are the same as for `button`."""
    return _declare_action(float, bindings, options)


def vector(*bindings: BindingLike, **options: Unpack[ActionOptions]) -> Action[Vec2]:
    """Return a `Vec2`-valued action with `bindings`. `options` are the same as for `button`."""
    return _declare_action(Vec2, bindings, options)


def bind(path: str, **options: Unpack[BindingOptions]) -> BindingDefinition:
    """Return a binding definition for the control `path`.

    `options` accepts `processors`, `interactions`, `schemes` and `fixed`.
    """
    return _create_binding(options, path=path)


def directions(
    up: PartLike,
    down: PartLike,
    left: PartLike,
    right: PartLike,
    *,
    mode: DirectionMode = DirectionMode.ANALOG,
    **options: Unpack[BindingOptions],
) -> BindingDefinition:
    """Return a composite that combines `up`, `down`, `left` and `right` into a vector by `mode`.

    Each part is a control or a list of controls. `options` are the same as for `bind`.
    """
    parts = _create_parts(("up", up), ("down", down), ("left", left), ("right", right))
    return _create_binding(options, composite=f"vector2(mode={mode:d})", parts=parts)


def opposites(
    negative: PartLike,
    positive: PartLike,
    *,
    min_value: float = -1.0,
    max_value: float = 1.0,
    which_side_wins: Literal["neither", "positive", "negative"] = "neither",
    **options: Unpack[BindingOptions],
) -> BindingDefinition:
    """Return an axis composite: `negative` gives `min_value`, and `positive` gives `max_value`.

    `which_side_wins` selects the value while both are held. `options` are the same as for `bind`.
    """
    composite = f"axis(minValue={min_value},maxValue={max_value},whichSideWins={which_side_wins})"
    parts = _create_parts(("negative", negative), ("positive", positive))
    return _create_binding(options, composite=composite, parts=parts)


def chord(
    *controls: BindingLike, ordered: bool | None = None, **options: Unpack[BindingOptions]
) -> BindingDefinition:
    """Return a chord, such as Ctrl+S, that reads the last of `controls` while the others are held.

    `ordered` requires the modifiers to be pressed first. `ordered` defaults to true for a button
    action with keyboard modifiers, and otherwise to false. `options` are the same as for `bind`.
    """
    order = {None: "default", True: "ordered", False: "unordered"}[ordered]
    modifiers = (("modifier", control) for control in controls[:-1])
    parts = _create_parts(*modifiers, *((TRIGGER_PART, control) for control in controls[-1:]))
    return _create_binding(options, composite=f"shortcut(modifiersOrder={order})", parts=parts)


def _declare_action(
    value_type: type[T], bindings: Sequence[BindingLike], options: ActionOptions
) -> Action[T]:
    _check_options("action", options, ActionOptions.__annotations__)
    action = Action("", value_type)
    fields: dict[str, Any] = {**options}
    action.map = fields.pop("map", "Player")
    default_kind = ActionKind.BUTTON if value_type is ButtonState else ActionKind.VALUE
    action.definition = ActionDefinition(
        f"line {_get_declaration_line()}",
        fields.pop("name", ""),
        ActionKind(fields.pop("kind", default_kind)),
        action.type,
        [_convert_to_definition(binding) for binding in bindings],
        **fields,
    )
    return action


def _get_declaration_line() -> int:
    """Return the line number of the nearest caller outside this module."""
    frame = currentframe()
    while frame is not None and frame.f_globals is globals():
        frame = frame.f_back
    return frame.f_lineno if frame else 0


def _check_options(subject: str, options: Iterable[str], known_names: Collection[str]) -> None:
    for name in options:
        if name not in known_names:
            hint = suggest_name(name, known_names) or f"; expected one of {', '.join(known_names)}"
            raise TypeError(f"unknown {subject} option {name!r}{hint}")


def _create_binding(options: BindingOptions, **fields: Any) -> BindingDefinition:
    _check_options("binding", options, BindingOptions.__annotations__)
    fields.update(options)
    schemes = fields.pop("schemes", ())
    return BindingDefinition(groups=[schemes] if isinstance(schemes, str) else schemes, **fields)


def _convert_to_definition(binding: BindingLike) -> BindingDefinition:
    return (
        binding if isinstance(binding, BindingDefinition) else BindingDefinition(path=str(binding))
    )


def _create_parts(*named_parts: tuple[str, PartLike]) -> list[BindingDefinition]:
    return [
        _convert_to_definition(binding)._replace(part=name)
        for name, part in named_parts
        for binding in (part if isinstance(part, list) else [part])
    ]


#: A vector composite of the keys at the positions of W, A, S and D on a US keyboard.
WASD = directions(*(f"<Keyboard>/{key}" for key in "wsad"))
#: A vector composite of the four arrow keys.
ARROWS = directions(
    *(f"<Keyboard>/{direction}Arrow" for direction in ("up", "down", "left", "right"))
)
