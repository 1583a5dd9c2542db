"""Finds the third-party modules that a game imports, to select the packages to ship."""

import ast
from collections.abc import Iterator, Mapping, Set
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path, PurePosixPath

from inputframe._internal_api import DEFAULT_ENTRY
from inputframe_web.source.compatibility_check import (
    AVAILABLE_MODULES,
    NUMPY_SUBMODULES,
    get_local_names,
)
from inputframe_web.source.imports import (
    find_reachable_paths,
    get_game_module_paths,
    get_imported_names,
    get_module_paths,
    parse_source,
)
from inputframe_web.source.limits import MAX_MODULES

#: With any of these, a module can import another that no `import` statement leads to.
_DYNAMIC_IMPORT_MARKERS = (b"__import__", b"importlib", b"runpy", b"sys.path", b"exec(")
#: In the form that `ast.unparse` returns.
_MAIN_GUARD_CONDITIONS = ("__name__ == '__main__'", "'__main__' == __name__")


@dataclass(frozen=True)
class _ModuleImports:
    names: frozenset[str]
    #: The names that are imported outside any `if`, `try` or `def`, except the entry's main guard.
    unconditional_names: frozenset[str]
    may_import_dynamically: bool


def find_external_imports(
    files: Mapping[str, Path], imports: Set[str], entry: str = DEFAULT_ENTRY
) -> dict[str, bool]:
    """Return whether the game needs each third-party module at start-up, by top-level name.

    `files` contains the game's files, and `imports` the names that any of its modules imports.
    `entry` is the path of the entry script in `files`.
    """
    modules = _find_reachable_modules(files, entry, unconditional_only=False)
    startup_modules = _find_reachable_modules(files, entry, unconditional_only=True)
    names = {name for module in modules for name in module.names}
    is_dynamic = any(module.may_import_dynamically for module in modules)
    local_names = get_local_names(files.keys(), entry, is_path_extended=is_dynamic)
    if is_dynamic:
        names |= imports
    startup_names = {
        name.partition(".")[0] for module in startup_modules for name in module.unconditional_names
    }
    external_names = {name.partition(".")[0] for name in names} - AVAILABLE_MODULES - local_names
    return {name: name in startup_names for name in sorted(external_names - {"", "pygame"})}


def find_required_imports(files: Mapping[str, Path], entry: str) -> set[str]:
    """Return the top-level names that a module reachable from `entry` imports unconditionally.

    The modules in `files` are excluded. If the game extends `sys.path`, any directory may be on it.
    """
    modules = _find_reachable_modules(files, entry, unconditional_only=False)
    local_names = get_local_names(files.keys(), entry, is_path_extended=False)
    if any(module.may_import_dynamically for module in modules):
        paths = [PurePosixPath(name) for name in files if name.endswith(".py")]
        directories = {parent for path in paths for parent in path.parents}
        modules = _find_reachable_modules(
            files, entry, unconditional_only=False, extra_directories=directories
        )
        local_names |= {path.stem for path in (*paths, *directories)}
    names = {name.partition(".")[0] for module in modules for name in module.unconditional_names}
    return names - local_names


def _find_reachable_modules(
    files: Mapping[str, Path],
    entry: str,
    *,
    unconditional_only: bool,
    extra_directories: Set[PurePosixPath] = frozenset(),
) -> list[_ModuleImports]:
    modules = []

    def parse_and_list_imports(path: str) -> Iterator[str]:
        modules.append(module := _parse_module(files[path].read_bytes(), path == entry))
        for name in module.unconditional_names if unconditional_only else module.names:
            yield from get_game_module_paths(name, path, entry)
            if not name.startswith("."):
                for module_path in get_module_paths(name, path):
                    yield from (f"{parent}/{module_path}" for parent in extra_directories)

    find_reachable_paths(entry, files, parse_and_list_imports)
    return modules


@lru_cache(MAX_MODULES)
def _parse_module(source: bytes, is_entry: bool) -> _ModuleImports:
    if (tree := parse_source(source)) is None:
        return _ModuleImports(frozenset(), frozenset(), may_import_dynamically=True)
    names = {name for node in ast.walk(tree) for name in get_imported_names(node)}
    if any(submodule.encode() in source for submodule in NUMPY_SUBMODULES):
        names.add("numpy")
    statements = [*tree.body, *(_iter_main_guard_statements(tree) if is_entry else ())]
    return _ModuleImports(
        frozenset(names),
        frozenset(name for node in statements for name in get_imported_names(node)),
        any(marker in source for marker in _DYNAMIC_IMPORT_MARKERS),
    )


def _iter_main_guard_statements(tree: ast.Module) -> Iterator[ast.stmt]:
    """Yield the statements directly under each `if __name__ == "__main__"` of `tree`."""
    for node in tree.body:
        if isinstance(node, ast.If) and ast.unparse(node.test) in _MAIN_GUARD_CONDITIONS:
            yield from node.body
