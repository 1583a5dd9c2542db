"""Compiles pygame-ce and its C libraries into a wheel with one extension module for Pyodide."""

import io
import os
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from inputframe_web.packages.pygame_wheel.headers import write_headers
from inputframe_web.packages.pygame_wheel.libraries import LIBRARIES, Library
from inputframe_web.packages.pygame_wheel.sources import (
    PYGAME_VERSION,
    apply_patches,
    fetch_sources,
)
from inputframe_web.packages.pygame_wheel.toolchain import ABI_FLAGS, EmscriptenToolchain
from inputframe_web.progress import ProgressCallback
from inputframe_web.runtime import PLATFORM_TAG, PYTHON_SERIES

_PYTHON_TAG = f"cp{PYTHON_SERIES.replace('.', '')}"
_TAG = f"{_PYTHON_TAG}-{_PYTHON_TAG}-{PLATFORM_TAG}"
WHEEL_NAME = f"pygame_ce-{PYGAME_VERSION}-{_TAG}.whl"
_EXTENSION_NAME = "_extensions.so"


class BuildVariant(NamedTuple):
    """The patches of one kind of wheel, and the compiler flags of its time-critical libraries."""

    name: str
    patch_series: tuple[str, ...]
    flags: str


TUNED = BuildVariant("tuned", ("compatibility", "speed"), "-O3 -msimd128 -D__SSE__ -D__SSE2__")
#: The benchmarks' baseline, with upstream's drawing code and no SIMD.
SCALAR = BuildVariant("scalar", ("compatibility",), "-O2")

_CYTHON_MODULES = ("audio", "controller_old", "mixer", "sdl2", "video")
#: The names that follow `PyInit_` in the exported symbols.
_MODULE_NAMES = (
    *("base", "bufferproxy", "color", "constants", "display", "draw", "event", "font", "geometry"),
    *("gfxdraw", "image", "imageext", "joystick", "key", "mask", "math", "mixer", "mixer_music"),
    *("mouse", "newbuffer", "pixelarray", "pixelcopy", "rect", "rwobject", "scrap", "surface"),
    *("surflock", "system", "time", "transform", "window", "_freetype", "_render"),
    *("audio", "controller", "controller_old", "sdl2", "sdl2_mixer", "touch", "video"),
)
_PYGAME = Library(
    "src_c/*.c src_c/freetype/*.c src_c/SDL_gfx/SDL_gfxPrimitives.c src_c/_sdl2/*.c "
    "!**/*camera* !**/_base_audio.c !**/_sdl3* !**/scale_mmx* !**/void.c "
    # Other files include these.
    "!**/circle.c !**/line.c !**/geometry_common.c !**/pixelarray_methods.c !**/scrap_*.c",
    "-Ipygame/src_c -Ipygame/src_c/include -Iimage/include -Imixer/include -Ittf "
    "-Ifreetype/include",
    "docs/LGPL.txt",
    is_time_critical=True,
)
_EXCLUDED_PYTHON_FILES = ("_audio.py", "_sdl3_mixer.py", "_camera_opencv.py", "macosx.py")
_SOURCE_NOTICE = """This wheel contains modified copies of pygame-ce and SDL, linked with the other
libraries whose licences are in this directory. The patches, the pinned sources and the build
recipe are part of inputframe, in inputframe_web/packages/pygame_wheel.
"""


def build_wheel(directory: Path, variant: BuildVariant, on_progress: ProgressCallback) -> bytes:
    """Build `variant` of the wheel in the empty `directory`, and return the wheel's bytes.

    Reports progress to `on_progress`. Raises `BuildError` on failure.
    """
    toolchain = EmscriptenToolchain(directory)
    on_progress("Fetching Emscripten (500 MB), to build pygame-ce once. This takes a few minutes")
    toolchain.install_compilers()
    on_progress("Fetching the sources of pygame-ce and its libraries")
    fetch_sources(toolchain)
    apply_patches(toolchain, variant.patch_series)
    write_headers(directory, toolchain.prefix)
    _run_cython(toolchain)
    _link_extension(toolchain, _compile_libraries(toolchain, variant, on_progress))
    return _create_wheel(directory)


