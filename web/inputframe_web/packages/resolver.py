"""Resolves and downloads packages for the browser's platform with uv, and caches the results."""

import functools
import io
import json
import re
import subprocess
import sys
import tempfile
import tomllib
import zipfile
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, Self

from uv import find_uv_bin

from inputframe_web import runtime
from inputframe_web.cache import (
    compute_digest,
    get_cache_path,
    get_or_download_file,
    read_entry,
    write_entry,
)
from inputframe_web.errors import BuildError
from inputframe_web.packages import pyodide_index
from inputframe_web.packages.declarations import PROVIDED_PACKAGES
from inputframe_web.packages.index_settings import IndexSettings, read_index_settings
from inputframe_web.packages.wheel_files import is_valid_wheel
from inputframe_web.progress import ProgressCallback

_CACHE_DIRECTORY = "dependencies"
_PLATFORM_ARGUMENTS = (
    f"--python={sys.executable}",
    f"--python-version={runtime.PYTHON}",
    f"--python-platform=wasm32-{runtime.PLATFORM_TAG.removesuffix('_wasm32')}",
    # Building a source distribution would run the package's code.
    "--only-binary=:all:",
)
#: uv uses status 2 for every other error, such as an unreachable index.
_NO_SOLUTION_STATUS = 1
#: Refers to an option that the user did not pass and cannot change.
_SOURCE_BUILD_HINT_PATTERN = re.compile(r"\s*hint: Wheels are required.*")
#: The compatible tag with the lowest priority, so that any other wheel of a version is preferred.
_METADATA_WHEEL_SUFFIX = "-py30-none-any.whl"
#: Files that uv writes during installation. Scripts contain the path of the host's interpreter.
_INSTALLER_FILE_NAMES = (".lock", "INSTALLER", "REQUESTED", "direct_url.json", "uv_cache.json")
_SCRIPT_DIRECTORIES = ("bin", "Scripts")


@dataclass(frozen=True)
class ResolvedPackage:
    """One version of a package, and the source of its wheel."""

    name: str
    version: str
    #: If false, the wheel is on one of the user's package indexes.
    is_from_pyodide: bool
    has_native_code: bool
    #: The digests of the compatible wheels that the package index reported, as `sha256:...`.
    hashes: list[str]


class NoSolutionError(BuildError):
    """Raised when no set of browser wheels satisfies the requirements. Holds uv's explanation."""


