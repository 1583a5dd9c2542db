"""Decides whether a game takes its input from the library, or only calls a few helpers."""

import ast
from functools import lru_cache

from inputframe_web.source.imports import parse_source
from inputframe_web.source.limits import MAX_MODULES

#: An otherwise unchanged game can use these, and still gets its controls and replays.
_HELPER_NAMES = {
    *("log_event", "is_playback"),
    *("translate", "translate_plural", "mark_translatable", "get_language"),
}


@lru_cache(MAX_MODULES)
def uses_input_api(source: bytes) -> bool:
    """Return whether the module `source` uses any name of inputframe but the helpers."""
    if (tree := parse_source(source)) is None:
        return True
    nodes = list(ast.walk(tree))
    aliases, names = set(), set()
    for node in nodes:
        if isinstance(node, ast.Import):
            modules = [
                alias for alias in node.names if alias.name.partition(".")[0] == "inputframe"
            ]
            aliases |= {alias.asname or "inputframe" for alias in modules}
            names |= {alias.name for alias in modules if "." in alias.name}
        elif isinstance(node, ast.ImportFrom) and (node.module or "").split(".")[0] == "inputframe":
            names |= {alias.name for alias in node.names}
    names |= {
        node.attr
        for node in nodes
        if isinstance(node, ast.Attribute) and getattr(node.value, "id", None) in aliases
    }
    return not names <= _HELPER_NAMES
