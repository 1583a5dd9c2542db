"""Downloads, verifies and patches the pinned sources of pygame-ce and its C libraries."""

import hashlib
import os
import shutil
import tarfile
import tomllib
from collections.abc import Iterable
from contextlib import suppress
from http.client import HTTPException
from pathlib import Path
from urllib.request import urlopen

from inputframe_web.errors import BuildError
from inputframe_web.packages.pygame_wheel.toolchain import EmscriptenToolchain

PYGAME_VERSION = "2.5.9"
#: Overrides the base URL of the archive that serves each source file under its SHA-1.
ARCHIVE_VARIABLE = "INPUTFRAME_SOURCE_ARCHIVE"
_DEFAULT_ARCHIVE_URL = "https://snapshot.debian.org/file/"
_TIMEOUT_SECONDS = 60
_PYGAME_SHA256 = "3c5fc2def54d7efa57cdbfb8ab00db8f36625d3fc24240aa25798bdaab04b1d0"
_DEBIAN_SUITE = "trixie"
_KEYRING = Path("/usr/share/keyrings/debian-archive-keyring.gpg")
_DIRECTORY = Path(__file__).parent
# `pip download` queries the build backend for metadata, and the real backend needs a native SDL.
_METADATA_BACKEND = """import os, shutil

def prepare_metadata_for_build_wheel(directory, config_settings=None):
    os.mkdir(f"{directory}/pygame_ce.dist-info")
    shutil.copy("PKG-INFO", f"{directory}/pygame_ce.dist-info/METADATA")
    return "pygame_ce.dist-info"
"""


def fetch_sources(toolchain: EmscriptenToolchain) -> None:
    """Extract each pinned source archive into a subdirectory of `toolchain.directory`."""
    pins = tomllib.loads((_DIRECTORY / "sources.toml").read_text("utf-8"))
    if shutil.which("apt-get") and _KEYRING.exists():
        # The system's mirror is faster, but it keeps only current versions.
        with suppress(BuildError):
            _download_with_apt(toolchain, [pin["file"].partition("_")[0] for pin in pins.values()])
    for name, pin in pins.items():
        archive = toolchain.directory / pin["file"]
        if not archive.exists():
            download_archived_file(pin["sha1"], archive)
        extract_source(archive, pin["sha256"], toolchain.directory / name)
    extract_source(_download_pygame(toolchain), _PYGAME_SHA256, toolchain.directory / "pygame")


def apply_patches(toolchain: EmscriptenToolchain, series_names: Iterable[str]) -> None:
    """Apply the files in each of the `patches` subdirectories `series_names`, in name order."""
    for series_name in series_names:
        for patch in sorted((_DIRECTORY / "patches" / series_name).glob("*.patch")):
            toolchain.run_command("patch", "--strip=1", "--fuzz=0", "--input", patch)


def download_archived_file(sha1: str, destination: Path) -> None:
    """Write the file with the hash `sha1` from Debian's permanent archive to `destination`."""
    url = f"{os.environ.get(ARCHIVE_VARIABLE, _DEFAULT_ARCHIVE_URL).removesuffix('/')}/{sha1}"
    try:
        with urlopen(url, timeout=_TIMEOUT_SECONDS) as response:
            destination.write_bytes(response.read())
    except (OSError, HTTPException, ValueError) as error:
        raise BuildError(
            f"{destination.name} could not be downloaded from {url}: {error}. Try again, or set "
            f"{ARCHIVE_VARIABLE} to a mirror."
        ) from error


def extract_source(archive: Path, expected_sha256: str, destination: Path) -> None:
    """Extract the top-level directory of `archive` as `destination`.

    Raises `BuildError` if the hash of `archive` is not `expected_sha256`.
    """
    if (actual_sha256 := hashlib.sha256(archive.read_bytes()).hexdigest()) != expected_sha256:
        raise BuildError(
            f"{archive.name} has the hash {actual_sha256}, not {expected_sha256}. Try again."
        )
    staging_directory = destination.with_name(f"{destination.name}-extracted")
    with tarfile.open(archive) as tar:
        tar.extractall(staging_directory)
    [top_directory] = staging_directory.iterdir()
    top_directory.rename(destination)


def _download_pygame(toolchain: EmscriptenToolchain) -> Path:
    (toolchain.directory / "mesonpy.py").write_text(_METADATA_BACKEND)
    toolchain.run_command(
        *("python", "-m", "pip", "download", f"pygame-ce=={PYGAME_VERSION}"),
        *("--no-deps", "--no-build-isolation", "--no-binary=pygame-ce"),
        PYTHONPATH=str(toolchain.directory),
    )
    return toolchain.directory / f"pygame_ce-{PYGAME_VERSION}.tar.gz"


def _download_with_apt(toolchain: EmscriptenToolchain, packages: list[str]) -> None:
    """Download the source `packages` from the system's Debian mirror, if it has one.

    A private apt state avoids the need for root.
    """
    repository_urls = toolchain.run_command(
        "apt-get", "indextargets", "--no-release-info", "--format=$(REPO_URI)"
    )
    mirror = next((url for url in repository_urls.split() if url.endswith("/debian/")), None)
    if mirror is None:
        return
    apt_directory = toolchain.directory / "apt"
    for name in ("lists/partial", "cache", "parts"):
        (apt_directory / name).mkdir(parents=True)
    line = f"deb-src [signed-by={_KEYRING}] {mirror} {_DEBIAN_SUITE} main\n"
    (apt_directory / "sources.list").write_text(line)
    apt_get = (
        "apt-get",
        f"-oDir::Etc::SourceList={apt_directory}/sources.list",
        f"-oDir::Etc::SourceParts={apt_directory}/parts",
        f"-oDir::State::Lists={apt_directory}/lists",
        f"-oDir::Cache={apt_directory}/cache",
    )
    toolchain.run_command(*apt_get, "update")
    toolchain.run_command(*apt_get, "source", "--download-only", *packages)
