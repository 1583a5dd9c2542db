"""Compiles and packs the files of a game's dependencies, and caches the archives."""

import functools
import json
import re
from collections.abc import Iterable, Mapping, Set
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from inputframe_web import archives
from inputframe_web.cache import compute_digest, get_or_create_entry
from inputframe_web.compiler import compile_modules
from inputframe_web.compiler.node import COMPILER_DIGEST
from inputframe_web.layout import ROOT
from inputframe_web.packages import native_modules
from inputframe_web.packages.dependencies import DependencyFiles
from inputframe_web.packages.source_patches import apply_source_patch
from inputframe_web.packages.wheel_files import extract_wheel
from inputframe_web.progress import ProgressCallback
from inputframe_web.source.compatibility_check import AVAILABLE_MODULES
from inputframe_web.source.imports import get_module_paths

#: Pyodide puts this directory on the dynamic linker's search path.
_SHARED_LIBRARY_DIRECTORY = "/usr/lib"
#: The exports that mark a module with embedded JavaScript.
_JAVASCRIPT_EXPORTS = (b"__start_em_asm", b"__em_js__")
_EXTENSION_SUFFIX_PATTERN = re.compile(r"(\.[\w-]+)?\.so$")
#: Part of the cache key, so that a change to the selection of files invalidates the archives.
_SOURCE_DIGEST = compute_digest(
    *map(Path.read_bytes, sorted(Path(__file__).parent.glob("[!.]*.py")))
)


@dataclass(frozen=True)
class DependencyArchives:
    """The archives of a game's dependencies, and what the rest of the build must know of them."""

    file_archive: bytes
    bytecode_archive: bytes
    #: The names that each module imports, by the module's installed path.
    imports_by_module: dict[str, list[str]]
    #: The browser paths of the native modules that the page must load before the game starts.
    preloaded_paths: list[str]
    #: The native modules that contain JavaScript.
    javascript_modules: list[bytes]

    def imports_pygame(self, game_imports: Set[str]) -> bool:
        """Return whether a top-level module, or a module in `game_imports`, leads to pygame.

        An adapter that the game never imports, such as `pymunk.pygame_util`, does not count.
        """
        top_level_names = (
            path.partition("/")[0].partition(".")[0] for path in self.imports_by_module
        )
        pending = [(name, "") for name in {*game_imports, *top_level_names}]
        visited = set()
        while pending:
            name, importer = pending.pop()
            if importer and name.partition(".")[0] == "pygame":
                return True
            for path in get_module_paths(name, importer):
                if path in self.imports_by_module and path not in visited:
                    visited.add(path)
                    pending += [(imported, path) for imported in self.imports_by_module[path]]
        return False


def pack_dependencies(
    dependencies: DependencyFiles,
    on_progress: ProgressCallback,
    omitted_prefixes: tuple[str, ...] = (),
) -> DependencyArchives:
    """Return the archives of `dependencies`, without installed paths that have `omitted_prefixes`.

    No wheel is extracted if the archives are cached.
    """
    sources = map(Path.read_bytes, (*dependencies.wheels, *dependencies.shared_libraries))
    key = compute_digest(
        COMPILER_DIGEST, _SOURCE_DIGEST, archives.FORMAT, *omitted_prefixes, *sources
    )

    @functools.cache
    def create_entries() -> dict[str, bytes]:
        on_progress("Compiling the dependencies")
        return _create_entries(
            _extract_files(dependencies.wheels, ROOT, omitted_prefixes)
            | _extract_files(dependencies.shared_libraries, _SHARED_LIBRARY_DIRECTORY)
        )

    def get_entry(name: str) -> bytes:
        return get_or_create_entry(
            "packages", compute_digest(key, name), lambda: create_entries()[name]
        )

    summary = json.loads(get_entry("summary"))
    return DependencyArchives(
        get_entry("files"),
        get_entry("bytecode"),
        summary["imports_by_module"],
        summary["preloaded_paths"],
        list(archives.unpack_archive(get_entry("javascript_modules")).values()),
    )


def _create_entries(files: Mapping[str, Path]) -> dict[str, bytes]:
    """Return the cache entries, by name, for `files`, which is keyed by browser path."""
    data = {path: file.read_bytes() for path, file in files.items()}
    native_data = {
        path: item for path, item in data.items() if native_modules.is_native_module(item)
    }
    source_paths = {path: _EXTENSION_SUFFIX_PATTERN.sub(".py", path) for path in native_data}
    # An extension module takes precedence over a source file of the same name.
    shadowed_paths = set(source_paths.values())
    modules = {
        path: file
        for path, file in files.items()
        if path.endswith(".py") and path not in shadowed_paths
    }
    with ThreadPoolExecutor() as pool:
        file_archive = pool.submit(archives.pack_archive, data)
        compiled = compile_modules(modules, optimize=False, ignore_errors=True)
    imports_by_module: dict[str, Set[str]] = {**compiled.imports_by_path}
    for path, module in native_data.items():
        imports_by_module[source_paths[path]] = {
            name
            for name in native_modules.find_possible_imports(module)
            if name.partition(".")[0] in AVAILABLE_MODULES
        }
    summary = {
        "imports_by_module": {
            path.removeprefix(f"{ROOT}/"): sorted(names)
            for path, names in imports_by_module.items()
        },
        "preloaded_paths": sorted(
            path for path, module in native_data.items() if native_modules.needs_preloading(module)
        ),
    }
    return {
        "summary": json.dumps(summary).encode(),
        "files": file_archive.result(),
        "bytecode": compiled.archive,
        "javascript_modules": archives.pack_archive(_select_javascript_modules(native_data)),
    }


def _extract_files(
    zip_files: Iterable[Path], browser_directory: str, omitted_prefixes: tuple[str, ...] = ()
) -> dict[str, Path]:
    return {
        f"{browser_directory}/{name}": apply_source_patch(name, file)
        for zip_file in zip_files
        for name, file in extract_wheel(zip_file).items()
        if not name.startswith(omitted_prefixes)
    }


def _select_javascript_modules(modules: Mapping[str, bytes]) -> dict[str, bytes]:
    return {
        path: module
        for path, module in modules.items()
        if any(export in module for export in _JAVASCRIPT_EXPORTS)
    }