class Resolver:
    """A context manager that runs uv only for requests whose result is not cached.

    Unsatisfiable requests are cached too, so that a rebuild needs no network. They are discarded
    if the context exits with an exception, so that a corrected index configuration takes effect.
    """

    def __init__(
        self,
        game_directory: Path,
        index_options: Sequence[tuple[str, str]],
        on_progress: ProgressCallback,
    ) -> None:
        self._game_directory = game_directory
        self._index_options = index_options
        self._on_progress = on_progress
        self._failure_entries: list[Path] = []
        self._temporary_directory = tempfile.TemporaryDirectory(prefix="inputframe-")
        self._work_directory = Path(self._temporary_directory.name)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, exception_type: object, *details: object) -> None:
        self._temporary_directory.cleanup()
        if exception_type:
            for path in self._failure_entries:
                path.unlink(missing_ok=True)

    def resolve_packages(
        self, requirements: Iterable[str], constraints: Iterable[str] = (), *, recurse: bool = True
    ) -> dict[str, ResolvedPackage]:
        """Return the packages that satisfy `requirements` and `constraints`, by name.

        Dependencies are included if `recurse` is true. Raises `NoSolutionError` or `BuildError`.
        """
        request = (sorted(set(requirements)), sorted(set(constraints)), recurse)
        if not request[0]:
            return {}
        key = compute_digest(runtime.VERSION, json.dumps([request, self._index_options]))
        path = get_cache_path(_CACHE_DIRECTORY, f"{key}.resolution")
        if (data := read_entry(path)) is None:
            data = json.dumps(self._compile_requirements(*request)).encode()
            write_entry(path, data)
        result = json.loads(data)
        if "error" in result:
            self._failure_entries.append(path)
            raise NoSolutionError(result["error"])
        return {package["name"]: ResolvedPackage(**package) for package in result["packages"]}

    def fetch_wheel(self, package: ResolvedPackage) -> Path:
        """Return the cached wheel of `package`, downloading it if necessary."""
        if package.is_from_pyodide:
            return pyodide_index.download_package(package.name, self._on_progress)
        key = compute_digest(runtime.PLATFORM_TAG, *package.hashes)
        return get_or_download_file(
            get_cache_path(_CACHE_DIRECTORY, f"{package.name}-{package.version}-{key}.whl"),
            lambda: self._download_wheel(package),
            is_valid_wheel,
        )

    def _compile_requirements(
        self, requirements: list[str], constraints: list[str], recurse: bool
    ) -> dict[str, Any]:
        self._on_progress(f"Resolving {', '.join(requirements)}")
        lock_path = self._work_directory / "pylock.toml"
        lock_path.unlink(missing_ok=True)  # uv would prefer the versions in an existing file.
        result = self._run_uv(
            "compile",
            self._write_lines("requirements.in", requirements),
            f"--constraints={self._write_lines('constraints.in', constraints)}",
            f"--excludes={self._write_lines('excludes.in', PROVIDED_PACKAGES)}",
            f"--output-file={lock_path}",
            *(() if recurse else ("--no-deps",)),
            extra_link=self._metadata_directory,
        )
        if result.returncode == _NO_SOLUTION_STATUS:
            return {"error": _SOURCE_BUILD_HINT_PATTERN.sub("", result.stderr).strip()}
        if result.returncode:
            raise BuildError(
                f"{', '.join(requirements)} could not be resolved. Check the network, and the "
                f"index that pip or uv is configured to use.\n{result.stderr.strip()}"
            )
        packages = tomllib.loads(lock_path.read_text("utf-8")).get("packages", [])
        return {"packages": [asdict(_parse_locked_package(package)) for package in packages]}

    def _download_wheel(self, package: ResolvedPackage) -> bytes:
        """Return a zip of the installed files of `package`. uv has no command to save a wheel."""
        self._on_progress(f"Downloading {package.name} {package.version}")
        requirement = " --hash=".join([f"{package.name}=={package.version}", *package.hashes])
        target = Path(tempfile.mkdtemp(dir=self._work_directory))
        result = self._run_uv(
            "install",
            f"--requirements={self._write_lines('requirements.in', [requirement])}",
            f"--target={target}",
            "--no-deps",
        )
        if result.returncode:
            raise BuildError(
                f"{package.name} {package.version} could not be downloaded. Check the network, "
                f"and the index that pip or uv is configured to use.\n{result.stderr.strip()}"
            )
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w") as wheel:
            for path in sorted(filter(Path.is_file, target.rglob("*"))):
                name = path.relative_to(target)
                if not (name.parts[0] in _SCRIPT_DIRECTORIES or name.name in _INSTALLER_FILE_NAMES):
                    wheel.writestr(zipfile.ZipInfo(name.as_posix()), path.read_bytes())
        return buffer.getvalue()

    def _run_uv(
        self, command: str, *arguments: str, extra_link: Path | None = None
    ) -> subprocess.CompletedProcess[str]:
        environment = dict(self._index_settings.environment)
        if extra_link:  # A `--find-links` argument would replace the variable.
            links = (environment.get("UV_FIND_LINKS"), extra_link.as_uri())
            environment["UV_FIND_LINKS"] = ",".join(filter(None, links))
        return subprocess.run(
            [
                *(find_uv_bin(), "pip", command, *arguments, *_PLATFORM_ARGUMENTS),
                *self._index_settings.arguments,
                *(f"--cache-dir={self._work_directory / 'cache'}", "--color=never", "--quiet"),
            ],
            cwd=self._game_directory,  # For uv.toml and [tool.uv].
            env=environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
        )

    def _write_lines(self, name: str, lines: Iterable[str]) -> str:
        """Write `lines` to the temporary file `name`, and return the file's path."""
        path = self._work_directory / name
        path.write_text("\n".join(lines), "utf-8")
        return str(path)

    @functools.cached_property
    def _index_settings(self) -> IndexSettings:
        return read_index_settings(self._index_options)

    @functools.cached_property
    def _metadata_directory(self) -> Path:
        directory = self._work_directory / "pyodide"
        directory.mkdir()
        _write_metadata_wheels(directory, pyodide_index.read_lock_entries())
        return directory


def _write_metadata_wheels(directory: Path, entries: Mapping[str, pyodide_index.LockEntry]) -> None:
    """Write a wheel with only metadata for each wheel in `entries`, as a candidate for uv."""
    wheel_entries = {name: entry for name, entry in entries.items() if not entry.is_shared_library}
    for entry in wheel_entries.values():
        stem = f"{entry.name.replace('-', '_')}-{entry.version}"
        fields = [
            *("Metadata-Version: 2.1", f"Name: {entry.name}", f"Version: {entry.version}"),
            *(f"Requires-Dist: {name}" for name in entry.dependencies if name in wheel_entries),
        ]
        with zipfile.ZipFile(directory / f"{stem}{_METADATA_WHEEL_SUFFIX}", "w") as wheel:
            wheel.writestr(f"{stem}.dist-info/METADATA", "\n".join(fields))


def _parse_locked_package(package: dict[str, Any]) -> ResolvedPackage:
    """Convert `package`, an entry of a pylock.toml file (PEP 751)."""
    wheels_by_location = {wheel.get("url") or wheel["path"]: wheel for wheel in package["wheels"]}
    index_wheels = {
        location: wheel.get("hashes", {})
        for location, wheel in wheels_by_location.items()
        if not location.endswith(_METADATA_WHEEL_SUFFIX)
    }
    file_names = list(index_wheels) or [
        pyodide_index.read_lock_entries()[package["name"]].file_name
    ]
    return ResolvedPackage(
        package["name"],
        package["version"],
        is_from_pyodide=not index_wheels,
        has_native_code=any("wasm32" in name for name in file_names),
        hashes=sorted(
            f"sha256:{hashes['sha256']}" for hashes in index_wheels.values() if "sha256" in hashes
        ),
    )
