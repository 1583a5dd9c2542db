"""Compiles a game's modules, and decides which syntax errors stop the build."""

from inputframe_web.compiler import CompiledModules, compile_modules
from inputframe_web.errors import BuildError
from inputframe_web.layout import GAME_ROOT
from inputframe_web.source.game import GameSource
from inputframe_web.source.imports import get_game_module_paths


def compile_game_modules(game: GameSource) -> tuple[CompiledModules, list[str]]:
    """Return the bytecode of `game`, and a warning for each unimported module with a syntax error.

    Raises `BuildError` for a syntax error in a module that is reachable from the entry script.
    """
    prefix, entry = f"{GAME_ROOT}/", game.layout.entry
    modules = {
        prefix + name: path for name, path in game.selection.files.items() if name.endswith(".py")
    }
    compiled = compile_modules(
        modules, optimize=False, ignore_errors=True, entry_path=prefix + entry
    )
    reachable_paths = set()
    pending = [entry]
    while pending:
        name = pending.pop()
        if (path := prefix + name) in modules and path not in reachable_paths:
            reachable_paths.add(path)
            for imported in compiled.imports_by_path.get(path, ()):
                pending += get_game_module_paths(imported, name, entry)
    errors = compiled.errors_by_path
    if fatal_errors := [message for path, message in errors.items() if path in reachable_paths]:
        raise BuildError("\n".join(fatal_errors))
    return compiled, [
        f"{message.splitlines()[0]} (ignored, because no import leads to it from {entry})"
        for message in errors.values()
    ]
