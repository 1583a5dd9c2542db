"""Creates Pyodide's files in a site, and the manifest's entries for them."""

import json
from pathlib import Path
from typing import Any

from inputframe_web import runtime
from inputframe_web.cache import compute_digest
from inputframe_web.compiler.node import STDLIB_DIRECTORY
from inputframe_web.layout import ROOT
from inputframe_web.packages.gather import PackageArchives
from inputframe_web.site.downloads import create_compressed_entry, create_file_entry
from inputframe_web.site.scripts import create_script_entries, read_runtime_scripts


def create_runtime_files(
    runtime_directory: Path, wasm: bytes, packages: PackageArchives
) -> tuple[dict[str, Any], dict[str, bytes]]:
    """Return the manifest's entries, and the files by URL, for `wasm` and `packages`."""
    scripts = read_runtime_scripts(runtime_directory, packages.extension_modules)
    script_entries, files = create_script_entries(scripts)
    wasm_url = f"{runtime.DIRECTORY_NAME}/{compute_digest(wasm)}-pyodide.asm.wasm"
    wasm_entry, wasm_files = create_compressed_entry(wasm_url, wasm)
    stdlib_url = f"{runtime.DIRECTORY_NAME}/python_stdlib.zip"
    files[stdlib_url] = (runtime_directory / "python_stdlib.zip").read_bytes()
    lock_info = json.loads((runtime_directory / "pyodide-lock.json").read_bytes())["info"]
    entries = {
        "lockFile": {"info": lock_info, "packages": {}},
        "pythonPath": f"{ROOT}:{STDLIB_DIRECTORY}",
        "preloadedLibraries": packages.preloaded_paths,
        "scripts": script_entries,
        "wasm": wasm_entry,
        "stockLibrary": create_file_entry(stdlib_url, files[stdlib_url]),
    }
    return entries, files | wasm_files
