"""Compiler jobs, which run in Pyodide under Node.

Import only modules that Pyodide loads at start-up: `compile_stdlib` ships every loaded module.
"""

import ast
import binascii
import contextlib
import functools
import gc
import importlib.util
import json
import marshal
import sys
import zipfile
import zipimport
from collections.abc import Callable, Iterator
from typing import Any

# Flags of 1 mark an unchecked hash-based pyc, so an import does not read the source file.
UNCHECKED_HEADER = importlib.util.MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)
_STATEMENT_LIST_FIELDS = ("body", "cases", "finalbody", "handlers", "orelse")


def run_job(request: str) -> str:
    """Run `request`, the JSON of a job's name and its arguments, and return the result as JSON.

    Bytes are Base64-encoded.
    """
    jobs: dict[str, Callable[..., object]] = {"modules": compile_sources, "stdlib": compile_stdlib}
    job, arguments = json.loads(request)
    return json.dumps(jobs[job](**arguments))


def compile_sources(sources: dict[str, str], entry_path: str) -> dict[str, dict[str, Any]]:
    """Return the bytecode and imports, or the syntax error, of each of `sources`, by path.

    The source at `entry_path` may use `await` at the top level.
    """
    gc.disable()  # Syntax trees have no cycles, but their allocation triggers many collections.
    results: dict[str, dict[str, Any]] = {}
    for path, source in sources.items():
        try:
            tree = ast.parse(binascii.a2b_base64(source), path)
            if sys.flags.optimize and "/inputframe/" in path:
                _strip_types(tree)
            flags = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT if path == entry_path else 0
            bytecode = _encode_base64(_compile_to_pyc(tree, path, flags))
            results[path] = {"bytecode": bytecode, "imports": sorted(set(_iter_imports(tree)))}
        except SyntaxError as error:
            results[path] = {"error": error.msg, "line": error.lineno, "text": error.text}
        except (MemoryError, RecursionError):
            results[path] = {"error": "too large or too deeply nested", "line": 0, "text": ""}
    return results


def compile_stdlib(imports: list[str], stdlib_directory: str) -> dict[str, str]:
    """Return bytecode, by source file, for the start-up modules and the modules in `imports`.

    Transitive imports are included.
    """
    archive = next(path for path in sys.path if path.endswith(".zip"))

    @functools.cache
    def compile_member(origin: str, source: bytes) -> bytes:
        return _compile_to_pyc(source, stdlib_directory + origin.removeprefix(archive))

    # zipimport would compile each module twice, and its result would not be reused below.
    vars(zipimport)["_compile_source"] = lambda origin, source: marshal.loads(
        compile_member(origin, source)[len(UNCHECKED_HEADER) :]
    )
    for name in imports:
        # An import that fails here also fails in the browser, where the game may handle the error.
        with contextlib.suppress(Exception):
            importlib.import_module(name)
    specs = [getattr(module, "__spec__", None) for module in list(sys.modules.values())]
    origins = {spec.origin for spec in specs if spec and (spec.origin or "").startswith(archive)}
    results = {}
    with zipfile.ZipFile(archive) as library:
        for origin in sorted(origins):
            name = origin.removeprefix(f"{archive}/")
            if name.endswith(".pyc"):
                results[name.removesuffix("c")] = _encode_base64(library.read(name))
            else:
                results[name] = _encode_base64(compile_member(origin, library.read(name)))
    return results


def _compile_to_pyc(source: bytes | ast.Module, path: str, flags: int = 0) -> bytes:
    code = compile(source, path, "exec", flags, dont_inherit=True)
    return UNCHECKED_HEADER + marshal.dumps(code)


def _strip_types(tree: ast.Module) -> None:
    """Remove the type annotations from `tree`.

    The library never reads annotations, and annotations increase import time.
    """
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            node.returns = None
        elif isinstance(node, ast.arg):
            node.annotation = None
        elif isinstance(node, ast.AnnAssign):
            # A NamedTuple or dataclass field must keep some annotation.
            node.annotation = ast.copy_location(ast.Name("object", ast.Load()), node.annotation)
        elif isinstance(node, ast.ImportFrom) and node.module == "__future__":
            # Substitute a no-op feature. With `annotations`, `object` would become a string that
            # has to be compiled at import time.
            node.names = [ast.copy_location(ast.alias("generator_stop"), node)]


def _iter_imports(tree: ast.Module) -> Iterator[str]:
    # Unlike `ast.walk`, this skips expressions, which are most of the nodes.
    pending: list[ast.AST] = [tree]
    while pending:
        node = pending.pop()
        for field in _STATEMENT_LIST_FIELDS:
            pending += getattr(node, field, ())
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = "." * node.level + (node.module or "")
            yield module
            yield from (f"{module}{'.' if node.module else ''}{alias.name}" for alias in node.names)


def _encode_base64(data: bytes) -> str:
    return binascii.b2a_base64(data, newline=False).decode()
