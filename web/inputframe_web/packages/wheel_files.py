"""Validates wheels and extracts the files that a site ships."""

import re
import zipfile
from email import message_from_bytes
from fnmatch import fnmatch
from pathlib import Path

from inputframe._internal_api import write_file_atomically
from inputframe_web.cache import compute_digest, get_entry_path
from inputframe_web.errors import BuildError
from inputframe_web.source.limits import MAX_FILES, MAX_TOTAL_BYTES

_EXCLUDED_PATTERNS = (
    *("*.pyi", "*.pyc", "*/py.typed", "*.dist-info/RECORD"),
    *("tests/*", "*/tests/*", "test/*", "*/conftest.py"),
    # Only a compiler reads these.
    *("*.a", "*.c", "*.cpp", "*.h", "*.hpp", "*.pxd", "*.pxi", "*.pyx"),
)
_LIBRARY_SCHEME_PATTERN = re.compile(r"^[^/]+\.data/(purelib|platlib)/")
_EXCLUDED_PYGAME_PATTERNS = (
    *(f"pygame/{name}/*" for name in ("docs", "examples", "include", "tests", "__*")),
    *(f"pygame/{name}.py" for name in ("*camera*", "macosx", "midi")),
    *("*.dist-info/METADATA", "*.icns", "*.ico", "*_mac.bmp"),
)


def extract_wheel(wheel: Path) -> dict[str, Path]:
    """Extract `wheel` into the cache, and return the files needed at run time by installed path."""
    if not is_valid_wheel(wheel):
        raise BuildError(f"{wheel} is corrupt: the downloaded file is not a valid zip archive.")
    directory = get_entry_path("unpacked", compute_digest(wheel.read_bytes()))
    files = {}
    with zipfile.ZipFile(wheel) as archive:
        if _exceeds_size_limit(archive):
            raise BuildError(
                f"{wheel} unpacks to more than {MAX_TOTAL_BYTES:,} bytes or {MAX_FILES:,} "
                "files, which is the limit for an entire game."
            )
        for name, member in _select_members(wheel, archive).items():
            if not (directory / name).resolve().is_relative_to(directory.resolve()):
                raise BuildError(f"{wheel} has a member outside the extraction directory: {name}")
            files[name] = directory / name
            data = archive.read(member)
            if not (files[name].exists() and files[name].read_bytes() == data):
                write_file_atomically(files[name], data)
    return files


def list_wheel_files(wheel: Path) -> set[str]:
    """Return the installed paths that `extract_wheel` would return for `wheel`."""
    with zipfile.ZipFile(wheel) as archive:
        return set(_select_members(wheel, archive))


def read_wheel_requirements(wheel: Path) -> list[str]:
    """Return the `Requires-Dist` fields in the metadata of `wheel`."""
    with zipfile.ZipFile(wheel) as archive:
        return [
            requirement
            for name in archive.namelist()
            if re.fullmatch(r"[^/]+\.dist-info/METADATA", name)
            for requirement in message_from_bytes(archive.read(name)).get_all("Requires-Dist", [])
        ]


def is_valid_wheel(wheel: Path) -> bool:
    """Return whether every member of `wheel` has a correct checksum.

    Return True, without verification, if `wheel` exceeds the size limit.
    """
    try:
        with zipfile.ZipFile(wheel) as archive:
            return _exceeds_size_limit(archive) or archive.testzip() is None
    except Exception:  # The exception type depends on which byte is corrupt.
        return False


def _select_members(wheel: Path, archive: zipfile.ZipFile) -> dict[str, str]:
    """Return the members of `archive` that are needed at run time, by installed path."""
    excluded_patterns: tuple[str, ...] = _EXCLUDED_PATTERNS
    if wheel.name.startswith("pygame_ce-"):
        excluded_patterns += _EXCLUDED_PYGAME_PATTERNS
    return {
        _LIBRARY_SCHEME_PATTERN.sub("", name): name
        for name in archive.namelist()
        if not (name.endswith("/") or any(fnmatch(name, pattern) for pattern in excluded_patterns))
    }


def _exceeds_size_limit(archive: zipfile.ZipFile) -> bool:
    members = archive.infolist()
    return len(members) > MAX_FILES or sum(member.file_size for member in members) > MAX_TOTAL_BYTES