def _run_cython(toolchain: EmscriptenToolchain) -> None:
    for name in _CYTHON_MODULES:
        toolchain.run_command(
            *("cython", "-3", "-Icython", f"--module-name=pygame._sdl2.{name}"),
            *(f"cython/pygame/_sdl2/{name}.pyx", "-o", f"_sdl2/{name}.c"),
            subdirectory="pygame/src_c",
        )
    # Its entry point would collide with that of pygame.mixer.
    mixer = toolchain.directory / "pygame/src_c/_sdl2/mixer.c"
    mixer.write_bytes(b"#define PyInit_mixer PyInit_sdl2_mixer\n" + mixer.read_bytes())


def _compile_libraries(
    toolchain: EmscriptenToolchain, variant: BuildVariant, on_progress: ProgressCallback
) -> list[str]:
    """Compile pygame-ce and `LIBRARIES` for `variant`, and return the linker's input files."""
    version_flags = toolchain.run_command(
        "python", "buildconfig/get_version.py", "--macros", subdirectory="pygame"
    )
    pygame = _PYGAME._replace(flags=f"{_PYGAME.flags} {version_flags}")
    linker_inputs = []
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for name, library in ({"pygame": pygame} | LIBRARIES).items():
            on_progress(f"Compiling {name}")
            sources = _list_sources(toolchain.directory, name, library.sources)
            optimization = variant.flags if library.is_time_critical else "-Os"
            flags = f"{optimization} -fvisibility=hidden -Iinclude -Isdl/include {library.flags}"
            objects = [f"{source}.o" for source in sources]
            list(pool.map(toolchain.compile_file, sources, [flags.split()] * len(sources), objects))
            if library is pygame:
                linker_inputs += objects
            else:
                toolchain.run_command("llvm-ar", "qcsD", f"{name}.a", *objects)
                linker_inputs.append(f"{name}.a")
    return linker_inputs


def _list_sources(directory: Path, library_name: str, patterns: str) -> list[str]:
    paths: set[Path] = set()
    for pattern in patterns.split():
        matches = set((directory / library_name).glob(pattern.removeprefix("!")))
        paths = paths - matches if pattern.startswith("!") else paths | matches
    return sorted(path.relative_to(directory).as_posix() for path in paths)


def _link_extension(toolchain: EmscriptenToolchain, linker_inputs: list[str]) -> None:
    toolchain.run_command("embuilder", "--pic", "build", "libhtml5")
    cache_directory = toolchain.run_command("em-config", "CACHE").strip()
    html5_library = Path(cache_directory, "sysroot/lib/wasm32-emscripten/pic/libhtml5.a")
    toolchain.run_command(
        *("emcc", *ABI_FLAGS, *linker_inputs, html5_library, "-o", _EXTENSION_NAME),
        "-O1",  # This skips wasm-opt, which is older than this Emscripten expects.
        "-sSIDE_MODULE=2",
        f"-sEXPORTED_FUNCTIONS={','.join(f'_PyInit_{name}' for name in _MODULE_NAMES)}",
        "-Wl,-Bsymbolic",  # Pyodide has SDL 1 functions with the same names as SDL 2's.
        # Each of pygame-ce's modules has an identical copy of the C API tables and CPU probes.
        "-Wl,--allow-multiple-definition",
    )


def _create_wheel(directory: Path) -> bytes:
    python_sources = directory / "pygame/src_py"
    dist_info = f"pygame_ce-{PYGAME_VERSION}.dist-info"
    paths = {
        f"pygame/{path.relative_to(python_sources).as_posix()}": path
        for pattern in ("*.py", "_sdl2/*.py", "freesansbold.ttf", "pygame_icon.bmp")
        for path in python_sources.glob(pattern)
        if path.name not in _EXCLUDED_PYTHON_FILES
    }
    paths |= {
        f"{dist_info}/licenses/{name}.txt": directory / name / library.licence_file
        for name, library in ({"pygame": _PYGAME} | LIBRARIES).items()
    }
    paths[f"pygame/{_EXTENSION_NAME}"] = directory / _EXTENSION_NAME
    paths[f"{dist_info}/METADATA"] = directory / "pygame/PKG-INFO"
    files = {name: paths[name].read_bytes() for name in sorted(paths)}
    files[f"{dist_info}/licenses/NOTICE.txt"] = _SOURCE_NOTICE.encode()
    files[f"{dist_info}/WHEEL"] = (
        f"Wheel-Version: 1.0\nRoot-Is-Purelib: false\nTag: {_TAG}\n".encode()
    )
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as wheel:
        for name, data in files.items():
            wheel.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)  # No timestamp.
    return buffer.getvalue()
