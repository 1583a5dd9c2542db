"""Classes for an unvalidated asset definition. Error messages use each `location` field."""

from collections.abc import Callable, Sequence
from typing import Any, Literal, NamedTuple

from inputframe._model.asset import ActionKind, ActionMap
from inputframe._model.controls import ControlType

Preference = Literal["dead_zone", "sensitivity", "invert_x", "invert_y", "toggle"]
#: Processors or interactions: text as in a file, one callable, or a list of either.
PipelineSpec = str | Callable[[Any], Any] | Sequence[str | Callable[[Any], Any]]


class BindingDefinition(NamedTuple):
    """An unvalidated path or composite: the return type of `bind`, `directions` and `chord`."""

    location: str = ""
    path: str = ""
    composite: str = ""
    parts: Sequence["BindingDefinition"] = ()
    part: str = ""
    id: str = ""
    groups: Sequence[str] = ()
    processors: PipelineSpec = ""
    interactions: PipelineSpec = ""
    fixed: bool = False


class ActionDefinition(NamedTuple):
    location: str
    name: str
    kind: ActionKind
    type: ControlType | None  # None if it is inferred from the bindings
    bindings: Sequence[BindingDefinition]
    processors: PipelineSpec = ""
    interactions: PipelineSpec = ""
    foreign_type: str = ""  # an unsupported control type, such as Unity's Vector3
    attribute: str = ""
    label: str = ""
    protected: bool = False
    linked_to: str = ""
    former_names: Sequence[str] = ()
    preferences: Sequence[str] = ()
    secondary: bool = False
    needs_hold: bool = False
    side_labels: Sequence[str] = ()


class MapDefinition(NamedTuple):
    location: str
    settings: ActionMap
    actions: Sequence[ActionDefinition]


class SchemeDefinition(NamedTuple):
    location: str
    name: str
    group: str
    devices: Sequence[tuple[str, bool]]  # a layout, and whether it is optional


class AssetDefinition(NamedTuple):
    name: str
    maps: Sequence[MapDefinition]
    schemes: Sequence[SchemeDefinition]
    raw_sticks: bool = False
