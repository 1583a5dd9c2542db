"""Functions that validate an `AssetDefinition` and build the corresponding `InputAsset`."""

from collections.abc import Iterable, Sequence
from sys import intern
from typing import get_args

from inputframe._assets.binding_validator import BindingValidator
from inputframe._assets.diagnostics import DiagnosticCollector
from inputframe._assets.expressions import (
    Factories,
    create_interaction_parser,
    create_processor_parser,
)
from inputframe._assets.limits import check_compilation_cost, check_size
from inputframe._assets.secondary_bindings import add_secondary_bindings
from inputframe._model.action_names import derive_attribute_names, derive_label
from inputframe._model.asset import (
    DEFAULT_SCHEMES,
    ActionSpec,
    CompositeBinding,
    ControlScheme,
    InputAsset,
    InputBinding,
)
from inputframe._model.controls import ControlType, DeviceType, expand_control
from inputframe._model.definitions import (
    ActionDefinition,
    AssetDefinition,
    Preference,
    SchemeDefinition,
)
from inputframe._model.paths import PathError, parse_device
from inputframe._model.spelling import format_value, normalize_name, suggest_name
from inputframe.interactions import Combo, Toggle

MAX_NAME_LENGTH = 200
PREFERENCES = get_args(Preference)


def build_asset(
    definition: AssetDefinition,
    diagnostics: DiagnosticCollector,
    processors: Factories | None = None,
    interactions: Factories | None = None,
) -> InputAsset:
    """Validate `definition`, add errors and warnings to `diagnostics`, and return the asset.

    `processors` and `interactions` map custom names to factories. Raises `AssetError`, which lists
    every error.
    """
    action_definitions = [
        (action_map.settings.name, action)
        for action_map in definition.maps
        for action in action_map.actions
    ]
    check_size(definition, diagnostics)
    _check_names(
        "scheme", ((scheme.location, scheme.name) for scheme in definition.schemes), diagnostics
    )
    _check_names(
        "map",
        ((action_map.location, action_map.settings.name) for action_map in definition.maps),
        diagnostics,
    )
    for action_map in definition.maps:
        _check_names(
            "action", ((action.location, action.name) for action in action_map.actions), diagnostics
        )

    schemes_by_group = {
        group.casefold(): scheme.name
        for scheme in definition.schemes
        for group in (scheme.name, scheme.group)
    }
    if not definition.schemes and not diagnostics.is_lenient:
        schemes_by_group = {scheme.name.casefold(): scheme.name for scheme in DEFAULT_SCHEMES}
    processor_parser = create_processor_parser(diagnostics, processors)
    interaction_parser = create_interaction_parser(diagnostics, interactions)
    validator = BindingValidator(
        diagnostics, processor_parser, interaction_parser, schemes_by_group
    )
    attributes = derive_attribute_names(
        [(map_name, action.name) for map_name, action in action_definitions]
    )
    actions = []
    for (map_name, action), attribute in zip(action_definitions, attributes, strict=True):
        name = f"{map_name}/{action.name}"
        action_processors = processor_parser.parse_terms(action.processors, action.location)
        action_type, entries = validator.validate_bindings(name, action, action_processors)
        actions.append(
            ActionSpec(
                name,
                map_name,
                intern(action.attribute or attribute),
                action.label or derive_label(action.name),
                action_type,
                action.kind,
                entries,
                action_processors,
                interaction_parser.parse_terms(action.interactions, action.location),
                action.protected,
                action.linked_to,
                tuple(
                    former_name if "/" in former_name else f"{map_name}/{former_name}"
                    for former_name in action.former_names
                ),
                _validate_preferences(action, action_type, diagnostics),
                action.needs_hold,
                _validate_side_labels(action, diagnostics),
            )
        )

    schemes = tuple(_build_scheme(scheme, actions, diagnostics) for scheme in definition.schemes)
    maps = tuple(action_map.settings for action_map in definition.maps)
    unlinked_asset = InputAsset(definition.name, maps, tuple(actions), ())
    linked_actions = tuple(
        _resolve_references(action, source.location, unlinked_asset, diagnostics)
        for action, (_, source) in zip(actions, action_definitions, strict=True)
    )
    # Linked actions are one row, so the option of any of them applies to all.
    secondary_leaders = {
        action.linked_to or action.name
        for action, (_, source) in zip(linked_actions, action_definitions, strict=True)
        if source.secondary
    }
    linked_actions = tuple(
        add_secondary_bindings(action, schemes or DEFAULT_SCHEMES)
        if (action.linked_to or action.name) in secondary_leaders
        else action
        for action in linked_actions
    )
    check_compilation_cost(maps, linked_actions, diagnostics)
    diagnostics.raise_errors()
    return InputAsset(
        definition.name,
        maps,
        linked_actions,
        schemes,
        tuple(diagnostics.warnings),
        raw_sticks=definition.raw_sticks,
    )


