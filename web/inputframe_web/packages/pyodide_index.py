"""Downloads packages from Pyodide's index, and verifies them against the runtime's lock file."""

import functools
import hashlib
import json
import os
from collections.abc import Mapping
from dataclasses import dataclass
from http.client import HTTPException
from pathlib import Path
from urllib.request import urlopen

from packaging.utils import canonicalize_name

from inputframe_web import runtime
from inputframe_web.cache import get_cache_path, get_or_download_file
from inputframe_web.errors import BuildError
from inputframe_web.progress import ProgressCallback
from inputframe_web.source.limits import MAX_TOTAL_BYTES

#: Overrides the base URL of Pyodide's packages. An empty value disables the download.
MIRROR_VARIABLE = "INPUTFRAME_PYODIDE_PACKAGES"
_DEFAULT_BASE_URL = f"https://cdn.jsdelivr.net/pyodide/v{runtime.VERSION}/full/"
_TIMEOUT_SECONDS = 20


@dataclass(frozen=True)
class LockEntry:
    """One package of Pyodide's lock file. Package names are normalised."""

    name: str
    version: str
    file_name: str
    sha256: str
    dependencies: tuple[str, ...]
    import_names: tuple[str, ...]
    #: Whether the file is a zip of shared libraries instead of a wheel.
    is_shared_library: bool


def read_lock_entries() -> Mapping[str, LockEntry]:
    """Return the packages of the runtime's lock file, by normalised name."""
    return _parse_lock_file((runtime.get_runtime_directory() / "pyodide-lock.json").read_bytes())


def download_package(name: str, on_progress: ProgressCallback) -> Path:
    """Return the cached file of the package `name`, downloading the file if necessary.

    Raises `BuildError` if the download is disabled, fails, or differs from the lock file's hash.
    """
    entry = read_lock_entries().get(canonicalize_name(name))
    if entry is None:
        raise BuildError(f"Pyodide {runtime.VERSION} has no package named {name!r}.")
    return get_or_download_file(
        get_cache_path(f"wheels-{runtime.VERSION}", entry.file_name),
        lambda: _download_file(entry, on_progress),
        lambda path: hashlib.sha256(path.read_bytes()).hexdigest() == entry.sha256,
    )


@functools.lru_cache(1)
def _parse_lock_file(data: bytes) -> dict[str, LockEntry]:
    entries = (
        LockEntry(
            canonicalize_name(name),
            package["version"],
            package["file_name"],
            package["sha256"],
            tuple(map(canonicalize_name, package["depends"])),
            tuple(package["imports"]),
            package["package_type"] == "shared_library",
        )
        for name, package in json.loads(data)["packages"].items()
        if not name.endswith("-tests")
    )
    return {entry.name: entry for entry in entries}


def _download_file(entry: LockEntry, on_progress: ProgressCallback) -> bytes:
    description = f"{entry.name} {entry.version}"
    base_url = os.environ.get(MIRROR_VARIABLE, _DEFAULT_BASE_URL)
    if not base_url:
        raise BuildError(
            f"{description} must be downloaded from Pyodide's index, but {MIRROR_VARIABLE} is "
            "empty. Unset the variable, or set it to the URL of a mirror."
        )
    url = f"{base_url.removesuffix('/')}/{entry.file_name}"
    on_progress(f"Downloading {description}")
    try:
        with urlopen(url, timeout=_TIMEOUT_SECONDS) as response:
            data: bytes = response.read(MAX_TOTAL_BYTES)
    except (OSError, HTTPException) as error:
        raise BuildError(
            f"{description} could not be downloaded from {url}: {error}. Check the network, or "
            f"set {MIRROR_VARIABLE} to the URL of a mirror."
        ) from error
    except ValueError as error:
        raise BuildError(f"{MIRROR_VARIABLE} is not a valid URL: {error}") from error
    if (actual_hash := hashlib.sha256(data).hexdigest()) != entry.sha256:
        raise BuildError(
            f"{url} has the hash {actual_hash}, not {entry.sha256}, so it was discarded. "
            "It may be truncated. Try again."
        )
    return data
