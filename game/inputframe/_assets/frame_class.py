"""Functions that build the asset that a frame class declares or references."""

import sys
from typing import Any

from inputframe._assets.diagnostics import DiagnosticCollector
from inputframe._assets.loader import load_asset
from inputframe._assets.validation import build_asset
from inputframe._model.action import Action
from inputframe._model.action_names import RESERVED_ATTRIBUTES
from inputframe._model.asset import ActionMap, InputAsset
from inputframe._model.definitions import (
    ActionDefinition,
    AssetDefinition,
    MapDefinition,
    SchemeDefinition,
)
from inputframe._model.frame import InputFrame, get_declared_actions


def compile_asset(
    frame_type: type[InputFrame], loaded_asset: InputAsset | None = None
) -> InputAsset:
    """Return the asset of `frame_type`, or raise `AssetError` if the asset is invalid.

    `loaded_asset`, if given, replaces the asset file that `frame_type` names.
    """
    actions = get_declared_actions(frame_type)
    module = sys.modules.get(frame_type.__module__)
    diagnostics = DiagnosticCollector(getattr(module, "__file__", None) or frame_type.__name__)
    if loaded_asset is None and frame_type.__asset_options__.file is not None:
        loaded_asset = load_asset(frame_type.__asset_options__.file)
    if loaded_asset is None:
        return build_asset(_create_definition(frame_type, actions, diagnostics), diagnostics)
    for attribute, action in actions.items():
        spec = loaded_asset.find_action(action.name)
        if spec is None or (spec.attribute, spec.type) != (attribute, action.type):
            message = f"{loaded_asset.name} has no {action.type} {action.name!r} for this attribute"
            diagnostics.add_error(attribute, f"{message}: run `inputframe generate` again")
    diagnostics.raise_errors()
    return loaded_asset


def _create_definition(
    frame_type: type[InputFrame], actions: dict[str, Action[Any]], diagnostics: DiagnosticCollector
) -> AssetDefinition:
    name = frame_type.__name__
    maps_by_key = {
        action_map.name.casefold(): action_map for action_map in frame_type.__asset_options__.maps
    }
    actions_by_map: dict[str, list[ActionDefinition]] = {key: [] for key in maps_by_key}
    for attribute, action in actions.items():
        if action.definition is None:
            diagnostics.add_error(attribute, "refers to an asset file, but the class has no asset=")
            continue
        if attribute in RESERVED_ATTRIBUTES or attribute.startswith("_"):
            diagnostics.add_error(
                action.definition.location, f"an action cannot be called {attribute!r}"
            )
        maps_by_key.setdefault(action.map.casefold(), ActionMap(action.map))
        actions_by_map.setdefault(action.map.casefold(), []).append(action.definition)
    for key, definitions in actions_by_map.items():
        if not definitions:
            diagnostics.add_error(name, f"the map {maps_by_key[key].name!r} has no actions")
    schemes = [
        SchemeDefinition(
            name,
            scheme.name,
            scheme.name,
            [(device, device in scheme.optional) for device in (*scheme.devices, *scheme.optional)],
        )
        for scheme in frame_type.__asset_options__.schemes
    ]
    maps = [
        MapDefinition(name, maps_by_key[key], definitions)
        for key, definitions in actions_by_map.items()
    ]
    return AssetDefinition(name, maps, schemes)
