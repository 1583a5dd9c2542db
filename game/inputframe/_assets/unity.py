"""The parser for Unity's `.inputactions` format."""

import re
from typing import Any

from inputframe._assets.diagnostics import DiagnosticCollector
from inputframe._assets.fields import ACTION_OPTION_KEYS, MAP_KEYS, FieldReader
from inputframe._model.asset import ActionKind
from inputframe._model.controls import ControlType
from inputframe._model.definitions import (
    ActionDefinition,
    AssetDefinition,
    BindingDefinition,
    MapDefinition,
    SchemeDefinition,
)
from inputframe._model.json_parsing import parse_json
from inputframe._model.spelling import find_closest_name, format_value, is_likely_typo

_CONTROL_TYPES = {
    **dict.fromkeys(
        ("button", "key", "anykey", "discretebutton", "touchpress"), ControlType.BUTTON
    ),
    **dict.fromkeys(("axis", "analog", "digital", "integer", "double"), ControlType.AXIS),
    **dict.fromkeys(("vector2", "stick", "dpad", "delta"), ControlType.VECTOR),
}
_UNSUPPORTED_TYPES = ("vector3", "quaternion", "pose", "bone", "eyes", "touch")
_ACTION_KEYS = (
    "name type id expectedControlType initialStateCheck expectedControlLayout bindings "
    f"continuous passThrough {ACTION_OPTION_KEYS}"
)
_BINDING_KEYS = (
    "name id path interactions processors groups action isComposite isPartOfComposite fixed "
    "chainWithPrevious modifiers"
)
#: Unity's editor omits parameters at their defaults, and its default for a clamp's `max` is 0.
_CLAMP_TO_ZERO = re.compile(r"(\bclamp\(min=-[^,()]{1,40})\)", re.IGNORECASE)


def parse_unity_asset(text: str, name: str, diagnostics: DiagnosticCollector) -> AssetDefinition:
    try:
        data = parse_json(text)
    except ValueError as error:
        location, _, cause = str(error).partition(": ")
        diagnostics.raise_fatal_error(location, cause)
    root = FieldReader(data, "", diagnostics, "name version maps controlSchemes actions")
    if root.has_key("actions") and not root.has_key("maps"):
        diagnostics.raise_fatal_error(
            "", "this is a pre-release format of 2018: save it again in Unity"
        )
    if not root.has_key("maps"):
        diagnostics.raise_fatal_error("", "missing the 'maps' list")
    maps = [
        _parse_map(fields, diagnostics)
        for fields in root.iterate_children("maps", f"{MAP_KEYS} id bindings")
    ]
    schemes = [
        SchemeDefinition(
            scheme.location,
            scheme.get_string("name"),
            scheme.get_string("bindingGroup"),
            _parse_devices(scheme),
        )
        for scheme in root.iterate_children(
            "controlSchemes", "name bindingGroup devices basedOn", "scheme "
        )
    ]
    return AssetDefinition(root.get_string("name") or name, maps, schemes)


def _parse_devices(scheme: FieldReader) -> list[tuple[str, bool]]:
    devices: list[tuple[str, bool]] = []
    for device in scheme.iterate_children("devices", "devicePath isOptional isOR", scheme.location):
        is_alternative = device.get_boolean("isOR")
        if is_alternative and devices:  # `isOR` also makes the previous device optional.
            devices[-1] = (devices[-1][0], True)
        if path := device.get_string("devicePath"):
            devices.append((path, is_alternative or device.get_boolean("isOptional")))
    return devices


