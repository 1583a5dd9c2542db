"""Builds the JavaScript files of a site: the page's bundles and Pyodide's scripts."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from inputframe_web import runtime
from inputframe_web.cache import compute_digest
from inputframe_web.resources import PACKAGE
from inputframe_web.site.downloads import (
    compute_integrity,
    create_compressed_entry,
    create_file_entry,
)
from inputframe_web.site.embedded_javascript import inline_snippets
from inputframe_web.site.esbuild import bundle_modules

_SOURCE_DIRECTORIES = ("bridge", "page")
_SERVICE_WORKER_URL = "service-worker.js"
#: The large scripts that the first frame needs. A host may compress nothing.
_COMPRESSED_ROLES = ("emscripten", "loader")
#: By role. Every role but "worker" is a key of the manifest's `scripts`.
_ENTRY_POINTS = {
    "shell": "page/shell.js",
    "loader": "page/loader.js",
    "share": "page/share/dialog.js",
    "pygame": "page/pygame/index.js",
    "worker": "page/offline/service-worker.js",
}


class ScriptFile(NamedTuple):
    """The URL and contents of one JavaScript file of a site."""

    url: str
    data: bytes


def build_page_scripts(*, has_pygame: bool) -> dict[str, ScriptFile]:
    """Return the page's bundles by role, in a directory named after a digest of the bundles.

    `has_pygame` is whether the site includes pygame-ce.
    """
    bundles_by_path = bundle_modules(_read_sources(), list(_ENTRY_POINTS.values()))
    bundles = {role: bundles_by_path[path] for role, path in _ENTRY_POINTS.items()}
    if not has_pygame:
        del bundles["pygame"]
    # The page includes the shell both inline and as a file. The guard runs only the first copy.
    bundles["shell"] = b"if (!window.inputframe) {\n" + bundles["shell"] + b"}\n"
    # A service worker controls only its own directory, and its URL must not change.
    worker = ScriptFile(_SERVICE_WORKER_URL, bundles.pop("worker"))
    directory = f"scripts-{compute_digest(*bundles, *bundles.values())}"
    return {"worker": worker} | {
        role: ScriptFile(f"{directory}/{_ENTRY_POINTS[role]}", data)
        for role, data in bundles.items()
    }


def read_runtime_scripts(
    runtime_directory: Path, extension_modules: Iterable[bytes]
) -> dict[str, ScriptFile]:
    """Return Pyodide's two scripts from `runtime_directory`, by role.

    The JavaScript snippets of `extension_modules` are inlined.
    """
    original_script = (runtime_directory / "pyodide.asm.mjs").read_bytes()
    script = inline_snippets(original_script, extension_modules)
    prefix = "" if script == original_script else f"{compute_digest(script)}-"
    # Many hosts have no MIME type for .mjs.
    api_script = (runtime_directory / "pyodide.mjs").read_bytes()
    return {
        "pyodide": ScriptFile(f"{runtime.DIRECTORY_NAME}/pyodide.module.js", api_script),
        "emscripten": ScriptFile(f"{runtime.DIRECTORY_NAME}/{prefix}pyodide.asm.js", script),
    }


def create_script_entries(
    scripts: Mapping[str, ScriptFile],
) -> tuple[dict[str, object], dict[str, bytes]]:
    """Return the `ScriptFile` entries (see page/types.d.ts) of `scripts`, and the files by URL."""
    entries: dict[str, object] = {}
    files = dict(scripts.values())
    for role, (url, data) in scripts.items():
        entry = create_file_entry(url, data)
        if role in _COMPRESSED_ROLES:
            entry, compressed_files = create_compressed_entry(url, data)
            files |= compressed_files
        entries[role] = entry | {"integrity": compute_integrity(data)}
    return entries, files


def _read_sources() -> dict[str, bytes]:
    return {
        path.relative_to(PACKAGE).as_posix(): path.read_bytes()
        for directory in _SOURCE_DIRECTORIES
        for path in sorted((PACKAGE / directory).rglob("[!.]*.js"))
    }
