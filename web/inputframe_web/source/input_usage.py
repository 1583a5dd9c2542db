"""Finds the keys, mouse buttons and other devices that a game's source reads."""

import ast
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from inputframe_web.source.imports import (
    find_reachable_paths,
    get_game_module_paths,
    get_imported_names,
    parse_source,
)
from inputframe_web.source.key_names import find_key_path
from inputframe_web.source.limits import MAX_MODULES

_PAD_NAMES = {"Joystick", "Controller"}
_TOUCH_NAMES = {"FINGERDOWN", "FINGERMOTION", "FINGERUP", "MULTIGESTURE"}
_CLICK_NAMES = {"MOUSEBUTTONDOWN", "MOUSEBUTTONUP", "on_mouse_down", "on_mouse_up", "UIManager"}
_POINTER_NAMES = {"MOUSEMOTION", "get_rel", "on_mouse_move"}
_QUIT_NAME = re.compile("quit|exit|terminate", re.IGNORECASE)
_LOOP_FLAGS = {"run", "running", "going", "done", "playing", "is_running", "game_running"}


class KeyUse(NamedTuple):
    """One source location that reads the key `path`."""

    path: str
    location: str
    #: The keys of the same condition, any of which has the same effect. It includes `path`.
    alternatives: frozenset[str]
    #: The source of the first statement that the key triggers, or "".
    effect: str = ""
    is_quit: bool = False
    #: The dictionary key under which the source stores the key, as in `{"jump": K_a}`, or "".
    name: str = ""


@dataclass
class InputUsage:
    """What the modules of a game read. `names` has every identifier and attribute in them."""

    key_uses: list[KeyUse] = field(default_factory=list)
    names: set[str] = field(default_factory=set)
    imports: set[str] = field(default_factory=set)

    @property
    def reads_pads(self) -> bool:
        return not self.names.isdisjoint(_PAD_NAMES)

    @property
    def reads_touches(self) -> bool:
        return not self.names.isdisjoint(_TOUCH_NAMES)

    @property
    def reads_clicks(self) -> bool:
        return not self.names.isdisjoint({*_CLICK_NAMES, "mouse.get_pressed"})

    @property
    def reads_pointer(self) -> bool:
        return self.reads_clicks or not self.names.isdisjoint({*_POINTER_NAMES, "mouse.get_pos"})


def find_input_usage(files: Mapping[str, Path], entry: str) -> InputUsage:
    """Return the usage of the modules in `files` to which imports lead from `entry`.

    If none of them reads a key, they may load others dynamically, so all modules are searched.
    """
    usages: dict[str, InputUsage] = {}

    def scan_and_list_imports(name: str) -> Iterator[str]:
        usages[name] = _scan_module(name, files[name].read_bytes())
        for imported in sorted(usages[name].imports):
            paths = get_game_module_paths(imported, name, entry)
            yield from (*paths, *(str(PurePosixPath(name).parent / path) for path in paths))

    find_reachable_paths(entry, files, scan_and_list_imports)
    if not any(usage.key_uses or usage.reads_clicks for usage in usages.values()):
        modules = (name for name in files if name.endswith(".py"))
        usages |= {name: _scan_module(name, files[name].read_bytes()) for name in modules}
    return InputUsage(
        [use for usage in usages.values() for use in usage.key_uses],
        {name for usage in usages.values() for name in usage.names},
    )


@lru_cache(MAX_MODULES)
def _scan_module(name: str, source: bytes) -> InputUsage:
    usage = InputUsage()
    if (tree := parse_source(source)) is None:
        return usage
    parents = {child: node for node in ast.walk(tree) for child in ast.iter_child_nodes(node)}
    key_nodes = []
    for node in (tree, *parents):
        usage.imports.update(get_imported_names(node))
        usage.names.update(_iterate_names(node))
        if path := _find_read_key(node):
            key_nodes.append(
                (getattr(node, "lineno", 0), getattr(node, "col_offset", 0), path, node)
            )
    for line, _, path, node in sorted(key_nodes, key=lambda entry: entry[:2]):
        usage.key_uses.append(_describe_use(path, f"{name}:{line}", node, parents))
    return usage


