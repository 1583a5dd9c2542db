"""Selects a version of each package that a set of declarations needs, and fetches the wheels."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from inputframe_web.errors import BuildError
from inputframe_web.packages.declarations import Declaration, parse_browser_requirement
from inputframe_web.packages.resolver import NoSolutionError, ResolvedPackage, Resolver
from inputframe_web.packages.wheel_files import read_wheel_requirements
from inputframe_web.runtime import PLATFORM_TAG, PYTHON_SERIES

_DESKTOP_MARKER = 'sys_platform != "emscripten"'
_MAX_EXPLANATION_LENGTH = 1200


@dataclass
class WheelSelection:
    """The selected packages and their wheels by name, and a warning for each replaced version."""

    packages: dict[str, ResolvedPackage] = field(default_factory=dict)
    wheels: dict[str, Path] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)


def select_wheels(
    resolver: Resolver, declarations: Sequence[Declaration], preferences: Sequence[Declaration]
) -> WheelSelection:
    """Return the wheels of `declarations` and of their dependencies. Raises `BuildError`.

    The version specifier of each of `preferences` is applied if that leaves a solution.
    """
    for declaration in declarations:
        if declaration.requirement.url:
            raise BuildError(
                f"{declaration.location}: {declaration.name} is a URL requirement, but only "
                f"package indexes are supported. Write `{declaration.format_requirement()}` to "
                "use the published package, or copy its modules into the game."
            )
    try:
        solution = _Solution(resolver, list(map(_format_root_requirement, declarations)))
        solution.apply_preferences([preference.requirement for preference in preferences])
        solution.prefer_index_wheels()
        # Pyodide's lock file names dependencies without versions, which only the wheels contain.
        solution.apply_preferences(list(_iter_pyodide_requirements(resolver, solution.packages)))
        wheels = {name: resolver.fetch_wheel(item) for name, item in solution.packages.items()}
    except NoSolutionError as error:
        raise BuildError(_explain_failure(resolver, declarations, error)) from error
    except BuildError as error:
        locations = ", ".join(dict.fromkeys(declaration.location for declaration in declarations))
        raise BuildError(f"{locations}: {error}") from error
    warnings = [
        _format_replacement_warning(preference, solution.packages[preference.name].version)
        for preference in preferences
        if solution.violates(preference.requirement)
    ]
    return WheelSelection(solution.packages, wheels, warnings)


class _Solution:
    """A resolution of `requirements` that accepts further constraints one at a time."""

    def __init__(self, resolver: Resolver, requirements: list[str]) -> None:
        self._resolver = resolver
        self._requirements = requirements
        self._constraints: list[str] = []
        self.packages = resolver.resolve_packages(requirements)

    def violates(self, requirement: Requirement) -> bool:
        """Return whether the selected version of the package is outside `requirement`."""
        package = self.packages.get(canonicalize_name(requirement.name))
        return package is not None and not requirement.specifier.contains(package.version, True)

    def apply_preferences(self, requirements: list[Requirement]) -> None:
        """Add each of `requirements` as a constraint, unless that leaves no solution."""
        pending = list(requirements)
        # A constraint can change the set of packages, and so make another requirement relevant.
        while requirement := next(
            (item for item in pending if canonicalize_name(item.name) in self.packages), None
        ):
            pending.remove(requirement)
            constraint = f"{requirement.name}{requirement.specifier}"
            is_violated = self.violates(requirement)
            packages = self._resolve_with(constraint) if is_violated else self.packages
            # A constraint is also satisfied by old versions that lack the dependency.
            if canonicalize_name(requirement.name) in packages:
                self._constraints.append(constraint)
                self.packages = packages

    def prefer_index_wheels(self) -> None:
        """Replace each of Pyodide's wheels with an older version from the user's indexes."""
        for name, package in list(self.packages.items()):
            if not package.is_from_pyodide:
                continue
            constraint = f"{name}!={package.version}"
            packages = self._resolve_with(constraint)
            if (
                name in packages
                # A pure-Python wheel of a native package is usually many years old.
                and packages[name].has_native_code >= package.has_native_code
                and all(
                    self.packages.get(other, item) == item
                    for other, item in packages.items()
                    if other != name
                )
            ):
                self._constraints.append(constraint)
                self.packages = packages

    def _resolve_with(self, constraint: str) -> dict[str, ResolvedPackage]:
        """Return the packages with `constraint` added, or `{}` if there is no solution."""
        with suppress(NoSolutionError):
            constraints = [*self._constraints, constraint]
            return self._resolver.resolve_packages(self._requirements, constraints)
        return {}


def _format_root_requirement(declaration: Declaration) -> str:
    specifier = declaration.requirement.specifier if declaration.is_mandatory else ""
    return declaration.format_requirement(specifier)


def _iter_pyodide_requirements(
    resolver: Resolver, packages: dict[str, ResolvedPackage]
) -> Iterator[Requirement]:
    for package in packages.values():
        if package.is_from_pyodide:
            lines = read_wheel_requirements(resolver.fetch_wheel(package))
            yield from filter(None, map(parse_browser_requirement, lines))


def _format_replacement_warning(declaration: Declaration, version: str) -> str:
    requirement = declaration.format_requirement(declaration.requirement.specifier)
    replacement = declaration.format_requirement(f"=={version}")
    return (
        f"{declaration.location}: {requirement} has no browser wheel that is compatible with the "
        f"game's other packages and Python {PYTHON_SERIES}, so the site uses {version}. To use "
        f"that version on the desktop too, write `{replacement}`."
    )


def _explain_failure(
    resolver: Resolver, declarations: Sequence[Declaration], error: NoSolutionError
) -> str:
    """Return a message for each of `declarations` that is unresolvable, or else for `error`."""
    messages = [_explain_declaration(resolver, declaration) for declaration in declarations]
    if any(messages):
        return "\n".join(filter(None, messages))
    lines = (f"{item.location}: {_format_root_requirement(item)}" for item in declarations)
    return "\n".join(
        [
            *lines,
            "These requirements conflict. Relax or remove one of them.",
            _shorten_error_message(error),
        ]
    )


def _explain_declaration(resolver: Resolver, declaration: Declaration) -> str | None:
    requirement = _format_root_requirement(declaration)
    try:
        resolver.resolve_packages([requirement])
    except NoSolutionError as error:
        explanation = _shorten_error_message(error)
    else:
        return None
    prefix = f"{declaration.location}: {requirement}"
    with suppress(NoSolutionError):
        package = resolver.resolve_packages([declaration.format_requirement()])[declaration.name]
        return (
            f"{prefix} cannot be installed in a browser, but version {package.version} can. "
            f"Write `{declaration.format_requirement(f'=={package.version}')}` instead."
        )
    desktop_requirement = declaration.format_requirement(declaration.requirement.specifier)
    return (
        f"{prefix} cannot be installed in a browser: the package or one of its dependencies has no "
        f"pure-Python or {PLATFORM_TAG} wheel on the package index or in Pyodide. Check the name. "
        "If it is pure Python, copy its modules into the game. If only the desktop needs it, write "
        f"`{desktop_requirement}; {_DESKTOP_MARKER}` and import it under `try`.\n{explanation}"
    )


def _shorten_error_message(error: NoSolutionError) -> str:
    """Return the end of uv's explanation in `error`, which contains the conclusion."""
    text = str(error)
    return text if len(text) <= _MAX_EXPLANATION_LENGTH else f"...{text[-_MAX_EXPLANATION_LENGTH:]}"
