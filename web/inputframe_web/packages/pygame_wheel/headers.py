"""Writes the configuration headers that each source tree's own build system would generate."""

import re
import runpy
import shutil
import zipfile
from collections.abc import Mapping
from pathlib import Path

from inputframe_web.compiler.node import get_stock_stdlib_path
from inputframe_web.runtime import PYTHON_SERIES


def _enable_options(names: str, suffix: str = "") -> dict[str, object]:
    return {f"{name}{suffix}": 1 for name in names.split()}


_INTEGER_WIDTHS = (8, 16, 32, 64)
_JPEG_VALUES = {
    **_enable_options("C_ARITH_CODING D_ARITH_CODING MEM_SRCDST", "_SUPPORTED"),
    **{"JPEG_LIB_VERSION": 62, "VERSION": "2.1.5", "LIBJPEG_TURBO_VERSION_NUMBER": 2001005},
    **{"BITS_IN_JSAMPLE": 8, "INLINE": "inline", "SIZE_T": 4},
}
_TIFF_VALUES = {
    **_enable_options("CCITT JPEG LZW PACKBITS SUBIFD ZIP", "_SUPPORT"),
    **_enable_options("HAVE_IEEEFP HAVE_FCNTL_H HAVE_UNISTD_H DEFAULT_EXTRASAMPLE_AS_ALPHA"),
    **{f"TIFF_INT{width}_T": f"int{width}_t" for width in _INTEGER_WIDTHS},
    **{f"TIFF_UINT{width}_T": f"uint{width}_t" for width in _INTEGER_WIDTHS},
    **{"TIFF_SSIZE_T": "int32_t", "SIZEOF_SIZE_T": 4, "HOST_BIG_ENDIAN": 0},
    **{"TIFF_MAX_DIR_COUNT": 1 << 20, "LIBTIFF_VERSION": "4.7.0"},
}
_OGG_VALUES = {
    **_enable_options("INCLUDE_INTTYPES_H INCLUDE_STDINT_H INCLUDE_SYS_TYPES_H"),
    **{f"SIZE{width}": f"int{width}_t" for width in _INTEGER_WIDTHS},
    **{f"USIZE{width}": f"uint{width}_t" for width in _INTEGER_WIDTHS},
}
_MPG123_VALUES = {
    **_enable_options("OPT_GENERIC REAL_IS_FLOAT ACCURATE_ROUNDING IEEE_FLOAT GAPLESS FRAME_INDEX"),
    **_enable_options("HAVE_UNISTD_H HAVE_SYS_TYPES_H HAVE_STRINGS_H HAVE_STRERROR"),
    **_enable_options("HAVE_DIRENT_H HAVE_SYS_STAT_H"),
    **{"INDEX_SIZE": 1000, "SIZEOF_OFF_T": 8, "SIZEOF_LONG": 4, "SIZEOF_SIZE_T": 4},
}
#: The values of each CMake or Autoconf template, by path.
_TEMPLATES: dict[str, Mapping[str, object]] = {
    **{f"jpeg/{name}.h.in": _JPEG_VALUES for name in ("jconfig", "jconfigint", "jversion")},
    **{f"tiff/libtiff/{name}.h.cmake.in": _TIFF_VALUES for name in ("tiffconf", "tif_config")},
    "tiff/libtiff/tiffvers.h.in": _TIFF_VALUES,
    "ogg/include/ogg/config_types.h.in": _OGG_VALUES,
}


def write_headers(directory: Path, toolchain_prefix: Path) -> None:
    """Write the generated headers into the source trees in `directory`.

    The headers of Python and zlib are copied from `toolchain_prefix` to `directory/include`.
    """
    include_directory = shutil.copytree(
        toolchain_prefix / f"include/python{PYTHON_SERIES}", directory / "include"
    )
    _rewrite_python_config(include_directory / "pyconfig.h")
    for name in ("zlib.h", "zconf.h"):
        shutil.copy(toolchain_prefix / "include" / name, include_directory)
    shutil.copy(directory / "png/scripts/pnglibconf.h.prebuilt", directory / "png/pnglibconf.h")
    (directory / "mpg123/src/config.h").write_text(_format_defines(_MPG123_VALUES))
    for path, values in _TEMPLATES.items():
        header = directory / path.removesuffix(".in").removesuffix(".cmake")
        header.write_text(_expand_template((directory / path).read_text("utf-8"), values), "utf-8")


def _rewrite_python_config(config_header: Path) -> None:
    """Replace the values in `config_header`, Python's one platform-specific header."""
    with zipfile.ZipFile(get_stock_stdlib_path()) as library:
        module = next(name for name in library.namelist() if name.startswith("_sysconfigdata"))
        variables = runpy.run_path(library.extract(module, config_header.parent))["build_time_vars"]
    names = sorted(set(re.findall(r"# *(?:define|undef) (\w+)", config_header.read_text("utf-8"))))
    values = {name: variables[name] for name in names if variables.get(name)}
    config_header.write_text(_format_defines({"_GNU_SOURCE": 1} | values))


def _format_defines(values: Mapping[str, object]) -> str:
    return "#pragma once\n" + "".join(f"#define {name} {value}\n" for name, value in values.items())


def _expand_template(template: str, values: Mapping[str, object]) -> str:
    """Return `template` with `values` substituted, as CMake's `configure_file` does."""
    text = re.sub(
        r"#cmakedefine (\w+)(.*)",
        lambda match: f"#define {match[1]}{match[2]}" if match[1] in values else "",
        template,
    )
    return re.sub(r"@(\w+)@", lambda match: str(values.get(match[1], "")), text)
