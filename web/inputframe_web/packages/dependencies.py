"""Decides which declared packages a site ships, and returns their files."""

from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from pathlib import Path
from types import MappingProxyType

from packaging.utils import canonicalize_name

from inputframe._internal_api import DEFAULT_ENTRY
from inputframe_web.errors import BuildError
from inputframe_web.packages import pyodide_index
from inputframe_web.packages.declarations import (
    REQUIREMENTS_FILE_NAME,
    Declaration,
    read_mandatory_declarations,
)
from inputframe_web.packages.import_names import get_packages_by_module
from inputframe_web.packages.requirements_file import RequirementsFile, read_requirements_file
from inputframe_web.packages.resolver import NoSolutionError, Resolver
from inputframe_web.packages.versions import WheelSelection, select_wheels
from inputframe_web.packages.wheel_files import list_wheel_files
from inputframe_web.progress import ProgressCallback
from inputframe_web.source.compatibility_check import get_top_level_names

_MIN_NAME_SIMILARITY = 0.6


@dataclass
class DependencyFiles:
    """The cached files of a game's dependencies, and warnings about the declarations."""

    wheels: list[Path] = field(default_factory=list)
    #: Zip files of the shared libraries that Pyodide's wheels link to.
    shared_libraries: list[Path] = field(default_factory=list)
    #: The top-level modules that `wheels` install.
    module_names: set[str] = field(default_factory=set)
    warnings: list[str] = field(default_factory=list)


def resolve_dependency_files(
    game_directory: Path,
    on_progress: ProgressCallback,
    imports: Mapping[str, bool] = MappingProxyType({}),
    entry: str = DEFAULT_ENTRY,
    implied_declarations: Sequence[Declaration] = (),
) -> DependencyFiles:
    """Return the dependencies of the game in `game_directory`. Raises `BuildError`.

    Lines of requirements.txt are selected by `imports`, the result of `find_external_imports`.
    The script `entry` may declare packages, and `implied_declarations` are always added.
    """
    declarations = [*read_mandatory_declarations(game_directory, entry), *implied_declarations]
    if not (declarations or imports):
        return DependencyFiles()
    requirements = read_requirements_file(game_directory / REQUIREMENTS_FILE_NAME)
    with Resolver(game_directory, requirements.index_options, on_progress) as resolver:
        selector = _PackageSelector(resolver, declarations, requirements, imports)
        selector.add_packages_by_name()
        selector.add_packages_by_contents()
    selection = selector.selection
    pyodide_names = {name for name, item in selection.packages.items() if item.is_from_pyodide}
    library_names = sorted(set(_iter_shared_libraries(pyodide_names)))
    return DependencyFiles(
        list(selection.wheels.values()),
        [pyodide_index.download_package(name, on_progress) for name in library_names],
        selector.get_module_names(),
        [*requirements.warnings, *selector.warnings, *selection.warnings],
    )


class _PackageSelector:
    """Extends the mandatory declarations with the lines of requirements.txt that a game imports."""

    def __init__(
        self,
        resolver: Resolver,
        declarations: list[Declaration],
        requirements: RequirementsFile,
        imports: Mapping[str, bool],
    ) -> None:
        self._resolver = resolver
        self._declarations = list(declarations)
        self._preferences = [*requirements.declarations, *requirements.constraints]
        self._imports = imports
        self._packages_by_module = get_packages_by_module()
        mandatory_names = {declaration.name for declaration in declarations}
        self._candidates = [
            item for item in requirements.declarations if item.name not in mandatory_names
        ]
        #: The imported modules that a line of requirements.txt is known to install.
        self._matched_modules: set[str] = set()
        self.selection = WheelSelection()
        self.warnings: list[str] = []

    def get_module_names(self) -> set[str]:
        """Return the top-level modules that the selected wheels install."""
        return {name for wheel in self.selection.wheels.values() for name in _list_modules(wheel)}

    def add_packages_by_name(self) -> None:
        """Select the mandatory packages, and the candidates whose name identifies an import."""
        self._add_candidates(
            [
                (candidate, modules)
                for candidate in self._candidates
                if (modules := self._match_modules(candidate.name))
            ]
        )

    def add_packages_by_contents(self) -> None:
        """Select candidates for the remaining imports, by inspecting the candidates' wheels."""
        known_packages = set(self._packages_by_module.values())
        missing_modules = self._imports.keys() - self._matched_modules - self.get_module_names()
        for candidate in sorted(
            self._candidates, key=lambda item: -_compute_similarity(item.name, missing_modules)
        ):
            # An optional import is often for another platform, and does not justify every download.
            is_plausible = (
                any(self._imports[module] for module in missing_modules)
                or _compute_similarity(candidate.name, missing_modules) >= _MIN_NAME_SIMILARITY
            )
            if candidate.name in known_packages or candidate.requirement.url or not is_plausible:
                continue
            try:
                packages = self._resolver.resolve_packages([candidate.name], recurse=False)
                wheel = self._resolver.fetch_wheel(packages[candidate.name])
            except NoSolutionError:
                continue
            except BuildError as error:
                self.warnings.append(f"{candidate.location}: {error}")
                return
            if modules := _list_modules(wheel) & missing_modules:
                self._add_candidates([(candidate, modules)])
                missing_modules -= self.get_module_names()

    def _match_modules(self, package_name: str) -> set[str]:
        return {
            module
            for module in self._imports
            if package_name in (canonicalize_name(module), self._packages_by_module.get(module))
        }

    def _add_candidates(self, matches: Sequence[tuple[Declaration, Set[str]]]) -> None:
        """Select each candidate in `matches`, which pairs it with the modules that it installs."""
        optional_candidates = []
        for candidate, modules in matches:
            self._candidates.remove(candidate)
            self._matched_modules |= modules
            if any(self._imports[module] for module in modules):
                self._declarations.append(candidate)
            else:
                optional_candidates.append(candidate)
        self.selection = select_wheels(self._resolver, self._declarations, self._preferences)
        for candidate in optional_candidates:
            declarations = [*self._declarations, candidate]
            try:
                self.selection = select_wheels(self._resolver, declarations, self._preferences)
            except BuildError as error:
                self.warnings.append(
                    f"{str(error).splitlines()[0]} The site is built without {candidate.name}, "
                    "because the game does not import it unconditionally."
                )
            else:
                self._declarations = declarations


def _list_modules(wheel: Path) -> set[str]:
    return get_top_level_names(list_wheel_files(wheel))


def _compute_similarity(package_name: str, modules: Set[str]) -> float:
    """Return how closely `package_name` resembles the most similar of `modules`, from 0 to 1."""
    return max(
        (
            1 if name in package_name else SequenceMatcher(None, package_name, name).ratio()
            for name in map(canonicalize_name, modules)
        ),
        default=0,
    )


def _iter_shared_libraries(package_names: Set[str]) -> Iterator[str]:
    """Yield the shared libraries that Pyodide's `package_names` depend on, transitively."""
    for name in package_names:
        entries = pyodide_index.read_lock_entries()
        libraries = {item for item in entries[name].dependencies if entries[item].is_shared_library}
        yield from libraries
        yield from _iter_shared_libraries(libraries)
