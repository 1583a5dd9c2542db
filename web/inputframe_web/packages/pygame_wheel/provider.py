"""Selects the pygame-ce wheel for a site: the release's copy, a source build, or Pyodide's."""

import os
import tempfile
from pathlib import Path

from inputframe_web import runtime
from inputframe_web.cache import compute_digest, get_cache_path, get_or_download_file
from inputframe_web.errors import BuildError
from inputframe_web.packages.pygame_wheel import recipe
from inputframe_web.packages.pygame_wheel.toolchain import is_toolchain_available
from inputframe_web.packages.pyodide_index import download_package
from inputframe_web.packages.wheel_files import is_valid_wheel
from inputframe_web.progress import ProgressCallback
from inputframe_web.resources import PACKAGE

#: Overrides the selection with the path of a wheel, or with "pyodide" for Pyodide's wheel.
WHEEL_VARIABLE = "INPUTFRAME_PYGAME_WHEEL"
#: The location of the tuned wheel in a release of inputframe, relative to the package.
RELEASED_WHEEL_PATH = f"bundled/wheels/{recipe.WHEEL_NAME}"


def get_pygame_wheel(on_progress: ProgressCallback) -> Path:
    """Return the tuned wheel, building it if necessary, or Pyodide's where it cannot be built.

    Reports progress to `on_progress`. Raises `BuildError` on failure.
    """
    override = os.environ.get(WHEEL_VARIABLE)
    if override == "pyodide":
        return download_package("pygame-ce", on_progress)
    if override:
        if not is_valid_wheel(Path(override)):
            raise BuildError(f"{WHEEL_VARIABLE} is {override}, which is not a readable wheel file.")
        return Path(override)
    if wheel := find_tuned_wheel():
        return wheel
    if not is_toolchain_available():
        return download_package("pygame-ce", on_progress)
    try:
        return build_wheel_from_source(on_progress)
    except BuildError as error:
        raise BuildError(
            f"{error}\nA release wheel of inputframe needs no build. To use Pyodide's slower and "
            f"less complete pygame-ce instead, set {WHEEL_VARIABLE}=pyodide."
        ) from error


def find_tuned_wheel() -> Path | None:
    """Return the release's copy of the tuned wheel, or a cached build, or None."""
    candidates = (PACKAGE / RELEASED_WHEEL_PATH, _get_built_wheel_path(recipe.TUNED))
    return next(filter(is_valid_wheel, candidates), None)


def build_wheel_from_source(
    on_progress: ProgressCallback, variant: recipe.BuildVariant = recipe.TUNED
) -> Path:
    """Return `variant` of the wheel, building it only on a cache miss.

    Reports progress to `on_progress`. Raises `BuildError` on failure.
    """

    def build_wheel() -> bytes:
        with tempfile.TemporaryDirectory(prefix="inputframe-") as build_directory:
            return recipe.build_wheel(Path(build_directory), variant, on_progress)

    return get_or_download_file(_get_built_wheel_path(variant), build_wheel, is_valid_wheel)


def _get_built_wheel_path(variant: recipe.BuildVariant) -> Path:
    """Return a cache path for `variant` that changes with the recipe and its patches."""
    directory = Path(__file__).parent
    inputs = [directory / name for name in ("headers.py", "libraries.py", "recipe.py")]
    inputs += [directory / "sources.toml", directory / "toolchain.py"]
    for series_name in variant.patch_series:
        inputs += sorted(directory.glob(f"patches/{series_name}/*.patch"))
    digest = compute_digest(*map(Path.read_bytes, inputs))
    return get_cache_path(
        f"wheels-{runtime.VERSION}", f"{variant.name}-{digest}", recipe.WHEEL_NAME
    )
