"""Classes that represent a validated, immutable asset, independent of the source format."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from enum import IntEnum, StrEnum
from pathlib import Path
from typing import NamedTuple

from inputframe._model.controls import ControlType, DeviceType, InputControl, expand_control
from inputframe._model.errors import InputFrameError
from inputframe._model.interaction_context import Interaction
from inputframe._model.parameterized import Processor
from inputframe._model.spelling import format_value, normalize_name, suggest_name


class AssetDiagnostic(NamedTuple):
    """An error or warning `message` about one `location` in an asset."""

    location: str
    message: str

    def __str__(self) -> str:
        return f"{self.location}: {self.message}" if self.location else self.message


class AssetError(InputFrameError, ValueError):
    """The exception for an invalid asset. `errors` has the location and message of each error."""

    def __init__(self, source: str, *errors: AssetDiagnostic) -> None:
        super().__init__(source, *errors)
        self.source = source
        self.errors = errors

    def __str__(self) -> str:
        return "\n".join(f"{self.source}: {error}" for error in self.errors)


class ActionKind(StrEnum):
    """The kind of an action, which determines when an action with no interaction performs."""

    BUTTON = "button"
    VALUE = "value"
    PASS_THROUGH = "passThrough"


class CompositeKind(StrEnum):
    """The type of a composite. `FOREIGN` marks an unsupported type, which produces no input."""

    AXIS = "axis"
    VECTOR = "vector"
    CHORD = "chord"
    FOREIGN = "foreign"


class DirectionMode(IntEnum):
    """The mode that combines four parts into a vector. Only `DIGITAL` allows a length above 1."""

    DIGITAL_NORMALIZED = 0
    DIGITAL = 1
    ANALOG = 2


class AxisPrecedence(IntEnum):
    """The part that determines an axis composite's value while both parts are pressed."""

    NEITHER = 0
    POSITIVE = 1
    NEGATIVE = 2


class ModifiersOrder(IntEnum):
    """The setting for whether a chord's modifiers must be pressed before the chord's trigger."""

    DEFAULT = 0
    ORDERED = 1
    UNORDERED = 2


class CompositeParameters(NamedTuple):
    """The `kind` of a composite, and the parameters that determine how the parts are combined."""

    kind: CompositeKind
    mode: DirectionMode = DirectionMode.ANALOG
    min_value: float = -1.0
    max_value: float = 1.0
    winning_side: AxisPrecedence = AxisPrecedence.NEITHER
    order: ModifiersOrder = ModifiersOrder.DEFAULT
    modifier_count: int = 1  # the minimum for a chord


#: The part name of a chord's trigger. All other parts of a chord are modifiers.
TRIGGER_PART = "binding"


class InputBinding(NamedTuple):
    """One rebindable control path of an action, standalone or as a `part` of a composite.

    `control` is the default control, or None if `path` is empty or unsupported.
    """

    id: str
    action: str
    path: str
    control: InputControl | None
    part: str = ""
    schemes: tuple[str, ...] = ()
    processors: tuple[Processor, ...] = ()
    interactions: tuple[Interaction, ...] = ()
    fixed: bool = False
    #: Whether the file assigns it only to schemes that no longer exist.
    is_orphaned: bool = False

    @property
    def is_modifier(self) -> bool:
        """Whether this binding is a modifier part of a chord."""
        return self.part.startswith("modifier")

    @property
    def parts(self) -> tuple[InputBinding, ...]:
        """A tuple of only this binding, to match the interface of `CompositeBinding.parts`."""
        return (self,)


class CompositeBinding(NamedTuple):
    """Several bindings that combine into one value: an axis, a vector or a chord."""

    id: str
    shape: CompositeParameters
    parts: tuple[InputBinding, ...]
    processors: tuple[Processor, ...] = ()
    interactions: tuple[Interaction, ...] = ()


class ActionSpec(NamedTuple):
    """An action's validated definition. `entries` has the default bindings and composites."""

    name: str  # "Map/Action"
    map: str
    attribute: str
    label: str
    type: ControlType
    kind: ActionKind
    entries: tuple[InputBinding | CompositeBinding, ...]
    processors: tuple[Processor, ...] = ()
    interactions: tuple[Interaction, ...] = ()
    protected: bool = False
    linked_to: str = ""
    former_names: tuple[str, ...] = ()
    preferences: tuple[str, ...] = ()
    #: Whether the game reads the action as held, which a wheel cannot do.
    needs_hold: bool = False
    #: The labels of the negative and positive sides of an axis, or empty.
    side_labels: tuple[str, ...] = ()

    def iterate_bindings(self) -> Iterator[InputBinding]:
        for entry in self.entries:
            yield from entry.parts


class ActionMap(NamedTuple):
    """A set of actions that are enabled and disabled together.

    While a map with `consumes` is enabled, the controls bound in that map are suppressed in maps of
    lower `priority`. A map that is not `rebindable` has no rows on the controls screen. Maps
    with the same `exclusive_group` are never enabled together, so a control that they share causes
    no warning.
    """

    name: str
    priority: int = 0
    consumes: bool = False
    rebindable: bool = True
    exclusive_group: str = ""


