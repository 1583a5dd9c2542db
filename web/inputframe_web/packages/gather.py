"""Collects a game's dependencies, including pygame-ce for a game that requires pygame."""

from collections.abc import Set
from dataclasses import dataclass, field
from pathlib import Path

from inputframe_web import archives
from inputframe_web.compiler import compile_modules
from inputframe_web.layout import ROOT
from inputframe_web.packages.declarations import format_declaration_advice
from inputframe_web.packages.dependency_archives import DependencyArchives, pack_dependencies
from inputframe_web.packages.game_dependencies import resolve_game_dependencies
from inputframe_web.packages.import_names import get_packages_by_module
from inputframe_web.packages.library import list_pygame_support_files
from inputframe_web.packages.system_fonts import pack_system_fonts
from inputframe_web.packages.unused_data import find_unused_prefixes
from inputframe_web.packages.wheel_files import extract_wheel
from inputframe_web.progress import ProgressCallback
from inputframe_web.source.compatibility_check import (
    AVAILABLE_MODULES,
    CompatibilityReport,
    check_compatibility,
    get_top_level_names,
)
from inputframe_web.source.game import GameSource


@dataclass
class PackageArchives:
    """Package archives by name, the imported module names, and compatibility warnings."""

    has_pygame: bool
    warnings: list[str]
    archives: dict[str, bytes] = field(default_factory=dict)
    imports: set[str] = field(default_factory=set)
    extension_modules: list[bytes] = field(default_factory=list)
    #: The browser paths of the native modules that the page must load before the game starts.
    preloaded_paths: list[str] = field(default_factory=list)

    def add_package(self, name: str, files: dict[str, Path], *, optimize: bool) -> None:
        """Compile `files` into the archive `name`. If `optimize` is true, omit the source files."""
        files_by_browser_path = {f"{ROOT}/{path}": file for path, file in files.items()}
        modules = {
            path: file for path, file in files_by_browser_path.items() if path.endswith(".py")
        }
        compiled = compile_modules(modules, optimize=optimize)
        data = {
            path: file.read_bytes()
            for path, file in files_by_browser_path.items()
            if not (optimize and path in modules)
        }
        self.archives[name] = archives.pack_cached_archive(data)
        self.archives[f"{name}-bytecode"] = compiled.archive
        self.imports |= compiled.imports

    def add_dependencies(self, packed: DependencyArchives, game_imports: Set[str]) -> None:
        """Add the `packed` dependencies of a game whose modules import `game_imports`."""
        self.archives["packages"] = packed.file_archive
        self.archives["packages-bytecode"] = packed.bytecode_archive
        self.imports.update(*packed.imports_by_module.values())
        self.extension_modules += packed.javascript_modules
        self.preloaded_paths += packed.preloaded_paths
        self.has_pygame |= packed.imports_pygame(game_imports)


def collect_packages(
    game: GameSource,
    imports: Set[str],
    on_progress: ProgressCallback,
    *,
    has_controls: bool = False,
) -> PackageArchives:
    """Return the packages for `game`, whose modules import `imports`. Raises `BuildError`.

    `has_controls` is whether the library must run beside the game, to remap its input.
    """
    if game.layout.needs_pygame_zero_runner():
        imports = {*imports, "pgzrun"}
    dependencies = resolve_game_dependencies(game, imports, on_progress)
    packages = PackageArchives(game.paints_with_pygame, dependencies.warnings)
    if dependencies.wheels:
        unused_prefixes = find_unused_prefixes(game.selection.files, dependencies.module_names)
        packed = pack_dependencies(dependencies, on_progress, unused_prefixes)
        packages.add_dependencies(packed, imports)
    report = _check_game(game, imports, dependencies.module_names)
    packages.has_pygame |= report.uses_pygame
    packages.warnings += report.warnings
    if packages.has_pygame:
        from inputframe_web.packages.pygame_wheel import format_fallback_warnings, get_pygame_wheel

        wheel = get_pygame_wheel(on_progress)
        packages.warnings += format_fallback_warnings(wheel, game.selection.files)
        files = extract_wheel(wheel) | list_pygame_support_files(has_controls=has_controls)
        on_progress("Compiling pygame-ce")
        if font_archive := pack_system_fonts(game.selection.files):
            packages.archives["fonts"] = font_archive
        packages.add_package("pygame", files, optimize=True)
        packages.extension_modules += [
            path.read_bytes() for path in files.values() if path.suffix == ".so"
        ]
        # pygame imports these lazily, to locate its default font and icon.
        packages.imports |= {"importlib.readers", "importlib.resources._adapters"}
    return packages


def _check_game(
    game: GameSource, imports: Set[str], dependency_names: Set[str]
) -> CompatibilityReport:
    game_files = game.selection.files
    available_modules = (
        AVAILABLE_MODULES | dependency_names | get_top_level_names(game_files.keys())
    )
    # The check parses every module again, so skip it if all imports are known to be available.
    if all(name.partition(".")[0] in available_modules for name in imports):
        return CompatibilityReport()

    def get_declaration_advice(module: str) -> str:
        package_name = get_packages_by_module().get(module)
        advice = format_declaration_advice(
            game.directory, game.layout.entry, package_name or module
        )
        if package_name:
            return f"To ship it, {advice}."
        return f"If a package of the same name installs it, {advice}."

    return check_compatibility(
        game_files, dependency_names, imports, get_declaration_advice, game.layout.entry
    )
