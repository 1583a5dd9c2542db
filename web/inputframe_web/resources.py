"""Locates the files that ship with inputframe, in an installed wheel or a checkout."""

from importlib.util import find_spec
from pathlib import Path

PACKAGE = Path(__file__).parent


def get_bundled_path(path: str) -> Path:
    """Return the location of `path`, given relative to the repository root: `static/page.css`."""
    wheel_directory = PACKAGE / "bundled"
    return (wheel_directory if wheel_directory.is_dir() else PACKAGE.parents[1]) / path


def find_package_directory(name: str) -> Path:
    """Return the directory of the installed package `name`, without importing it."""
    spec = find_spec(name)
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError(f"No package named {name!r}", name=name)
    return Path(spec.origin).parent


def list_package_files(name: str) -> dict[str, Path]:
    """Return the files of the package `name`, keyed by path relative to the import root."""
    directory = find_package_directory(name)
    return {
        path.relative_to(directory.parent).as_posix(): path
        for path in sorted(directory.rglob("[!.]*"))
        if path.is_file() and path.parent.name != "__pycache__"
    }