def find_referenced_action(asset: InputAsset, action: ActionSpec, name: str) -> ActionSpec | None:
    """Return the action `name` in `asset`, or None. The map of `action` is searched first."""
    return asset.find_action(f"{action.map}/{name}") or asset.find_action(name)


def _check_names(
    category: str, located_names: Iterable[tuple[str, str]], diagnostics: DiagnosticCollector
) -> None:
    seen_names = set()
    for location, name in located_names:
        if not name.strip() or len(name) > MAX_NAME_LENGTH:
            diagnostics.add_error(
                location, f"each {category} needs a name of 1 to {MAX_NAME_LENGTH} characters"
            )
        elif name.casefold() in seen_names:
            diagnostics.add_error(location, f"duplicate {category} name {format_value(name)}")
        seen_names.add(name.casefold())


def _validate_preferences(
    action: ActionDefinition, control_type: ControlType, diagnostics: DiagnosticCollector
) -> tuple[str, ...]:
    allowed_names = {
        ControlType.BUTTON: ("toggle",),
        ControlType.AXIS: ("dead_zone", "sensitivity", "invert_x"),
        ControlType.VECTOR: PREFERENCES[:-1],
    }[control_type]
    names_by_key = {normalize_name(name): name for name in allowed_names}
    for name in action.preferences:
        if normalize_name(name) not in names_by_key:
            message = f"the control type {control_type} has no preference {format_value(name)}"
            diagnostics.add_error(action.location, message + suggest_name(name, allowed_names))
    return tuple(
        names_by_key[normalize_name(name)]
        for name in action.preferences
        if normalize_name(name) in names_by_key
    )


def _validate_side_labels(
    action: ActionDefinition, diagnostics: DiagnosticCollector
) -> tuple[str, ...]:
    if isinstance(action.side_labels, str) or len(action.side_labels) not in (0, 2):
        message = "the side labels must be two strings: the negative side's, then the positive's"
        diagnostics.add_error(action.location, message)
    return tuple(action.side_labels)


def _resolve_references(
    action: ActionSpec, location: str, asset: InputAsset, diagnostics: DiagnosticCollector
) -> ActionSpec:
    """Return `action` with `linked_to` expanded to the full name of an action in `asset`.

    An invalid link or combo step is added to `diagnostics` at `location`.
    """
    composites = (entry for entry in action.entries if isinstance(entry, CompositeBinding))
    owners: list[ActionSpec | CompositeBinding | InputBinding] = [
        action,
        *composites,
        *action.iterate_bindings(),
    ]
    for owner in owners:
        for interaction in owner.interactions:
            if isinstance(interaction, Toggle) and action.type is not ControlType.BUTTON:
                diagnostics.add_error(location, "only a button can be a toggle")
            if not isinstance(interaction, Combo):
                continue
            for name in interaction.steps:
                if find_referenced_action(asset, action, name) is None:
                    message = f"unknown combo step action {format_value(name)}"
                    diagnostics.add_error(location, message + suggest_name(name, asset.actions))
    if not action.linked_to:
        return action
    leader = find_referenced_action(asset, action, action.linked_to)
    if leader is None:
        message = f"linked to unknown action {format_value(action.linked_to)}"
        diagnostics.add_error(location, message + suggest_name(action.linked_to, asset.actions))
        return action
    if leader.linked_to:
        diagnostics.add_error(location, f"linked to {leader.name}, which is itself linked")
    elif (
        _list_default_bindings(leader) != _list_default_bindings(action)
        or leader.protected != action.protected
    ):
        diagnostics.add_error(
            location, f"linked to {leader.name}, so it needs the same bindings, in order"
        )
    return action._replace(linked_to=leader.name)


def _list_default_bindings(action: ActionSpec) -> list[object]:
    return [
        (binding.control, binding.part, binding.schemes, binding.fixed)
        for binding in action.iterate_bindings()
    ]


def _build_scheme(
    definition: SchemeDefinition, actions: Sequence[ActionSpec], diagnostics: DiagnosticCollector
) -> ControlScheme:
    required: list[DeviceType] = []
    optional: list[DeviceType] = []
    for layout, is_optional in definition.devices:
        try:
            device = parse_device(layout.partition(">")[0].strip("< "))
        except PathError as error:
            diagnostics.record_unknown_name(definition.location, layout)
            diagnostics.add_error_or_warning(
                definition.location, str(error), "runs without it", is_typo=error.is_typo
            )
            continue
        if device is DeviceType.POINTER:
            optional += (DeviceType.MOUSE, DeviceType.TOUCHSCREEN)
        elif is_optional:
            optional.append(device)
        else:
            required.append(device)
    # Unity's editor allows a scheme to omit devices that its bindings use.
    for action in actions:
        for binding in action.iterate_bindings():
            if binding.control and binding.schemes == (definition.name,):
                devices = [member.device for member in expand_control(binding.control)]
                if len(set(devices)) == 1:
                    optional.append(devices[0])
    extra = (device for device in optional if device not in required)
    return ControlScheme(
        definition.name, tuple(dict.fromkeys(required)), tuple(dict.fromkeys(extra))
    )
