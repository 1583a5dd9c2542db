"""Resolves a game's declared packages, and the well-known ones that it only imports."""

from collections.abc import Set
from contextlib import suppress

from packaging.requirements import Requirement

from inputframe_web.errors import BuildError
from inputframe_web.packages.declarations import (
    PROVIDED_PACKAGES,
    REQUIREMENTS_FILE_NAME,
    Declaration,
    format_declaration_advice,
)
from inputframe_web.packages.dependencies import DependencyFiles, resolve_dependency_files
from inputframe_web.packages.game_imports import find_external_imports, find_required_imports
from inputframe_web.packages.import_names import get_packages_by_module
from inputframe_web.progress import ProgressCallback
from inputframe_web.source.compatibility_check import AVAILABLE_MODULES
from inputframe_web.source.game import GameSource

_PYGAME_ZERO_MODULES = {"pgzero", "pgzrun"}


def resolve_game_dependencies(
    game: GameSource, imports: Set[str], on_progress: ProgressCallback
) -> DependencyFiles:
    """Return the dependencies of `game`, whose modules import `imports`. Raises `BuildError`."""
    files, layout = game.selection.files, game.layout
    script_name = layout.script.relative_to(game.directory).as_posix()
    top_level_names = {name.partition(".")[0] for name in imports}
    has_requirements_file = (game.directory / REQUIREMENTS_FILE_NAME).is_file()
    external_imports = (
        find_external_imports(files, imports, layout.entry)
        if has_requirements_file or top_level_names & _PYGAME_ZERO_MODULES
        else {}
    )

    def resolve_with_packages(package_names: list[str]) -> DependencyFiles:
        declarations = [
            Declaration(Requirement(name), layout.script, 1, is_mandatory=True)
            for name in package_names
        ]
        return resolve_dependency_files(
            game.directory, on_progress, external_imports, script_name, declarations
        )

    # Like pygame, Pygame Zero ships without a declaration or a warning.
    needs_pygame_zero = (
        layout.needs_pygame_zero_runner() or _PYGAME_ZERO_MODULES & external_imports.keys()
    )
    implied_names = ["pgzero"] if needs_pygame_zero else []
    dependencies = resolve_with_packages(implied_names)
    warnings = []
    missing_names = top_level_names - dependencies.module_names
    for module, name in _find_undeclared_packages(game, missing_names).items():
        if module in dependencies.module_names:
            continue
        with suppress(BuildError):  # The compatibility check warns of the missing module.
            dependencies = resolve_with_packages([*implied_names, name])
            implied_names.append(name)
            advice = format_declaration_advice(game.directory, script_name, name)
            warnings.append(
                f"The game imports {module} but declares no package for it, so the site gets "
                f"{name}. To select the package and its version yourself, {advice}."
            )
    dependencies.warnings += warnings
    return dependencies


def _find_undeclared_packages(game: GameSource, missing_names: Set[str]) -> dict[str, str]:
    """Return the well-known package for each of `missing_names` that `game` cannot run without."""
    packages = {
        module: name
        for module, name in sorted(get_packages_by_module().items())
        if module in missing_names
        and module not in AVAILABLE_MODULES
        and name not in PROVIDED_PACKAGES
    }
    if not packages:  # This avoids parsing every module.
        return {}
    required_names = find_required_imports(game.selection.files, game.layout.entry)
    return {module: name for module, name in packages.items() if module in required_names}
