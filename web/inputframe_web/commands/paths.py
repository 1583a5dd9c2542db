"""Computes relative paths for use in generated files."""

import os
from pathlib import Path


def get_relative_path(file: Path, target: Path) -> str:
    """Return the path of `target` relative to the directory of `file`, with forward slashes."""
    try:
        return Path(os.path.relpath(target.resolve(), file.resolve().parent)).as_posix()
    except ValueError:  # They are on different drives.
        return target.resolve().as_posix()
