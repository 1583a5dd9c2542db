"""Downloads Pyodide and other pinned npm packages, verifies their hashes and caches them."""

import base64
import functools
import hashlib
import shutil
import tempfile
import zlib
from pathlib import Path

from inputframe_web import archives
from inputframe_web.cache import get_cache_path, get_or_download_file
from inputframe_web.errors import BuildError
from inputframe_web.tools import run_tool

VERSION = "314.0.8"
#: The Python version of this Pyodide release.
PYTHON = "3.14.2"
PYTHON_SERIES = PYTHON.rpartition(".")[0]
#: The platform tag of wheels with native code for this Pyodide release (PEP 783).
PLATFORM_TAG = "pyemscripten_2026_0_wasm32"
DIRECTORY_NAME = f"pyodide-{VERSION}"
INTEGRITY = (
    "sha512-"
    "74Wq1kXOC+CCEzAfxuRAO701nAcCMLjf8NrwvWpu8S41dVMXwXmLQ05dYB+F4e46AdnGo0oq7YHSVUpHsoarLQ=="
)
#: The CRC-32 of each file, used to detect a corrupt cached copy.
FILES = {
    "pyodide.js": 0x1FA0A795,
    "pyodide.mjs": 0xF08FE42A,
    "pyodide.asm.mjs": 0x60CFDAFC,
    "pyodide.asm.wasm": 0x0BCE63E1,
    "pyodide-lock.json": 0x807B6176,
    "python_stdlib.zip": 0x23027B8F,
}
#: Constant data in pyodide.asm.wasm that only the modules with each name prefix read. The linker
#: keeps a module's constants together, between the docstrings of its neighbors in link order.
#: In a disassembly, every address in a range must be used by those modules' functions alone.
TABLE_ADDRESSES = {
    "_codecs_": range(0xC4000, 0x153000),
    "unicodedata": range(0x156000, 0x1FB000),
}


def get_runtime_directory() -> Path:
    """Return the cache directory with Pyodide's `FILES`, restoring missing or corrupt files."""
    download_once = functools.cache(_download_pyodide)
    for name in FILES:
        path = get_cache_path(DIRECTORY_NAME, name)
        get_or_download_file(path, lambda: download_once()[f"package/{name}"], _has_valid_checksum)  # noqa: B023
    return path.parent


def find_node_program(name: str) -> str:
    """Return the path of `node` or `npm`. Raises `BuildError` if `name` is not on PATH."""
    if path := shutil.which(name):
        return path
    raise BuildError(
        f"Building a site needs Node.js 18 or later with npm, and `{name}` is not on PATH. "
        "Install it from https://nodejs.org or with your package manager, then try again."
    )


def _has_valid_checksum(path: Path) -> bool:
    return zlib.crc32(path.read_bytes()) == FILES[path.name]


def _download_pyodide() -> dict[str, bytes]:
    return archives.read_tar(_download_npm_tarball("Pyodide", VERSION, INTEGRITY))


def fetch_npm_tarball(package_name: str, version: str, expected_integrity: str) -> Path:
    """Return the path of the cached npm tarball of `package_name` at `version`.

    A tarball that is missing or lacks `expected_integrity` is downloaded. Raises `BuildError`.
    """
    return get_or_download_file(
        get_cache_path(f"{package_name.removeprefix('@').replace('/', '-')}-{version}.tgz"),
        lambda: _download_npm_tarball(package_name, version, expected_integrity),
        lambda path: compute_integrity(path.read_bytes()) == expected_integrity,
    )


def _download_npm_tarball(package_name: str, version: str, expected_integrity: str) -> bytes:
    """Download and return the npm tarball of `package_name` at `version`.

    Raises `BuildError` if the tarball's hash differs from `expected_integrity`.
    """
    specifier = f"{package_name.lower()}@{version}"
    command = [find_node_program("npm"), "pack", specifier, "--loglevel=error"]
    message = f"npm could not fetch {package_name} {version}. Only the first build needs a network."
    with tempfile.TemporaryDirectory() as temporary_directory:
        run_tool(command, message, cwd=temporary_directory)
        tarball = next(Path(temporary_directory).glob("*.tgz")).read_bytes()
    actual_integrity = compute_integrity(tarball)
    if actual_integrity != expected_integrity:
        raise BuildError(
            f"The {package_name} {version} that npm fetched has the hash {actual_integrity}, "
            f"not {expected_integrity}. Try again, and check the output of "
            "`npm config get registry`."
        )
    return tarball


def compute_integrity(data: bytes) -> str:
    """Return the SHA-512 of `data` in the format of npm's `integrity` field."""
    return "sha512-" + base64.b64encode(hashlib.sha512(data).digest()).decode()