class ControlScheme(NamedTuple):
    """A control scheme, with required device types in `devices` and others in `optional`."""

    name: str
    devices: tuple[DeviceType, ...] = ()
    optional: tuple[DeviceType, ...] = ()

    def includes_control(self, control: InputControl) -> bool:
        """Return whether `control` is on one of this scheme's devices."""
        return any(
            member.device in self.devices or member.device in self.optional
            for member in expand_control(control)
        )

    def includes_binding(self, binding: InputBinding) -> bool:
        """Return whether `binding` belongs to this scheme.

        A binding that lists no schemes is matched by device.
        """
        if binding.schemes:
            return self.name in binding.schemes
        return binding.control is None or self.includes_control(binding.control)


#: The schemes of an asset that declares none. Prompts and the controls screen require schemes.
DEFAULT_SCHEMES = (
    ControlScheme("KeyboardMouse", (DeviceType.KEYBOARD, DeviceType.MOUSE)),
    ControlScheme("Gamepad", (DeviceType.GAMEPAD,), (DeviceType.JOYSTICK,)),
    ControlScheme("Touch", (DeviceType.TOUCHSCREEN,)),
)


class InputAsset:
    """A game's maps, actions and schemes. `notes` has a warning per inactive or altered binding."""

    def __init__(
        self,
        name: str,
        maps: tuple[ActionMap, ...],
        actions: tuple[ActionSpec, ...],
        schemes: tuple[ControlScheme, ...],
        notes: tuple[AssetDiagnostic, ...] = (),
        *,
        raw_sticks: bool = False,
    ) -> None:
        self.name = name
        self.maps = {action_map.name: action_map for action_map in maps}
        self.actions = {action.name: action for action in actions}
        self.schemes = {scheme.name: scheme for scheme in schemes or DEFAULT_SCHEMES}
        self.declares_schemes = bool(schemes)
        #: Whether to omit the default dead zone for stick bindings that specify none.
        self.has_raw_sticks = raw_sticks
        self.notes = notes
        #: The source file, and a function that reloads it.
        self.file: Path | None = None
        self.loader: Callable[[], InputAsset] | None = None
        self.bindings = {
            binding.id: binding for action in actions for binding in action.iterate_bindings()
        }
        self._actions_by_normalized_name: dict[str, list[ActionSpec]] = {}
        for action in actions:
            bare_name = action.name[len(action.map) + 1 :]
            for key in {normalize_name(action.name), normalize_name(bare_name)}:
                self._actions_by_normalized_name.setdefault(key, []).append(action)
        for action in actions:
            self._actions_by_normalized_name.setdefault(normalize_name(action.attribute), [action])
        self._lookup_cache: dict[object, ActionSpec] = {action.name: action for action in actions}

    def reload_file(self) -> InputAsset:
        return self.loader() if self.loader else self

    def list_control_paths(self) -> list[str]:
        """Return the path of each control that has a default binding, without duplicates."""
        controls = (binding.control for binding in self.bindings.values())
        return sorted({str(control) for control in controls if control})

    def find_action(self, name: object) -> ActionSpec | None:
        """Return the action with the qualified or unqualified `name`.

        Return None unless exactly one action matches `name`.
        """
        action = self._lookup_cache.get(name)
        if action is None and len(matches := self._find_matches(str(name))) == 1:
            action = self._lookup_cache[name] = matches[0]
        return action

    def get_action(self, name: object) -> ActionSpec:
        """Return the action called `name`. Raises `KeyError` for an unknown or ambiguous name."""
        action = self._lookup_cache.get(name) or self.find_action(name)
        if action is not None:
            return action
        if matches := self._find_matches(str(name)):
            choices = " or ".join(repr(match.name) for match in matches)
            raise KeyError(f"{format_value(str(name))} is ambiguous in {self.name}: use {choices}")
        raise KeyError(self._format_unknown_name("action", str(name), self.actions))

    def get_map(self, name: str) -> ActionMap:
        """Return the map called `name`, ignoring case. Raises `KeyError` if `name` is unknown."""
        return self.maps[self._resolve_name("map", name, self.maps)]

    def get_scheme(self, name: str) -> ControlScheme:
        """Return the scheme called `name`, ignoring case. Raises `KeyError` if none matches."""
        return self.schemes[self._resolve_name("scheme", name, self.schemes)]

    def _find_matches(self, name: str) -> list[ActionSpec]:
        matches = self._actions_by_normalized_name.get(normalize_name(name), [])
        # "Look Up" and "LookUp" can both exist, so a case-insensitive exact match takes precedence.
        folded_name = name.casefold()
        exact_matches = [
            action
            for action in matches
            if action.name.casefold() in (folded_name, f"{action.map.casefold()}/{folded_name}")
        ]
        return exact_matches or matches

    def _resolve_name(self, category: str, name: str, known_names: Mapping[str, object]) -> str:
        if name in known_names:
            return name
        for candidate in known_names:
            if candidate.casefold() == name.casefold():
                return candidate
        raise KeyError(self._format_unknown_name(category, name, known_names))

    def _format_unknown_name(
        self, category: str, name: str, known_names: Mapping[str, object]
    ) -> str:
        return (
            f"{self.name} has no {category} {format_value(name)}{suggest_name(name, known_names)}"
        )
