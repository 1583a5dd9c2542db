"""Reads the requirements that a game declares in pyproject.toml and in its script (PEP 723)."""

import re
import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from inputframe._internal_api import read_optional_text
from inputframe_web.errors import BuildError
from inputframe_web.runtime import PYTHON, PYTHON_SERIES

#: The site bundles its own build of these or does not need them, so they are never downloaded.
PROVIDED_PACKAGES = ("inputframe", "pygame", "pygame-ce", "pygbag")
REQUIREMENTS_FILE_NAME = "requirements.txt"
_BROWSER_ENVIRONMENT = {
    "implementation_name": "cpython",
    "implementation_version": PYTHON,
    "os_name": "posix",
    "platform_machine": "wasm32",
    "platform_python_implementation": "CPython",
    "platform_system": "Emscripten",
    "python_full_version": PYTHON,
    "python_version": PYTHON_SERIES,
    "sys_platform": "emscripten",
}
_INLINE_METADATA_PATTERN = re.compile(r"(?m)^# /// script\n((?:#(?: .*)?\n)+?)# ///$")


@dataclass(frozen=True)
class Declaration:
    """A requirement that applies in the browser, and the line that declares the requirement."""

    requirement: Requirement
    file: Path
    line_number: int
    #: False in a requirements file. That file describes a desktop environment, so
    #: its packages ship only if imported, and its versions apply only if they have browser wheels.
    is_mandatory: bool

    @property
    def name(self) -> str:
        """The normalised name of the package."""
        return canonicalize_name(self.requirement.name)

    @property
    def location(self) -> str:
        """The position of the declaration, as `file:line`."""
        return f"{self.file}:{self.line_number}"

    def format_requirement(self, specifier: object = "") -> str:
        """Return the package's name and extras, followed by `specifier`."""
        extras = ",".join(sorted(self.requirement.extras))
        return f"{self.name}[{extras}]{specifier}" if extras else f"{self.name}{specifier}"


def parse_browser_requirement(text: str) -> Requirement | None:
    """Return the requirement `text`, or None if a site does not need the package.

    Raises `ValueError` if `text` is invalid.
    """
    requirement = Requirement(text)
    if canonicalize_name(requirement.name) in PROVIDED_PACKAGES:
        return None
    marker = requirement.marker
    return requirement if not marker or marker.evaluate(_BROWSER_ENVIRONMENT) else None


def read_mandatory_declarations(game_directory: Path, entry: str) -> list[Declaration]:
    """Return the declarations in pyproject.toml and the script `entry`. Raises `BuildError`."""
    declarations = []
    for file in (game_directory / "pyproject.toml", game_directory / entry):
        text = read_optional_text(file, "replace")
        lines = _parse_table(file, text).get("dependencies", [])
        if not isinstance(lines, list) or not all(isinstance(line, str) for line in lines):
            raise BuildError(f'{file}: dependencies must be a list of strings, such as ["pytmx"].')
        for line in lines:
            line_number = _find_line_number(text, line)
            try:
                requirement = parse_browser_requirement(line)
            except ValueError as error:
                raise BuildError(
                    f"{file}:{line_number}: {line!r} is not a valid requirement: {error}"
                ) from error
            if requirement:
                declarations.append(Declaration(requirement, file, line_number, is_mandatory=True))
    return declarations


def format_declaration_advice(game_directory: Path, entry: str, package_name: str) -> str:
    """Return an instruction to declare `package_name`, in the file that the game already uses.

    The candidates are the script `entry` and the project files in `game_directory`.
    """
    for file, prefix in (
        (game_directory / entry, "# "),
        (game_directory / "pyproject.toml", ""),
    ):
        if "dependencies" in _parse_table(file, read_optional_text(file, "replace")):
            return f'add the line `{prefix}"{package_name}",` to `dependencies` in {file}'
    file = game_directory / REQUIREMENTS_FILE_NAME
    if file.is_file():
        return f"add the line `{package_name}` to {file}"
    return f"create {file} with the line `{package_name}`"


def _parse_table(file: Path, text: str) -> dict[str, Any]:
    """Return the TOML table that may hold `dependencies`, from the `text` of `file`."""
    try:
        if file.suffix == ".toml":
            return dict(tomllib.loads(text).get("project", {}))
        inline_match = _INLINE_METADATA_PATTERN.search(text)
        return tomllib.loads(re.sub("(?m)^# ?", "", inline_match[1]) if inline_match else "")
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise BuildError(f"{file}: the dependency table is not valid TOML: {error}") from error


def _find_line_number(text: str, requirement: str) -> int:
    """Return the line of `requirement` in `text`. `tomllib` does not report positions."""
    key_match = re.search(r"(?m)^[#\s]*(project\.)?dependencies\s*=", text)
    start = key_match.end() if key_match else 0
    pattern = re.compile(f"[\"']{re.escape(requirement.partition(';')[0])}[\"';]")
    requirement_match = pattern.search(text, start)
    return text.count("\n", 0, requirement_match.start() if requirement_match else start) + 1
