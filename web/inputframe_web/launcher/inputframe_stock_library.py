"""Runs in the browser: downloads Pyodide's complete standard library on demand."""

import contextlib
import functools
import json
import linecache
import sys
import zipfile
from collections.abc import Callable
from importlib.machinery import ModuleSpec
from importlib.util import spec_from_file_location
from pathlib import Path
from typing import Any

_STDLIB_DIRECTORY = Path(linecache.__file__).parent


class DownloadError(BaseException):
    """Raised when the standard library download fails.

    Derives from `BaseException`, so that a game's handler for a missing module does not catch the
    error.
    """


class StockLibraryFinder:
    """Finds the standard modules that the build omitted, and the source of precompiled modules.

    `download_archive` blocks, and returns the path of python_stdlib.zip, or None on failure.
    `report_failure` stops the game and displays the download error.
    """

    def __init__(
        self, download_archive: Callable[[], str | None], report_failure: Callable[[], None]
    ) -> None:
        self._download_archive = download_archive
        self._report_failure = report_failure

    def install_hooks(self) -> None:
        """Append this finder to `sys.meta_path`, and patch `linecache` for tracebacks."""
        sys.meta_path.append(self)
        original_updatecache = linecache.updatecache

        def update_line_cache(filename: str, module_globals: Any = None) -> list[str]:
            if filename.startswith(f"{_STDLIB_DIRECTORY}/"):
                # On failure, the traceback is shown without source lines.
                with contextlib.suppress(DownloadError, KeyError):
                    self._extract_file(filename.removeprefix(f"{_STDLIB_DIRECTORY}/"))
            return original_updatecache(filename, module_globals)

        linecache.updatecache = update_line_cache

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        """Return the spec of module `name`. A name that is not in the index causes no download."""
        relative_path = self._paths_by_module.get(name)
        if not relative_path:
            return None
        try:
            return spec_from_file_location(name, self._extract_file(relative_path))
        except DownloadError:
            self._report_failure()
            raise

    @functools.cached_property
    def _paths_by_module(self) -> dict[str, str]:
        index: dict[str, str] = json.loads((_STDLIB_DIRECTORY / "stock_modules.json").read_bytes())
        return index

    @functools.cached_property
    def _archive(self) -> zipfile.ZipFile:
        if path := self._download_archive():
            return zipfile.ZipFile(path)
        raise DownloadError("python_stdlib.zip could not be downloaded")

    def _extract_file(self, relative_path: str) -> str:
        return self._archive.extract(relative_path, _STDLIB_DIRECTORY)
