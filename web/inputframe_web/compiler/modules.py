"""Compiles the modules of a game and of the game's dependencies to bytecode."""

import base64
import json
import marshal
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from inputframe_web import archives
from inputframe_web.cache import compute_digest, get_entry_path, read_entry, write_entry
from inputframe_web.compiler.node import COMPILER_DIGEST, compile_sources
from inputframe_web.errors import BuildError


@dataclass(frozen=True)
class CompiledModules:
    """An archive of module bytecode, and the names that the compiled modules import."""

    archive: bytes
    #: By browser path. A relative name starts with a dot.
    imports_by_path: dict[str, set[str]]
    #: The message for each module with a syntax error, by browser path.
    errors_by_path: dict[str, str]

    @property
    def imports(self) -> set[str]:
        """The absolute names that any of the modules imports."""
        names = (name for names in self.imports_by_path.values() for name in names)
        return {name for name in names if not name.startswith(".")}


def compile_modules(
    modules: Mapping[str, Path],
    *,
    optimize: bool,
    ignore_errors: bool = False,
    entry_path: str = "",
    standalone_path: str = "",
) -> CompiledModules:
    """Return the bytecode of `modules`, keyed by browser path. Node runs only on a cache miss.

    A module with a syntax error raises `BuildError`, or is omitted if `ignore_errors` is true.
    The module at `entry_path` may use `await` at the top level. The one at `standalone_path` is
    stored as a .pyc file, which Python can import before the bytecode table is loaded.
    """
    sources = {path: file.read_bytes() for path, file in modules.items()}
    kind = "lean-bytecode" if optimize else "bytecode"
    entry_paths = {
        path: get_entry_path(
            kind, compute_digest(COMPILER_DIGEST, path, str(path == entry_path), sources[path])
        )
        for path in sources
    }
    results = {
        path: json.loads(cached) for path in sources if (cached := read_entry(entry_paths[path]))
    }
    uncached_sources = {path: source for path, source in sources.items() if path not in results}
    if uncached_sources:
        results |= compile_sources(uncached_sources, entry_path, optimize=optimize)
        for path in uncached_sources:
            write_entry(entry_paths[path], json.dumps(results[path]).encode())
    errors = {
        path: _format_syntax_error(modules[path], result)
        for path, result in sorted(results.items())
        if "error" in result
    }
    if errors and not ignore_errors:
        raise BuildError("\n".join(errors.values()))
    results = {path: result for path, result in results.items() if "error" not in result}
    bytecode = {path: base64.b64decode(result["bytecode"]) for path, result in results.items()}
    files = {f"{standalone_path}c": bytecode.pop(standalone_path)} if standalone_path else {}
    return CompiledModules(
        archives.pack_cached_archive(files | build_bytecode_table(bytecode)),
        {path: set(result["imports"]) for path, result in results.items()},
        errors,
    )


def build_bytecode_table(bytecode: Mapping[str, bytes]) -> dict[str, bytes]:
    """Return `{path: data}` for the marshaled `bytecode` that `launcher/sitecustomize.py` loads."""
    # Marshal version 2 is deterministic, and every Python version can read it.
    table = marshal.dumps(dict(sorted(bytecode.items())), 2)
    return {f"/bytecode/{compute_digest(table)}": table}


def _format_syntax_error(file: Path, result: dict[str, Any]) -> str:
    location = f"{file}:{result['line']}" if result["line"] else file
    return (
        f"{location}: SyntaxError: {result['error']}\n    {(result['text'] or '').strip()}".rstrip()
    )
