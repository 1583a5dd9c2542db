"""Inlines the JavaScript snippets of WebAssembly extension modules into pyodide.asm.js.

A module can have `EM_ASM` snippets, as SDL in pygame-ce does, and `EM_JS` functions. Emscripten
compiles both with `eval` at load time, which a Content-Security-Policy without 'unsafe-eval'
forbids.
"""

import io
import json
import re
from collections.abc import Iterable, Mapping
from typing import BinaryIO

from inputframe_web.site.wasm_format import (
    DATA_SECTION,
    iterate_sections,
    read_integer,
    read_vector,
)

_EM_ASM_TARGET = "ASM_CONSTS[start]"
_EM_JS_TARGET = "moduleExports[name]"
_EM_JS_PREFIX = "__em_js__"
_IMPORT_SECTION = 2
_GLOBAL_SECTION = 6
_EXPORT_SECTION = 7
_TABLE_KIND = 1
_MEMORY_KIND = 2
_GLOBAL_KIND = 3
#: The number of integers that describe an import, by kind: function, table, memory, global, tag.
_IMPORT_FIELD_COUNTS = (1, 3, 2, 2, 2)
_HAS_MAXIMUM_FLAG = 1


def inline_snippets(runtime_script: bytes, extension_modules: Iterable[bytes]) -> bytes:
    """Return `runtime_script`, patched to use inlined snippets of `extension_modules`.

    The patched script falls back to `eval` for any other snippet.
    """
    snippets: dict[str, str] = {}
    functions: dict[str, str] = {}
    for module in extension_modules:
        module_snippets, definitions = _read_javascript(module)
        snippets |= {snippet: _format_function(snippet) for snippet in module_snippets}
        for definition in definitions:
            signature, _, body = definition.partition("<::>")
            functions[definition] = f"({_format_parameters(signature)})=>{body}"
    script = _replace_eval(runtime_script.decode(), _EM_ASM_TARGET, "body", snippets)
    return _replace_eval(script, _EM_JS_TARGET, "jsString", functions).encode()


def _replace_eval(script: str, target: str, key: str, functions: Mapping[str, str]) -> str:
    """Make the assignment to `target` in `script` look up the expression `key` in `functions`."""
    if not functions:
        return script
    table = ",".join(f"{json.dumps(name)}:{source}" for name, source in functions.items())
    before, after = script.split(f"{target}=eval(func)")
    return f"{before}{target}={{{table}}}[{key}]??eval(func){after}"


def _format_parameters(signature: str) -> str:
    """Return the parameter names of the parenthesised C `signature`, separated by commas."""
    return "" if signature == "(void)" else ",".join(re.findall(r"(\w+)\s*[,)]", signature))


def _format_function(snippet: str) -> str:
    arity = max((int(index) + 1 for index in re.findall(r"\$(\d+)", snippet)), default=0)
    return f"({','.join(f'${index}' for index in range(arity))})=>{{{snippet}}}"


def _read_javascript(module: bytes) -> tuple[list[str], list[str]]:
    """Return the `EM_ASM` snippets and the `EM_JS` definitions of the side `module`.

    Both are NUL-terminated strings at addresses that the module exports.
    """
    sections = {index: io.BytesIO(contents) for index, contents in iterate_sections(module)}
    exports = {
        name: index
        for name, index in _read_exported_globals(sections[_EXPORT_SECTION]).items()
        if name in ("__start_em_asm", "__stop_em_asm") or name.startswith(_EM_JS_PREFIX)
    }
    if not exports:
        return [], []
    values = _read_global_values(sections[_GLOBAL_SECTION])
    imported_count = _count_imported_globals(sections[_IMPORT_SECTION])
    addresses = {name: values[index - imported_count] for name, index in exports.items()}
    sections[DATA_SECTION].read(5)  # The one segment's count, flags, and `global.get N; end`.
    data = read_vector(sections[DATA_SECTION])
    start, stop = (addresses.pop(f"__{end}_em_asm", 0) for end in ("start", "stop"))
    return (
        data[start:stop].decode().split("\0")[:-1],
        [data[address:].partition(b"\0")[0].decode() for address in addresses.values()],
    )


def _read_exported_globals(section: BinaryIO) -> dict[str, int]:
    exports = [
        (read_vector(section).decode(), read_integer(section), read_integer(section))
        for _ in range(read_integer(section))
    ]
    return {name: index for name, kind, index in exports if kind == _GLOBAL_KIND}


def _read_global_values(section: BinaryIO) -> list[int]:
    values = []
    for _ in range(read_integer(section)):
        section.read(3)  # The type, the mutability, and `i32.const`.
        values.append(read_integer(section))
        section.read(1)  # `end`
    return values


def _count_imported_globals(section: BinaryIO) -> int:
    global_count = 0
    for _ in range(read_integer(section)):
        read_vector(section)  # Module name.
        read_vector(section)  # Import name.
        kind = read_integer(section)
        if kind == _GLOBAL_KIND:
            global_count += 1
        fields = [read_integer(section) for _ in range(_IMPORT_FIELD_COUNTS[kind])]
        # A table or memory ends with its limits: flags, a minimum and an optional maximum.
        if kind in (_TABLE_KIND, _MEMORY_KIND) and fields[-2] & _HAS_MAXIMUM_FLAG:
            read_integer(section)
    return global_count
