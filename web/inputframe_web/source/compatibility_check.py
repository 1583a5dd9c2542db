"""Checks the modules reachable from the entry script for code that cannot work in a browser."""

import ast
import sys
from collections.abc import Callable, Iterator, Mapping, Set
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from inputframe._internal_api import DEFAULT_ENTRY
from inputframe_web.source.imports import (
    find_reachable_paths,
    get_game_module_paths,
    get_imported_names,
    parse_source,
)

# Standard modules of any supported host Python that are unavailable in the browser.
_UNAVAILABLE_MODULES = {
    # Not included in Pyodide.
    *("curses", "dbm", "ensurepip", "grp", "idlelib", "msvcrt", "nt", "pwd", "pydoc_data"),
    *("readline", "resource", "syslog", "tkinter", "turtle", "turtledemo", "venv", "winreg"),
    "winsound",
    # Removed before Pyodide's Python version.
    *("aifc", "asynchat", "asyncore", "audioop", "cgi", "cgitb", "chunk", "crypt", "distutils"),
    *("imghdr", "imp", "lib2to3", "mailcap", "msilib", "nis", "nntplib", "ossaudiodev", "pipes"),
    *("smtpd", "sndhdr", "spwd", "sunau", "telnetlib", "uu", "xdrlib"),
}
#: Top-level modules that every site has, or can fetch.
AVAILABLE_MODULES = sys.stdlib_module_names - _UNAVAILABLE_MODULES | {
    *("inputframe", "inputframe_bridge", "js", "pyodide"),
    # Newer than the oldest supported host Python.
    *("annotationlib", "compression"),
}
#: The submodules of pygame that import NumPy.
NUMPY_SUBMODULES = ("sndarray", "surfarray")
#: With any of these, a module can import another that no `import` statement leads to.
_DYNAMIC_IMPORT_MARKERS = (b"__import__", b"import_module", b"runpy", b"sys.path")
_UNAVAILABLE_MODULE_ADVICE = (
    "The browser's Python lacks it. Import it under `try` and provide a fallback."
)


@dataclass
class CompatibilityReport:
    """Whether the game needs pygame-ce, and warnings that each name a file, a line and a fix."""

    uses_pygame: bool = False
    warnings: list[str] = field(default_factory=list)


@dataclass
class _ModuleAnalysis:
    """The analysis results of one module.

    The AST is not retained, because an AST is hundreds of times the size of the source.
    """

    file: Path
    imports: list[str]
    #: Pairs of a line number and a top-level module name.
    unconditional_imports: list[tuple[int, str]]
    #: The line number and the name of a use of one of `NUMPY_SUBMODULES`.
    numpy_use: tuple[int, str] | None
    may_import_dynamically: bool


def check_compatibility(
    files: Mapping[str, Path],
    packages: Set[str],
    imports: Set[str],
    get_declaration_advice: Callable[[str], str] = lambda module: "Declare it as a dependency.",
    entry: str = DEFAULT_ENTRY,
) -> CompatibilityReport:
    """Return the compatibility report for the game's `files` and `packages`.

    `imports` contains the names that the game's modules import, as parsed by the browser's Python.
    `get_declaration_advice` returns the fix for a missing third-party module, given its name.
    `entry` is the path of the entry script in `files`.
    """
    modules, is_fully_parsed = _analyze_reachable_modules(files, entry)
    may_import_dynamically = any(module.may_import_dynamically for module in modules)
    local_names = get_local_names(files.keys(), entry, is_path_extended=may_import_dynamically)
    available_modules = AVAILABLE_MODULES | packages | {"pygame"} | local_names

    def describe_missing_module(name: str) -> str | None:
        if name in available_modules:
            return None
        is_standard = name in _UNAVAILABLE_MODULES
        advice = _UNAVAILABLE_MODULE_ADVICE if is_standard else get_declaration_advice(name)
        return f"the site has no module {name}. {advice}"

    reachable_imports = {name for module in modules for name in module.imports}
    is_complete = is_fully_parsed and not may_import_dynamically
    imports = reachable_imports if is_complete else reachable_imports | imports
    report = CompatibilityReport(any(_get_top_level_name(name) == "pygame" for name in imports))
    for module in modules:
        problems = [
            (line, message)
            for line, name in module.unconditional_imports
            if (message := describe_missing_module(name))
        ]
        numpy_use = report.uses_pygame and module.numpy_use
        if numpy_use and (message := describe_missing_module("numpy")):
            line, submodule = numpy_use
            problems.append((line, f"pygame.{submodule} needs NumPy, but {message}"))
        report.warnings += [f"{module.file}:{line}: {text}" for line, text in sorted(problems)]
    return report


def get_top_level_names(paths: Set[str]) -> set[str]:
    """Return the importable top-level names for a directory with files at `paths`."""
    modules = (path for path in paths if path.endswith((".py", ".so")))
    return {_get_top_level_name(path.partition("/")[0]) for path in modules}


def get_local_names(paths: Set[str], entry: str, *, is_path_extended: bool) -> set[str]:
    """Return the importable top-level names of a game with files at `paths` and the script `entry`.

    If `is_path_extended`, any directory that is not a package may be on `sys.path`.
    """
    prefixes = [f"{parent}/" for parent in PurePosixPath(entry).parents]
    names = get_top_level_names({path.removeprefix(item) for path in paths for item in prefixes})
    if is_path_extended:
        files = (PurePosixPath(path) for path in paths if path.endswith(".py"))
        names |= {
            module.stem
            for file in files
            for module in (file, *file.parents)
            if f"{module.parent}/__init__.py" not in paths
        }
    return names


def _analyze_reachable_modules(
    files: Mapping[str, Path], entry: str
) -> tuple[list[_ModuleAnalysis], bool]:
    """Return analyses of the `files` reachable from `entry`, and whether all could be parsed."""
    modules = []

    def analyze_and_list_imports(name: str) -> Iterator[str]:
        if module := _analyze_module(files[name]):
            modules.append(module)
            for imported in module.imports:
                yield from get_game_module_paths(imported, name, entry)

    paths = find_reachable_paths(entry, files, analyze_and_list_imports)
    return modules, len(modules) == len(paths)


def _analyze_module(file: Path) -> _ModuleAnalysis | None:
    source = file.read_bytes()
    if (tree := parse_source(source)) is None:
        return None
    nodes = list(ast.walk(tree))
    return _ModuleAnalysis(
        file,
        [name for node in nodes for name in get_imported_names(node)],
        [*_find_unconditional_imports(tree)],
        min(_find_numpy_uses(nodes), default=None),
        any(marker in source for marker in _DYNAMIC_IMPORT_MARKERS),
    )


def _get_top_level_name(module: str) -> str:
    return module.partition(".")[0]


def _find_unconditional_imports(tree: ast.Module) -> Iterator[tuple[int, str]]:
    """Yield the line number and top-level module name of each top-level import in `tree`.

    An import under `if`, `try` or `def` may never run in a browser.
    """
    for node in tree.body:
        for name in set(map(_get_top_level_name, get_imported_names(node))) - {""}:
            yield node.lineno, name


def _find_numpy_uses(nodes: list[ast.AST]) -> Iterator[tuple[int, str]]:
    for node in nodes:
        if isinstance(node, ast.Attribute) and node.attr in NUMPY_SUBMODULES:
            yield node.lineno, node.attr
        elif isinstance(node, ast.alias) and node.name in NUMPY_SUBMODULES:
            yield node.lineno, node.name
