"""Writes a site to a directory. Never deletes a file that a build did not create."""

import contextlib
from collections.abc import Iterable, Mapping
from pathlib import Path

from inputframe._internal_api import read_optional_text, remove_partial_files, write_file_atomically
from inputframe_web.cache import create_lock
from inputframe_web.errors import BuildError
from inputframe_web.layout import MANIFEST


def check_output_directory(directory: Path) -> None:
    """Raise `BuildError` unless `directory` is missing, empty, or a previous build."""
    if directory.exists() and not directory.is_dir():
        raise BuildError(f"{directory} is a file. Pass a new or empty directory as --out.")
    # Check for the manifest last: a concurrent build creates it before any other file.
    if directory.exists() and any(directory.iterdir()) and not (directory / MANIFEST).exists():
        raise BuildError(
            f"{directory} contains files that inputframe did not create. "
            "Pass a new or empty directory as --out."
        )


def write_site(files: Mapping[str, bytes], directory: Path) -> None:
    """Replace the site in `directory` with `files`.

    An interrupted write leaves the old or the new site intact.
    """
    directory = directory.resolve()
    with create_lock(directory):
        check_output_directory(directory)
        directory.mkdir(parents=True, exist_ok=True)
        (directory / MANIFEST).touch()
        stale_names = set(_read_manifest(directory)) - files.keys()
        for name in (MANIFEST, *files):
            remove_partial_files(directory / name)
        _write_manifest(directory, [*files, *stale_names])
        for name in sorted(files, key=lambda name: name == "index.html"):
            write_file_atomically(directory / name, files[name])
        for name in stale_names:
            _remove_file(directory / name, directory)
        _write_manifest(directory, files)


def read_site(directory: Path) -> dict[str, bytes]:
    """Return the files that `write_site` wrote to `directory`, by relative path."""
    return {name: (directory / name).read_bytes() for name in _read_manifest(directory)}


def _read_manifest(directory: Path) -> list[str]:
    return read_optional_text(directory / MANIFEST, "replace").replace("\0", "").splitlines()


def _write_manifest(directory: Path, names: Iterable[str]) -> None:
    write_file_atomically(
        directory / MANIFEST, "".join(f"{name}\n" for name in sorted(names)).encode()
    )


def _remove_file(path: Path, site_directory: Path) -> None:
    path = path.resolve()
    if path.parent.is_relative_to(site_directory) and not path.is_dir():
        remove_partial_files(path)
        path.unlink(missing_ok=True)
        with contextlib.suppress(OSError):  # Stops at the first directory that is not empty.
            for parent in path.parents:
                parent.rmdir()
