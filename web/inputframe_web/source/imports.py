"""Parses modules, follows their imports, and finds imports of modules that the site omits."""

import ast
import warnings
from collections import deque
from collections.abc import Callable, Container, Iterable, Iterator
from functools import lru_cache
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from inputframe_web.errors import BuildError
from inputframe_web.source.limits import MAX_MODULES
from inputframe_web.source.selection import FileSelection


class _ImportStatement(NamedTuple):
    module_name: str
    line_number: int
    is_unconditional: bool


def parse_source(source: bytes) -> ast.Module | None:
    """Return the AST of `source`, or None if this Python cannot parse it.

    That is not an error: the browser's Python, which may be newer, decides whether it compiles.
    """
    try:
        # A warning, as for the escape in "art\ship.png", would name the file "<unknown>".
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(source)
    except (SyntaxError, ValueError, MemoryError, RecursionError):
        return None


def find_reachable_paths(
    entry: str, paths: Container[str], list_imported_paths: Callable[[str], Iterable[str]]
) -> list[str]:
    """Return `entry` and the `paths` that it imports transitively, in breadth-first order.

    `list_imported_paths` returns the candidate paths of a module's imports, given its path.
    """
    visited: dict[str, None] = {}
    pending = deque([entry])
    while pending:
        if (path := pending.popleft()) in paths and path not in visited:
            visited[path] = None
            pending += list_imported_paths(path)
    return list(visited)


def get_imported_names(node: ast.AST) -> list[str]:
    """Return the names that the statement `node` imports. A relative name starts with a dot."""
    if isinstance(node, ast.ImportFrom):
        package = "." * node.level + (f"{node.module}." if node.module else "")
        return [package + alias.name for alias in node.names]
    return [alias.name for alias in node.names] if isinstance(node, ast.Import) else []


def get_module_paths(imported: str, importer: str) -> list[str]:
    """Return the possible paths of the module `imported` and of that module's parent packages.

    A relative import is resolved against `importer`.
    """
    level = len(imported) - len(imported.lstrip("."))
    parts = [*PurePosixPath(importer).parts[:-level], *imported[level:].split(".")]
    stems = ("/".join(parts[: index + 1]) for index in range(len(parts)))
    return [stem + suffix for stem in stems for suffix in (".py", "/__init__.py")]


def get_game_module_paths(imported: str, importer: str, entry: str) -> list[str]:
    """Return `get_module_paths(imported, importer)`, also below each ancestor of `entry`."""
    paths = get_module_paths(imported, importer)
    if imported.startswith(".") or "/" not in entry:
        return paths
    return [str(parent / path) for parent in PurePosixPath(entry).parents for path in paths]


def check_omitted_imports(game_directory: Path, selection: FileSelection, entry: str) -> list[str]:
    """Return a warning for each import in `game_directory` of a module that `selection` omits.

    Raises `BuildError` if such an import is unconditionally reachable from `entry`, because the
    game could not start.
    """
    if not any(
        name.endswith(".py") or "." not in Path(name).name for name in selection.omitted_paths
    ):
        return []
    imports = {
        name: _parse_imports(path.read_bytes())
        for name, path in selection.files.items()
        if name.endswith(".py")
    }
    startup_modules = _find_startup_modules(imports, entry)
    messages = []
    for importer, statements in imports.items():
        for statement in statements:
            paths = get_game_module_paths(statement.module_name, importer, entry)
            # A game may put the importer's own directory on sys.path.
            sibling_paths = [str(PurePosixPath(importer).parent / path) for path in paths]
            for path, omitted_path in _find_omitted_paths(
                game_directory, selection, [*paths, *sibling_paths]
            ):
                message = (
                    f"{game_directory / importer}:{statement.line_number}: imports {path}, which "
                    f"is left out ({selection.omitted_paths[omitted_path]}). If it may be public, "
                    f'add "/{path}" to `include` under [tool.inputframe] in pyproject.toml.'
                )
                if statement.is_unconditional and importer in startup_modules and path in paths:
                    raise BuildError(message)
                messages.append(message)
    return list(dict.fromkeys(messages))


def _find_omitted_paths(
    game_directory: Path, selection: FileSelection, paths: list[str]
) -> Iterator[tuple[str, str]]:
    """Yield each of `paths` that exists in `game_directory` and that `selection` omits.

    Each path is paired with the matching entry of `selection.omitted_paths`.
    """
    for path in paths:
        entry = path
        while entry and entry not in selection.omitted_paths:
            entry = entry.rpartition("/")[0]
        if entry and (game_directory / path).is_file():
            yield path, entry


def _find_startup_modules(imports: dict[str, list[_ImportStatement]], entry: str) -> set[str]:
    def iterate_imported_paths(importer: str) -> Iterator[str]:
        for statement in imports[importer]:
            if statement.is_unconditional:
                yield from get_game_module_paths(statement.module_name, importer, entry)

    return set(find_reachable_paths(entry, imports, iterate_imported_paths))


@lru_cache(MAX_MODULES)
def _parse_imports(source: bytes) -> list[_ImportStatement]:
    if (tree := parse_source(source)) is None:
        return []
    return [
        _ImportStatement(name, node.lineno, node in tree.body)
        for node in ast.walk(tree)
        if isinstance(node, (ast.Import, ast.ImportFrom))
        for name in get_imported_names(node)
    ]
