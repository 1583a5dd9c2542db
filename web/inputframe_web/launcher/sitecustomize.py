"""Runs in the browser at interpreter start-up, so that later imports use precompiled bytecode.

An in-memory table saves each import several calls to Emscripten's JavaScript file system.
This module can import only built-in and frozen modules, because the table is not loaded yet.
"""

# ruff: noqa: PTH100, PTH123, PTH208

import gc
import marshal
import os
import sys
from _frozen_importlib import ModuleSpec
from _frozen_importlib_external import PathFinder, SourceFileLoader

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from types import CodeType

_BYTECODE_DIRECTORY = "/bytecode"
_HEADER_BYTES = 16
#: The contents of a .pyc file, by the path of its source.
_bytecode_by_path: dict[str, bytes] = {}
_loaded_table_names: set[str] = set()
#: Written by site/static_data.py. A file is `MODULE_NAME_PREFIX/ADDRESS`.
_STATIC_DATA_DIRECTORY = "/static-data"


class PrecompiledLoader(SourceFileLoader):
    """A module loader for precompiled bytecode.

    Overrides only `get_code`, so that resource loading and tracebacks work as for source files.
    """

    def get_code(self, fullname: str) -> "CodeType":
        """Return the precompiled code object of the module `fullname`."""
        code: CodeType = marshal.loads(memoryview(_bytecode_by_path[self.path])[_HEADER_BYTES:])
        return code


class _PrecompiledFinder:
    def find_spec(
        self, name: str, path: "Sequence[str] | None" = None, target: object = None
    ) -> ModuleSpec | None:
        for directory in sys.path if path is None else path:
            stem = f"{os.path.abspath(directory)}/{name.rpartition('.')[2]}"
            for source, search_locations in ((f"{stem}/__init__.py", [stem]), (f"{stem}.py", None)):
                if source in _bytecode_by_path:
                    spec = ModuleSpec(name, PrecompiledLoader(name, source), origin=source)
                    spec.has_location = True
                    spec.submodule_search_locations = search_locations
                    return spec
        return None


class _StaticDataFinder:
    """Finds nothing, but copies a built-in module's tables into memory before it is imported."""

    def __init__(self) -> None:
        self._prefixes = os.listdir(_STATIC_DATA_DIRECTORY)

    def find_spec(self, name: str, path: object = None, target: object = None) -> None:
        for prefix in self._prefixes:
            if name.startswith(prefix) and name in sys.builtin_module_names:
                from pyodide_js import _module

                (address,) = os.listdir(f"{_STATIC_DATA_DIRECTORY}/{prefix}")
                with open(f"{_STATIC_DATA_DIRECTORY}/{prefix}/{address}", "rb") as file:
                    data = file.read()
                _module.HEAPU8.subarray(int(address), int(address) + len(data)).assign(data)


def load_bytecode_tables() -> None:
    """Load the tables that have been added to the file system since the last call."""
    for table_name in sorted(set(os.listdir(_BYTECODE_DIRECTORY)) - _loaded_table_names):
        with open(f"{_BYTECODE_DIRECTORY}/{table_name}", "rb") as file:
            _bytecode_by_path.update(marshal.loads(file.read()))
        _loaded_table_names.add(table_name)


def resume_garbage_collection() -> None:
    """Enable garbage collection, with start-up objects frozen to shorten later pauses."""
    gc.freeze()
    if gc.get_threshold()[0] == 0:  # A non-zero threshold was set by the game.
        gc.set_threshold(*_default_thresholds)


# Imports create almost no garbage, so collection is disabled during start-up.
_default_thresholds = gc.get_threshold()
gc.set_threshold(0)
load_bytecode_tables()
sys.meta_path.insert(sys.meta_path.index(PathFinder), _PrecompiledFinder())
sys.meta_path.insert(0, _StaticDataFinder())
