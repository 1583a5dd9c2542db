"""Parses pip's requirements file format, including the files that a file refers to."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from inputframe_web.packages.declarations import Declaration, parse_browser_requirement

_COMMENT_PATTERN = re.compile(r"(^|\s)#.*")
_OPTION_PATTERN = re.compile(r"(--[\w-]+|-\w)[\s=]*(.*)")
_TRAILING_OPTIONS_PATTERN = re.compile(r"\s--\w.*")
#: A path or a URL without a package name.
_UNNAMED_PATTERN = re.compile(r"[./\\]|[\w+]+:|[\w.-]+[/\\]")
_LONG_OPTIONS = {
    "-c": "--constraint",
    "-f": "--find-links",
    "-i": "--index-url",
    "-r": "--requirement",
}
_INDEX_OPTIONS = (
    "--extra-index-url",
    "--find-links",
    "--index-url",
    "--no-index",
    "--trusted-host",
)


@dataclass
class RequirementsFile:
    """The contents of a requirements file that apply in the browser."""

    declarations: list[Declaration] = field(default_factory=list)
    #: The lines of `-c` files, which select versions but add no packages.
    constraints: list[Declaration] = field(default_factory=list)
    #: Pairs of a pip option's name, without dashes, and its value.
    index_options: list[tuple[str, str]] = field(default_factory=list)
    #: One for each line that was skipped because it is invalid.
    warnings: list[str] = field(default_factory=list)


def read_requirements_file(file: Path) -> RequirementsFile:
    """Return the contents of `file`, which are empty if `file` does not exist."""
    contents = RequirementsFile()
    visited_files = set()

    def read_file(file: Path, declarations: list[Declaration]) -> None:
        if file.resolve() in visited_files:
            return
        visited_files.add(file.resolve())
        for line_number, line in _iter_logical_lines(file):
            try:
                if option_match := _OPTION_PATTERN.fullmatch(line):
                    option = _LONG_OPTIONS.get(option_match[1], option_match[1])
                    apply_option(option, option_match[2].strip("\"'"), file, declarations)
                elif not _UNNAMED_PATTERN.match(line) and (
                    requirement := parse_browser_requirement(
                        _TRAILING_OPTIONS_PATTERN.sub("", line)
                    )
                ):
                    declarations.append(
                        Declaration(requirement, file, line_number, is_mandatory=False)
                    )
            except (OSError, ValueError) as error:
                contents.warnings.append(
                    f"{file}:{line_number}: {line!r} was skipped: {str(error).splitlines()[0]}. "
                    "Correct or remove the line. A requirement has the form `pytmx==3.32`."
                )

    def apply_option(option: str, value: str, file: Path, declarations: list[Declaration]) -> None:
        path = file.parent / value.replace("\\", "/")
        if option == "--requirement":
            read_file(path, declarations)
        elif option == "--constraint":
            read_file(path, contents.constraints)
        elif option in _INDEX_OPTIONS:
            is_path = option == "--find-links" and "://" not in value
            contents.index_options.append(
                (option.removeprefix("--"), path.absolute().as_uri() if is_path else value or "1")
            )

    if file.is_file():
        read_file(file, contents.declarations)
    return contents


def _iter_logical_lines(file: Path) -> Iterator[tuple[int, str]]:
    """Yield each line of `file` and its number, with continuations joined and comments removed."""
    data = file.read_bytes()
    # PowerShell's `>` writes UTF-16. `detect_encoding` recognises every Unicode byte order mark.
    lines = enumerate(data.decode(json.detect_encoding(data), "replace").splitlines(), start=1)
    for line_number, line in lines:
        logical_line = _COMMENT_PATTERN.sub("", line).strip()
        while logical_line.endswith("\\"):
            _, continuation = next(lines, (0, ""))
            logical_line = logical_line[:-1] + _COMMENT_PATTERN.sub("", continuation).rstrip()
        if logical_line:
            yield line_number, logical_line.strip()