def _parse_map(fields: FieldReader, diagnostics: DiagnosticCollector) -> MapDefinition:
    settings = fields.get_map_settings()
    actions = []
    bindings_by_reference: dict[str, list[BindingDefinition]] = {}
    # The editor lists bindings by map. Unity also accepts them inside an action, and reads
    # those first.
    binding_items: list[tuple[str, str, object]] = []
    for action in fields.iterate_children("actions", _ACTION_KEYS, f"{fields.location}/"):
        bindings: list[BindingDefinition] = []
        name, guid = action.get_string("name"), action.get_string("id")
        for reference in (name, f"{settings.name}/{name}", guid, f"{{{guid}}}"):
            bindings_by_reference.setdefault(reference.casefold(), bindings)
        actions.append(_parse_action(action, bindings, diagnostics))
        binding_items += _list_binding_items(action, name)
    bindings_by_reference.pop("", None)

    parts: list[BindingDefinition] | None = None
    binding_location = ""
    for location, action_name, item in binding_items + _list_binding_items(fields):
        binding = FieldReader(item, location, diagnostics, _BINDING_KEYS)
        reference = action_name or binding.get_string("action")
        path = binding.get_string("path")
        options = _apply_unity_defaults(binding.get_binding_options())
        # `modifiers` is the key for interactions in files from 2018.
        options["interactions"] = options["interactions"] or binding.get_string("modifiers")
        if binding.get_boolean("isPartOfComposite"):
            part = binding.get_string("name")
            if parts is None:
                diagnostics.add_error_or_warning(
                    binding.location, "a part with no composite before it", "inert"
                )
            else:
                parts.append(
                    BindingDefinition(f"{binding_location}/{part}", path, part=part, **options)
                )
            continue
        is_composite = binding.get_boolean("isComposite")
        parts = [] if is_composite else None
        siblings = bindings_by_reference.get(reference.casefold())
        if siblings is None:
            # "Fire2" beside "Fire1" is a deleted action, not a typo.
            stem = reference.rstrip("0123456789")
            names = [
                candidate.name
                for candidate in actions
                if candidate.name.rstrip("0123456789") != stem
            ]
            diagnostics.report_unknown_name(binding.location, "action", reference, names, "inert")
            continue
        binding_location = f"{fields.location}/{reference}/binding {len(siblings) + 1}"
        definition = BindingDefinition(binding_location, path, **options)
        if parts is not None:
            # Unity ignores a composite's groups and uses only those of its parts.
            definition = definition._replace(
                path="", composite=path or "unnamed", parts=parts, groups=()
            )
        siblings.append(definition)
    return MapDefinition(fields.location, settings, actions)


def _list_binding_items(
    fields: FieldReader, action_name: str = ""
) -> list[tuple[str, str, object]]:
    items = enumerate(fields.get_list("bindings"))
    return [(f"{fields.location}/bindings[{index}]", action_name, item) for index, item in items]


def _apply_unity_defaults(options: dict[str, Any]) -> dict[str, Any]:
    return options | {"processors": _CLAMP_TO_ZERO.sub(r"\1,max=0)", options["processors"])}


def _parse_action(
    fields: FieldReader, bindings: list[BindingDefinition], diagnostics: DiagnosticCollector
) -> ActionDefinition:
    type_name = fields.get_string("expectedControlType") or fields.get_string(
        "expectedControlLayout"
    )
    control_type = _CONTROL_TYPES.get(type_name.casefold())
    unsupported_type = type_name if control_type is None else ""
    if unsupported_type and unsupported_type.casefold() not in _UNSUPPORTED_TYPES:
        diagnostics.record_unknown_name(fields.location, unsupported_type)
        closest_name = find_closest_name(unsupported_type, _CONTROL_TYPES)
        if is_likely_typo(unsupported_type, closest_name):
            message = f"unknown control type {format_value(unsupported_type)}"
            diagnostics.add_error(fields.location, f"{message}; did you mean {closest_name!r}?")
    default_kind = ActionKind.BUTTON if control_type is ControlType.BUTTON else ActionKind.VALUE
    if fields.get_boolean("passThrough"):  # The legacy key, which predates `type`.
        default_kind = ActionKind.PASS_THROUGH
    return ActionDefinition(
        fields.location,
        fields.get_string("name"),
        fields.get_action_kind() or default_kind,
        ControlType.VECTOR if unsupported_type else control_type,
        bindings,
        foreign_type=unsupported_type,
        **_apply_unity_defaults(fields.get_action_options()),
    )
