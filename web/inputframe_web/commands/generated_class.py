"""Generates the source code of an asset's typed class."""

import json
from keyword import iskeyword
from pathlib import Path

from inputframe import InputAsset
from inputframe._internal_api import ControlType, derive_action_name, derive_attribute_names
from inputframe_web.commands.paths import get_relative_path
from inputframe_web.errors import BuildError

GENERATED_HEADER = "# Written by `inputframe generate`."
_VALUE_TYPES = {
    ControlType.BUTTON: "ButtonState",
    ControlType.AXIS: "float",
    ControlType.VECTOR: "Vec2",
}


def derive_default_names(asset_path: Path) -> tuple[Path, str]:
    """Return the default module path and class name for the asset at `asset_path`.

    For game.inputactions, they are `game_controls.py` and `GameControls`.
    """
    stem = (
        derive_attribute_names([("", asset_path.stem)])[0]
        .rstrip("_")
        .removesuffix("controls")
        .rstrip("_")
    )
    module = f"{stem or 'game'}_controls"
    return asset_path.with_name(f"{module}.py"), derive_action_name(module)


def generate_class_source(asset: InputAsset, asset_path: Path, output_path: Path, name: str) -> str:
    if not name.isidentifier() or iskeyword(name):
        raise BuildError(f"Invalid --class {name!r}: expected an identifier that is not a keyword")
    actions = list(asset.actions.values())
    value_types = {_VALUE_TYPES[action.type] for action in actions}
    imported_names = {"InputFrame", *value_types} - {"float"}
    if actions:
        imported_names.add("Action")
    # An attribute named "float" shadows the built-in for later attributes, so it goes last.
    actions.sort(key=lambda action: action.attribute == "float")
    relative_asset_path = get_relative_path(output_path, asset_path)
    lines = [
        f"{GENERATED_HEADER} Edit the asset, and run that again.",
        "",
        "from pathlib import Path",
        "",
        f"from inputframe import {', '.join(sorted(imported_names))}",
        "",
        f"ASSET = Path(__file__).parent / {_format_string_literal(relative_asset_path)}",
        "",
        "",
        f"class {name}(InputFrame, asset=ASSET):",
        '    """One frame of the actions in the asset."""',
    ]
    if actions:
        lines.append("")
    for action in actions:
        arguments = f"{_format_string_literal(action.name)}, {_VALUE_TYPES[action.type]}"
        lines.append(f"    {action.attribute} = Action({arguments})")
    return "\n".join(lines) + "\n"


def _format_string_literal(text: str) -> str:
    return json.dumps(text, ensure_ascii=False) if text.isprintable() else ascii(text)
