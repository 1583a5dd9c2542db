"""Builds a bytecode archive of the standard library modules that a game imports."""

import json
import zipfile
from collections.abc import Set

from inputframe_web import archives
from inputframe_web.cache import compute_digest, get_or_create_entry
from inputframe_web.compiler.modules import build_bytecode_table
from inputframe_web.compiler.node import (
    COMPILER_DIGEST,
    STDLIB_DIRECTORY,
    compile_stdlib,
    get_stock_stdlib_path,
)

# Codecs are imported dynamically. Reading a zip file, such as the stock library, needs cp437.
_CODECS = {f"encodings.{name}" for name in ("ascii", "cp437", "latin_1", "utf_8_sig")}


def build_minimal_stdlib(imports: Set[str]) -> bytes:
    """Return an archive of the modules that `imports` need, and an index of all stock modules.

    The page uses the index to fetch the remaining modules on demand.
    """
    stock_modules = _list_stock_modules()
    required_modules = sorted((imports | _CODECS) & stock_modules.keys())

    def build_archive() -> bytes:
        compiled = compile_stdlib(required_modules)
        files = {f"{STDLIB_DIRECTORY}/stock_modules.json": json.dumps(stock_modules).encode()}
        table = {}
        for name, bytecode in compiled.items():
            # Python imports codecs before the importer for the bytecode table is installed.
            if name.startswith("encodings/"):
                files[f"{STDLIB_DIRECTORY}/{name}c"] = bytecode
            else:
                table[f"{STDLIB_DIRECTORY}/{name}"] = bytecode
        return archives.pack_archive(files | build_bytecode_table(table))

    return get_or_create_entry(
        "stdlib", compute_digest(COMPILER_DIGEST, archives.FORMAT, *required_modules), build_archive
    )


def _list_stock_modules() -> dict[str, str]:
    with zipfile.ZipFile(get_stock_stdlib_path()) as library:
        files = [name for name in library.namelist() if name.endswith(".py")]
    return {
        file.removesuffix(".py").removesuffix("/__init__").replace("/", "."): file for file in files
    }
