"""Stops the saved files in a replay, which anyone can write, from running code in the viewer."""

import ast
import sys
from inspect import currentframe
from pickle import UnpicklingError
from typing import Any

_CONTAINERS = (
    "bool bytearray bytes complex dict float frozenset int list object range set str tuple"
)
#: What a pickle of plain data needs, by module.
_DATA_CONSTRUCTORS = {
    "builtins": _CONTAINERS,
    "__builtin__": _CONTAINERS,
    "copyreg": "_reconstructor",
    "copy_reg": "_reconstructor",
    "_codecs": "encode",
    "collections": "Counter OrderedDict defaultdict deque",
    "datetime": "date datetime time timedelta timezone",
    "numpy": "dtype ndarray",
    "numpy._core.multiarray": "_reconstruct scalar",
    "numpy._core.numeric": "_frombuffer",
    "random": "Random",
    "types": "SimpleNamespace",
    "pygame.sprite": "Group GroupSingle Sprite",
    "pygame": "__color_constructor __frect_constructor __rect_constructor",
    "pygame.math": "Vector2 Vector3",
}
_VALUE_NODES = (
    *(ast.Expression, ast.Constant, ast.Name, ast.Attribute, ast.Load),
    *(ast.List, ast.Tuple, ast.Set, ast.Dict, ast.UnaryOp, ast.USub),
)


def guard_saved_files(game_root: str) -> None:
    """Refuse, from now on, to unpickle foreign callables or to evaluate more than plain values.

    The modules below `game_root` are the game's. Their classes can be unpickled, and only their own
    calls of `eval`, `exec` and `compile` are checked.
    """

    def audit_event(event: str, arguments: tuple[Any, ...]) -> None:
        if event == "pickle.find_class":
            _check_pickled_name(arguments[0], arguments[1], game_root)
        elif event == "compile" and isinstance(arguments[0], str | bytes):
            frame = currentframe()
            caller = frame and frame.f_back
            if caller and caller.f_code.co_filename.startswith(f"{game_root}/"):
                _check_source(arguments[0])

    sys.addaudithook(audit_event)


def _check_pickled_name(module_name: str, name: str, game_root: str) -> None:
    module = sys.modules.get(module_name)
    value = vars(module).get(name) if module else None
    is_game_class = (
        isinstance(value, type)
        and value.__module__ == module_name
        and str(getattr(module, "__file__", "")).startswith(f"{game_root}/")
    )
    if not is_game_class and name not in _DATA_CONSTRUCTORS.get(module_name, "").split():
        raise UnpicklingError(f"A saved file in a replay may not load {module_name}.{name}.")


def _check_source(source: str | bytes) -> None:
    try:
        nodes = list(ast.walk(ast.parse(source.strip(), mode="eval")))
    except SyntaxError:
        nodes = [ast.Pass()]
    if not all(
        isinstance(node, _VALUE_NODES) and not getattr(node, "attr", "").startswith("_")
        for node in nodes
    ):
        raise ValueError("In a replay with saved files, the game may evaluate only plain values.")