def _iterate_names(node: ast.AST) -> Iterator[str]:
    if isinstance(node, ast.Name):
        yield node.id
    elif isinstance(node, ast.FunctionDef):
        yield node.name
    elif isinstance(node, ast.Attribute):
        yield node.attr
        if "mouse" in (getattr(node.value, "id", ""), getattr(node.value, "attr", "")):
            yield f"mouse.{node.attr}"


def _find_read_key(node: ast.AST) -> str | None:
    """Return the path of the key that the expression `node` names, if any."""
    if isinstance(node, ast.Name | ast.Attribute):
        name = node.id if isinstance(node, ast.Name) else node.attr
        if name.startswith("K_"):
            return find_key_path(name)
        # Pygame Zero has `keyboard.left` and `keys.LEFT`.
        owner = getattr(getattr(node, "value", None), "id", "")
        if owner == "keyboard" or (owner == "keys" and name.isupper()):
            return find_key_path(name)
    elif isinstance(node, ast.Compare) and getattr(node.left, "attr", "") == "key":
        match node.comparators:
            case [ast.Call(ast.Name("ord"), [ast.Constant(str(character))])]:
                return find_key_path(character)
    return None


def _describe_use(
    path: str, location: str, node: ast.AST, parents: Mapping[ast.AST, ast.AST]
) -> KeyUse:
    if isinstance(table := parents[node], ast.Dict) and node in table.values:
        match table.keys[table.values.index(node)]:
            case ast.Constant(str(name)):
                is_quit = _QUIT_NAME.search(name) is not None
                return KeyUse(path, location, frozenset([path]), is_quit=is_quit, name=name)
    alternatives = {path}
    while not isinstance(parent := parents[node], ast.stmt | ast.match_case):
        is_any = isinstance(parent, ast.BoolOp) and isinstance(parent.op, ast.Or)
        is_membership = isinstance(parent, ast.Compare) and isinstance(parent.ops[0], ast.In)
        if is_any or is_membership or isinstance(parent, ast.MatchOr):
            alternatives.update(filter(None, map(_find_read_key, ast.walk(parent))))
        node = parent
    if not isinstance(parent, ast.If | ast.match_case):
        is_quit = _QUIT_NAME.search(getattr(parents[parent], "name", "")) is not None
        return KeyUse(path, location, frozenset(alternatives), is_quit=is_quit)
    effect = ast.unparse(parent.body[0]).partition("\n")[0]
    is_quit = _is_quit(node, parent.body) or _matches_quit_handler(parent, parents)
    return KeyUse(path, location, frozenset(alternatives), effect, is_quit)


def _matches_quit_handler(
    branch: ast.If | ast.match_case, parents: Mapping[ast.AST, ast.AST]
) -> bool:
    """Return whether `branch` does the same as the branch for QUIT in its event loop."""
    loop: ast.AST | None = branch
    while loop and not isinstance(loop, ast.For):
        loop = parents.get(loop)
    return isinstance(loop, ast.For) and any(
        isinstance(other, ast.If)
        and any("QUIT" in _iterate_names(node) for node in ast.walk(other.test))
        and list(map(ast.dump, other.body)) == list(map(ast.dump, branch.body))
        for other in loop.body
    )


def _is_quit(condition: ast.AST, body: list[ast.stmt]) -> bool:
    """Return whether `body`, or another case of `condition`, evidently ends the game."""
    simple_statements = [statement for statement in body if not hasattr(statement, "body")]
    names = {
        name
        for root in (condition, *simple_statements)
        for node in ast.walk(root)
        for name in _iterate_names(node)
    }
    targets = {
        name
        for statement in simple_statements
        if isinstance(statement, ast.Assign)
        for name in _iterate_names(statement.targets[0])
    }
    return any(map(_QUIT_NAME.search, names)) or not targets.isdisjoint(_LOOP_FLAGS)
