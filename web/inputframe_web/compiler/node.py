"""Runs the compiler's jobs in Pyodide under Node, with precompiled start-up modules."""

import base64
import io
import zipfile
from collections.abc import Mapping, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

from inputframe_web import runtime
from inputframe_web.cache import compute_digest, get_or_create_entry
from inputframe_web.compiler.worker import Worker

STDLIB_DIRECTORY = f"/lib/python{runtime.PYTHON_SERIES}"
_COMPILER_DIRECTORY = Path(__file__).parent
_SOURCES = sorted([*_COMPILER_DIRECTORY.glob("[!.]*.py"), *_COMPILER_DIRECTORY.glob("[!.]*.cjs")])
#: Part of every cache key, so that a change to the compiler invalidates its cached output.
COMPILER_DIGEST = compute_digest(runtime.VERSION, *map(Path.read_bytes, _SOURCES))

#: By the value of `optimize`. Starting Pyodide takes far longer than compiling an edited module.
_idle_workers: dict[bool, Worker] = {}


def compile_sources(
    sources: Mapping[str, bytes], entry_path: str, *, optimize: bool
) -> dict[str, dict[str, Any]]:
    """Return the result of `compile_sources` in jobs.py. See `Worker` for `optimize`."""
    worker = _idle_workers.pop(optimize, None)
    if not (worker and worker.is_running):
        worker = _start_worker(optimize=optimize)
    encoded_sources = {path: base64.b64encode(source).decode() for path, source in sources.items()}
    # After an error or an interrupt the worker is discarded, since a reply may be outstanding.
    try:
        results: dict[str, dict[str, Any]] = worker.run_job(
            "modules", sources=encoded_sources, entry_path=entry_path
        )
    except BaseException:
        worker.close()
        raise
    _idle_workers[optimize] = worker
    return results


def compile_stdlib(imports: Sequence[str]) -> dict[str, bytes]:
    """Return the bytecode of the start-up modules and of all that `imports` need, by file name."""
    return _compile_stdlib_in(_start_worker(optimize=True), imports)


def get_stock_stdlib_path() -> Path:
    """Return the path of the standard library zip that ships with Pyodide."""
    return runtime.get_runtime_directory() / "python_stdlib.zip"


def _start_worker(*, optimize: bool) -> Worker:
    stdlib = get_or_create_entry("stdlib", COMPILER_DIGEST, _build_precompiled_stdlib)
    return Worker(stdlib, optimize=optimize)


def _compile_stdlib_in(worker: Worker, imports: Sequence[str]) -> dict[str, bytes]:
    with closing(worker):  # The job imports the modules, so a second one would include them too.
        compiled = worker.run_job("stdlib", imports=imports, stdlib_directory=STDLIB_DIRECTORY)
    return {name: base64.b64decode(bytecode) for name, bytecode in compiled.items()}


def _build_precompiled_stdlib() -> bytes:
    stock_stdlib = get_stock_stdlib_path().read_bytes()
    compiled = _compile_stdlib_in(Worker(stock_stdlib, optimize=True), [])
    buffer = io.BytesIO(stock_stdlib)
    with zipfile.ZipFile(buffer, "a") as library:
        for name, bytecode in compiled.items():
            library.writestr(f"{name}c", bytecode)
    return buffer.getvalue()
