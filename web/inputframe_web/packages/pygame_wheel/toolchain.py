"""Installs Emscripten from conda-forge into a build directory, and runs its programs."""

import asyncio
import functools
import os
import platform
import sys
from pathlib import Path

from inputframe_web.errors import BuildError
from inputframe_web.runtime import PYTHON_SERIES
from inputframe_web.tools import run_tool

# Pyodide is built with Emscripten 5.0.3, which conda-forge lacks. Version 4.0.9 has the same
# dynamic linking and exception ABI, and a side module takes its C library from Pyodide.
_PACKAGES = (
    *("emscripten==4.0.9", "clang==21.1.8", "binaryen==117"),
    *(f"python=={PYTHON_SERIES}.8", "cython==3.3.0", "pip", "patch"),
)
#: Pyodide's ABI: position-independent code, with exceptions and longjmp native to WebAssembly.
ABI_FLAGS = ("-fPIC", "-fwasm-exceptions", "-sSUPPORT_LONGJMP=wasm")


def is_toolchain_available() -> bool:
    """Return whether conda-forge has Emscripten for this operating system and processor."""
    return sys.platform == "linux" and platform.machine() == "x86_64"


class EmscriptenToolchain:
    """Runs commands in `directory`, with the installed compilers first on PATH."""

    def __init__(self, directory: Path) -> None:
        self.directory = directory
        self.prefix = directory / "env"

    def install_compilers(self) -> None:
        """Install Emscripten, Python and Cython into `prefix`. Raises `BuildError` on failure."""
        if not is_toolchain_available():
            raise BuildError(
                "Building pygame-ce from source needs x86-64 Linux. On other systems, install a "
                "release wheel of inputframe, which contains the result."
            )
        try:
            asyncio.run(self._install_packages())
        except Exception as error:  # The exceptions of rattler have no common base class.
            raise BuildError(f"Emscripten could not be installed: {error}") from error

    def run_command(self, *command: object, subdirectory: str = ".", **variables: str) -> str:
        """Run `command` in `subdirectory` with the environment `variables`, and return its stdout.

        Raises `BuildError` on failure.
        """
        path = f"{self.prefix / 'bin'}{os.pathsep}{os.environ['PATH']}"
        return run_tool(
            command,
            f"pygame-ce could not be built: {command[0]} failed.",
            cwd=self.directory / subdirectory,
            env=os.environ | {"PATH": path, "LC_ALL": "C"} | variables,
        )

    def compile_file(self, source: str, flags: list[str], object_file: str) -> None:
        """Compile the C or C++ file `source` to `object_file` with the Clang options `flags`."""
        self.run_command("clang", *self._base_flags, *flags, "-c", source, "-o", object_file)

    @functools.cached_property
    def _base_flags(self) -> list[str]:
        """The options that emcc passes to Clang. Starting emcc for each file triples the time."""
        flags = self.run_command("emcc", "--cflags", *ABI_FLAGS).split()
        return [*flags, "-w", "-DNDEBUG", f"-ffile-prefix-map={self.directory}=."]

    async def _install_packages(self) -> None:
        import rattler

        cache_directory = self.directory / "conda-cache"
        records = await rattler.solve(
            ["conda-forge"],
            _PACKAGES,
            gateway=rattler.Gateway(cache_dir=cache_directory),
            virtual_packages=rattler.VirtualPackage.detect(),
        )
        await rattler.install(records, self.prefix, cache_dir=cache_directory, show_progress=False)
