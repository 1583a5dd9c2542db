"""Finds the labels of a game's actions, maps and schemes, without running the game."""

import ast
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from inputframe import AssetError, load_asset
from inputframe._internal_api import derive_label
from inputframe_web.source.imports import parse_source

_ASSET_SUFFIXES = (".inputactions", ".vxinput")
_DECLARATION_FUNCTIONS = ("axis", "button", "vector")
_SCHEMES_WITH_LIBRARY_TITLES = ("KeyboardMouse", "Keyboard&Mouse")


def list_labels(path: Path) -> list[str]:
    """Return the labels that the asset or module at `path` declares. An invalid file has none."""
    if path.suffix.lower() in _ASSET_SUFFIXES:
        with suppress(AssetError):
            return list(_iterate_asset_labels(path))
    elif path.suffix == ".py" and b"InputFrame" in (source := path.read_bytes()):
        tree = parse_source(source)
        return list(_iterate_declared_labels(tree)) if tree else []
    return []


def _iterate_asset_labels(path: Path) -> Iterator[str]:
    asset = load_asset(path)
    yield from (name for name in asset.schemes if name not in _SCHEMES_WITH_LIBRARY_TITLES)
    for action in asset.actions.values():
        if asset.maps[action.map].rebindable:
            yield from (action.map, action.label, *action.side_labels)


def _iterate_declared_labels(module: ast.Module) -> Iterator[str]:
    for node in ast.walk(module):
        match node:
            case ast.Assign(
                [ast.Name(name)],
                ast.Call(ast.Name(function) | ast.Attribute(_, function), _, keywords),
            ) if function in _DECLARATION_FUNCTIONS:
                options = {
                    keyword.arg: str(keyword.value.value)
                    for keyword in keywords
                    if isinstance(keyword.value, ast.Constant)
                }
                if "map" in options:
                    yield options["map"]
                yield options.get("label") or derive_label(name)
            case ast.keyword("side_labels", ast.Tuple(labels) | ast.List(labels)):
                yield from (str(label.value) for label in labels if isinstance(label, ast.Constant))
