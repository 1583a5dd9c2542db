"""Bundles JavaScript modules with a pinned esbuild, which is fetched once with npm and cached.

The WebAssembly build of esbuild is used, so that one package and one hash cover every platform.
"""

import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path

from inputframe_web import archives, runtime
from inputframe_web.cache import compute_digest, get_or_create_entry
from inputframe_web.tools import run_tool

VERSION = "0.28.2"
INTEGRITY = (
    "sha512-"
    "GccVwhv3mmOUVQHCQm2Ox/rby8n/EqUwvZxE6Pjfikrq/lWw9g9WX/u9EykWnpot3Ko6j426DgQdea2xWKIAQA=="
)
# The empty tsconfig keeps a tsconfig.json in a parent directory from changing the output.
_OPTIONS: tuple[str, ...] = ("--bundle", "--format=esm", "--tsconfig-raw={}", "--log-level=error")
# Names are kept, for stack traces and for the extraction of translatable messages.
_OPTIONS += ("--minify-whitespace", "--line-limit=200")


def bundle_modules(sources: Mapping[str, bytes], entry_points: Sequence[str]) -> dict[str, bytes]:
    """Return one self-contained ES module for each path in `entry_points`, keyed by that path.

    `sources` maps relative POSIX paths to file contents, and includes `entry_points`. The result is
    cached by content. Raises `BuildError` on a syntax error or an unresolved import.
    """
    cache_key = compute_digest(
        VERSION, archives.FORMAT, *_OPTIONS, *entry_points, *sources, *sources.values()
    )
    archive = get_or_create_entry(
        "scripts", cache_key, lambda: archives.pack_archive(_run_esbuild(sources, entry_points))
    )
    return archives.unpack_archive(archive)


def fetch_tarball() -> Path:
    """Return the path of esbuild's cached npm tarball, downloading a missing or corrupt tarball."""
    return runtime.fetch_npm_tarball("esbuild-wasm", VERSION, INTEGRITY)


def _run_esbuild(sources: Mapping[str, bytes], entry_points: Sequence[str]) -> dict[str, bytes]:
    node = runtime.find_node_program("node")
    with tempfile.TemporaryDirectory() as temporary_directory:
        root = Path(temporary_directory)
        _write_files(root, archives.read_tar(fetch_tarball().read_bytes()))
        _write_files(root / "src", sources)
        # The run is too short for V8's optimising compiler to pay off.
        command = [node, "--liftoff-only", root / "package/bin/esbuild", *_OPTIONS]
        command += ["--outbase=.", "--outdir=../out", *entry_points]
        run_tool(command, f"esbuild failed under Node ({node}):", cwd=root / "src")
        return {path: (root / "out" / path).read_bytes() for path in entry_points}


def _write_files(directory: Path, files: Mapping[str, bytes]) -> None:
    for relative_path, data in files.items():
        path = directory / relative_path
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
