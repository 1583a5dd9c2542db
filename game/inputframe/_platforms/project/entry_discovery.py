"""Finds the scripts that may start a game.

Sources are matched as text, because a game may use syntax that the host's Python cannot parse.
"""

import os
import re
import sys
from collections.abc import Iterator, Mapping
from pathlib import Path, PurePosixPath

#: The module that `python -m package` runs.
PACKAGE_ENTRY = "__main__.py"
SCRIPT_SUFFIXES = (".py", ".pyw")
_MAX_DEPTH = 4
_SKIPPED_DIRECTORIES = {"build", "dist", "ignore", "node_modules", "test", "tests", "venv", "ATTIC"}
_SKIPPED_FILE_PATTERN = re.compile(r"(setup|conftest|__init__|test_.*|.*_test|.*-pygbag)\.pyw?")
_EDITOR_NAME_PATTERN = re.compile(r"(?i)editor(?![a-z])")
_GAME_LIBRARIES = {"inputframe", "pgzero", "pgzrun", "pygame"}
_IMPORT_PATTERN = re.compile(r"(?m)^[ \t]*(?:from[ \t]+([\w.]+)[ \t]+)?import[ \t]+([^#\n]+)")
#: A top-level statement that runs a program: a main guard, a loop, or a call other than set-up.
_START_PATTERN = re.compile(
    r"(?m)^(if\W+__name__|while\b|await\b|(?!(pygame|pg|sys|os|random)\.|print\()[\w.]+\()"
)


def find_entry_candidates(directory: Path) -> list[str]:
    """Return the plausible entry scripts in `directory`, as sorted relative paths."""
    sources = {
        path.relative_to(directory).as_posix(): read_source(path)
        for path in iter_source_files(directory)
    }
    imports = {PurePosixPath(name): _parse_imported_names(text) for name, text in sources.items()}
    game_modules = _find_game_modules(imports)
    scripts = [
        path
        for path in imports
        if is_pygame_zero_script(text := sources[str(path)])
        or (path in game_modules and _START_PATTERN.search(text))
        if not _SKIPPED_FILE_PATTERN.fullmatch(path.name)
    ]
    imported_names = {name for path, names in imports.items() for name in names - {path.stem}}
    scripts = [
        path for path in scripts if path.name == "main.py" or path.stem not in imported_names
    ] or scripts
    scripts = [path for path in scripts if not _EDITOR_NAME_PATTERN.search(path.stem)] or scripts
    scripts = [
        path
        for path in scripts
        if path.name == PACKAGE_ENTRY
        or path.with_name(PACKAGE_ENTRY) not in scripts
        or (path.name == "main.py" and path.stem not in imported_names)
    ]
    main_scripts = [path for path in scripts if path.name == "main.py"]
    min_depth = min((len(path.parts) for path in scripts), default=0)
    if any(len(path.parts) == min_depth for path in main_scripts):
        scripts = main_scripts
    return sorted(map(str, {*main_scripts, *(p for p in scripts if len(p.parts) == min_depth)}))


def is_pygame_zero_script(source: str) -> bool:
    """Return whether `source` relies on the `pgzrun` command for its built-ins and its loop."""
    return bool(
        re.search(r"(?m)^def draw\(\)", source)
        and re.search(r"\bscreen\.|\bActor\(", source)
        and not re.search(r"\bscreen\s*=", source)
        # A Pygame Zero game may call set_mode to go fullscreen, but it never calls draw.
        and not ("set_mode(" in source and re.search(r"(?<!def )(?<![\w.])draw\(\)", source))
        and not _parse_imported_names(source) & {"inputframe", "pgzrun"}
    )


def needs_package_context(script: Path) -> bool:
    """Return whether `script` is written to run as a module of its package, with `python -m`."""
    source = read_source(script)
    if has_relative_import(source):
        return True
    names = {
        part.split()[0].partition(".")[0]
        for origin, targets in _IMPORT_PATTERN.findall(source)
        for part in (origin or targets).split(",")
        if part.strip()
    }
    sibling_names = {path.stem for path in script.parent.iterdir() if path.suffix in ("", ".py")}
    imports_sibling = names & sibling_names - sys.stdlib_module_names - {script.parent.name}
    return script.name == PACKAGE_ENTRY and not imports_sibling


def has_relative_import(source: str) -> bool:
    """Return whether `source` has a relative import outside any `if`, `try` or `def`."""
    return bool(re.search(r"(?m)^from[ \t]+\.[\w. \t]*\bimport\b", source))


def iter_source_files(directory: Path) -> Iterator[Path]:
    """Yield the Python files in `directory`, except those of environments, tests and builds."""
    for parent, directory_names, file_names in os.walk(directory):
        is_too_deep = len(Path(parent).relative_to(directory).parts) >= _MAX_DEPTH
        directory_names[:] = [
            name
            for name in directory_names
            if not (is_too_deep or name.startswith(".") or name in _SKIPPED_DIRECTORIES)
            and not any(Path(parent, name, item).exists() for item in ("pyvenv.cfg", "conda-meta"))
        ]
        paths = (Path(parent, name) for name in file_names if not name.startswith("."))
        yield from (path for path in paths if path.suffix in SCRIPT_SUFFIXES and path.is_file())


def read_source(path: Path) -> str:
    """Return the text of the module at `path`, with undecodable bytes replaced."""
    return path.read_text("utf-8-sig", "replace")


def _parse_imported_names(source: str) -> set[str]:
    return set(re.findall(r"\w+", " ".join(map(" ".join, _IMPORT_PATTERN.findall(source)))))


def _find_game_modules(imports: Mapping[PurePosixPath, set[str]]) -> set[PurePosixPath]:
    """Return the keys of `imports` that import a game library, directly or indirectly."""
    modules: set[PurePosixPath] = set()
    names = set(_GAME_LIBRARIES)
    while new_modules := {path for path in imports.keys() - modules if imports[path] & names}:
        modules |= new_modules
        names |= {path.parent.name if path.stem == "__init__" else path.stem for path in modules}
    return modules
