"""Builds a release wheel of inputframe that contains the tuned pygame-ce wheel.

Usage, in a checkout: python -m inputframe_web.packages.pygame_wheel.release OUTPUT_DIRECTORY
"""

import shutil
import sys
import tempfile
from pathlib import Path

from inputframe_web.packages.pygame_wheel.provider import (
    RELEASED_WHEEL_PATH,
    build_wheel_from_source,
)
from inputframe_web.resources import PACKAGE
from inputframe_web.tools import run_tool


def build_release_wheel(output_directory: Path) -> Path:
    """Write the release wheel to `output_directory`, and return its path."""
    pygame_wheel = build_wheel_from_source(print)
    output_directory.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as temporary_directory:

        def run_module(*arguments: object) -> None:
            command = (sys.executable, "-m", *arguments)
            run_tool(command, "The wheel could not be built.", cwd=PACKAGE.parents[1])

        directory = Path(temporary_directory)
        run_module("hatchling", "build", "--target=wheel", f"--directory={directory}")
        [wheel] = directory.glob("*.whl")
        run_module("wheel", "unpack", wheel, f"--dest={directory / 'unpacked'}")
        [root] = (directory / "unpacked").iterdir()
        destination = root / PACKAGE.name / RELEASED_WHEEL_PATH
        destination.parent.mkdir()
        shutil.copyfile(pygame_wheel, destination)
        run_module("wheel", "pack", root, f"--dest-dir={output_directory.resolve()}")
    return output_directory / wheel.name


if __name__ == "__main__":
    print(build_release_wheel(Path(sys.argv[1])))
