"""Inspects WebAssembly extension modules and shared libraries."""

import re

_WASM_SIGNATURE = b"\0asm"
#: Chromium refuses to compile or instantiate a larger module synchronously on the main thread.
_MAX_SYNCHRONOUS_BYTES = 8_000_000
_MODULE_NAME_PATTERN = re.compile(rb"(?<=\0)[A-Za-z_][\w.]{1,40}(?=\0)")
#: Common strings that are also the names of large or interactive standard modules.
_UNLIKELY_IMPORTS = {"__main__", "antigravity", "code", "profile", "this", "trace"}
_CYTHON_SIGNATURE = b"cython_runtime"
#: Cython compresses its string table, so these common imports are assumed instead of found.
_CYTHON_IMPORTS = {
    *("collections.abc", "copy", "copyreg", "enum", "functools", "numbers", "operator", "pickle"),
    *("re", "secrets", "threading", "warnings"),
}


def is_native_module(data: bytes) -> bool:
    """Return whether `data` is a WebAssembly module that Emscripten can link dynamically."""
    return data.startswith(_WASM_SIGNATURE) and b"dylink" in data[:32]


def needs_preloading(module: bytes) -> bool:
    """Return whether `module` is too large for an `import` statement to load in every browser."""
    return len(module) > _MAX_SYNCHRONOUS_BYTES


def find_possible_imports(module: bytes) -> set[str]:
    """Return the C strings in `module` that may be the names of modules that it imports."""
    names = {name.decode() for name in _MODULE_NAME_PATTERN.findall(module)} - _UNLIKELY_IMPORTS
    return names | _CYTHON_IMPORTS if _CYTHON_SIGNATURE in module else names
