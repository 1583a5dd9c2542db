"""Lists the sources and compiler flags of the C libraries that pygame-ce links with."""

from typing import NamedTuple


class Library(NamedTuple):
    """One source directory to compile. `sources` and `flags` are split at spaces."""

    #: Glob patterns. A pattern that starts with `!` excludes its matches.
    sources: str
    flags: str
    licence_file: str
    #: Whether its inner loops run in each frame, so that it is compiled for speed, not for size.
    is_time_critical: bool = False


def _format_defines(names: str, prefix: str = "") -> str:
    return " ".join(f"-D{prefix}{name}" for name in names.split())


# The back ends that SDL's own configuration for Emscripten selects.
_SDL_DIRECTORIES = (
    *("", "*/emscripten", "atomic", "audio", "audio/disk", "audio/dummy", "cpuinfo", "events"),
    *("file", "haptic", "haptic/dummy", "joystick", "libm", "loadso/dlopen", "locale", "misc"),
    *("power", "render", "render/opengles2", "render/software", "sensor", "sensor/dummy"),
    *("stdlib", "thread", "thread/generic", "timer", "timer/unix", "video", "video/dummy"),
    *("video/offscreen", "video/yuv2rgb"),
)
_FREETYPE_SOURCES = (
    *("base/ftbase", "base/ftbbox", "base/ftbitmap", "base/ftdebug", "base/ftglyph"),
    *("base/ftinit", "base/ftmm", "base/ftstroke", "base/ftsynth", "base/ftsystem"),
    *("cache/ftcache", "gzip/ftgzip", "lzw/ftlzw", "cid/type1cid", "winfonts/winfnt"),
    *(f"{name}/{name}" for name in ("autofit", "bdf", "cff", "pcf", "pfr", "psaux", "pshinter")),
    *(f"{name}/{name}" for name in ("psnames", "raster", "sdf", "sfnt", "smooth", "svg")),
    *(f"{name}/{name}" for name in ("truetype", "type1", "type42")),
)

#: By source directory. zlib is not listed, because Pyodide exports it.
LIBRARIES = {
    "sdl": Library(
        " ".join(f"src/{directory}/*.c" for directory in _SDL_DIRECTORIES),
        "-fwrapv-pointer",
        "LICENSE.txt",
        is_time_critical=True,
    ),
    "image": Library(
        "src/*.c",
        "-Iimage/include -Ijpeg -Ipng -Itiff/libtiff -Iwebp/src "
        + _format_defines("BMP GIF JPG LBM PCX PNG PNM QOI SVG TGA TIF WEBP XCF XPM XV", "LOAD_"),
        "LICENSE.txt",
    ),
    "mixer": Library(
        "src/*.c src/codecs/*.c",
        "-Imixer/include -Imixer/src -Imixer/src/codecs -Impg123/src/include -Iogg/include "
        "-Iopus/include -Iopusfile/include -Iwavpack/include -Ixmp/include -DOGG_USE_STB "
        "-DOPUSFILE_HEADER=<opusfile.h> -DWAVPACK_HEADER=<wavpack.h> "
        + _format_defines("WAV OGG OPUS MP3_MPG123 FLAC_DRFLAC MOD_XMP WAVPACK", "MUSIC_"),
        "LICENSE.txt",
        is_time_critical=True,
    ),
    "ttf": Library(
        "SDL_ttf.c",
        "-Ifreetype/include -Iharfbuzz/src -DTTF_USE_HARFBUZZ=1",
        "LICENSE.txt",
        is_time_critical=True,
    ),
    "freetype": Library(
        " ".join(f"src/{name}.c" for name in _FREETYPE_SOURCES),
        "-Ifreetype/include -Ibrotli/c/include -Ipng -DFT2_BUILD_LIBRARY "
        + _format_defines("SYSTEM_ZLIB USE_BROTLI USE_PNG", "FT_CONFIG_OPTION_"),
        "docs/FTL.TXT",
    ),
    "harfbuzz": Library(
        "src/harfbuzz.cc",
        "-Ifreetype/include -fno-exceptions -fno-rtti -fno-threadsafe-statics -DHAVE_FREETYPE "
        + _format_defines("MT ATEXIT GETENV SETLOCALE BUFFER_MESSAGE DRAW PAINT", "HB_NO_"),
        "COPYING",
    ),
    "brotli": Library("c/common/*.c c/dec/*.c", "-Ibrotli/c/include", "LICENSE"),
    "jpeg": Library(
        "j*.c !j*ext.c !j*565.c !jstdhuff.c !jpegtran.c !jcstest.c", "-Ijpeg", "LICENSE.md"
    ),
    "png": Library("png*.c !pngtest.c", "", "LICENSE"),
    "tiff": Library("libtiff/tif_*.c !libtiff/tif_win32.c", "-Ijpeg", "LICENSE.md"),
    "webp": Library(
        "src/dec/*.c src/demux/*.c src/dsp/*.c src/utils/*.c !src/dsp/*enc* !src/dsp/cost*",
        "-Iwebp -UEMSCRIPTEN",
        "COPYING",
    ),
    "mpg123": Library(
        "src/compat/compat.c src/compat/compat_str.c src/libmpg123/*.c !**/*_altivec.c "
        "!**/*_i?86.c !**/*_arm.c !**/calctables.c !**/dither.c !**/testcpu.c",
        "-Impg123/src -Impg123/src/include",
        "COPYING",
    ),
    "ogg": Library("src/*.c", "-Iogg/include", "COPYING"),
    "opus": Library(
        "src/opus.c src/extensions.c src/opus_*decoder.c src/opus_multistream.c src/mapping*.c "
        "celt/*.c silk/*.c !celt/*_demo.c !celt/celt_encoder.c",
        "-Iopus/include -Iopus/celt -Iopus/silk -Iopus/silk/float "
        + _format_defines("OPUS_BUILD VAR_ARRAYS HAVE_LRINTF"),
        "COPYING",
    ),
    "opusfile": Library(
        "src/info.c src/internal.c src/opusfile.c src/stream.c",
        "-Iogg/include -Iopus/include -Iopusfile/include",
        "COPYING",
    ),
    "wavpack": Library("src/*.c !src/pack*.c !src/extra?.c", "-Iwavpack/include", "COPYING"),
    "xmp": Library(
        "src/*.c src/loaders/*.c",
        "-Ixmp/include " + _format_defines("STATIC NO_DEPACKERS NO_PROWIZARD", "LIBXMP_"),
        "docs/COPYING",
    ),
}
