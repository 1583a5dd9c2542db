"""The parser for Vixen's `.vxinput` format."""

from inputframe._assets.block_yaml import parse_block_yaml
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

_CONTROL_TYPES = {
    "button": ControlType.BUTTON,
    "axis": ControlType.AXIS,
    "vector2": ControlType.VECTOR,
}
_BINDING_KEYS = "name id path composite parts groups interactions processors fixed"


def parse_vixen_asset(text: str, name: str, diagnostics: DiagnosticCollector) -> AssetDefinition:
    data = parse_block_yaml(text, diagnostics)
    root = FieldReader(data, "line 1", diagnostics, "name version maps controlSchemes")
    if root.get_integer("version") > 1:
        diagnostics.raise_fatal_error(
            root.location, f"version {root.get_integer('version')} is newer than version 1"
        )
    if not root.get_list("maps"):
        diagnostics.raise_fatal_error(root.location, "missing the 'maps' list")
    action_keys = f"name type controlType bindings {ACTION_OPTION_KEYS}"
    maps = [
        MapDefinition(
            action_map.location,
            action_map.get_map_settings(),
            [
                _parse_action(action, diagnostics)
                for action in action_map.iterate_children("actions", action_keys)
            ],
        )
        for action_map in root.iterate_children("maps", MAP_KEYS)
    ]
    schemes = [
        _parse_scheme(scheme, diagnostics)
        for scheme in root.iterate_children("controlSchemes", "name devices")
    ]
    return AssetDefinition(root.get_string("name") or name, maps, schemes, raw_sticks=True)


def _parse_action(fields: FieldReader, diagnostics: DiagnosticCollector) -> ActionDefinition:
    kind = fields.get_action_kind() or ActionKind.BUTTON
    default_type = ControlType.BUTTON if kind is ActionKind.BUTTON else ControlType.AXIS
    return ActionDefinition(
        fields.location,
        fields.get_string("name"),
        kind,
        fields.get_choice("controlType", _CONTROL_TYPES) or default_type,
        [
            _parse_binding(binding, diagnostics)
            for binding in fields.iterate_children("bindings", _BINDING_KEYS)
        ],
        **fields.get_action_options(),
    )


def _parse_binding(fields: FieldReader, diagnostics: DiagnosticCollector) -> BindingDefinition:
    path, composite = fields.get_string("path"), fields.get_string("composite")
    if path and (composite or fields.has_key("parts")):
        diagnostics.add_error(
            fields.location, "a binding must have 'path' or 'composite' with 'parts', not both"
        )
    part_keys = "part id path groups interactions processors fixed"
    parts = [
        BindingDefinition(
            part.location,
            part.get_string("path"),
            part=part.get_string("part"),
            **part.get_binding_options(),
        )
        for part in fields.iterate_children("parts", part_keys)
    ]
    return BindingDefinition(
        fields.location, path, composite, parts, **fields.get_binding_options()
    )


def _parse_scheme(fields: FieldReader, diagnostics: DiagnosticCollector) -> SchemeDefinition:
    devices = []
    for item in fields.get_list("devices"):
        if isinstance(item, str):
            devices.append((item, False))
        else:
            device = FieldReader(item, fields.location, diagnostics, "device optional")
            devices.append((device.get_string("device"), device.get_boolean("optional")))
    return SchemeDefinition(
        fields.location, fields.get_string("name"), fields.get_string("name"), devices
    )
